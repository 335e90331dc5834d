"""The suite passes a sound game from another package, and fails a broken one."""

import pytest

from fracas.testing import Contract, Proof

pytestmark = pytest.mark.usefixtures("snowballs")


def throw(snowball, aim=0, warmth=5):
    red = {"name": "Red", "aim": aim, "weapons": [snowball]}
    return {"game": "snowballs", "combatants": [red, {"name": "Blue", "warmth": warmth}]}


class TestSnowballs(Contract):
    game = "snowballs"
    proofs = {"Icy": Proof(throw("Icy 1"), throw("")), "Slushy": Proof(throw("Slushy"), throw(""))}

    def generate(self, generator):
        snowball = ", ".join(generator.sample(["Icy 1", "Icy 3", "Slushy"], generator.randint(0, 2)))
        return throw(snowball, generator.randint(0, 3), generator.randint(1, 6))


def test_a_trait_that_does_nothing_is_caught(monkeypatch):
    monkeypatch.setattr("snowballs.traits.Icy.on_hit", lambda self, round_end: ())
    with pytest.raises(AssertionError, match="Icy changes nothing"):
        TestSnowballs().test_every_trait_changes_a_result_or_asks_for_a_ruling()


def test_a_rule_that_reads_more_than_it_declares_is_caught(monkeypatch):
    from fracas.core.dice import Die
    from fracas.core.effects import Harm
    from fracas.core.outcome import VictimResult

    def careless(victim, blow, chance):
        face = chance.roll("attack:again", Die(6), lambda face: face > 3, by=None)
        return VictimResult(victim.after(Harm("chill", face)), hits=1)

    monkeypatch.setattr("snowballs.attack.splat", careless)
    with pytest.raises(AssertionError):
        TestSnowballs().test_a_rule_reads_only_what_it_says_matters()
    with pytest.raises(AssertionError, match="seen"):
        TestSnowballs().test_sampled_results_agree_with_exact_ones()


def test_a_victim_projection_that_hides_too_much_is_caught(monkeypatch):
    def spares_the_chilled(throw, fight):
        return "Blue is cold enough." if fight.combatants["Blue"].harm else None

    monkeypatch.setattr("snowballs.attack.Throw.refusal", spares_the_chilled)
    check, hook = (
        TestSnowballs().test_no_shortcut_changes_an_answer,
        "snowballs.game.Snowballs.victim_projection",
    )
    monkeypatch.setattr(hook, lambda *_: lambda victim: victim)
    check()
    monkeypatch.setattr(hook, lambda *_: lambda victim: victim.unharmed())
    with pytest.raises(AssertionError, match="generate"):
        check()

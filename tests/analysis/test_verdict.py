"""The verdict, `within`, sweeps and morale. With no lots, a dagger does 2 Pain every 2 Counts."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import fracas
from fracas.analysis.simulation.verdict import verdict_word
from tests.analysis.test_simulation import GAMES, besm, counts, fighter, told

DUEL = besm(*({"name": name, "health": 10, "weapons": ["Weapon Level 4"]} for name in ("Red", "Blue")))


@pytest.mark.parametrize(
    ("wins", "draws", "timed_out", "down", "word"),
    [
        (90, 0, 0, 49, "easy"),
        (90, 0, 0, 50, "costly"),
        (89, 0, 0, 11, "favourable"),
        (60, 0, 0, 40, "even"),
        (30, 40, 0, 70, "even"),
        (39, 0, 0, 61, "hard"),
        (10, 0, 0, 90, "hopeless"),
        (50, 50, 50, 0, "stalemate"),
    ],
)
def test_the_scale_is_that_of_the_docs(wins, draws, timed_out, down, word):
    assert verdict_word(*(Fraction(each, 100) for each in (wins, draws, timed_out, down))) == word


def two_against_an_ogre():
    """The Ogre fells the Page on Count 2. It then hurts the Knight on 4, 6 and 8, when it reaches 10 Pain."""
    ogre = fighter("Ogre", "lair", pain_limit=10)
    return counts(ogre, fighter("Page", "party", pain_limit=1), fighter("Knight", "party", pain_limit=20))


def test_the_verdict_is_about_the_party_and_says_what_the_fight_costs():
    result = fracas.simulate(two_against_an_ogre())
    assert (result.verdict, result.side, result.someone_down) == ("costly", "party", 1)
    assert result.someone_dies is None
    # The Page's 2 Pain counts only up to its limit of 1.
    assert result.cost == {"pain": 1 + 6}
    assert str(result).startswith("Costly for party.")
    assert "1.0 of 2 down with 7.0 of 21 Pain" in str(result)
    assert fracas.simulate(two_against_an_ogre(), side="LAIR").verdict == "hopeless"


def test_death_is_told_from_going_down():
    # Any hit of 100d takes 10 HP past -5 x HP, which is certain death.
    killer = {"name": "Killer", "basic_speed": 9, "weapons": ["Ray: 100d burn; range 99; skill 30"]}
    scenario = {"game": "gurps", "combatants": [{"name": "Victim"}, killer]}
    assert fracas.simulate(scenario, 5).someone_dies == 1


def test_the_range_across_tactics_is_what_each_tactic_gives():
    """Focus fells a foe on Count 4, so the Hero takes 12 Pain. Spread takes until 6, and it is 14."""
    rats = (fighter(name, "rats", pain_limit=4) for name in ("Rat", "Vole"))
    result = fracas.simulate(counts(fighter("Hero", pain_limit=13), *rats))
    assert (result.by_tactic["focus"].wins, result.by_tactic["spread"].wins) == (1, 0)
    assert '0% to 100% lowest with "spread" and highest with' in str(result)


def test_the_other_tactics_add_a_twentieth_each_and_no_progress():
    heard = []
    result = fracas.simulate(DUEL, 1000, progress=lambda *counts: heard.append(counts))
    assert [each.fights for each in result.by_tactic.values()] == [1000, 50, 50, 50]
    assert heard[-1] == (1000, 1000)
    assert fracas.simulate(DUEL, 20).by_tactic == {}
    assert fracas.simulate(DUEL, 20, tactic_fights=7).by_tactic["best"].fights == 7


def test_within_plays_only_as_many_fights_as_the_margin_needs():
    # An even fight needs about (1.96 / 0.05)^2 / 4 = 384, whoever works.
    result = fracas.simulate(DUEL, within="5%")
    assert result.margin(result.wins["Red"]) <= 0.05
    assert 370 <= result.fights <= 430
    with ThreadPoolExecutor(2) as threads:
        assert fracas.simulate(DUEL, within=0.05, executor=threads).to_dict() == result.to_dict()
    assert "still above 5.0%" in str(fracas.simulate(DUEL, 30, within=5))


def test_a_sweep_plays_each_value():
    result = fracas.simulate(counts(fighter("Red"), fighter("Blue")), sweep="Blue.pain_limit=3..7")
    assert [each.wins for each in result.by_value.values()] == [1, 1, 0, 0, 0]
    assert result.summary.endswith("easy from 3 to 4; even from 5 to 6; hopeless at 7.")
    assert result.to_dict()["by_value"][0]["value"] == 3


@pytest.mark.parametrize(("sweep", "armour"), [("distance=500,0", 0), ("weapon.Penetrating=0,1", 40)])
def test_a_sweep_reaches_the_attack_and_the_weapon(sweep, armour):
    # Level 2 does 2 x 5 + 30 = 40. With Penetrating it does 35, and ignores 10 of the Armour.
    red = {"name": "Red", "acv": 30, "weapons": ["Weapon Level 2"]}
    post = {"name": "Post", "dcv": 0, "health": 1, "armour_rating": armour}
    result = fracas.simulate(besm(red, post), 3, limit=1, sweep=sweep)
    assert [each.wins for each in result.by_value.values()] == [0, 1]


def test_a_side_flees_at_its_losses_and_is_not_down():
    # The Ogre has lost 4 Pain on Count 2, and 6 of its 10 on Count 4.
    result = fracas.simulate(two_against_an_ogre(), morale={"lair": True})
    assert (result.wins["party"], result.length.value, result.down["Ogre"]) == (1, 4, 0)
    assert result.fled == {"lair": 1}
    assert "lair after losing 50%" in result.house_rules[-1]
    assert told(fracas.replay(two_against_an_ogre(), morale={"lair": "50%"})).endswith(
        "The side lair flees, by the morale rule."
    )
    # The Page is half of the party.
    assert fracas.simulate(two_against_an_ogre(), morale=True).wins["lair"] == 1


def test_sides_that_flee_together_draw_and_a_third_side_fights_on():
    assert fracas.simulate(counts(fighter("Red"), fighter("Blue")), morale=0.5).draws == 1
    three = counts(fighter("Ant"), fighter("Bear", pain_limit=30), fighter("Cat", pain_limit=12))
    result = fracas.simulate(three, morale={"Ant": 0.5})
    assert (result.wins["Bear"], result.down) == (1, {"Ant": 0, "Bear": 0, "Cat": 1})


@pytest.mark.parametrize("game", GAMES)
def test_morale_shortens_a_fight_in_every_game(game):
    scenario = fracas.example(game, "skirmish")
    to_the_end, fleeing = (fracas.simulate(scenario, 3, morale=morale) for morale in (None, "25%"))
    assert fleeing.length.value < to_the_end.length.value
    assert sum(fleeing.fled.values()) >= 1


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"within": 0}, "within: should be above 0%"),
        ({"within": "soon"}, "within: should be above 0%"),
        ({"side": "Rad"}, 'Did you mean "Red"'),
        ({"morale": {"Bleu": 0.5}}, "morale: unknown side"),
        ({"morale": "150%"}, "morale: should be above 0%"),
        ({"sweep": "Red.helth=1..2"}, 'Did you mean "health"'),
        ({"tactic_fights": -1}, "tactic_fights: should be"),
    ],
)
def test_bad_input_is_refused(arguments, complaint):
    with pytest.raises(fracas.InvalidInput, match=complaint):
        fracas.simulate(DUEL, 1, **arguments)

from fractions import Fraction
from math import comb

import pytest

import fracas
from fracas.analysis.odds.exact import exact_odds
from fracas.core.dice import Die
from fracas.core.effects import Harm, Heal
from fracas.core.enumerator import Enumerator
from fracas.core.outcome import VictimResult

pytestmark = pytest.mark.usefixtures("snowballs")
HALF = Fraction(1, 2)


def volley(victims, snowball="", aim=0, warmth=5):
    others = [{"name": f"Kid {n}", "warmth": warmth} for n in range(victims)]
    red = {"name": "Red", "aim": aim, "warmth": 2, "weapons": [snowball]}
    attack = {"targets": [each["name"] for each in others]}
    return fracas.load({"game": "snowballs", "combatants": [red, *others], "attack": attack})


def coin_toss(*returns):
    def splat(victim, blow, chance):
        if chance.roll(f"attack:{victim.name}", Die(2), by=None) == 1:
            return VictimResult(victim)
        return VictimResult(victim.after(Harm("chill", 5)), 1, returns)

    return splat


def test_thirty_victims_cost_thirty_times_one(monkeypatch):
    monkeypatch.setattr("snowballs.attack.splat", coin_toss())
    scenario = volley(30, aim=3)
    odds = exact_odds(scenario.at_single_attack(), scenario.attack, enumerator=Enumerator(budget=200))
    assert odds.down == {n: Fraction(comb(30, n), 2**30) for n in range(31)}
    assert odds.hit == HALF


def test_what_comes_back_to_the_attacker_adds_up_under_its_cap(monkeypatch):
    monkeypatch.setattr("snowballs.attack.splat", coin_toss(Heal("chill", 2, floor=-3)))
    gains = fracas.odds(volley(2, aim=3)).combatants["Red"].harm["chill"]
    assert gains == {-3: Fraction(1, 4), -2: HALF, 0: Fraction(1, 4)}


def test_an_attacker_who_falls_with_the_victims_is_counted_with_them(monkeypatch):
    monkeypatch.setattr("snowballs.attack.splat", coin_toss(Harm("chill", 1)))
    assert fracas.odds(volley(2, aim=3)).down == {0: Fraction(1, 4), 1: HALF, 3: Fraction(1, 4)}


def test_lingering_harm_falls_between_repeats_but_not_after_the_last():
    odds = fracas.odds(volley(1, "Slushy"), repeat=2)
    kid = odds.combatants["Kid 0"]
    assert kid.harm["chill"] == dict.fromkeys((0, 1, 2, 3), Fraction(1, 4))
    assert (odds.hit, kid.conditions) == (HALF, {"soaked": Fraction(3, 4)})


def test_repeats_stop_once_the_target_is_down():
    kid = fracas.odds(volley(1, "Icy 4"), repeat=3).combatants["Kid 0"]
    assert kid.harm["chill"] == {0: Fraction(1, 8), 5: Fraction(7, 8)}


def test_a_near_certainty_is_not_rounded_to_one():
    result = fracas.odds(volley(1, "Icy 4"), repeat=80)
    assert result.to_dict()["combatants"]["Kid 0"]["defeated"] < 1
    assert ">99.9%" in result.summary


def test_too_much_work_is_refused_and_a_sample_answers(monkeypatch):
    monkeypatch.setattr("snowballs.attack.splat", coin_toss())
    with pytest.raises(fracas.TooMuchWork, match="sample"):
        fracas.odds(volley(30, aim=3), repeat=2)
    sampled = fracas.odds(volley(30, aim=3), repeat=2, sample=400)
    assert sampled.margin == pytest.approx(0.049)
    assert float(sampled.combatants["Kid 0"].defeated) == pytest.approx(0.75, abs=2 * sampled.margin)


def test_a_long_repeat_is_answered_if_the_ammunition_soon_runs_out():
    grenades = fracas.example("starwars", "grenade")
    assert sum(fracas.odds(grenades, repeat=40).down.values()) == 1

"""Repeated odds hold the victims apart. Here they are checked against whole fights, multiplied out."""

from collections import Counter
from fractions import Fraction

import pytest

import fracas
from fracas.analysis.comparison.trials import Trial, TrialRunner
from fracas.analysis.odds import simplified
from fracas.analysis.odds.exact import exact_odds
from fracas.core.actions import refusal, resolve_shared_part
from fracas.core.enumerator import Enumerator
from fracas.core.outcome import resolve_victims
from tests.games.gurps.table import NO_TABLES, at_most, person, scene

HEX = {"grid": "hex"}
NEAR, FAR = person(at=(2, 0), hp=4), person("Other", (3, 0), hp=4, injury=3)
SCENES = {
    "a screen that may fall": (scene("5 burn; cone 9x3", NEAR, FAR | {"hp": 2, "injury": 0}), 2),
    "a dive that injury shortens": (
        scene("3 tox; area 2", person(at=(4, 0), move=12, injury=5, dives=True), rules=HEX),
        3,
    ),
    "knockback": (scene("9 cr; range 4", person(at=(3, 0), dr=6)), 3),
    "knockback that changes the range penalty": (
        scene("9 cr; skill 12; range 50", person(at=(2, 0), dr=6)),
        3,
    ),
    "a chase": (scene("17 cr; reach 1", person(at=(0.6, 0.8), dr=16, hp=30), rules=NO_TABLES), 4),
    "a chase on hexes": (
        scene("9 cr; reach 2", person(at=(1.5, 0.9), dr=8, hp=30, retreats=True), rules=HEX | NO_TABLES),
        4,
    ),
    "an attacker in its own blast": (
        scene("3 burn; area 3; skill 20", NEAR, attacker={"hp": 4}, rules=HEX),
        3,
    ),
    "two targets": (scene("3 tox; area 4; emanation", NEAR, FAR, attack={"targets": ["Target", "Other"]}), 3),
    "a turn of reloading": (scene("3 tox; area 4; emanation; shots 1(1)", NEAR, FAR), 3),
    "many turns of gas": (scene("HT-2; area 4; emanation; ignores DR", person(at=(2, 0)), FAR), 6),
    "fragments": (scene("1 burn ex [1d-5]; skill 30", person(at=(9, 0), hp=25), rules=HEX), 2),
}


def strike(fight, attack, chance):
    action = fight.game.approach(fight, attack) if refusal(fight, attack) else attack
    if action is None:
        return fight
    after = resolve_victims(resolve_shared_part(fight, action, chance), chance).fight
    return strike(after, attack, chance) if action.precedes_attack else after


def wait(fight, attack, chance):
    return fight.game.advance_to_attacker(fight, attack, chance)


def every_ending(scenario, repeat):
    """Nothing is forgotten, and marks are never wiped."""
    attack, enumerator = scenario.attack, Enumerator()
    fights = {attack.start_series(scenario.at_single_attack().unmarked()): Fraction(1)}
    for rule in (strike, *(wait, strike) * (repeat - 1)):
        following = Counter()
        for fight, chance in fights.items():
            standing = {each.name for each in fight.standing()}
            if attack.attacker in standing and standing & set(attack.targets):
                for after, share in enumerator.outcomes(rule, fight, attack).chances():
                    following[after] += chance * share
            else:
                following[fight] += chance
        fights = following
    return fights


@pytest.mark.parametrize("name", SCENES)
def test_repeated_odds_equal_those_of_whole_fights(name):
    scenario, repeat = fracas.load(SCENES[name][0]), SCENES[name][1]
    start, found = scenario.at_single_attack(), fracas.odds(scenario, repeat=repeat).odds
    down, harm, marks, defeated = Counter(), Counter(), Counter(), Counter()
    for fight, chance in every_ending(scenario, repeat).items():
        down[len(start.standing()) - len(fight.standing())] += chance
        for who, each in fight.combatants.items():
            harm[who, each.harm["hp"] - start.combatants[who].harm["hp"]] += chance
            marks.update({(who, mark): chance for mark in each.marks})
            defeated[who] += chance * fight.game.defeated(each)
    everyone = found.combatants.items()
    assert found.down == down
    assert {(who, n): p for who, each in everyone for n, p in each.harm.get("hp", {0: 1}).items()} == harm
    assert {(who, mark): p for who, each in everyone for mark, p in each.conditions.items()} == marks
    assert {who: each.defeated for who, each in everyone} == defeated


def test_an_attacker_steps_after_a_target_that_it_knocked_back_and_strikes_in_the_same_turn():
    target = person(at=(1, 0), hp=30, dr=7, defense="none")
    odds = fracas.odds(scene("8 cr; reach 1", target, rules=NO_TABLES), repeat=2)
    assert odds.combatants["Target"].harm["hp"][2] == at_most(14) ** 2


def test_victims_who_stay_where_they_are_do_not_multiply():
    crowd = [person(f"P{n}", (2, n / 10)) for n in range(30)]
    scenario = fracas.load(scene("HT-2; area 4; emanation; ignores DR", *crowd))
    odds = exact_odds(scenario.at_single_attack(), scenario.attack, 3, Enumerator(budget=20_000))
    assert odds.combatants["P29"].conditions["stunned"] == 1 - at_most(8) ** 3


def test_three_breaths_on_the_starter_take_a_small_part_of_the_budget():
    scenario = fracas.example("gurps")
    odds = exact_odds(scenario.at_single_attack(), scenario.attack, 3, Enumerator(budget=250_000))
    assert sum(odds.down.values()) == 1


MACE = "Mace: 2d+2 cr; skill 14"


def test_ten_crushing_blows_are_answered_with_the_critical_tables():
    result = fracas.odds(scene(MACE, person()), repeat=10)
    assert "left out" not in result.summary
    # Only the table's triple damage can take the target, from 59 HP lost, as far as this.
    assert max(result.combatants["Target"].harm["hp"]) == 59 + 3 * 14


def test_critical_tables_that_are_too_much_work_are_left_out_with_a_note(monkeypatch):
    monkeypatch.setattr(simplified, "_STEPS_WITH_COSTLY_RULE", 100)
    result = fracas.odds(scene(MACE, person(), rules=HEX), repeat=2)
    plain = fracas.odds(scene(MACE, person(), rules=HEX | {"critical_tables": False}), repeat=2)
    assert result.combatants == plain.combatants
    assert "The critical tables are left out" in result.summary
    assert "left out" not in plain.summary
    (row,) = TrialRunner(fracas.load(scene(MACE, person())), repeat=2).run([Trial("Mace", None, {})])
    assert "The critical tables are left out" in row.note


@pytest.mark.parametrize(("extras", "repeat"), [(30, 2), (0, 100)])
def test_what_cannot_fit_is_refused_before_the_budget_is_spent(extras, repeat):
    blast = fracas.example("gurps").to_dict()
    blast["combatants"] += [person(f"P{n}", (10 + n / 4, 0.9), dives=True) for n in range(extras)]
    scenario, enumerator = fracas.load(blast), Enumerator(350_000)
    with pytest.raises(fracas.TooMuchWork):
        exact_odds(scenario.at_single_attack(), scenario.attack, repeat, enumerator)
    assert enumerator.work < enumerator.budget / 2

"""A condition has the same effect whether a weapon inflicts it or the game master adds it."""

import pytest

import fracas
from fracas.core.gm_actions import AddCondition, EndCondition
from tests.games.gurps.table import at_most, bout, conditions, injury, person, rolled, scene


def given(condition, who="Target", weapon="1 burn", **fields):
    fight = bout(scene(weapon, person(dodge=12, dives=True)))
    fight.take(AddCondition(who=who, condition=condition, **fields))
    return fight


@pytest.mark.parametrize(("condition", "penalty"), [("coughing", 3), ("nauseated", 2), ("retching", 5)])
def test_an_irritating_condition_hinders_attacks_until_it_is_ended(condition, penalty):
    fight = given(condition, "Attacker")
    assert fight.odds("attack").hit == at_most(10 - penalty)
    fight.take(EndCondition(who="Attacker", condition=condition))
    assert fight.odds("attack").hit == at_most(10)


@pytest.mark.parametrize("condition", ["stunned", "dazed", "agony", "choking", "paralyzed"])
def test_an_incapacitating_condition_forbids_every_maneuver(condition):
    fight = given(condition, "Attacker")
    for action in ("attack", "aim"):
        with pytest.raises(fracas.IllegalAction, match="can do nothing"):
            fight.do(action)


@pytest.mark.parametrize(
    ("condition", "dodge"), [("nauseated", 11), ("prone", 9), ("dazed", 8), ("agony", 5)]
)
def test_a_condition_hinders_defense(condition, dodge):
    assert injury(given(condition).do("attack", {"attack": 8, "dodge": dodge})) == 0
    assert injury(given(condition).do("attack", {"attack": 8, "dodge": dodge + 1})) == 1


@pytest.mark.parametrize("weapon", ["1 burn", "1 burn; area 1"])
def test_the_paralyzed_have_no_defense(weapon):
    report = given("paralyzed", weapon=weapon).do("attack", {"attack": 8})
    assert (injury(report), list(report.dice)) == (1, ["attack"])


def test_injury_ends_a_daze():
    fight = given("dazed")
    fight.do("attack", {"attack": 8, "dodge": 16})
    assert not fight["Target"].conditions


def test_choking_costs_a_fatigue_point_each_turn_that_it_lasts():
    fight = given("choking", lasts=2)
    for _ in range(3):
        fight.until_turn_of("Target")
    assert fight["Target"].harm["fp"] == 2
    assert [each.name for each in fight["Target"].conditions] == ["prone"]


def test_a_weapons_effect_is_the_same_condition():
    assert conditions(rolled(scene("HT; area 2; effect agony"), resist=16)) == {"caught", "agony", "prone"}


def test_what_is_left_to_the_game_master_is_said():
    assert "deafened. Left to the game master: what it does" in given("deafened").explanation

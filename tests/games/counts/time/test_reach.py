from itertools import permutations

import pytest

from fracas.core.errors import IllegalAction
from tests.games.counts.table import apart, bout, fighter, pains, standing


def charge(weapon, distance="bowshot", counts=4, pain_limit=4):
    fight = bout(fighter("Guard", weapon), fighter("Raider", pain_limit=pain_limit), distance=distance)
    fight.do("move", who="Raider", counts=counts, faster_than_stride=True)
    return fight


def clash(*fighters, **attack):
    """Everyone attacks its first foe, all on Count 2."""
    fight = bout(*fighters, **attack)
    for each in fighters:
        fight.do("attack", attacker=each["name"], effort=2)
    fight.next()
    return fight


@pytest.mark.parametrize("distance", ["spear's reach", "bowshot", "flight"])
def test_a_spear_stops_a_charge(distance):
    fight = charge("spear", distance)
    fight.do("attack")
    assert "Guard strikes first" in fight.next().explanation
    assert standing(fight) == ["Guard"]
    assert apart(fight, "Guard", "Raider").lower() == distance


def test_a_charger_whose_mettle_holds_comes_on():
    fight = charge("spear")
    fight.do("attack")
    fight.next(dice={"mettle": "holds"})
    assert (pains(fight)["Raider"], apart(fight, "Guard", "Raider")) == (4, "Arm's Reach")


def test_the_first_strike_may_be_declined():
    fight = charge("spear", "spear's reach")
    fight.do("attack", strike_first=False)
    fight.next()
    assert (standing(fight), apart(fight, "Guard", "Raider")) == (["Guard"], "Arm's Reach")


def test_a_first_strike_comes_before_every_other_action():
    guard, archer = fighter("Guard", "spear", pain_limit=1), fighter("Archer", "bow", side="x")
    fight = bout(guard, fighter("Raider", side="x"), archer, distance="bowshot")
    fight.do("move", who="Raider", counts=4)
    fight.do("attack", attacker="Archer")
    fight.do("attack", attacker="Guard")
    assert "Guard hits Raider. Archer hits Guard." in fight.next().summary


def test_a_sword_cannot_meet_a_charge_but_can_strike_just_after():
    fight = charge("sword")
    with pytest.raises(IllegalAction, match="before Count 5"):
        fight.do("attack")
    fight.do("attack", shift=1)
    fight.until_turn_of("Guard")
    assert pains(fight)["Raider"] == 5


def test_a_spear_cannot_strike_before_the_charge_arrives():
    with pytest.raises(IllegalAction, match="before Count 6"):
        charge("spear", counts=6).do("attack")


def test_a_charge_that_is_broken_off_leaves_the_spear_short():
    fight = charge("spear")
    fight.do("attack")
    fight.do("abandon", who="Raider")
    assert "finds Raider out of reach" in fight.next().summary


def test_a_dagger_beats_a_spear_at_arms_reach():
    fight = clash(fighter("Guard", "spear", pain_limit=2), fighter("Thief", "dagger", pain_limit=2))
    assert pains(fight) == {"Guard": 2, "Thief": 0}
    assert "Thief strikes first, from inside a Reach weapon" in fight.explanation


def test_a_spear_that_outlasts_the_dagger_strikes_back():
    fight = clash(fighter("Guard", "spear", pain_limit=3), fighter("Thief", "dagger"))
    assert "Thief hits Guard. Guard hits Thief." in fight.explanation


@pytest.mark.parametrize("distance", ["arm's reach", "spear's reach"])
def test_two_reach_weapons_meet_at_the_same_moment(distance):
    fight = clash(fighter("A", "spear", pain_limit=2), fighter("B", "spear", pain_limit=2), distance=distance)
    assert standing(fight) == []


def test_a_thrown_knife_is_no_melee_attack():
    assert (
        standing(clash(fighter("A", "spear", pain_limit=2), fighter("B", "thrown weapon", pain_limit=2)))
        == []
    )


def test_a_dagger_has_no_edge_on_a_spear_that_is_busy_with_another():
    thief, other = fighter("Thief", "dagger", side="x"), fighter("Other", "spear", side="x")
    assert pains(clash(fighter("Guard", "spear", pain_limit=2), other, thief))["Other"] == 2


def test_a_spear_that_declines_the_first_strike_must_wait_for_the_charger():
    with pytest.raises(IllegalAction, match="before Count 5"):
        charge("spear").do("attack", strike_first=False)


@pytest.mark.parametrize(("distance", "first"), [("spear's reach", "Guard"), ("bowshot", "Raider")])
def test_a_spear_with_a_foe_beyond_its_reach_is_asked_to_declare_last(distance, first):
    assert bout(fighter("Guard", "spear"), fighter("Raider"), distance=distance).actors[0] == first


def melee(*declared, rules=None, dice=None, **limits):
    """A has a spear, and the others swords. Each pair is an attacker and its target, and does 4 Pain."""
    sides = {"A": "a", "X": "a", "T": "t", "Y": "t"}
    fighters = [
        fighter(name, "spear" if name == "A" else "sword", side=side, pain_limit=limits.get(name))
        for name, side in sides.items()
    ]
    fight = bout(*fighters, rules=rules)
    for attacker, target in declared:
        fight.do("attack", attacker=attacker, targets=[target])
    fight.next(dice=dice or {})
    return fight


@pytest.mark.parametrize("declared", list(permutations(["AT", "XT", "TX"])))
def test_the_spears_target_still_trades_blows_with_a_third(declared):
    fight = melee(*declared, X=4, T=8)
    assert pains(fight) == {"A": 0, "X": 4, "T": 8, "Y": 0}
    assert standing(fight) == ["A", "Y"]


def test_a_third_who_fells_the_spears_target_stops_neither_blow():
    assert pains(melee("AT", "XT", "TX", T=4)) == {"A": 0, "X": 4, "T": 8, "Y": 0}


def test_a_third_who_fells_the_spear_does_not_stop_its_blow():
    fight = melee("AT", "TX", "YA", A=4)
    assert pains(fight) == {"A": 4, "X": 4, "T": 4, "Y": 0}
    assert "A" not in standing(fight)


def test_a_spear_felled_by_its_target_still_takes_a_thirds_blow():
    fight = melee("AT", "TA", "YA", "XT", A=4, T=4)
    assert pains(fight) == {"A": 8, "X": 0, "T": 4, "Y": 0}
    assert "A is out before the blow can fall" in fight.explanation


def test_a_spear_tests_its_mettle_before_it_strikes_back():
    assert pains(melee("AT", "TA", dice={"mettle:A": "out"}))["T"] == 0
    assert pains(melee("AT", "TA", dice={"mettle:A": "holds"}, A=4))["T"] == 4


def test_defending_against_its_target_delays_the_spear_but_against_a_third_does_not():
    costly = {"rules": {"maneuver_counts": 2}, "dice": {"defense:A": "active"}}
    fight = melee("AT", "TA", **costly)
    assert pains(fight)["T"] == 0
    fight.next()
    assert (fight.fight.time, pains(fight)["T"]) == (6, 4)
    assert pains(melee("AT", "TX", "YA", **costly))["T"] == 4

"""The attack modifiers that are over with their hit, and those that limit a weapon's use."""

import pytest

import fracas
from tests.games.gurps.table import (
    HIT,
    NO_TABLES,
    at_most,
    bout,
    chances,
    conditions,
    injury,
    person,
    rolled,
    scene,
    wall,
)


def still(**sheet):
    return person(defense="none", **({"hp": 40} | sheet))


def test_example_11_a_side_effect_is_at_minus_1_for_each_2_that_pass():
    scenario = scene("2d burn; side effect", still(dr=2, ht=12, hp=20))
    report = rolled(scenario, damage_Target=9, resist_Target=10)
    assert (injury(report), conditions(report)) == (7, {"stunned"})
    assert "12 HT - 3 for the attack = 9" in report.explanation
    assert conditions(rolled(scenario, damage_Target=9, resist_Target=9)) == set()
    assert "resist:Target" not in rolled(scenario, damage_Target=2).dice


def test_any_other_side_effect_lasts_20_minus_ht_minutes():
    fight = bout(scene("2 burn; side effect coughing", still(ht=12)))
    fight.do("attack", {"attack": HIT, "resist:Target": 12})
    assert fight["Target"].condition("coughing").ends.time == 1 + 8 * 60


@pytest.mark.parametrize(("carrier", "hp"), [(5, 2 * 1 + 7), (4, 7 - 4)])
def test_a_follow_up_ignores_dr_only_if_its_carrier_passes(carrier, hp):
    report = rolled(scene("1d imp; follow-up 2d tox", still(dr=4)), damage_Target=carrier, damage_Target_2=7)
    assert injury(report) == hp


def test_a_follow_up_inside_armor_has_no_knockback():
    for dr, at in ((0, (10, 0)), (9, (12, 0))):
        fight = bout(scene("1 pi; follow-up 16 cr", still(dr=dr)))
        fight.do("attack", {"attack": HIT})
        assert fight["Target"].at == at


def test_dr_does_not_help_against_a_poison_that_got_in():
    scenario = scene("5 imp; follow-up HT-2, effect paralyzed", still(dr=4), rules=NO_TABLES)
    assert chances(scenario).conditions["paralyzed"] == at_most(10) * (1 - at_most(8))


def test_a_follow_up_that_is_cyclic_goes_on_ignoring_dr():
    fight = bout(scene("5 pi; follow-up 2 tox, cyclic 2", still(dr=4)))
    fight.do("attack", {"attack": HIT})
    fight.next()
    assert fight["Target"].harm["hp"] == 1 + 2 + 2


def test_a_roll_without_dr_avoids_resistible_damage():
    scenario = scene("1d tox; resistible HT-2", still(dr=1, ht=12))
    resisted = rolled(scenario, resist_Target=10)
    assert (injury(resisted), "damage:Target" in resisted.dice) == (0, False)
    failed = rolled(scenario, resist_Target=11, damage_Target=4)
    assert (injury(failed), conditions(failed), "resist:Target:2" in failed.dice) == (3, set(), False)


def test_resisting_a_poison_avoids_its_first_cycle_and_its_effect_but_not_its_carrier():
    scenario = scene("1 pi; follow-up 2 tox, resistible, cyclic 3, nausea", still())
    resisted, failed = (rolled(scenario, resist_Target=roll) for roll in (10, 11))
    assert (injury(resisted), conditions(resisted)) == (1, set())
    assert (injury(failed), conditions(failed)) == (3, {"nauseated", "cyclic_damage"})


def test_linked_attacks_meet_dr_separately():
    report = rolled(scene("1d cut; linked 1d burn", still(dr=3)), damage_Target=5, damage_Target_2=4)
    assert injury(report) == 3 + 1


def test_a_linked_attack_fills_the_area_too():
    report = rolled(
        scene("2 burn; area 2; linked HT", still(), still(name="Other")), resist_Target=9, resist_Other=12
    )
    assert ("stunned" in conditions(report), "stunned" in conditions(report, "Other")) == (False, True)


@pytest.mark.parametrize(("location", "hp"), [("torso", 12), ("face", 16), ("skull", 16)])
def test_an_internal_explosion_ignores_dr(location, hp):
    scenario = scene("1d cr iex; skill 22", still(dr=20), attack={"location": location})
    assert injury(rolled(scenario, damage_Target=4)) == hp


@pytest.mark.parametrize(("dr", "hp"), [(2, 1 + 3 * 5), (3, 5 - 3)])
def test_an_explosive_follow_up_goes_off_inside_if_its_carrier_passes(dr, hp):
    for word in ("ex", "iex"):
        assert injury(rolled(scene(f"3 pi; follow-up 5 cr {word}", still(dr=dr)))) == hp


def test_one_who_lies_on_an_explosion_takes_the_most_and_covers_the_others():
    people = person("Hero", (10.5, 0), hp=12, dr=3), person(at=(10, 1), hp=40)
    scenario = scene("10d burn ex", *people, attack={"point": [10, 0], "contact": "Hero"})
    report = rolled(scenario, damage_Target=54)
    assert (injury(report, "Hero"), injury(report)) == (60 - 3, 54 // 3 - (3 + 12))
    scenario["attack"]["point"] = [8, 0]
    assert "too far from Hero" in rolled(scenario).explanation


def test_later_cycles_of_a_contact_explosion_are_rolled():
    fight = bout(scene("2d burn ex; cyclic 2", person(hp=40), attack={"point": [10, 0]}))
    fight.do("attack", {"attack": 8}, point=[10, 0], contact="Target")
    fight.next({"damage:Target": 5})
    assert fight["Target"].harm["hp"] == 12 + 5


def test_nobody_goes_through_a_solid_wall_to_lie_on_an_explosion():
    walls = [wall((10.2, -5), (10.2, 5), 10) | {"solid": True}]
    hero = person("Hero", (10.5, 0), hp=40)
    scenario = scene("10d burn ex", hero, attack={"point": [10, 0], "contact": "Hero"}, walls=walls)
    report = rolled(scenario, damage_Hero=54)
    assert injury(report, "Hero") == 54 // 3 - 10
    assert "a solid wall keeps Hero from it" in report.explanation


def test_a_selective_area_spares_friends_unless_told_otherwise():
    people = person(), person("Friend", (10, 1), side="us")
    assert list(fracas.odds(scene("1 burn; area 3; selective", *people)).combatants) == ["Target"]
    report = rolled(scene("1 burn; area 3; selective", *people, attack={"spare": ["Target"]}))
    assert injury(report, "Friend") == 1
    assert "Target" not in report.combatants or injury(report) == 0


def test_a_bombardment_rolls_for_each_one_and_strikes_at_random():
    scenario = scene("3 cr; area 9; bombardment 12", person(sm=-2, hp=40))
    assert 1 - chances(scenario).harm["hp"][0] == at_most(12 - 2)
    assert (
        injury(
            rolled(
                scene("5 cr; area 2; bombardment 12", person(hp=40, dr={"torso": 9, "face": 1})),
                bombardment_Target=12,
                location_Target=5,
            )
        )
        == 4
    )


def test_a_jet_has_no_range_penalty_and_reaches_ten_yards():
    assert fracas.odds(scene("1d burn; jet; Acc 3", attack={"aim": 1})).hit == at_most(14)
    assert [injury(rolled(scene("1d burn; jet", still(at=(x, 0))), damage_Target=6)) for x in (4, 5)] == [
        6,
        3,
    ]
    with pytest.raises(fracas.IllegalAction, match="out of range"):
        fracas.odds(scene("1d burn; jet", person(at=(11, 0))))


def test_five_seconds_pass_between_uses_of_a_weapon_that_recharges():
    fight = bout(scene("1 burn; recharge 5", still()))
    fight.do("attack")
    for _ in range(5):
        fight.until_turn_of("Attacker")
        with pytest.raises(fracas.IllegalAction, match="recharging until round 7"):
            fight.do("attack")
    fight.until_turn_of("Attacker")
    fight.do("attack")
    breath = scene("1 burn; area 2; recharge 5; skill 30", still())
    assert [chances(breath, repeat=turns).harm["hp"] for turns in (6, 7)] == [{1: 1}, {2: 1}]


def test_each_limited_use_has_its_full_rate_of_fire():
    fight = bout(scene("1 pi; RoF 3; limited use 2", still()))
    for _ in range(2):
        fight.do("attack", {"attack": HIT})
        fight.until_turn_of("Attacker")
    assert fight["Target"].harm["hp"] == 6
    with pytest.raises(fracas.IllegalAction, match="no uses left"):
        fight.do("attack")
    assert fight.fight.game.carry_over(fight["Attacker"]).values["uses:Weapon"] == 2


def test_an_attack_that_costs_fatigue_pays_on_a_miss_too():
    assert chances(scene("1 burn; Costs Fatigue 2", still(), rules=NO_TABLES), "Attacker", repeat=2).harm[
        "fp"
    ] == {4: 1}


@pytest.mark.parametrize("field", [{"energy": 2}, {"spare": ["Target"]}, {"contact": "Target"}])
def test_a_field_that_the_weapon_has_no_use_for_is_refused(field):
    with pytest.raises(fracas.InvalidInput, match=f"Leave {next(iter(field))} out"):
        fracas.odds(scene("1d burn; area 2", attack=field))

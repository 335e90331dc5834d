from fractions import Fraction

import icepool
import pytest

import fracas
from tests.games.gurps.table import (
    NO_TABLES,
    at_most,
    bout,
    chances,
    conditions,
    injury,
    person,
    rolled,
    scene,
)

PLATE = {"torso": 7, "arm": 4, "eyes": 0}


def flat(damage, *, attack=None, rules=None, **sheet):
    """An area that always does the same damage."""
    return scene(f"{damage}; area 1", person(**sheet), attack=attack, rules=rules or {})


def test_large_area_dr_averages_the_torso_and_the_weakest_location():
    report = rolled(flat("8 burn", dr=PLATE))
    assert injury(report) == 4
    assert "torso 7 and eye 0 average 4" in report.explanation


def test_the_eyes_can_be_switched_off_or_not_exposed():
    assert injury(rolled(flat("8 burn", dr=PLATE, rules={"eyes_count": False}))) == 2
    assert injury(rolled(flat("8 burn", dr=PLATE, exposed=["torso", "arms"]))) == 2


def test_a_victim_so_big_that_one_part_is_inside_uses_it_alone():
    giant = {"hp": 90, "dr": {"torso": 12, "tail": 3}}
    assert injury(rolled(flat("8 burn", attack={"location": "Tail"}, **giant))) == 5
    assert injury(rolled(flat("8 burn", exposed=["tail"], **giant))) == 5


def test_dr_by_damage_type_and_a_body_with_no_torso():
    mail = {"torso": {"all": 4, "crushing": 2}}
    assert [injury(rolled(flat(f"5 {kind}", dr=mail))) for kind in ("cr", "burn")] == [3, 1]
    assert (
        injury(rolled(flat("5 burn", dr={"blob": 3}, hit_locations=[{"name": "blob", "roll": "3-18"}]))) == 2
    )


@pytest.mark.parametrize(
    ("tolerance", "by_type"),
    [
        ("living", [15, 30, 45, 60, 60, 45]),
        ("unliving", [6, 10, 15, 30, 30, 45]),
        ("homogeneous", [3, 6, 10, 15, 15, 45]),
        ("diffuse", [15, 30, 45, 60, 60, 45]),
    ],
)
def test_wounding_modifiers(tolerance, by_type):
    kinds = ("pi-", "pi", "pi+", "pi++", "imp", "cut")
    assert [injury(rolled(flat(f"30 {kind}", hp=200, tolerance=tolerance))) for kind in kinds] == by_type


def test_fatigue_damage_costs_fp():
    report = rolled(flat("8 fat"))
    assert (report.combatants["Target"].harm["fp"], injury(report)) == (8, 0)
    assert "below a third of FP" in report.explanation


@pytest.mark.parametrize(
    ("ht", "roll", "result"),
    [
        (10, 10, set()),
        (10, 14, {"prone", "stunned"}),
        (10, 15, {"prone", "unconscious"}),
        (16, 17, {"prone", "stunned"}),
        (15, 17, {"prone", "unconscious"}),
        (20, 18, {"prone", "unconscious"}),
    ],
)
def test_a_major_wound(ht, roll, result):
    assert conditions(rolled(flat("6 burn", ht=ht), knockdown=roll)) == {"caught", *result}


def test_exactly_half_of_hp_is_no_major_wound():
    assert "Major wound" not in rolled(flat("5 burn")).explanation


def test_death_is_rolled_for_at_each_multiple_of_hp():
    assert not rolled(flat("19 burn"), knockdown=3).combatants["Target"].defeated
    assert "mortally_wounded" in conditions(rolled(flat("20 burn"), knockdown=3, death=12))
    assert conditions(rolled(flat("30 burn"), knockdown=3, death=12, death_Target_2=13)) == {"caught", "dead"}
    assert conditions(rolled(flat("1 burn", injury=59))) == {"caught", "dead"}
    assert "Death" not in rolled(flat("1 burn", injury=20)).explanation


def test_the_odds_of_dying_at_three_thresholds():
    sure = scene({"damage": "45 burn", "area": 10, "emanation": True})
    # It lives if it makes all three rolls, or misses just one of them by 1 or 2.
    made, mortal = at_most(10), at_most(12) - at_most(10)
    assert chances(sure).conditions["dead"] == 1 - made**3 - 3 * made**2 * mortal


@pytest.mark.parametrize(
    ("damage", "st", "x"),
    [
        ("7 cr", 10, 10),
        ("16 cr", 10, 12),
        ("3 cr", 2, 13),
        ("8 cr dbk", 10, 12),
        ("16 cr nkb", 10, 10),
        ("16 cut", 10, 10),
    ],
)
def test_knockback_comes_before_dr(damage, st, x):
    fight = bout(flat(damage, st=st, hp=10, dr=30))
    fight.do("attack", {"attack": 8})
    assert fight["Target"].at == (x, 0)


@pytest.mark.parametrize(
    ("sheet", "damage", "penalty"),
    [({}, 3, 3), ({}, 5, 4), ({"hp": 30}, 8, 2), ({"high_pain_threshold": True}, 3, 0)],
)
def test_shock_hinders_the_next_turn_only(sheet, damage, penalty):
    fight = bout(flat(f"{damage} burn", weapons=["1d-4 cr; skill 16"], **sheet))
    fight.do("attack", {"attack": 8})
    fight.next()
    assert fight.odds("attack").hit == at_most(12 - penalty)
    fight.until_turn_of("Target")
    assert fight.odds("attack").hit == at_most(12)


def test_the_stunned_do_nothing_and_roll_at_the_end_of_each_turn_without_dr():
    fight = bout(scene("HT-3; area 1", person(dr=2, weapons=["1d cr; skill 16"])))
    fight.do("attack", {"attack": 8, "resist": 10})
    fight.next()
    with pytest.raises(fracas.FracasError, match="stunned"):
        fight.do("attack")
    assert "10 HT - 3 for the attack = 7, and is still stunned" in fight.next({"recovery": 8}).explanation
    fight.next()
    assert "Target recovers from the stun." in fight.next({"recovery": 7}).summary
    assert not fight["Target"].conditions


def test_at_no_hp_it_takes_a_roll_each_turn_to_stay_conscious():
    fight = bout(flat("1 burn", injury=20))
    assert "10 HT - 1 for injury = 9, and stays conscious" in fight.next({"consciousness": 9}).explanation
    fight.next()
    assert fight.next({"consciousness": 10}).combatants["Target"].felled
    assert fight.actors == ("Attacker",)


def grenade(at=(10, 3), **sheet):
    return scene("1d cr ex [1d]", person(at=at, **sheet), attack={"point": [10, 0]})


def test_fragments_hit_once_more_for_each_three_of_margin():
    dice = {"location": 4, "fragment": 3, "location_Target_2": 17, "fragment_Target_2": 2}
    report = rolled(grenade(hp=40, dr={"torso": 1, "skull": 2}), fragments=11, **dice)
    assert "15 skill - 1 range = 14, and 2 hit" in report.explanation
    assert injury(report) == (3 - 2) * 4 + (2 - 1) * 2


@pytest.mark.parametrize(
    ("roll", "part", "hp", "state"), [(8, "arm", 6, "crippled"), (16, "foot", 4, "severed")]
)
def test_injury_beyond_what_cripples_is_lost(roll, part, hp, state):
    fight = bout(grenade())
    report = fight.do(
        "attack", {"attack": 8, "fragments": 14, "location": roll, "fragment": 6, "knockdown": 3}
    )
    assert injury(report) == hp
    assert f"Target's {part} is {state}." in report.summary
    assert fight["Target"].condition(state).detail == part


def test_fragments_use_a_sheets_own_table():
    rows = [{"name": "wing", "roll": "3-10"}, {"name": "torso", "roll": "11-18"}]
    report = rolled(
        grenade(hit_locations=rows, dr={"torso": 9, "wing": 0}), fragments=14, location=4, fragment=2
    )
    assert "3 HP to the wing" in report.explanation


def test_a_grenades_odds_agree_with_icepool():
    hp, three = 10, 3 @ icepool.d6

    def fragment(roll, dice):
        through = max(0, dice - 1 - 2 * (roll <= 4))
        wound = through * 4 if roll <= 4 else through * 2 if roll >= 17 else through * 3 // 2
        wound = min(wound, 6 if roll in (6, 7, 8, 12, 13, 14) else 4 if roll in (15, 16) else wound)
        major, head, face_or_groin = wound > hp / 2, roll <= 5, roll in (5, 11)
        crippled = roll in (15, 16) and wound == 4
        at_ht = (major and roll > 5 and roll != 11) or (not major and (crippled or (head and wound > 0)))
        return icepool.Vector((wound, int(at_ht), int(major and face_or_groin), int(major and roll <= 4)))

    def defeat(total):
        """A roll against knockdown leaves one conscious if it misses by 4 at most, or is a 3 or 4."""
        lost, at_ht, at_five, at_ten = total
        awake = at_most(14) ** at_ht * at_most(9) ** at_five * at_most(4) ** at_ten
        return 1 if lost >= 6 * hp else 1 - awake * at_most(10) ** max(0, lost // hp - 1)

    one = icepool.map(fragment, three, icepool.d6)
    blast = icepool.d6.map(lambda roll: icepool.Vector((max(0, roll // 3 - 1), 0, 0, 0)))
    hits = three.map(lambda roll: 0 if roll > 15 else 1 + (15 - roll) // 3)
    totals = hits.map(lambda count: sum([one] * count, blast), star=False)
    weapon = {"damage": "1d cr ex [1d]", "area": 2, "emanation": True}
    found = chances(scene(weapon, person(at=(1, 0), dr=1)))
    lost = totals.marginals[0]
    assert found.harm["hp"] == {n: Fraction(ways, lost.denominator()) for n, ways in lost.items()}
    assert found.defeated == sum(
        defeat(total) * Fraction(ways, totals.denominator()) for total, ways in totals.items()
    )
    assert fracas.odds(scene(weapon, person(at=(1, 0), dr=1))).odds.down[1] == found.defeated


def test_recovery_from_a_stun_keeps_the_bonus_for_distance():
    gas = scene("HT-4; area 3; dissipation", person(at=(10, 2), dr=1), attack={"point": [10, 0]})
    fight = bout(gas)
    fight.do("attack", {"attack": 8, "resist": 16}, point=[10, 0])
    fight.next()
    assert "10 HT - 2 for the attack = 8, and recovers" in fight.next({"recovery": 8}).explanation


def test_the_torso_is_averaged_with_what_is_exposed_even_where_that_is_tougher():
    victim = person(dr={"torso": 2, "arm": 6, "leg": 8}, exposed=["arm", "leg"])
    assert injury(rolled(scene("5 burn; area 1", victim))) == 1


def struck(damage, location, **sheet):
    return scene(
        f"{damage}; reach 1; skill 25",
        person(at=(1, 0), defense="none", **sheet),
        rules=NO_TABLES,
        attack={"location": location},
    )


@pytest.mark.parametrize(
    ("location", "penalty"),
    [("face", 5), ("groin", 5), ("vitals", 5), ("skull", 10), ("eye", 10), ("neck", 0)],
)
def test_a_major_wound_has_its_locations_penalty(location, penalty):
    found = chances(struck("6 pi", location, ht=16))
    assert found.conditions["prone"] == at_most(16) * (1 - at_most(16 - penalty))


def test_a_homogeneous_body_has_no_penalty_to_knockdown():
    found = chances(struck("6 burn", "face", tolerance="homogeneous"))
    assert found.conditions["prone"] == at_most(16) * (1 - at_most(10))


@pytest.mark.parametrize(
    ("damage", "location", "hp", "rolls"),
    [
        (1, "face", 10, True),
        (1, "face", 20, False),
        (4, "hand", 10, True),
        (3, "hand", 10, False),
        (5, "groin", 10, False),
    ],
)
def test_crippling_and_shock_to_the_head_call_for_plain_ht(damage, location, hp, rolls):
    found = chances(struck(f"{damage} burn", location, hp=hp))
    assert found.conditions.get("prone", 0) == rolls * at_most(16) * (1 - at_most(10))


def test_a_second_blinded_eye_is_left_to_the_game_master():
    fight = bout(struck("3 pi", "eye", hp=100))
    dice = {"attack": 5, "knockdown": 3}
    assert "eye is blinded" in fight.do("attack", dice, location="eye").summary
    fight.until_turn_of("Attacker")
    assert "now blind is the game master's" in fight.do("attack", dice, location="eye").explanation

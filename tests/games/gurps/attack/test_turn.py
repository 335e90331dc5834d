"""Maneuvers, melee options and defenses. The first ten are the worked examples of the combat rules."""

import pytest

import fracas
from fracas.analysis.odds.exact import exact_odds
from fracas.core.enumerator import Enumerator
from fracas.core.gm_actions import AddCondition
from fracas.games.gurps.postures import posture
from fracas.games.gurps.state import held, move
from fracas.testing.shortcuts import FullEnumerator, without_shortcuts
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

SWORD = "Sword: 2 cut; reach 1; skill 14"
OPEN = {"defense": "none"}


def duel(weapon=SWORD, attack=None, attacker=None, rules=None, at=(1, 0), **sheet):
    return scene(weapon, person(at=at, **sheet), attack=attack, attacker=attacker, rules=rules or {})


def defense(fight, **fields):
    """The working of a hit."""
    report = fight.do("attack", {"attack": 8}, **fields)
    return report.explanation


def test_example_1_deceptive_attack():
    scenario = duel("2 cut; reach 1; skill 16", {"deceptive": 2}, parry=11)
    assert injury(rolled(scenario, attack=11, parry=10)) == 3
    assert injury(rolled(scenario, attack=11, parry=9)) == 0
    assert not rolled(scenario, attack=13).hit


def test_example_2_move_and_attack():
    scenario = duel("2 cut; reach 1; skill 15", {"move_and_attack": True}, at=(6, 0))
    assert not rolled(scenario, attack=10).hit
    assert fracas.odds(scenario).hit == at_most(9)


def test_example_3_feint():
    fight = bout(duel(weapons=["1 cr; reach 1; skill 12"], defense="parry"))
    fight.do("feint", {"feint": 9, "resist": 10})
    fight.until_turn_of("Attacker")
    assert "9 Parry - 3 for the feint = 6" in defense(fight)
    fight.until_turn_of("Attacker")
    assert "feint" not in defense(fight)


def test_example_4_a_second_fencing_parry_with_a_retreat():
    scenario = duel(
        attack={"all_out": "double"}, retreats=True, weapons=["1 imp; reach 1; parry 0F; skill 16"]
    )
    report = rolled(scenario, attack_2=8, parry=3, parry_Target_2=12)
    assert "11 Parry - 2 for parrying again + 3 for retreating = 12" in report.explanation
    assert injury(report) == 0


def test_example_5_telegraphic_attack():
    report = rolled(duel("2 cut; reach 1; skill 11", {"telegraphic": True}), attack=5, dodge=10)
    assert (report.hit, injury(report)) == (True, 0)


def test_example_6_strong():
    scenario = duel("3d cut; reach 1", {"all_out": "strong"}, dr=4, hp=30, **OPEN)
    assert injury(rolled(scenario, damage=10)) == 13


def test_example_7_a_miss_by_one_at_the_vitals():
    assert injury(rolled(duel("5 imp; reach 1", {"location": "vitals"}, dr=2, hp=30, **OPEN), attack=12)) == 6


def test_example_8_a_crippled_arm():
    report = rolled(duel("8 cut; reach 1", {"location": "arm"}, dr=1, **OPEN), knockdown=11)
    assert (injury(report), conditions(report)) == (6, {"stunned", "prone"})
    assert "arm is crippled" in report.summary


def test_example_9_a_bare_skull():
    report = rolled(duel("4 cr; reach 1", {"location": "skull"}, hp=12, ht=12, **OPEN), attack=7, knockdown=9)
    assert (injury(report), conditions(report)) == (8, {"unconscious", "prone"})


def test_example_10_a_critical_hit():
    assert injury(rolled(duel("5 cut; reach 1", dr=4, hp=30), attack=4, critical=5)) == 9


@pytest.mark.parametrize(
    ("weapon", "attack", "skill"),
    [
        (SWORD, {"all_out": "determined", "modifier": -6}, 12),
        ("1 pi; skill 12", {"all_out": "determined"}, 13),
        ("1 pi; Bulk -4; Acc 3", {"move_and_attack": True, "aim": 1}, 10),
        ("1 pi; Acc 1; skill 9", {"aim": 2, "braced": True}, 12),
        (SWORD, {"off_hand": True}, 10),
        (SWORD, {"darkness": -5}, 9),
        ("1 imp; reach 1; skill 18", {"chinks": True}, 10),
        (SWORD, {"location": "random"}, 14),
        (SWORD, {"location": "shield hand"}, 6),
    ],
)
def test_what_changes_the_roll_to_hit(weapon, attack, skill):
    assert fracas.odds(duel(weapon, attack, shield=10, rules=NO_TABLES)).hit == at_most(skill)


def test_rapid_strike_is_two_attacks_at_minus_six():
    found = chances(duel("1 tox; reach 1; skill 16", {"rapid_strike": True}, rules=NO_TABLES, **OPEN))
    assert found.harm["hp"][2] == at_most(10) ** 2


@pytest.mark.parametrize(
    ("weapon", "attack", "message"),
    [
        (SWORD, {"deceptive": 3}, "skill 10 or more"),
        (SWORD, {"deceptive": 1, "telegraphic": True}, "does not go with"),
        (SWORD, {"move_and_attack": True, "rapid_strike": True}, "does not go with"),
        ("1 pi", {"all_out": "strong"}, "for a melee attack"),
        (SWORD, {"location": "vitals"}, "imp, pi or a tight beam"),
        (SWORD, {"all_out": "strong", "to": [0, 4]}, "move 3 at most"),
    ],
)
def test_options_that_are_refused(weapon, attack, message):
    with pytest.raises(fracas.IllegalAction, match=message):
        fracas.attack(duel(weapon, attack))


@pytest.mark.parametrize(
    ("weapon", "attack", "sheet", "roll", "score"),
    [
        (SWORD, {"direction": "side"}, {"db": 2}, "dodge", 6),
        (SWORD, {"direction": "shield side"}, {"db": 2}, "dodge", 8),
        ("2 pi", {}, {"db": 2}, "dodge", 8),
        ("2 pi", {}, {"db": 2, "db_included": True}, "dodge", 6),
        ("2 cr; reach 1; Flail", {}, {"block": 12}, "block", 10),
        ("2 cr; reach 1; Flail", {}, {"parry": 14}, "parry", 10),
        (SWORD, {}, {"weapons": ["1 cr; reach C; innate; skill 20"]}, "parry", 10),
        (SWORD, {}, {"weapons": ["1 cr; reach C; innate; Judo; skill 20"]}, "parry", 13),
    ],
)
def test_what_changes_a_defense(weapon, attack, sheet, roll, score):
    scenario = duel(weapon, attack, **sheet)
    assert [bool(injury(rolled(scenario, **{roll: each}))) for each in (score, score + 1)] == [False, True]


def test_an_attack_from_behind_meets_no_defense():
    assert list(rolled(duel(attack={"direction": "behind"})).dice) == ["attack"]


def test_each_further_parry_is_harder_and_a_shield_blocks_once():
    scenario = duel(attack={"all_out": "double"}, block=15, parry=14)
    assert list(rolled(scenario, attack_2=8, block=3, parry=3).dice)[2:] == ["block:Target", "parry:Target"]
    scenario = duel(attack={"all_out": "double"}, parry=14)
    assert "14 Parry - 4 for parrying again" in rolled(scenario, attack_2=8, parry=3).explanation


def test_dodge_and_drop_against_a_shot():
    report = rolled(duel("2 pi", dives=None), defense="dodge and drop", dodge=11)
    assert (injury(report), conditions(report)) == (0, {"prone"})


def test_an_all_out_attack_leaves_no_defense_until_the_next_turn():
    fight = bout(duel(weapons=[SWORD], hp=30))
    fight.do("attack", {"attack": 15}, all_out="strong")
    fight.next()
    assert list(fight.do("attack", {"attack": 8}).dice) == ["attack"]
    fight.until_turn_of("Target")
    assert "parry:Attacker" in fight.do("attack", {"attack": 8}).dice


@pytest.mark.parametrize(("option", "stopped"), [("dodge", 10), ("double", None)])
def test_all_out_defense(option, stopped):
    fight = bout(duel(parry=7, rules=NO_TABLES))
    fight.next()
    fight.do("all-out-defense", option=option)
    fight.next()
    fails = 1 - at_most(stopped) if stopped else (1 - at_most(8)) * (1 - at_most(7))
    assert fight.odds("attack").target_hit == at_most(4) + (at_most(14) - at_most(4)) * fails


def test_evaluate_builds_to_three_and_lapses():
    fight = bout(duel("2 cut; reach 1; skill 9"))
    for _ in range(4):
        fight.do("evaluate")
        fight.until_turn_of("Attacker")
    assert fight.odds("attack").hit == at_most(12)
    fight.until_turn_of("Attacker")
    assert fight.odds("attack").hit == at_most(9)


def test_a_wait_allows_the_named_maneuver_once_out_of_turn():
    fight = bout(duel())
    fight.do("wait", then="attack")
    fight.next()
    with pytest.raises(fracas.IllegalAction):
        fight.do("feint", who="Attacker")
    assert injury(fight.do("attack", {"attack": 8, "dodge": 12}, attacker="Attacker")) == 3
    with pytest.raises(fracas.IllegalAction):
        fight.do("attack", attacker="Attacker")


@pytest.mark.parametrize(("will", "kept"), [(9, True), (10, False)])
def test_defending_breaks_concentration_on_a_failed_will_roll(will, kept):
    fight = bout(duel(will=12))
    fight.next()
    fight.do("concentrate", on="a riddle")
    fight.next()
    fight.do("attack", {"attack": 8, "dodge": 3, "will": will})
    assert ("concentrate:a riddle" in fight["Target"].values) == kept


def test_lying_to_standing_takes_a_turn_and_a_step():
    fight = bout(duel())
    fight.do("lie-down")
    fight.until_turn_of("Attacker")
    fight.do("stand-up")
    assert (posture(fight["Attacker"]), fight.odds("attack").hit) == ("kneeling", at_most(12))
    fight.until_turn_of("Attacker")
    fight.do("stand-up")
    assert fight.do("attack", {"attack": 14}).hit


def test_doing_nothing_spares_the_roll_to_stay_conscious_until_a_defense():
    fight = bout(duel(injury=10))
    fight.do("do-nothing", who="Target")
    assert not fight.next().dice
    fight.next()
    assert conditions(fight.do("attack", {"attack": 8, "dodge": 3, "consciousness": 11})) == {"unconscious"}


def test_a_plain_roll_counts_afflictions():
    fight = bout(duel(attacker={"skills": {"Climbing": 13}}))
    fight.take(AddCondition(who="Attacker", condition="coughing"))
    assert [fight.odds("check", skill=each).hit for each in ("climbing", "IQ")] == [at_most(10), at_most(9)]


@pytest.mark.parametrize(
    ("location", "table", "hp"),
    [("torso", 3, 18 - 4), ("torso", 4, 6 - 2), ("torso", 10, 6 - 4), ("face", 3, 6), ("face", 6, 6 - 2)],
)
def test_the_critical_hit_tables(location, table, hp):
    scenario = duel("6 tox; reach 1", {"location": location}, dr=4, hp=40)
    assert injury(rolled(scenario, attack=3, critical=table)) == hp


def test_the_odds_of_a_critical_hit_follow_its_table():
    found = chances(duel("1 tox; reach 1", hp=40)).harm["hp"]
    assert found[3] == at_most(4) * 2 * at_most(3)
    assert found[2] == at_most(4) * 2 * (at_most(5) - at_most(4))


@pytest.mark.parametrize(("table", "message"), [(10, "not in"), (3, "broken")])
def test_a_critical_miss_can_cost_the_weapon(table, message):
    fight = bout(duel())
    fight.do("attack", {"attack": 18, "critical": table})
    fight.until_turn_of("Attacker")
    with pytest.raises(fracas.IllegalAction, match=message):
        fight.do("attack", weapon="Sword")


@pytest.mark.parametrize(("table", "told"), [(10, "the game master tracks Knife"), (15, "shield arm")])
def test_a_critical_miss_with_the_off_hand_spares_the_main_one(table, told):
    attacker = {"traits": ["Extra Attack 1"], "weapons": [SWORD, "Knife: 1 cut; reach 1; skill 14"]}
    fight = bout(duel(attacker=attacker))
    fight.do("attack", {"attack": 15})
    report = fight.do("attack", {"attack": 18, "critical": table}, weapon="Knife", off_hand=True)
    assert held(fight["Attacker"]).name == "Sword"
    assert told in report.summary + report.explanation


def test_an_unarmed_critical_miss_has_its_own_table():
    report = rolled(duel("1 cr; reach 1; innate"), attack=18, critical=3)
    assert conditions(report, "Attacker") == {"prone", "unconscious"}


def test_knockdown_drops_the_weapon_and_a_crippled_leg_cannot_stand():
    fight = bout(duel("4 cut; reach 1", weapons=[SWORD], **OPEN))
    fight.do("attack", {"attack": 8, "knockdown": 11}, location="leg")
    assert held(fight["Target"]) is None
    fight.next()
    fight.next({"recovery": 3})
    fight.next()
    with pytest.raises(fracas.IllegalAction, match="useless leg"):
        fight.do("stand-up")


@pytest.mark.parametrize(
    ("lost", "harm", "yards"), [(6, {"fp": 6}, 5), (7, {"fp": 7}, 3), (12, {"fp": 12, "hp": 2}, 3)]
)
def test_fatigue_halves_move_and_then_costs_hp(lost, harm, yards):
    fight = bout(duel(f"{lost} fat; reach 1", **OPEN))
    fight.do("attack", {"attack": 8})
    assert (fight["Target"].harm, move(fight["Target"])) == (harm, yards)


def test_an_extra_attack_needs_another_limb():
    fight = bout(duel(attacker={"traits": ["Extra Attack 1"]}))
    fight.do("attack", {"attack": 15})
    with pytest.raises(fracas.IllegalAction, match="another limb"):
        fight.do("attack")
    assert not fight.do("attack", {"attack": 11}, off_hand=True).hit
    with pytest.raises(fracas.IllegalAction, match="one action"):
        fight.do("attack", off_hand=True)


def test_the_off_hand_may_attack_before_the_main_hand():
    fight = bout(duel(attacker={"traits": ["Extra Attack 1"]}))
    fight.do("attack", {"attack": 15}, off_hand=True)
    assert fight.do("attack", {"attack": 14}).hit


def test_a_crippled_off_hand_cannot_attack():
    fight = bout(duel())
    fight.take(AddCondition(who="Attacker", condition="crippled", detail="shield arm"))
    with pytest.raises(fracas.IllegalAction, match="lost the use of the off hand"):
        fight.do("attack", off_hand=True)
    assert fight.do("attack", {"attack": 14}).hit


def test_one_with_a_crippled_weapon_arm_has_no_hand_for_an_extra_attack():
    fight = bout(duel(attacker={"traits": ["Extra Attack 1"]}))
    fight.take(AddCondition(who="Attacker", condition="crippled", detail="arm"))
    fight.do("ready", weapon="Sword")
    fight.next()
    fight.next()
    fight.do("attack", {"attack": 15})
    with pytest.raises(fracas.IllegalAction, match="off hand has attacked"):
        fight.do("attack")


def test_the_off_hand_attacks_once_unless_there_are_extra_arms():
    two_arms, four_arms = (
        bout(duel(attacker={"traits": ["Extra Attack 2", *arms]})) for arms in ([], ["Extra Arms 2"])
    )
    for fight in (two_arms, four_arms):
        fight.do("attack", {"attack": 15})
        fight.do("attack", {"attack": 15}, off_hand=True)
    with pytest.raises(fracas.IllegalAction, match="off hand has attacked"):
        two_arms.do("attack", off_hand=True)
    assert four_arms.do("attack", {"attack": 8}, off_hand=True).hit


@pytest.mark.parametrize(
    ("weapon", "attack", "repeat"),
    [
        ("3 cut; reach 1", {"all_out": "double", "location": "shield arm"}, 1),
        ("2 cr; reach 1", {"all_out": "feint", "location": "groin"}, 2),
        ("4 imp", {"location": "random"}, 2),
        ("3 pi; RoF 2", {"location": "leg"}, 2),
        ("1d-4 cr; reach 2", {"location": "arm"}, 3),
        ("5 cr; reach 2", {"all_out": "double", "location": "random"}, 1),
    ],
)
def test_no_shortcut_changes_the_odds_of_a_maneuver(weapon, attack, repeat):
    scenario = fracas.load(duel(weapon, attack, hp=3, weapons=[SWORD], shield=10, db=1, retreats=True))
    fight = scenario.at_single_attack()
    quick = exact_odds(fight, scenario.attack, repeat)
    with without_shortcuts(scenario.game):
        assert exact_odds(fight, scenario.attack, repeat, FullEnumerator()) == quick


@pytest.mark.parametrize(
    ("attack", "repeat"),
    [
        ({}, 6),
        ({"all_out": "double", "location": "random"}, 1),
        ({"all_out": "double", "rapid_strike": True}, 1),
    ],
)
def test_heavy_melee_questions_are_answered_exactly(attack, repeat):
    scenario = fracas.load(duel("2d+2 cut; reach 1", attack, hp=14, dr=2, weapons=[SWORD]))
    odds = exact_odds(scenario.at_single_attack(), scenario.attack, repeat, Enumerator(100_000))
    assert sum(odds.combatants["Target"].harm["hp"].values()) == 1


def test_odds_over_several_turns_say_that_they_leave_out_mishaps():
    assert "Attacker" in fracas.odds(duel()).combatants
    series = fracas.odds(duel(), repeat=2)
    assert "Attacker" not in series.combatants
    assert "critical miss" in series.house_rules[0]


@pytest.mark.parametrize(
    ("aimed", "struck"), [("Right Leg", "leg"), ("weapon arm", "arm"), ("left hand", "shield hand")]
)
def test_a_location_may_name_its_side(aimed, struck):
    target = person(at=(1, 0), shield=10, defense="none")
    fight = bout(scene("6 cut; reach 1; skill 20", target, attack={"location": aimed}))
    fight.do("attack", {"attack": 8, "knockdown:Target": 3}, location=aimed)
    assert struck in {each.detail for each in fight["Target"].conditions}


def test_a_summary_tells_of_the_blow_that_was_not_dodged():
    scenario = duel("1d cr; reach 1; skill 16", {"rapid_strike": True}, defense="dodge")
    report = rolled(scenario, attack_2=8, dodge_Target=5, dodge_Target_2=15, damage_Target=3)
    assert report.summary.endswith("Another blow does harm. Target takes 3 HP.")


def test_one_who_passes_out_in_the_effort_does_not_change_posture():
    fight = bout(duel(injury=10))
    fight.do("do-nothing", who="Target")
    fight.next()
    fight.do("change-posture", {"consciousness": 11}, posture="sitting")
    assert fight["Target"].has("unconscious")
    assert not fight["Target"].has("sitting")

import shutil
from fractions import Fraction

import pytest

import fracas
from fracas.games.counts import GAME
from tests.games.counts.table import fighter, pain, scene, strike, swing
from tests.store.format_1.make import FOLDER

LOTS = {"lots": {"-2": 1, "0": 4, "+2": 2, "miss": 1}}


def test_effort_is_both_the_time_and_the_weapon_damage():
    report = strike(effort=3, at={"armor": "padded"})
    assert (report.facts["counts"], pain(report)) == (3, 3)
    assert report.summary == "Attacker hits Target for 3 Pain. Target faces Test Your Mettle."
    assert "3 Weapon Damage + 1 Accuracy = 4" in report.explanation


def test_a_rush_is_sooner_and_less_accurate_but_keeps_its_weapon_damage():
    report = strike("battle axe", {"prowess": 1}, shift=-2)
    assert (report.facts["counts"], pain(report)) == (4, 8)
    assert "5 Prowess - 2 Rush = 3" in report.explanation


def test_taking_care_goes_past_the_effort_range():
    report = strike(shift=2)
    assert (report.facts["counts"], pain(report)) == (6, 7)
    assert "4 Effort + 2 Take Care = 6 Counts" in report.explanation


def test_a_rushed_bow_may_still_be_aimed():
    report = strike("bow", shift=-1, aim=5)
    assert (report.facts["counts"], pain(report)) == (8, 9)


@pytest.mark.parametrize(
    ("weapon", "attack", "words"),
    [
        ("sword", {"effort": 1}, "which is 2-4"),
        ("bow", {"effort": 3}, "which is 4"),
        ("battle axe", {"shift": -3}, "Rush by 2 at most"),
        ("sword", {"shift": 3}, "by 2 at most"),
        ("dagger", {"shift": -1}, "below 2"),
        ("thrown weapon", {"shift": -1, "aim": 2}, "below 2"),
        ("crossbow", {"shift": -2}, "Rush by 1 at most"),
        ("bow", {"shift": 1}, "Take Care is for melee"),
        ("sword", {"aim": 1}, "Careful Aim is for ranged"),
        ("bow", {"aim": 6}, "Prowess of 5"),
        ("sword", {"defense": "shieldwork"}, "needs a shield"),
        ("sword", {"distance": "Spear’s Reach"}, "only within Arm's Reach"),
        ("spear", {"distance": "bowshot"}, "only within Spear's Reach"),
        ("sword", {"targets": ["Attacker"]}, "both attacker and target"),
        ("sword", {"targets": ["Target", "Attacker"]}, "one target"),
    ],
)
def test_what_the_rules_forbid_is_refused(weapon, attack, words):
    with pytest.raises(fracas.FracasError, match=words):
        strike(weapon, **attack)


@pytest.mark.parametrize(("weapon", "distance"), [("spear", "spears-reach"), ("bow", "flight")])
def test_longer_weapons_strike_from_farther(weapon, distance):
    assert pain(strike(weapon, distance=distance)) == 5


def test_a_tie_goes_to_an_active_defender_only():
    defended = strike(at={"prowess": 5}, defense="active")
    assert not defended.hit
    assert "misses against an active defense" in defended.explanation
    assert pain(strike(at={"prowess": 5})) == 4


def test_a_sheet_gives_the_habit_and_the_attack_overrides_it():
    wary = {"prowess": 5, "defends": "active"}
    assert (strike(at=wary).hit, strike(at=wary, defense="none").hit) == (False, True)


def test_negative_accuracy_lowers_damage_unless_switched():
    assert pain(strike(at={"prowess": 8})) == 1
    feeble = strike(at={"prowess": 10})
    assert (feeble.hit, pain(feeble)) == (True, 0)
    assert "4 Weapon Damage - 5 Accuracy leaves none" in feeble.explanation
    report = strike(at={"prowess": 8}, rules={"negative_accuracy_lowers_damage": False})
    assert pain(report) == 4
    assert "-3 ignored" in report.explanation


@pytest.mark.parametrize(("effort", "shift"), [(4, -2), (3, -1), (2, 0)])
def test_a_rush_does_what_less_effort_would(effort, shift):
    assert pain(strike(at={"prowess": 5}, effort=effort, shift=shift)) == 2


def test_a_rushed_shot_loses_its_accuracy_too():
    assert pain(strike("bow", at={"prowess": 5}, shift=-1)) == 3


def test_a_saved_fight_takes_the_default_from_its_next_action_and_can_switch(tmp_path):
    fight = fracas.open_fight(shutil.copy(FOLDER / "counts.fight", tmp_path))
    fight.cancel()
    for name, prowess in (("Novice", 1), ("Master", 3)):
        sheet = {"name": name, "prowess": prowess, "weapons": ["sword"]}
        fight.act("add-combatant", {"sheet": sheet})
    fight.act("set-distance", {"who": "Novice", "others": ["Master"], "to": "arm's reach"})
    fight.act("set-scene", {"key": "lots", "to": {"0": 1}})
    blow = {"attacker": "Novice", "targets": ["Master"], "effort": 4, "shift": 0, "defense": "none"}

    def pain_done():
        return fight.odds("attack", blow).to_dict()["combatants"]["Master"]["harm"]["pain"]

    assert pain_done() == {"2": 1}
    fight.act("set-scene", {"key": "negative_accuracy_lowers_damage", "to": False})
    assert pain_done() == {"4": 1}


@pytest.mark.parametrize(("shield", "left"), [("buckler", 8), ("targe", 7), ("round", 6), ("kite", 5)])
def test_a_shield_adds_to_defense_even_with_no_maneuver(shield, left):
    assert pain(strike(at={"prowess": 1, "shield": shield})) == left


def test_a_shield_on_the_wrong_side_adds_nothing():
    report = strike(at={"shield": "kite"}, defense="active", shield_applies=False)
    assert pain(report) == 5
    assert "kite ignored" in report.explanation


def test_a_fine_buckler_counts_only_in_shieldwork():
    duellist = {"shield": {"name": "buckler", "bonus": 1}}
    assert "only to Shieldwork" in strike(at=duellist, defense="active").explanation
    assert strike(at=duellist, defense="active").hit
    assert not strike(at=duellist, defense="shieldwork").hit


def test_special_armor_and_circumstances_change_defense():
    report = strike(at={"defense_bonus": 1}, circumstance=-3)
    assert pain(report) == 7
    assert "4 Prowess + 1 bonus - 3 circumstance = 2" in report.explanation


def test_a_touch_that_causes_no_pain_is_still_a_hit():
    report = strike({"name": "dagger", "notes": "venom"}, {"armor": "plate"})
    assert (report.hit, report.combatants["Target"].conditions) == (True, ())
    assert "for the game master to apply: venom" in report.explanation


def test_empty_hands_punch_and_anyone_can_grapple():
    brawl = [fighter("A"), fighter("Target")]
    assert pain(fracas.attack(scene(*brawl)).report) == 2
    assert pain(fracas.attack(scene(*brawl, weapon="Grappling")).report) == 4


def test_with_no_lots_nothing_is_rolled_and_the_output_says_so():
    report = strike()
    assert not report.dice
    assert "fate does not step in" in report.explanation
    assert "fate does not step in" in str(fracas.odds(swing()))


@pytest.mark.parametrize(
    ("lot", "defense", "hit", "hurt"),
    [
        ("2", "active", True, 4 + 1),
        ("1", "active", False, 0),
        ("hit", "active", True, 3),
        ("miss", "none", False, 0),
    ],
)
def test_the_table_enters_its_own_lot(lot, defense, hit, hurt):
    report = strike(at={"prowess": 6}, defense=defense, dice={"lots": lot})
    assert (report.hit, pain(report)) == (hit, hurt)
    assert "by house rule, fate" in report.explanation


@pytest.mark.parametrize(
    ("rules", "dice", "words"),
    [
        ({}, {"lots": "luck"}, "no result of Cast Lots"),
        (LOTS, {"lots": "3"}, "not on the house table"),
        ({"lots": {"maybe": 1}}, {}, "no result of Cast Lots"),
        ({"lots": {"0": 0}}, {}, "no result has any weight"),
        ({"lots": {"0": -1}}, {}, "greater than or equal to 0"),
    ],
)
def test_bad_lots_are_refused(rules, dice, words):
    with pytest.raises(fracas.FracasError, match=words):
        strike(rules=rules, dice=dice)


def test_lots_may_be_weighed_in_decimals():
    assert fracas.odds(swing(rules={"lots": {"miss": 0.1, 0: 0.2}})).hit == Fraction(2, 3)


def test_pain_is_no_pool_and_only_mettle_puts_anyone_out():
    assert not strike(at={"pain": 500}).combatants["Target"].defeated
    report = strike(dice={"mettle": "out"})
    assert report.combatants["Target"].defeated
    assert "by house rule, the table tested at 5 Pain" in report.explanation


def test_a_pain_limit_stands_in_unless_the_table_answers():
    worn = {"pain": 5, "pain_limit": 10}
    assert strike(at=worn).combatants["Target"].defeated
    assert not strike(at=worn, effort=3).combatants["Target"].defeated
    assert not strike(at=worn, dice={"mettle": "holds"}).combatants["Target"].defeated


def test_repeated_attacks_stop_once_the_target_is_out():
    found = fracas.odds(swing(at={"pain_limit": 8}, rules={"lots": {"miss": 1, "0": 1}}), repeat=3)
    target = found.to_dict(exact=True)["combatants"]["Target"]
    assert target["harm"]["pain"] == {"0": "1/8", "5": "3/8", "10": "1/2"}


def choices(scenario):
    return {
        (r["effort"], r["shift"], r["aim"]): r for r in fracas.odds(scenario).to_dict(exact=True)["choices"]
    }


def test_odds_list_every_legal_effort_and_shift():
    rows = choices(swing(at={"armor": "padded"}, defense="active"))
    assert set(rows) == {(effort, shift, 0) for effort in (2, 3, 4) for shift in range(2 - effort, 3)}
    careful, rushed = rows[3, 2, 0], rows[4, -1, 0]
    assert (careful["counts"], careful["lands"], careful["pain"], careful["pain_per_count"]) == (5, "1", 5, 1)
    assert (rushed["counts"], rushed["lands"], rushed["pain"]) == (3, "0", 0)


def test_the_choices_for_a_bow_weigh_aim_and_lots():
    rows = choices(swing("bow", defense="active", rules=LOTS))
    assert set(rows) == {(4, shift, aim) for shift in (-1, 0) for aim in range(6)}
    assert (rows[4, 0, 0]["lands"], rows[4, 0, 0]["pain"]) == ("3/4", (4 * 5 + 2 * 7) / 8)


def test_a_quick_question_needs_no_file():
    quick = GAME.quick.read({"weapon": "spear", "prowess": 7, "armor": "mail", "shield": "targe"})
    assert pain(fracas.attack({"game": "counts", **quick.scenario()}).report) == 2


def test_each_step_is_shown_only_to_those_whose_numbers_it_holds():
    shows = {step.label: step.shows for step in strike(at={"armor": "mail", "pain_limit": 9}).steps}
    assert shows == {
        "Cast Lots": (),
        **dict.fromkeys(("Time", "Offense"), ("Attacker",)),
        **dict.fromkeys(("Defense", "Pain", "Test Your Mettle"), ("Target",)),
        **dict.fromkeys(("Accuracy", "Damage"), ("Attacker", "Target")),
    }

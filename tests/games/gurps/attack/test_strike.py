import pytest

import fracas
from fracas.games.gurps.weapons.enhancements import RapidFire
from tests.games.gurps.table import NO_TABLES, at_most, bout, chances, injury, person, rolled, scene

SWORD = "Sword: sw+1 cut; reach 1; skill 14"
BURST = "Rifle: 1d pi; RoF 10; Rcl 2; skill 16"


def duel(weapon=SWORD, attack=None, **sheet):
    return scene(weapon, person(at=(1, 0), **sheet), attack=attack, rules=NO_TABLES)


def test_a_swing_adds_the_wielders_own_dice():
    report = rolled(
        scene(SWORD, person(at=(1, 0), hp=30, dr=2), attacker={"st": 13, "hp": 13}), dodge=9, damage=6
    )
    assert report.summary == "Attacker hits Target for 6 HP."
    assert "6 from 2d cut" in report.explanation


@pytest.mark.parametrize(
    ("sheet", "defense", "score"),
    [
        ({}, "dodge", 8),
        ({"weapons": [SWORD]}, "parry", 10),
        ({"weapons": ["Staff: sw cr; reach 2; parry +2; skill 13"]}, "parry", 11),
        ({"weapons": ["Maul: sw cr; reach 2; parry no; skill 20"]}, "dodge", 8),
        ({"weapons": ["Bow: 1d imp; skill 12", SWORD]}, "dodge", 8),
        ({"weapons": [SWORD], "shield": 17}, "block", 11),
        ({"block": 12, "defense": "dodge"}, "dodge", 8),
    ],
)
def test_the_target_takes_its_best_defense(sheet, defense, score):
    assert "Attacker's Sword." in rolled(duel(**sheet), **{defense: score}).summary
    assert injury(rolled(duel(**sheet), damage=1, **{defense: score + 1})) == 3


def test_arrows_can_be_blocked_but_not_parried_and_bullets_only_dodged():
    def options(weapon):
        return list(rolled(scene(weapon, person(parry=12, block=11))).choices[0].options)

    assert options("1d imp") == ["block", "dodge", "none"]
    assert options("1d pi") == ["dodge", "none"]


def test_the_victim_may_choose_no_defense():
    assert injury(rolled(duel(), defense="none", damage=1)) == 3


def test_a_critical_hit_allows_no_defense():
    undefended = at_most(6) + (at_most(16) - at_most(6)) * (1 - at_most(8))
    assert chances(duel("1 cr; reach 1; skill 16")).harm["hp"][1] == undefended


def test_rapid_fire_bonus():
    shots = (1, 4, 5, 8, 9, 12, 13, 16, 17, 24, 25, 49, 50, 99, 100)
    assert [RapidFire().bonus(each) for each in shots] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]


def test_a_burst_hits_for_each_recoil_and_a_dodge_avoids_one_more_for_each_point():
    report = rolled(scene(BURST), attack=7, dodge=7, damage=2, damage_Target_2=3)
    assert "16 skill - 4 range + 2 rapid fire = 14" in report.explanation
    assert "4 of 10 hit" in report.explanation
    assert report.summary == "Attacker hits Target twice for 5 HP."


def test_no_more_hit_than_are_fired():
    assert "2 of 2 hit" in rolled(scene(BURST, attack={"shots": 2}), attack=5).explanation
    with pytest.raises(fracas.FracasError, match="10 shots at most"):
        rolled(scene(BURST, attack={"shots": 11}))


@pytest.mark.parametrize(
    ("location", "sheet", "penalty", "hp"),
    [
        ("skull", {}, 7, (4 - 2) * 4),
        ("vitals", {}, 3, 12),
        ("arm", {}, 2, 4),
        ("torso", {}, 0, 8),
        ("skull", {"tolerance": "homogeneous"}, 7, 2),
        ("torso", {"tolerance": "diffuse"}, 0, 1),
    ],
)
def test_aiming_at_a_location(location, sheet, penalty, hp):
    thrust = duel("4 imp; reach 1", {"location": location}, hp=40, **sheet)
    assert fracas.odds(thrust).hit == at_most(14 - penalty + (location in ("skull", "vitals")))
    assert injury(rolled(thrust, attack=4)) == hp


def test_a_poor_divisor_helps_the_roll_to_resist():
    assert (
        "10 HT - 3 for the attack + 4 DR = 11"
        in rolled(duel("HT-3(0.5) aff; reach C,1", dr=2), dodge=9).explanation
    )


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (scene(SWORD), "10 yards away, and Sword has a reach of 1"),
        (scene("1d imp; range x0.5"), "maximum range of 5"),
        (scene({"name": "Axe", "damage": "1d cut"}), "Axe has no skill"),
        (scene({"skill": 12}), "does nothing"),
        (scene("1d cr", attack={"point": [1, 1]}), "one target, not a point"),
        (scene("1d cr", attack={"location": "skul"}), 'Did you mean "skull"'),
        (scene("1d cr; cone 9x3", attack={"point": [0, 0]}), "needs a direction"),
        (scene("1d cr", attacker={"weapons": []}), "no weapon"),
    ],
)
def test_refusals(scenario, message):
    with pytest.raises(fracas.FracasError, match=message):
        fracas.attack(scenario)


def test_a_target_at_a_fractional_maximum_range_is_in_range():
    assert rolled(scene("1 pi; range 10.5", person(at=(10.5, 0))), dodge=17).hit


def test_a_hit_that_armor_stops_says_so():
    report = rolled(scene("3 pi", person(dr=3)), dodge=17)
    assert report.summary == "Attacker hits Target, but does no harm."


def test_a_burst_asks_for_no_knockdown_roll_once_the_victim_is_unconscious():
    scenario = scene("6 pi; RoF 3; Rcl 1", person(at=(2, 0), defense="none"))
    report = rolled(scenario, knockdown_Target=16)
    assert [name for name in report.dice if name.startswith("knockdown")] == ["knockdown:Target"]


@pytest.mark.parametrize(("sheet", "retreats"), [({}, True), ({"retreats": False}, False)])
def test_only_a_simulated_fighter_retreats_unasked(sheet, retreats):
    scenario = scene("1d cut; reach 1", person(at=(1, 0), **sheet))
    assert "for retreating" not in rolled(scenario).explanation
    fight = bout(scenario)
    fight.fight = fight.fight.game.prepare_simulation(fight.fight)
    assert ("8 Dodge + 3 for retreating" in fight.do("attack", {"attack": 8}).explanation) == retreats

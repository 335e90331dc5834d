"""Every row of both tables, in a fight."""

import pytest

import fracas
from fracas.core.steps import StepKind
from fracas.games.starwars.criticals.injuries import INJURIES
from fracas.games.starwars.criticals.vehicle_hits import VEHICLE_HITS
from fracas.testing import Bout
from tests.games.starwars.table import (
    blade,
    bout,
    cannon,
    foe,
    hero,
    letters,
    miss,
    own_ship,
    rifle,
    scene,
    ship,
)


def injured(total, *others, target=None, attacker=None, **dice):
    """Hero has just done 5 harm to Foe, and a critical with this total."""
    fight = bout(attacker or hero(), target or foe(), *others)
    bonus = max(0, total - 100)
    fight.do("attack", {"attack": "1 triumph", "critical": total - bonus, **dice}, critical_bonus=bonus)
    return fight


def holed(total, **fields):
    return injured(total, attacker=own_ship(), target=ship(**fields))


def foes_turn(fight):
    fight.until_turn_of("Foe")
    return fight


def check_dice(fight, skill):
    report = fight.do("check", {"check": "blank"}, skill=skill)
    return next(step.values["dice"] for step in report.steps if step.rule == "check")


def status(fight):
    return "\n".join(fight.fight.game.status(fight.fight, fight["Foe"]))


def refused(fight, action, message, **fields):
    with pytest.raises(fracas.FracasError, match=message):
        fight.do(action, **fields)


def test_the_rows_end_where_the_book_ends_them():
    assert [row.top for row in INJURIES[:-1]] == [*range(5, 131, 5), 140, 150]
    assert [row.top for row in VEHICLE_HITS[:-1]] == [*range(9, 127, 9), 133, 138, 144, 153]


@pytest.mark.parametrize(
    ("total", "strain", "inflicted"),
    [
        (5, 1, ()),
        (35, 0, ("staggered",)),
        (41, 1, ("prone",)),
        (65, 0, ("disoriented",)),
        (151, 0, ("dead",)),
    ],
)
def test_what_an_injury_does_at_once(total, strain, inflicted):
    change = injured(total).reports[-1].combatants["Foe"]
    assert (change.harm["strain"], set(change.conditions)) == (strain, {"critical", *inflicted})


@pytest.mark.parametrize(
    ("total", "first", "second"),
    [
        (21, "yygbpk", "yygbp"),
        (36, "yygbpp", "yygbp"),
        (46, "yygbp", "yygbp"),
        (56, "yygbpp", "yygbpp"),
        (61, "yygbpk", "yygbpk"),
        (66, "yygp", "yygp"),
        (86, "yygbpp", "yygbpp"),
        (96, "yygbpp", "yygbpp"),
        (101, "yygbpk", "yygbpk"),
        (116, "yygbrp", "yygbrp"),
    ],
)
def test_an_injury_changes_the_victims_next_two_attacks(total, first, second):
    fight = injured(total)
    assert [letters(miss(foes_turn(fight), boost=1)) for _ in range(2)] == [first, second]


@pytest.mark.parametrize(
    ("total", "skill", "dice"),
    [
        (46, "Computers", "2 ability, 3 difficulty"),
        (46, "Perception", "2 ability, 3 difficulty"),
        (51, "Cool", "2 ability, 3 difficulty"),
        (51, "Computers", "2 ability, 2 difficulty"),
        (116, "Vigilance", "2 ability, 2 challenge, 1 difficulty"),
    ],
)
def test_an_injury_changes_other_checks(total, skill, dice):
    assert check_dice(foes_turn(injured(total)), skill) == dice


def test_slowed_down_takes_the_sides_last_slot():
    fight = injured(6, foe(name="Other"))
    fight.next()
    assert fight.actors == ("Other",)
    fight.next()
    assert fight.actors == ("Foe",)


def test_sudden_jolt_drops_the_weapon_and_its_defense():
    fight = injured(11, target=foe(blade("Deflection 2")))
    fight.until_turn_of("Hero")
    assert (letters(miss(fight)), "empty-handed" in status(fight)) == ("yygp", True)


@pytest.mark.parametrize(("total", "strain"), [(16, [2, 2]), (71, [2, 4])])
def test_with_no_free_maneuver_the_first_costs_strain(total, strain):
    fight = injured(total)
    for expected in strain:
        foes_turn(fight).do("aim")
        assert fight["Foe"].harm["strain"] == expected


def test_stunned_lasts_a_turn_and_knocked_senseless_the_encounter():
    stunned, senseless = foes_turn(injured(31)), foes_turn(foes_turn(injured(121)))
    refused(stunned, "attack", "staggered")
    assert not miss(foes_turn(stunned)).hit
    refused(senseless, "attack", "staggered")


def test_overpowered_gives_one_free_attack_with_the_same_pool():
    fight = bout(hero(), foe())
    fight.do("aim")
    fight.do("attack", {"attack": "1 triumph", "critical": 76})
    assert letters(miss(fight)) == "yygbp"
    refused(fight, "attack", "one action")


def test_a_free_attack_is_not_kept_for_later():
    fight = injured(76)
    fight.until_turn_of("Hero")
    miss(fight)
    refused(fight, "attack", "one action")


@pytest.mark.parametrize(
    ("total", "message"), [(81, "cannot choose to suffer strain"), (111, "one maneuver a turn")]
)
def test_no_second_maneuver(total, message):
    fight = foes_turn(injured(total))
    fight.do("aim")
    refused(fight, "aim", message)


def test_at_the_brink_costs_strain_for_each_action():
    assert miss(foes_turn(injured(91))).combatants["Foe"].harm["strain"] == 1


@pytest.mark.parametrize(
    ("total", "name", "after"), [(106, "Horrific Injury", "yygp"), (126, "Gruesome Injury", "yyp")]
)
def test_a_characteristic_drops_until_healed_or_for_good(total, name, after):
    fight = foes_turn(injured(total, characteristic=5))
    assert letters(miss(fight)) == "yyp"
    fight.do("heal", who="Foe", critical=name)
    assert letters(miss(foes_turn(fight))) == after


def test_lost_brawn_is_lost_soak():
    fight = injured(106, characteristic=1)
    fight.until_turn_of("Hero")
    assert fight.do("attack", {"attack": "1 success"}).combatants["Foe"].harm["wounds"] == 6


def test_bleeding_out_goes_on_past_the_threshold_until_it_is_healed():
    fight = injured(131, target=foe(wound_threshold=5, talents=["Durable 0"]))
    for _ in range(6):
        fight.next({"critical": 1})
    assert fight["Foe"].harm["wounds"] == 11
    assert "3 criticals" in status(fight)
    fight.do("heal", who="Foe", critical="bleeding out")
    fight.next()
    assert fight["Foe"].harm["wounds"] == 11


@pytest.mark.parametrize(
    ("fight", "end"), [(lambda: injured(141), "dead"), (lambda: holed(145), "destroyed")]
)
def test_the_end_comes_when_the_next_round_ends(fight, end):
    fight = foes_turn(foes_turn(fight()))
    assert not fight["Foe"].has(end)
    assert fight.next().combatants["Foe"].conditions == (end,)


@pytest.mark.parametrize(
    ("fight", "totals"), [(injured, (26, 96, 101)), (holed, (10, 46, 64, 118, 139))], ids=["injuries", "hits"]
)
def test_what_only_the_game_master_can_do_is_a_ruling(fight, totals):
    for total in totals:
        assert any(step.kind is StepKind.RULING for step in fight(total).reports[-1].steps), total


@pytest.mark.parametrize(
    ("total", "shielded", "strain_with", "strain_without"),
    [
        (1, "fore 2, aft 2", 1, 1),
        (19, "fore 1, aft 2", 0, 1),
        (55, "fore 1, aft 1", 0, 2),
        (82, "fore 0, aft 1", 0, 4),
        (100, "fore 0, aft 0", 2, 2),
        (139, "fore 2, aft 2", 2, 2),
    ],
)
def test_hits_on_shields_and_systems(total, shielded, strain_with, strain_without):
    fight = holed(total, zones={"fore": 2, "aft": 2})
    assert f"armor 2; defense {shielded}" in status(fight)
    assert (fight["Foe"].harm["system"], holed(total)["Foe"].harm["system"]) == (strain_with, strain_without)


def test_an_overload_with_no_shields_takes_armor_until_it_is_repaired():
    fight = holed(100)
    assert "armor 1" in status(fight)
    fight.do("heal", who="Foe", critical="Shield Overload")
    assert "armor 2" in status(fight)


@pytest.mark.parametrize(("total", "first"), [(10, "yygppk"), (37, "yygppkk")])
def test_a_jolt_or_a_tailspin_spoils_one_turns_attack(total, first):
    fight = holed(total)
    assert [letters(miss(foes_turn(fight))) for _ in range(2)] == [first, "yygpp"]


@pytest.mark.parametrize(
    ("total", "speed", "message"), [(28, 3, "off course"), (91, 1, "speed"), (109, 3, "speed")]
)
def test_a_vehicle_that_cannot_move(total, speed, message):
    refused(foes_turn(holed(total, speed=speed)), "move", message, away_from="Hero")


def test_power_fluctuations_forbid_a_second_maneuver():
    fight = foes_turn(holed(73))
    fight.do("aim")
    refused(fight, "aim", "strain")


def test_a_hull_breach_empties_the_ship_in_silhouette_rounds():
    fight = holed(127)
    while "lost its air" not in fight.explanation:
        fight.next()
    assert fight.fight.time == 1 + 4 + 1


def test_destabilized_halves_the_thresholds_and_vaporized_leaves_nothing():
    assert not holed(134, hull_threshold=10).reports[-1].combatants["Foe"].defeated
    assert holed(134, hull_threshold=9).reports[-1].combatants["Foe"].defeated
    assert holed(154)["Foe"].has("dead")


@pytest.mark.parametrize(("applies", "text"), [(True, "30 + 20 = 50"), (False, "Knocked Off Course")])
def test_vicious_against_vehicles_is_a_switch(applies, text):
    duel = scene(own_ship(cannon("Vicious 2")), ship(), rules={"vicious_against_vehicles": applies})
    assert text in fracas.attack(duel, dice={"attack": "1 triumph", "critical": 30}).explanation


def test_the_odds_of_a_criticals_conditions_are_its_rows_share_of_the_die():
    odds = fracas.odds(scene(hero(rifle(critical="-")), foe(), pool="y")).to_dict(exact=True)["combatants"][
        "Foe"
    ]
    assert odds["conditions"] == {
        "critical": "1/12",
        "disoriented": "1/240",
        "prone": "1/240",
        "staggered": "1/240",
    }
    assert odds["harm"]["strain"] == {"0": "119/120", "1": "1/120"}


@pytest.mark.parametrize(("total", "pool"), [(86, "yygp"), (116, "yygrp")])
def test_only_what_lasts_until_healed_reaches_the_next_fight(total, pool):
    old = injured(total)
    new = Bout(old.scenario, initiative=["Foe", "Hero"])
    new.fight = new.fight.put(old.fight.game.carry_over(old["Foe"]))
    assert (letters(miss(new)), new["Foe"].harm["wounds"], "1 critical" in status(new)) == (pool, 5, True)


def test_the_free_attack_is_with_the_same_weapon():
    fight = injured(76, attacker=hero(talents=["Bind"], force_rating=1), target=foe(engaged_with=["Hero"]))
    refused(fight, "attack", "one action", weapon="Unarmed")
    refused(fight, "attack", "one action", power="bind")
    assert not miss(fight).hit


@pytest.mark.parametrize("pips", ["2 light", "1 dark"])
def test_a_power_gets_one_try_at_its_free_attack(pips):
    fight = bout(hero(talents=["Unleash"], force_rating=1, willpower=4, skills={"Discipline": 1}), foe())
    fight.do("force", {"force": "2 light", "attack": "1 triumph", "critical": 76}, power="unleash")
    fight.do("attack", {"force": pips} | ({"attack": "blank"} if "light" in pips else {}), power="unleash")
    refused(fight, "attack", "one action", power="unleash")

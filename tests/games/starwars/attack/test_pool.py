import pytest

import fracas
from fracas.service.scenarios import quick_scenario
from tests.games.starwars.table import (
    blade,
    cannon,
    foe,
    harm,
    hero,
    minions,
    own_ship,
    pool,
    rifle,
    ship,
    shoot,
)

PISTOL = rifle(skill="Ranged [Light]", reach="Extreme")


@pytest.mark.parametrize(
    ("attacker", "target", "attack", "letters"),
    [
        (hero(PISTOL), foe(), {"range": "engaged"}, "yygpp"),
        (hero(PISTOL), foe(), {"range": "extreme"}, "yygpppp"),
        (hero(agility=1), foe(), {}, "ygp"),
        (hero(), foe(), {"aim": 3}, "yygbbp"),
        (hero(), foe(silhouette=3), {}, "yyg"),
        (hero(silhouette=2), foe(silhouette=0), {}, "yygpp"),
        (hero(), foe(conditions=["prone"]), {}, "yygpk"),
        (hero(blade(), conditions=["prone"]), foe(), {}, "yygppk"),
        (hero(blade()), foe(), {"cover": True}, "yygpp"),
        (hero(), foe(armor={"defense": 2, "qualities": "Inferior"}), {}, "yygpk"),
        (hero(), foe(armor={"defense": 1, "qualities": "Deflection 1"}), {}, "yygpkk"),
        (hero(), foe(blade("Deflection 2"), ranged_defense=2, defense_includes_gear=True), {}, "yygpkk"),
        (hero(), foe(rifle(), blade("Deflection 2")), {}, "yygp"),
        (hero(), foe(talents=["Adversary 2"]), {}, "yygrp"),
        (hero(rifle("Unwieldy 4")), foe(), {}, "yygpp"),
        (hero(rifle("Auto-fire (Only)")), foe(), {}, "yygpp"),
        (hero({"damage": 5, "skill": "Ranged (Heavy)", "wear": "minor"}), foe(), {}, "yygpk"),
        (hero({"damage": 5, "skill": "Ranged (Heavy)", "wear": "moderate"}), foe(), {}, "yygpp"),
        (hero(), foe(), {"upgrade": 1, "upgrade_difficulty": 1}, "yyyr"),
        (hero(), foe(), {"difficulty": 3, "extra_difficulty": 1, "downgrade": 1}, "yggpppp"),
        (hero(rifle("Accurate 2")), foe(adversary=2), {"pool": "gggk"}, "gggk"),
        (minions(3, name="Troops", side="other"), foe(), {}, "yygp"),
        (minions(3, name="Troops", side="other", wounds=6), foe(), {}, "yggp"),
        (minions(3, name="Troops", side="other", skills=[]), foe(), {}, "gggp"),
        (own_ship(), ship(zones={"fore": 2, "aft": 1}), {"zone": "aft"}, "yygppk"),
        (own_ship(cannon(reach="Long")), ship(), {"range": "long"}, "yygpp"),
    ],
)
def test_the_pool(attacker, target, attack, letters):
    assert pool(attacker, target, **attack) == letters


@pytest.mark.parametrize(
    ("larger_by", "dice"), [(-3, 1), (-2, 1), (-1, 2), (1, 2), (2, 3), (3, 4), (4, 5), (6, 5)]
)
def test_a_vehicles_difficulty_comes_from_silhouettes(larger_by, dice):
    assert pool(own_ship(silhouette=4 + larger_by), ship()) == "yyg" + "p" * dice


@pytest.mark.parametrize(
    ("attacker", "attack", "message"),
    [
        (hero(rifle(skill="Gunnery")), {"range": "engaged"}, "Gunnery cannot be used at engaged range"),
        (hero(blade()), {"range": "short"}, "out of range"),
        (own_ship(), {"range": "short"}, "reaches only close range"),
        (hero(), {"range": "close"}, "vehicle's range"),
        (hero(), {"stun": True}, "no Stun Setting"),
        (hero({"damage": 5, "wear": "major"}), {}, "major damage"),
        (hero(), {"targets": ["Hero"]}, "is the attacker"),
        (hero(), {"boost": 50}, "narrative dice"),
    ],
)
def test_what_is_not_allowed(attacker, attack, message):
    with pytest.raises(fracas.FracasError, match=message):
        shoot(attacker, foe(), **attack)


def test_a_shot_into_an_allys_fight_is_upgraded_and_despair_strikes_the_ally():
    crowd = hero(), foe(), hero(name="Friend", soak=2, engaged_with=["Foe"])
    assert pool(*crowd) == "yygr"
    result = shoot(*crowd, roll="3 success, 1 despair")
    assert (harm(result), harm(result, "Friend")) == ({}, {"wounds": 8})
    assert result.summary.startswith("Hero aims at Foe and hits Friend.")
    assert harm(shoot(*crowd, roll="1 success, 1 despair"), "Friend") == {}


def test_a_quick_question_needs_no_file():
    options = {"pool": "yygpp", "weapon": "Damage 9; Critical 3; Pierce 2", "soak": 4}
    odds = fracas.odds(quick_scenario("starwars", options))
    assert (str(odds.hit), odds.warnings) == ("6455/9216", ())
    assert list(odds.combatants["Target"].harm["wounds"]) == [0, 8, 9, 10, 11, 12, 13]

"""A ship of silhouette 4 has a pilot, a gunner and an engineer. Foe has no crew, and an armor of 2."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.gm_actions import RemoveCombatant
from fracas.testing import Bout
from tests.games.starwars.table import cannon, foe, harm, hero, letters, miss, pool, scene, ship

HIT = "1 success"


def crewed(foe=None, weapon=None, range="close", **fields):
    aboard = {"aboard": "falcon", "weapons": []}
    return scene(
        hero(name="Gunner") | aboard | {"agility": 4, "skills": {"Gunnery": 1}},
        hero(name="Pilot", seat="pilot") | aboard | {"skills": {"Piloting (Space)": 2}},
        hero(name="Mechanic", seat="engineer") | aboard | {"skills": {"Mechanics": 2}},
        foe or ship(),
        ship(
            weapon or cannon(reach="Long"), name="Falcon", side="rebels", agility=1, **{"speed": 4} | fields
        ),
        range=range,
    )


def turn_of(who, **fields):
    scenario = crewed(**fields)
    others = [name for name in ("Gunner", "Pilot", "Mechanic", "Foe") if name != who]
    return Bout(scenario, initiative=[who, *others])


def check_dice(report):
    return next(step.values["dice"] for step in report.steps if "dice" in step.values)


def pool_of(fight, who, **fields):
    if who not in fight.actors:
        fight.until_turn_of(who)
    return letters(miss(fight, **fields))


class TestFiring:
    def test_the_gunner_rolls_its_own_dice_against_the_silhouettes(self):
        assert letters(fracas.odds(crewed())) == "ygggpp"
        assert letters(fracas.odds(crewed(ship(silhouette=2)))) == "ygggppp"

    def test_the_odds_are_those_of_a_vehicle_with_the_gunners_figures(self):
        alone = ship(cannon(), name="Falcon", side="rebels", agility=4, skills={"Gunnery": 1})
        found, expected = (fracas.odds(each, repeat=2) for each in (crewed(), scene(alone, ship())))
        assert found.combatants["Foe"].harm == expected.combatants["Foe"].harm
        assert Fraction(1, 2) < found.hit < 1

    @pytest.mark.parametrize(("quality", "shots"), [("Limited Ammo 1", 2), ("Prepare 1", 3)])
    def test_repeated_odds_keep_the_state_of_the_ships_weapon(self, quality, shots):
        # After its one shot the gunner spends a turn reloading. To prepare takes only the free maneuver.
        scenario = crewed(weapon=cannon(quality, damage=3))
        scenario["attack"]["spend"] = ["nothing"]
        one, three = (fracas.odds(scenario, repeat=n).combatants["Foe"].mean("hull") for n in (1, 3))
        assert three == shots * one

    def test_the_damage_is_planetary_and_the_ammunition_the_ships(self):
        fight = turn_of("Gunner", weapon=cannon("Limited Ammo 1"))
        assert harm(fight.do("attack", {"attack": HIT})) == {"hull": 6 + 1 - 2}
        fight.until_turn_of("Gunner")
        with pytest.raises(IllegalAction, match="Reload"):
            miss(fight)
        fight.do("reload", weapon="cannon")
        miss(fight)

    def test_a_weapon_fires_once_in_a_round(self):
        fight = turn_of("Gunner")
        miss(fight)
        fight.next()
        with pytest.raises(IllegalAction, match="already fired"):
            miss(fight)

    def test_a_foe_attacks_the_vehicle_and_not_those_aboard(self):
        fight = turn_of("Foe")
        with pytest.raises(IllegalAction, match="aboard Falcon"):
            miss(fight, targets=["Pilot"])
        assert harm(fight.do("attack", {"attack": HIT}), "Falcon") == {"hull": 5}

    def test_the_vehicle_has_no_turn(self):
        assert sorted(Bout(crewed()).fight.order) == ["Foe", "Gunner", "Mechanic", "Pilot"]


class TestPiloting:
    def test_a_second_maneuver_strains_the_ship_and_a_large_one_has_none(self):
        fight = turn_of("Pilot", starting_speed=1)
        fight.do("accelerate")
        fight.do("punch-it")
        assert (fight["Falcon"].values["speed"], fight["Falcon"].harm["system"]) == (4, 2 + 2)
        fight = turn_of("Pilot", silhouette=5)
        fight.do("decelerate")
        with pytest.raises(IllegalAction, match="all its pilot maneuvers"):
            fight.do("decelerate")

    def test_only_the_pilot_flies(self):
        with pytest.raises(IllegalAction, match="not the pilot"):
            turn_of("Gunner").do("fly", away_from="Foe")

    @pytest.mark.parametrize(
        ("speed", "bands"), [(1, ["close", "short"]), (4, ["short", "medium"]), (5, ["medium", "long"])]
    )
    def test_speed_says_how_far_it_flies(self, speed, bands):
        fight = turn_of("Pilot", speed=speed)
        for band in bands:
            fight.do("fly", away_from="Foe")
            for who in ("Falcon", "Gunner"):
                assert fight.fight.game.distance_text(fight.fight, who, "Foe").endswith(band)

    @pytest.mark.parametrize(
        ("maneuver", "own", "theirs"),
        [("evasive-maneuvers", "ygggrp", "yygrp"), ("stay-on-target", "yyggpp", "yyypp")],
    )
    def test_a_stance_changes_both_sides_through_the_pilots_next_turn(self, maneuver, own, theirs):
        fight = turn_of("Pilot")
        fight.do(maneuver)
        assert (pool_of(fight, "Gunner"), pool_of(fight, "Foe")) == (own, theirs)
        fight.until_turn_of("Pilot")
        assert pool_of(fight, "Gunner") == "ygggpp"

    def test_a_stance_needs_speed(self):
        with pytest.raises(IllegalAction, match="speed of 3"):
            turn_of("Pilot", speed=2).do("evasive-maneuvers")

    @pytest.mark.parametrize(("theirs", "difficulty"), [(4, 1), (3, 2), (5, 3), (6, 4)])
    def test_the_advantage_is_as_hard_as_the_speeds_differ(self, theirs, difficulty):
        report = turn_of("Pilot", foe=ship(speed=theirs), handling=2).do("gain-the-advantage")
        assert check_dice(report) == f"2 proficiency, 1 ability, 2 boost, {difficulty} difficulty"

    def test_the_advantage_ignores_evasion_and_picks_the_weakest_zone(self):
        fight = turn_of("Pilot", foe=ship(ranged_defense=2, zones={"aft": 1}))
        fight.do("evasive-maneuvers")
        fight.do("gain-the-advantage", {"check": HIT})
        assert pool_of(fight, "Gunner") == "ygggppk"


class TestRepairs:
    @pytest.mark.parametrize(("system", "difficulty"), [(14, 1), (15, 2), (31, 3)])
    def test_damage_control_removes_one_system_strain(self, system, difficulty):
        fight = turn_of("Mechanic", system=system)
        report = fight.do("damage-control", {"check": "3 success"})
        assert check_dice(report) == f"2 proficiency, {difficulty} difficulty"
        assert fight["Falcon"].harm["system"] == system - 1

    def test_the_hull_is_repaired_once(self):
        fight = turn_of("Mechanic", hull=9)
        fight.do("damage-control", {"check": "3 success"}, hull=True)
        fight.until_turn_of("Mechanic")
        with pytest.raises(IllegalAction, match="one repair"):
            fight.do("damage-control", hull=True)
        assert fight["Falcon"].harm["hull"] == 6

    def test_boosted_shields_last_a_round_per_success(self):
        fight = turn_of("Mechanic")
        fight.do("boost-shields", {"check": "2 success"})
        pools = [pool_of(fight, "Foe")]
        for _ in range(2):
            fight.next()
            pools.append(pool_of(fight, "Foe"))
        assert (pools, fight["Falcon"].harm["system"]) == (["yygppk", "yygppk", "yygpp"], 1)

    def test_deflectors_move_a_point(self):
        fight = turn_of("Mechanic", zones={"fore": 1, "aft": 1})
        fight.do("angle-deflectors")
        with pytest.raises(IllegalAction, match="no aft defense"):
            fight.do("angle-deflectors")
        assert pool_of(fight, "Foe") == "yygppkk"


class TestSeats:
    def test_a_wreck_takes_its_crew_out_of_the_fight(self):
        fight = turn_of("Foe", hull=60)
        fight.do("attack", {"attack": HIT, "critical": 1})
        fight.next()
        assert [each.name for each in fight.fight.standing()] == ["Foe"]

    def test_the_pilots_seat_must_be_free(self):
        fight = turn_of("Gunner")
        with pytest.raises(IllegalAction, match="Pilot is the pilot"):
            fight.do("take-seat", seat="pilot")
        fight.until_turn_of("Pilot")
        fight.do("leave-seat")
        fight.until_turn_of("Gunner")
        fight.do("take-seat", seat="pilot")
        fight.do("decelerate")

    @pytest.mark.parametrize(
        ("fields", "problem"),
        [
            ({"aboard": "Falcn"}, "Falcon"),
            ({"aboard": "Foe"}, "another side"),
            ({"seat": "pilot"}, "pilot already"),
        ],
    )
    def test_a_wrong_seat_is_refused(self, fields, problem):
        scenario = crewed()
        scenario["combatants"][0] |= fields
        with pytest.raises(InvalidInput, match=problem):
            fracas.load(scenario)

    def test_a_saved_fight_keeps_the_seats(self, tmp_path):
        fight = fracas.new_fight(crewed(), seed=1)
        fight.save_as(tmp_path / "a.fight")
        again = fracas.open_fight(tmp_path / "a.fight")
        result = again.act("attack", {"attacker": "Gunner"}, dice={"attack": HIT}, overrule=True)
        assert "5 hull trauma" in result.summary


def test_a_vehicle_with_no_crew_uses_its_own_figures():
    assert pool(ship(name="Hero", side="rebels"), ship()) == "yygpp"


def with_talents(scenario, who, *talents, **fields):
    changes = {"talents": list(talents)} | fields
    everyone = [each | changes if each["name"] == who else each for each in scenario["combatants"]]
    return scenario | {"combatants": everyone}


def in_order(scenario, *first):
    others = [name for name in ("Gunner", "Pilot", "Mechanic", "Foe") if name not in first]
    return Bout(scenario, initiative=[*first, *others])


class TestAgainstPeople:
    def test_a_reflected_shot_strikes_the_vehicle_and_not_its_gunner(self):
        fight = turn_of("Gunner", foe=foe(talents=["Improved Reflect 1"], wound_threshold=99))
        report = fight.do("attack", {"attack": "1 success, 3 threat"})
        assert (harm(report, "Falcon"), dict(fight["Gunner"].harm)) == ({"hull": 6 + 1 - 2}, {})

    def test_a_shot_back_strikes_the_vehicle_too(self):
        fight = turn_of("Foe", foe=foe(talents=["Improved Side Step 1"]), armor_rating=0)
        fight.do("use", trait="Side Step")
        fight.until_turn_of("Gunner")
        fight.do("attack", {"attack": "3 threat"})
        # The rifle's 8 damage is less than one planetary point.
        assert not fight["Gunner"].harm
        assert "Foe hits Falcon" in fight.explanation

    def test_the_gunners_own_vehicle_is_no_ally_in_the_line_of_fire(self):
        # Silhouette 4 against 1 is four Difficulty dice, and none is upgraded.
        assert letters(fracas.odds(crewed(foe(), range="engaged"))) == "ygggpppp"

    def test_a_blast_beside_the_vehicle_spares_those_aboard(self):
        fight = turn_of("Gunner", foe=foe(wound_threshold=99), weapon=cannon("Blast 4"), range="engaged")
        report = fight.do("attack", {"attack": "1 success, 2 advantage", "spend": "blast"})
        assert (harm(report, "Falcon"), dict(fight["Gunner"].harm)) == ({"hull": 4 + 1 - 2}, {})

    def test_a_tirade_does_not_reach_those_aboard(self):
        with pytest.raises(IllegalAction, match="needs a foe"):
            turn_of("Foe", foe=foe(talents=["Scathing Tirade"])).do("use", trait="Scathing Tirade")

    @pytest.mark.parametrize(("first", "dice"), [("Mechanic", "yygbp"), ("Pilot", "yygp")])
    def test_a_vehicle_has_acted_once_its_pilot_has(self, first, dice):
        fight = in_order(crewed(foe(talents=["Quick Strike 1"]), silhouette=2), first, "Foe")
        assert pool_of(fight, "Foe") == dice


class TestTheForce:
    def test_heal_reaches_another_of_the_crew(self):
        scenario = with_talents(with_talents(crewed(), "Pilot", wounds=5), "Gunner", "Heal", force_rating=1)
        fight = in_order(scenario)
        fight.do("force", {"force": "1 light"}, power="heal", targets=["Pilot"])
        assert fight["Pilot"].harm["wounds"] == 5 - 2

    @pytest.mark.parametrize(
        ("power", "problem"),
        [("leap", "is aboard"), ("bind", "Foe is a vehicle"), ("disarm", "Foe is a vehicle")],
    )
    def test_what_makes_no_sense_with_a_vehicle_is_refused(self, power, problem):
        fight = in_order(with_talents(crewed(), "Gunner", "Enhance", "Bind", "Move", force_rating=1))
        with pytest.raises(IllegalAction, match=problem):
            fight.do("force", power=power)


ON_FOOT = scene(hero(name="Gunner"), hero(name="Pilot"), foe())


@pytest.mark.parametrize(
    ("last", "following", "seated"),
    [(ON_FOOT, crewed(), True), (crewed(), ON_FOOT, False), (crewed(), scene(hero(), ship()), True)],
)
def test_a_survivor_sits_where_its_sheet_in_the_next_fight_says(last, following, seated):
    fight = fracas.new_fight(following, seed=1, survivors=fracas.new_fight(last, seed=1), sides=["rebels"])
    assert ("pilot (falcon)" in str(fight.show())) == seated


def test_a_pilot_goes_on_to_the_next_fight_without_its_wrecked_vehicle():
    last = fracas.new_fight(crewed(), seed=1)
    last.act("leave-seat", {"who": "Pilot"}, overrule=True)
    last.act("add-condition", {"who": "Falcon", "condition": "destroyed"})
    shown = str(fracas.new_fight(scene(hero(), foe()), seed=1, survivors=last, sides=["rebels"]).show())
    assert "Pilot" in shown
    assert "falcon" not in shown.lower()


def test_a_seat_with_no_vehicle_is_warned_of():
    assert "aboard no vehicle" in " ".join(fracas.load(scene(hero(seat="pilot"), foe())).warnings)


def test_the_crew_of_a_vehicle_that_is_removed_goes_on_foot():
    fight = turn_of("Gunner")
    fight.take(RemoveCombatant(who="Falcon"))
    fight.until_turn_of("Pilot")
    assert "Pilot engages Foe" in fight.do("move").summary


def test_a_talent_for_allies_helps_the_gunner_once():
    fight = in_order(with_talents(crewed(), "Gunner", "Pirate Leader"))
    fight.do("use", trait="Pirate Leader")
    assert pool_of(fight, "Pilot").count("b") == 1


def test_cumbersome_asks_for_the_gunners_brawn():
    scenario = crewed(weapon=cannon("Cumbersome 4"), brawn=1)
    assert letters(fracas.odds(scenario)) == "ygggpp" + "p" * (4 - 3)


def test_a_jostled_crew_is_disoriented_on_every_check():
    fight = turn_of("Foe")
    fight.do("attack", {"attack": "1 triumph", "critical": 10}, targets=["Falcon"])
    fight.until_turn_of("Gunner")
    assert "1 setback" in check_dice(fight.do("boost-shields", {"check": "blank"}))


@pytest.mark.parametrize(("defense", "critical"), [(0, 19), (1, 82), (2, 100)])
def test_a_critical_takes_a_boost_of_the_shields_too(defense, critical):
    fight = turn_of("Mechanic", ranged_defense=defense)
    fight.do("boost-shields", {"check": HIT})
    fight.until_turn_of("Foe")
    fight.do("attack", {"attack": "1 triumph", "critical": critical}, targets=["Falcon"])
    assert "fore 0" in " ".join(fight.fight.game.status(fight.fight, fight["Falcon"]))


def test_a_vehicle_is_neither_knocked_down_nor_disarmed():
    fight = turn_of("Foe", foe=ship(cannon("Knockdown")))
    roll = {"attack": "2 triumph"}
    report = fight.do("attack", roll, targets=["Falcon"], spend=["knockdown", "disarm"])
    assert not fight["Falcon"].has("prone")
    assert '"disarm" does nothing to Falcon' in report.explanation

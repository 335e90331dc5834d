"""A ship of silhouette 4 has a pilot, a gunner and an engineer. Foe has no crew, and an armor of 2."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.testing import Bout
from tests.games.starwars.table import cannon, harm, hero, letters, miss, pool, scene, ship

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

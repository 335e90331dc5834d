"""The actions of a fight that are not attacks, and the order of play."""

from fractions import Fraction

import pytest

from fracas.core.errors import IllegalAction, page_text
from fracas.games.besm import GAME
from fracas.testing import Bout
from tests.games.besm.table import (
    HIT,
    MAJOR_OBSTACLE,
    MINOR_OBSTACLE,
    MISS,
    PLAIN,
    arm,
    bout,
    dice_of,
    extra,
    lost,
    scene,
)

SURE = {"attack": 12, "defence": 2}


def refused(fight, action, words, **fields):
    with pytest.raises(IllegalAction, match=words):
        fight.do(action, **fields)


def test_initiative_is_two_dice_plus_acv_and_a_tie_is_rolled_off():
    assert Bout(scene(), dice={"initiative:Ace": 6, "initiative:Foe": 8}).actors == ("Foe",)
    tied = {"initiative:Ace": 6, "initiative:Foe": 7}
    assert [Bout(scene(), dice=tied | {"tie": face}).actors for face in (1, 2)] == [("Ace",), ("Foe",)]


@pytest.mark.parametrize(
    ("mine", "distance", "first"),
    [("", 2, "Foe"), ("Reach", 2, "Ace"), ("Range 2", 2, "Ace"), ("", 100, "Ace")],
)
def test_reach_strikes_before_a_shorter_melee_weapon(mine, distance, first):
    fight = bout(mine, foe={"weapons": [arm("Reach")]}, distance=distance)
    assert fight.actors == (first,)
    assert ("the longer weapon strikes first" in fight.explanation) == (first == "Foe")


def test_getting_inside_reach_and_being_driven_back():
    fight = bout("Reach", distance=5)
    fight.next()
    kept_off = fight.do("close-in", HIT, target="Ace", obstacle=2)
    assert (kept_off.hit, dice_of(kept_off, "attack"), lost(kept_off)) == (False, MAJOR_OBSTACLE, 0)
    fight.until_turn_of("Foe")
    assert dice_of(fight.do("close-in", MISS, target="Ace"), "attack") == MINOR_OBSTACLE
    fight.next()
    refused(fight, "attack", "inside the Reach")
    assert fight.odds("fend-off", target="Foe").hit == Fraction(143, 288)
    fight.do("fend-off", HIT, target="Foe")
    fight.until_turn_of("Ace")
    assert fight.do("attack", HIT).hit


def test_one_move_a_turn_of_three_times_body():
    fight = bout(distance=40)
    refused(fight, "move", "can move 21 m", metres=22)
    assert "19 m from Foe" in fight.do("move").summary
    refused(fight, "move", "one move")
    fight.until_turn_of("Ace")
    fight.do("move")
    assert fight.do("attack", HIT).hit
    fight.next()
    assert "17 m from Ace" in fight.do("move", away=True).summary


def test_a_trip_hinders_until_one_stands():
    fight = bout("Flexible 3")
    assert lost(fight.do("attack", HIT, manoeuvre="trip")) == 0
    fight.next()
    refused(fight, "move", "prone")
    assert dice_of(fight.do("attack"), "attack") == MINOR_OBSTACLE
    fight.do("stand")
    assert not fight["Foe"].has("prone")


def test_a_disarmed_weapon_must_be_picked_up():
    fight = bout("Flexible 3", foe={"weapons": [arm(name="Axe")]})
    fight.do("attack", HIT, manoeuvre="disarm")
    fight.next()
    refused(fight, "attack", "on the ground", weapon="Axe")
    fight.do("pick-up")
    fight.until_turn_of("Foe")
    assert lost(fight.do("attack", SURE), who="Ace") == 20


def test_climbing_out_of_a_fissure():
    fight = bout("Quake 3")
    fight.do("attack", HIT)
    fight.next()
    refused(fight, "attack", "fissure")
    assert "5 m to go" in fight.do("climb").summary
    fight.until_turn_of("Foe")
    assert "climbs out" in fight.do("climb").summary


def test_cutting_free_of_a_tangle():
    fight = bout("Tangle 3", -1, others=[extra("Imp", weapons=[arm(level=1)])])
    fight.do("attack", HIT)
    fight.next()
    refused(fight, "move", "tangled")
    assert dice_of(fight.do("attack"), "attack") == MAJOR_OBSTACLE
    fight.next()
    assert "6 Health left" in fight.do("break-free", target="Foe", loosen=True).explanation
    fight.next()
    assert dice_of(fight.do("attack", MISS), "defence") == MINOR_OBSTACLE
    fight.next()
    assert not fight.do("break-free").hit
    fight.until_turn_of("Foe")
    assert "cut free" in fight.do("break-free").summary


@pytest.mark.parametrize(("rank", "shots"), [(1, 6), (2, 3), (3, 1)])
def test_ammo_runs_out_and_is_reloaded(rank, shots):
    fight = bout(f"Ammo {rank}")
    for _ in range(shots):
        fight.do("attack", MISS)
        fight.until_turn_of("Ace")
    refused(fight, "attack", "out of Ammo")
    fight.do("reload")
    fight.until_turn_of("Ace")
    assert fight.do("attack", HIT).hit


def test_ammo_4_is_gone_and_single_shots_conserve_ammo():
    fight = bout("Autofire; Ammo 4")
    for _ in range(3):
        fight.do("attack", MISS, single_shot=True)
        fight.until_turn_of("Ace")
        refused(fight, "attack", "gone")
    refused(fight, "attack", "gone", single_shot=True)
    refused(fight, "reload", "cannot be reloaded")


def test_a_jam_spends_nothing_and_must_be_cleared():
    fight = bout("Unreliable, Deplete 2", 4)
    fight.do("attack", {"attack": 2})
    fight.until_turn_of("Ace")
    refused(fight, "attack", "jammed")
    fight.do("clear-jam")
    fight.until_turn_of("Ace")
    fight.do("attack", HIT)
    assert fight["Ace"].harm["energy"] == 20


def test_an_aura_strikes_whoever_touches_or_punches_its_owner():
    fight = bout("Aura")
    assert lost(fight.do("touch", who="Foe", target="Ace")) == 21
    fight.next()
    punch = fight.do("attack", SURE)
    assert (lost(punch), lost(punch, who="Ace")) == (21, 5)


def test_a_selective_aura_spares_its_own_side():
    fight = bout("Aura, Selective", others=[extra("Pal", "us")])
    assert lost(fight.do("touch", who="Pal", target="Ace"), who="Pal") == 0
    assert lost(fight.do("touch", who="Foe", target="Ace", spare=True)) == 0
    assert lost(fight.do("touch", who="Foe", target="Ace")) == 21


def test_a_contagion_passes_on_by_touch_until_someone_negates_it():
    fight = bout("Contagious, Drain: Mind", others=[extra("Imp"), extra("Cat")])
    fight.do("attack", HIT | {"contagious": 2})
    # Body 4 fails on 7 or less.
    assert fight.odds("touch", who="Imp", target="Foe").combatants["Imp"].conditions == {
        "contagious": Fraction(21, 36)
    }
    passed = fight.do("touch", {"contagious": 8}, who="Imp", target="Foe")
    assert (lost(passed, who="Imp"), lost(passed, "mind", "Imp")) == (21, 1)
    assert lost(fight.do("touch", who="Cat", target="Imp"), who="Cat") == 0


def test_a_trap_waits_until_someone_fails_to_notice_it():
    fight = bout("Trap")
    refused(fight, "attack", "set-trap")
    refused(fight, "spring-trap", "has not laid", owner="Ace", targets=["Foe"])
    fight.do("set-trap")
    fight.until_turn_of("Ace")
    walk = {"owner": "Ace", "targets": ["Foe"]}
    assert fight.odds("spring-trap", **walk).hit == Fraction(33, 36)
    assert "spots it" in fight.do("spring-trap", {"trap": 11}, **walk).summary
    refused(fight, "set-trap", "already laid")
    assert lost(fight.do("spring-trap", {"trap": 10}, **walk)) == 21
    assert fight.do("set-trap").hit


def test_a_trap_with_range_is_thrown_and_with_area_catches_several():
    fight = bout("Trap, Range 2, Area", others=[extra("Imp")])
    assert fight.odds("set-trap", distance=10).hit == Fraction(26, 36)
    fight.do("set-trap", {"attack": 6}, distance=10)
    sprung = fight.do("spring-trap", {"trap:Foe": 2, "trap:Imp": 2}, owner="Ace", targets=["Foe", "Imp"])
    assert (lost(sprung), lost(sprung, who="Imp")) == (21, 21)


def test_passengers_fire_helper_weapons_each_once_a_round():
    guns = [arm(name="Main"), arm("Helper", name="Turret"), arm("Helper", name="Tail")]
    crew = [extra("Pal", "us", aboard="ace"), extra("Kid", "us", aboard="Ace")]
    fight = bout(ace={"weapons": guns}, others=crew)
    fight.next()
    refused(fight, "attack", "not aboard", mount="Ace", weapon="Turret")
    fight.next()
    refused(fight, "attack", "Helper", mount="Ace", weapon="Main")
    assert lost(fight.do("attack", SURE, mount="Ace", weapon="Turret")) == 15 + 4
    fight.next()
    refused(fight, "attack", "already fired", mount="Ace", weapon="Turret")
    assert next(iter(GAME.attack_options(fight.fight, "Kid", "Foe"))).weapon == "Tail"
    fight.until_turn_of("Kid")
    assert fight.do("attack", SURE, mount="Ace", weapon="Turret").hit


def test_a_cloud_with_duration_can_catch_others_while_it_lasts():
    fight = bout("Duration; Ammo 4")
    walk = {"owner": "Ace", "targets": ["Foe"]}
    fight.do("attack", MISS)
    fight.until_turn_of("Ace")
    assert lost(fight.do("expose", **walk)) == 21
    fight.until_turn_of("Ace")
    refused(fight, "expose", "not lingering", **walk)


@pytest.mark.parametrize("traits", ["Ingest", "Contact"])
def test_a_poison_is_swallowed_or_touched_with_no_roll(traits):
    assert lost(bout(traits).do("expose", owner="Ace", targets=["Foe"])) == 21


def test_ten_damage_a_level_stops_a_stoppable_shot():
    fight = bout("Stoppable 2", 5, foe={"weapons": [arm("Range 2", 2)]})
    fight.do("attack", {"attack": 12})
    results = []
    for natural in (6, 7, 7):
        fight.until_turn_of("Foe")
        results.append(fight.do("intercept", {"attack": natural}))
    assert dice_of(results[0], "attack") == MAJOR_OBSTACLE
    assert [each.summary for each in results] == [
        "Foe misses Arm.",
        "Foe hits Arm, but it flies on.",
        "Foe stops Arm.",
    ]
    fight.do("pass-time", minutes=1)
    assert not fight["Foe"].harm


def test_a_stoppable_shot_lands_although_its_firer_is_down():
    fight = bout("Stoppable", ace={"health": 5})
    fight.do("attack", {"attack": 12})
    fight.next()
    fight.do("attack", SURE)
    fight.do("pass-time", {"defence": 2}, rounds=2)
    assert fight["Foe"].harm["health"] == 21


def test_potent_helps_a_stat_roll():
    fight = bout("Potent 2")
    assert [fight.do("check", {"check": 3}, **helped).hit for helped in ({}, {"weapon": "Arm"})] == [
        False,
        True,
    ]


def plan(fight, who, target):
    """What the simulator would do with the turn."""
    wish, taken = next(iter(GAME.attack_options(fight.fight, who, target))), []
    while action := GAME.approach(fight.fight, wish):
        fight.take(action)
        taken.append(action.id)
    fight.until_turn_of(who)
    return taken


def test_the_simulator_closes_reloads_prepares_and_breaks_free():
    fight = bout("Range 2; Ammo 3, Activation", 4, distance=25, foe={"health": 500})
    turns = [plan(fight, "Ace", "Foe") for _ in range(5)]
    assert turns == [["move", "prepare"], ["attack"], ["reload"], ["prepare"], ["attack"]]
    fight = bout("Tangle", -1)
    fight.do("attack", HIT)
    fight.next()
    assert [plan(fight, "Foe", "Ace") for _ in range(2)] == [["break-free"], ["attack"]]


def test_the_simulator_throws_no_grenade_that_would_catch_a_friend():
    def first(traits, distance):
        fight = bout(traits, others=[extra("Imp")], distance=distance)
        option = next(iter(GAME.attack_options(fight.fight, "Ace", "Foe")))
        return option.weapon, option.targets

    assert first("Area, Range 2", 10) == ("Arm", ("Foe", "Imp"))
    assert first("Area, Range 2", 2) == ("Unarmed", ("Foe",))
    assert first("Area, Range 2, Selective", 2) == ("Arm", ("Foe", "Imp"))


def test_nobody_fires_the_guns_of_a_wreck():
    fight = bout("Helper", ace={"health": 1}, others=[extra("Pal", "us", aboard="Ace")])
    fight.next()
    fight.do("attack", SURE, targets=["Ace"])
    fight.next()
    refused(fight, "attack", "Ace is down", mount="Ace")
    assert [option.weapon for option in GAME.attack_options(fight.fight, "Pal", "Foe")] == ["Unarmed"]


def test_a_trap_cuts_no_tangle():
    fight = bout("Tangle", foe={"weapons": [arm("Trap", name="Mine")]})
    fight.do("attack", HIT)
    fight.next()
    refused(fight, "break-free", "Mine cannot be aimed")
    assert not GAME.carry_over(fight["Foe"]).conditions


@pytest.mark.parametrize(
    ("foe", "weapons"),
    [
        ({}, ["Gas", "Charm", "Unarmed"]),
        ({"living": False}, ["Charm", "Unarmed"]),
        ({"incorporeal": True}, ["Charm"]),
    ],
)
def test_the_simulator_uses_no_weapon_that_its_target_is_immune_to(foe, weapons):
    kit = [arm("Toxic", name="Gas"), arm("Multidimensional", name="Charm")]
    fight = bout(ace={"weapons": kit}, foe=foe).fight
    assert [option.weapon for option in GAME.attack_options(fight, "Ace", "Foe")] == weapons


def test_the_game_master_can_find_each_counter_that_using_a_weapon_changes():
    fight = bout("Autofire 3; Ammo, Charges, Activation", ace={"prepared": ["Arm"], "force_field": 1})
    counters = GAME.counters(fight["Ace"])
    assert set(counters) == {"field_lost", "shots:Arm", "singles:Arm", "charges:Arm", "prepared:Arm"}
    fight.do("attack", HIT)
    assert fight["Ace"].values == {"shots:Arm": 1, "charges:Arm": 1}


def test_what_a_scenario_says_of_one_target_does_not_pass_to_another():
    fight = bout(defence_edge=-2, others=[extra("Imp")])
    assert dice_of(fight.do("attack", HIT), "defence") == MAJOR_OBSTACLE
    fight.until_turn_of("Ace")
    assert dice_of(fight.do("attack", HIT, targets=["Imp"]), "defence") == PLAIN


@pytest.mark.parametrize(("blight", "health"), [(2, 10), (12, 1)])
def test_blight_scales_a_tangles_health(blight, health):
    fight = bout("Blight, Tangle", -1)
    fight.do("attack", HIT | {"blight": blight})
    assert fight["Foe"].condition("tangled").value == health


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({}, MAJOR_OBSTACLE),
        ({"movement": False}, PLAIN),
        ({"stat": "mind"}, PLAIN),
        ({"stat": "soul", "movement": True}, MAJOR_OBSTACLE),
    ],
)
def test_a_tangle_hinders_a_check_that_takes_movement(fields, dice):
    fight = bout("Tangle", -1)
    fight.do("attack", HIT)
    assert dice_of(fight.do("check", who="Foe", **fields), "check") == dice


def quake_beside_foe(traits, dice):
    weapons = [arm(traits, -1), arm("Quake, Area", name="Stomp")]
    fight = bout(ace={"weapons": weapons}, others=[extra("Imp")])
    fight.do("attack", HIT | dice)
    fight.until_turn_of("Ace")
    return fight, fight.do("attack", weapon="Stomp", targets=["Imp"], bystanders=["Foe"])


def test_a_tangle_hinders_keeping_out_of_a_fissure():
    assert dice_of(quake_beside_foe("Tangle", {})[1], "quake") == MAJOR_OBSTACLE


def test_one_who_is_turned_to_stone_gets_clear_of_nothing():
    fight, report = quake_beside_foe("Incapacitating 4: stone", {"incapacitating": 2})
    assert fight["Foe"].has("fallen")
    assert "quake:Foe" not in report.dice
    refused(fight, "check", "can make no roll that takes movement", who="Foe")


@pytest.mark.parametrize(("attack", "mind", "damage"), [(6, 10, 21), (5, 10, 0), (6, 11, 0)])
def test_a_thrown_trap_is_placed_against_12_and_meets_no_defence(attack, mind, damage):
    report = bout("Trap, Range", foe={"dcv": 30}).do("attack", {"attack": attack, "trap": mind})
    assert lost(report) == damage
    assert "defence:Foe" not in report.dice


def test_the_odds_of_a_thrown_trap():
    # 2d6 + 6 meets 12 in 26 throws of 36, and 2d6 + 4 misses 15 in 33.
    assert bout("Trap, Range").odds("attack").hit == Fraction(26, 36) * Fraction(33, 36)


def test_a_refusal_names_the_command_only_where_commands_are_typed():
    fight = bout("Tangle", -1)
    fight.do("attack", HIT)
    reason = fight.order("move", who="Foe").refusal(fight.fight)
    assert reason.endswith("Use break-free.")
    assert page_text(reason) == "Foe is tangled, and cannot move. Break free first."

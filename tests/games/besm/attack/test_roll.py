"""The attack and defence rolls, and whom an attack can reach."""

from fractions import Fraction

import icepool
import pytest

import fracas
from fracas.core.errors import IllegalAction
from tests.games.besm.table import (
    HIT,
    MAJOR_EDGE,
    MAJOR_OBSTACLE,
    MINOR_EDGE,
    MINOR_OBSTACLE,
    MISS,
    PLAIN,
    bout,
    conditions,
    dice_of,
    extra,
    lost,
    scene,
    strike,
)


@pytest.mark.parametrize(
    ("traits", "setting", "dice"),
    [
        ("Accurate", {}, MINOR_EDGE),
        ("Accurate 2", {}, MAJOR_EDGE),
        ("Inaccurate", {}, MINOR_OBSTACLE),
        ("Inaccurate 2", {}, MAJOR_OBSTACLE),
        ("Accurate 2, Homing 2: radar; Inaccurate", {"edge": -2}, MINOR_EDGE),
        ("Homing: radar", {}, MINOR_EDGE),
        ("Homing 2: radar", {"foe": {"sensory_block": ["Radar"]}}, MINOR_EDGE),
        ("Homing 2: radar", {"foe": {"sensory_block": ["radar"]}, "sensory_block_obstacle": 2}, PLAIN),
        ("Homing 2: radar", {"foe": {"sensory_block": ["sonar"]}}, MAJOR_EDGE),
        ("Indirect, Range 3", {}, PLAIN),
        ("Indirect, Range 3", {"indirect": True, "hidden": True}, MINOR_OBSTACLE),
        ("Flexible", {}, PLAIN),
        ("Flexible", {"manoeuvre": "trip"}, MAJOR_OBSTACLE),
        ("Flexible 2", {"maneuver": "disarm"}, MINOR_OBSTACLE),
        ("Flexible 3", {"manoeuvre": "trip"}, PLAIN),
        ("Potent 2", {}, PLAIN),
    ],
)
def test_the_attack_dice(traits, setting, dice):
    assert dice_of(strike(traits, **setting), "attack") == dice


@pytest.mark.parametrize(
    ("traits", "setting", "dice"),
    [
        ("Spreading 3", {}, MAJOR_OBSTACLE),
        ("Autofire", {"spray": True}, MAJOR_OBSTACLE),
        ("Autofire, Spreading", {"spray": True, "defence_edge": 1}, MINOR_OBSTACLE),
        ("Inconspicuous", {}, MINOR_OBSTACLE),
        ("Quake", {}, MAJOR_EDGE),
    ],
)
def test_the_defence_dice(traits, setting, dice):
    assert dice_of(strike(traits, **setting), "defence") == dice


@pytest.mark.parametrize(
    ("margin", "hits"), [(-1, 0), (0, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4)]
)
def test_autofire_hits_by_margin_and_armour_counts_against_each(margin, hits):
    result = strike(
        "Autofire",
        foe={"armour_rating": 5, "dcv": 4},
        dice={"attack": margin + 2 + (margin < 0), "defence": 4 + (margin < 0)},
    )
    assert lost(result) == 16 * hits
    assert (f"a margin of {margin} scores {hits} hit" in result.explanation) == bool(hits)


@pytest.mark.parametrize("mode", ["spray", "single_shot"])
def test_a_spray_or_a_single_shot_hits_once(mode):
    assert lost(strike("Autofire; Ammo", dice={"attack": 12, "defence": 2}, **{mode: True})) == 21


def test_surprise_hits_even_on_the_worst_roll():
    result = strike("Inconspicuous", surprise=True, foe={"dcv": 20}, dice={"attack": 2})
    assert lost(result) == 21
    assert "gets no defence roll" in result.explanation
    assert "rules on whether it gains surprise" in result.explanation


def test_a_burst_agrees_with_icepool():
    def harm(attack, defence):
        margin, taken = attack + 6 - defence - 5, 0
        for hit in range(max(1, (margin + 2) // 3) if margin >= 0 else 0):
            taken += 21 - max(0, 20 - 10 * hit)
        return taken

    expected = icepool.map(harm, icepool.d6.highest(3, 2), icepool.d6.lowest(4, 2))
    odds = fracas.odds(scene("Autofire, Accurate", foe={"force_field": 2}, defence_edge=-2))
    assert odds.combatants["Foe"].harm["health"] == {
        amount: Fraction(ways, expected.denominator()) for amount, ways in expected.items()
    }


def test_an_area_takes_one_attack_roll_and_a_defence_from_each():
    dice = {"defence:Foe": 12, "defence:Imp": 9, "defence:Pal": 3}
    crowd = {"others": [extra("Imp"), extra("Pal", "us")], "targets": ["Foe", "Imp", "Pal"]}
    result = strike("Area", dice=dice, **crowd)
    assert [lost(result, who=who) for who in ("Foe", "Imp", "Pal")] == [0, 21, 21]
    result = strike("Area, Selective", dice=dice, spare=["Pal"], **crowd)
    assert lost(result, who="Pal") == 0
    assert "spares Pal" in result.explanation


@pytest.mark.parametrize(
    ("traits", "setting", "most"),
    [("", {}, 1), ("Spreading 2", {}, 3), ("Autofire, Spreading", {"spray": True}, 3), ("Targets 2", {}, 5)],
)
def test_how_many_targets(traits, setting, most):
    names = [f"Imp {number}" for number in range(most + 1)]
    crowd = [extra(name) for name in names]
    assert len(fracas.odds(scene(traits, others=crowd, targets=names[1:], **setting)).combatants) == most
    with pytest.raises(IllegalAction, match=f"can hit {most} target"):
        fracas.odds(scene(traits, others=crowd, targets=names, **setting))


@pytest.mark.parametrize(
    ("traits", "reach"), [("", 2), ("Reach", 5), ("Range", 3), ("Range 3", 100), ("Range 6", 100_000)]
)
def test_a_distance_beyond_range_is_refused(traits, reach):
    assert strike(traits, distance=reach).hit
    with pytest.raises(IllegalAction, match="beyond the Range"):
        strike(traits, distance=reach + 1)


@pytest.mark.parametrize(
    ("traits", "setting", "words"),
    [
        ("", {"spray": True}, "needs a weapon with Autofire"),
        ("Autofire", {"single_shot": True}, "Ammo"),
        ("Range", {"indirect": True}, "needs a weapon with Indirect"),
        ("Range", {"hidden": True}, "hidden"),
        ("Range, Indirect", {"indirect": True, "located": False}, "spotter"),
        ("", {"manoeuvre": "trip"}, "Flexible"),
        ("Area", {"spare": ["Ace"]}, "Selective"),
        ("Quake", {"solid_ground": False}, "solid surface"),
        ("Ingest", {"swallowed": False}, "swallowed"),
        ("Hands", {"ace": {"free_hands": 1}}, "both Hands"),
        ("Deplete 2", {"ace": {"energy": 19}}, "20 Energy"),
    ],
)
def test_a_misused_weapon_is_refused_with_its_rule(traits, setting, words):
    with pytest.raises(IllegalAction, match=words):
        strike(traits, **setting)


@pytest.mark.parametrize(
    ("rank", "natural", "jams"), [(1, 2, True), (1, 3, False), (2, 3, True), (3, 4, True), (3, 5, False)]
)
def test_unreliable_jams_on_a_low_natural_roll(rank, natural, jams):
    result = strike(f"Unreliable {rank}", surprise=True, dice={"attack": natural})
    assert (lost(result), conditions(result, "Ace")) == ((0, {"jammed"}) if jams else (21, set()))


def test_backblast_catches_those_behind_even_on_a_miss():
    behind = {"others": [extra("Pal", "us")], "behind": ["Pal"], "dice": MISS}
    result = strike("Backblast", **behind)
    assert (lost(result, who="Pal"), lost(result, who="Ace")) == (5, 0)
    assert lost(strike("Backblast 2", **behind), who="Ace") == 5


def test_undetectable_protects_against_homing_unless_the_switch_is_off():
    hidden = {"foe": {"undetectable": ["radar"]}}
    result = strike("Homing 2: radar", **hidden)
    assert (lost(result), dice_of(result, "attack")) == (0, PLAIN)
    assert "Undetectable to radar" in result.explanation
    assert lost(strike("Homing 2: radar", rules={"undetectable_is_immune": False}, **hidden)) == 21
    assert "tracked" not in fracas.odds(scene("Homing 2: radar", **hidden)).combatants["Foe"].conditions


def test_a_quake_swallows_one_unless_it_has_area():
    crowd = {"others": [extra("Imp"), extra("Cat")], "targets": ["Foe", "Imp"], "bystanders": ["Cat"]}
    dice = {"defence:Foe": 2, "defence:Imp": 2, "quake": 7}
    narrow = strike("Quake 2, Spreading", dice=dice, **crowd)
    assert [conditions(narrow, who) for who in ("Foe", "Imp", "Cat")] == [{"fallen"}, set(), set()]
    assert "Foe falls up to 5 m" in narrow.explanation
    wide = strike("Quake 2, Area", dice=dice, **crowd)
    assert [conditions(wide, who) for who in ("Foe", "Imp", "Cat")] == [{"fallen"}] * 3
    assert not conditions(strike("Quake 2, Area", dice=dice | {"quake": 8}, **crowd), "Cat")


def test_a_trap_needs_no_attack_roll_and_a_mind_roll_of_15_avoids_it():
    # Mind 4 needs 11 or 12 on the dice.
    assert fracas.odds(scene("Trap")).hit == Fraction(33, 36)


def test_repeats_spend_a_turn_on_reloading_and_let_continuing_bite():
    sure = {"surprise": True, "foe": {"health": 500}}
    assert fracas.odds(scene("Ammo 3", **sure), repeat=4).combatants["Foe"].harm["health"] == {42: 1}
    assert fracas.odds(scene("Ammo 4", 4, **sure), repeat=4).combatants["Foe"].harm["health"] == {26: 1}
    assert fracas.odds(scene("Activation", **sure), repeat=3).combatants["Foe"].harm["health"] == {42: 1}
    assert fracas.odds(scene("Continuing 2", **sure), repeat=3).combatants["Foe"].harm["health"] == {67: 1}


def test_a_question_with_no_file(run):
    output = run(
        "odds", "besm", "--weapon", "Weapon Level 3", "--acv", "6", "--dcv", "5", "--armour-rating", "5"
    )
    assert "66.4%" in output.stdout
    assert " 16 " in output.stdout


def test_a_lone_attack_takes_a_poison_to_be_swallowed_and_a_fight_does_not():
    result = strike("Ingest")
    assert lost(result) == 21
    assert "the game master rules on whether it is swallowed" in result.explanation
    fight = bout("Ingest")
    with pytest.raises(IllegalAction, match="swallowed"):
        fight.do("attack")
    assert lost(fight.do("attack", HIT, swallowed=True)) == 21


def test_a_ghost_does_not_fall_into_a_fissure():
    near = [extra("Imp", incorporeal=True), extra("Cat")]
    result = strike("Quake, Area", others=near, bystanders=["Imp", "Cat"], bystander_target_number=17)
    assert [conditions(result, who) for who in ("Imp", "Cat")] == [set(), {"fallen"}]


def test_homing_and_sensory_block_are_each_explained_under_their_own_name():
    result = strike("Homing 2: radar", foe={"sensory_block": ["radar"]})
    assert "Homing: major edge on the attack" in result.explanation
    assert "Sensory Block: minor obstacle on the attack" in result.explanation
    assert dice_of(result, "attack") == MINOR_EDGE

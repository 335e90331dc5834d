"""What a hit does."""

import pytest

from tests.games.besm.table import (
    MAJOR_OBSTACLE,
    MINOR_OBSTACLE,
    MISS,
    PLAIN,
    arm,
    conditions,
    dice_of,
    lost,
    strike,
)

DRAGON = {"tags": ["dragon"]}


@pytest.mark.parametrize(
    ("traits", "foe", "health", "says"),
    [
        ("Penetrating 2", {"armour_rating": 25}, 16, "Armour stops 20 less"),
        ("Penetrating 2", {"armour_rating": 5, "force_field": 1}, 11, "21 - 10 Force Field = 11"),
        ("Piercing 3", {"force_field": 4}, 11, "the Force Field stops 30 less"),
        ("Piercing 3", {"armour_rating": 5}, 16, "no protection that it changes"),
        ("Non-Penetrating", {"armour_rating": 4}, 17, "21 - 4 Armour"),
        ("Non-Penetrating", {"force_field": 1}, 1, "the Force Field stops 10 more"),
        ("Insidious", {"armour_rating": 50, "force_field": 5, "immutable": 2}, 1, "21 - 20 Immutable"),
        ("Psychic", {"armour_rating": 50, "immutable": 2, "mind_shield": 2}, 11, "21 - 10 Mind Shield"),
        ("Insidious, Psychic", {"immutable": 2, "mind_shield": 1}, 16, "Mind Shield"),
        ("", {"incorporeal": True}, 0, "passes through"),
        ("Psychic", {"incorporeal": True}, 21, "Psychic"),
        ("Multidimensional; Exclusive", {"incorporeal": True}, 21, "21 to Foe"),
        ("Multidimensional; Exclusive", {}, 0, "only incorporeal"),
        ("Targetted 2: dragons", DRAGON | {"armour_rating": 5}, 37, "doubled"),
        ("Targetted: Foe, Targetted 2: dragon", DRAGON, 42, "doubled"),
        ("Targetted 3: elf", DRAGON, 21, "which Foe is not"),
        ("Targetted 3: elf; Exclusive", DRAGON, 0, "only elf"),
        ("Exclusive 2: dragon", DRAGON, 21, "21 to Foe"),
        ("Toxic", {"living": False}, 0, "not alive"),
        ("Toxic", {"precaution": True}, 21, "21 to Foe"),
        ("Toxic 2", {"precaution": True}, 0, "precaution"),
        ("Contact 2", {"armour_rating": 15, "hide_rating": 10}, 16, "Armour stops 10 less"),
        ("Unique: alters memories", {}, 21, "rules on what it does (alters memories)"),
    ],
)
def test_protection(traits, foe, health, says):
    result = strike(traits, foe=foe)
    assert lost(result) == health
    assert says in result.explanation


def test_contact_1_needs_minutes_and_contact_2_a_moment():
    assert [lost(strike(f"Contact {rank}", brief_contact=True)) for rank in (1, 2)] == [0, 21]


@pytest.mark.parametrize(
    ("traits", "levels_lost"), [("", 1), ("Psychic", 0), ("Insidious", 0), ("Non-Penetrating", 0)]
)
def test_a_force_field_loses_a_level_only_to_a_hit_that_exceeds_it(traits, levels_lost):
    assert strike(traits, foe={"force_field": 2}).after.combatants["Foe"].values["field_lost"] == levels_lost


@pytest.mark.parametrize(
    "traits",
    [
        "Contagious",
        "Flare",
        "Indirect, Range: thrown",
        "Irritant",
        "Insidious",
        "Psychic",
        "Range",
        "Tangle",
        "Trap",
    ],
)
def test_superstrength_needs_muscle_with_these(traits):
    strong = {"ace": {"superstrength": 2}, "dice": {"trap": 2}}
    plain = strike(traits, **strong)
    assert (lost(plain), lost(strike(f"{traits}, Muscle", **strong))) == (21, 27)
    assert "needs Muscle" in plain.explanation


def test_superstrength_helps_a_thrown_weapon_and_bare_hands_but_not_level_0():
    strong = {"superstrength": 2}
    assert lost(strike("Range 2: thrown", ace=strong)) == 27
    assert lost(strike("", 0, ace=strong)) == 6
    assert lost(strike(ace=strong, weapon="unarmed")) == 16
    assert lost(strike(ace=strong | {"weapons": []}, foe={"armour_rating": 5})) == 1


@pytest.mark.parametrize(("rank", "needed"), [(1, 7), (2, 10), (3, 13)])
def test_blight_doubles_or_leaves_a_fifth(rank, needed):
    # Immutable 1 takes 2 off what Body 5 needs against 12, 15 and 18.
    foe = {"immutable": 1}
    assert lost(strike(f"Blight {rank}", foe=foe, dice={"blight": needed - 3})) == 42
    assert lost(strike(f"Blight {rank}", foe=foe, dice={"blight": needed - 2})) == 4


def test_blight_is_rolled_once_for_a_burst_and_scales_drain_and_enervation():
    burst = {"attack": 12, "defence": 8}
    failed = strike("Autofire, Blight, Drain 2: Body, Enervation 2", dice=burst | {"blight": 2})
    assert [lost(failed, track) for track in ("health", "body", "energy")] == [84, 4, 20]
    resisted = strike("Autofire, Blight, Drain 2: Body, Enervation 2", dice=burst | {"blight": 7})
    assert [lost(resisted, track) for track in ("health", "body", "energy")] == [8, 0, 2]


@pytest.mark.parametrize(("armour", "mind"), [(0, 2), (4, 2), (5, 1), (10, 0)])
def test_each_5_of_protection_negates_a_rank_of_drain(armour, mind):
    result = strike("Drain 2: Mind", -1, foe={"armour_rating": armour})
    assert (lost(result), lost(result, "mind")) == (0, mind)


def test_protection_negates_a_rank_only_once_across_stats():
    result = strike("Drain: Body, Drain 2: Soul", foe={"armour_rating": 10})
    assert (lost(result, "body"), lost(result, "soul")) == (0, 1)


def test_enervation_faces_field_and_armour_unless_it_is_psychic():
    foe = {"armour_rating": 3, "force_field": 1}
    assert lost(strike("Enervation 3", -1, foe=foe), "energy") == 2
    assert lost(strike("Enervation 3, Psychic", -1, foe=foe), "energy") == 15


@pytest.mark.parametrize(("stat", "state"), [("Body", "paralysed"), ("Mind", "mindless"), ("Soul", "broken")])
def test_the_three_states_of_a_stat_at_zero(stat, state):
    assert conditions(strike(f"Drain 3: {stat}", -1, foe={stat.lower(): 3}, surprise=True)) == {state}


@pytest.mark.parametrize("trait", ["Flare", "Irritant", "Contagious"])
@pytest.mark.parametrize(("rank", "dice"), [(1, PLAIN), (2, MINOR_OBSTACLE), (3, MAJOR_OBSTACLE)])
def test_resistance_is_against_12_with_an_obstacle_by_rank(trait, rank, dice):
    roll = trait.lower()
    failed = strike(f"{trait} {rank}", dice={roll: 6})
    assert (dice_of(failed, roll), len(conditions(failed))) == (dice, 1)
    assert not conditions(strike(f"{trait} {rank}", dice={roll: 7}))
    assert not conditions(strike(f"{trait} {rank}", foe={"immutable": 1}, dice={roll: 5}))


@pytest.mark.parametrize(("rank", "dice"), [(2, MINOR_OBSTACLE), (4, MAJOR_OBSTACLE)])
def test_incapacitating_is_resisted_with_the_better_of_body_and_soul(rank, dice):
    failed = strike(f"Incapacitating {rank}: asleep", -1, dice={"incapacitating": 4})
    assert (dice_of(failed, "incapacitating"), conditions(failed)) == (dice, {"incapacitated"})
    assert "4 + 7 Soul = 11 against 12" in failed.explanation


def test_mind_shield_takes_immutables_place_against_psychic():
    assert conditions(strike("Psychic, Flare", foe={"immutable": 3}, dice={"flare": 5})) == {"blinded"}
    assert not conditions(strike("Psychic, Flare", foe={"mind_shield": 1}, dice={"flare": 5}))


def test_resistance_uses_the_stats_from_before_the_attack():
    assert not conditions(strike("Drain 3: Body, Flare", dice={"flare": 7}))


def test_each_sense_has_its_own_flare_and_looking_away_saves_only_the_eyes():
    senses, dice = (
        "Flare: Sight, Flare: Hearing, Flare: smell",
        {"flare": 2, "flare:Foe:2": 2, "flare:Foe:3": 2},
    )
    assert conditions(strike(senses, -1, dice=dice)) == {"blinded", "deafened", "overloaded"}
    assert conditions(strike(senses, -1, dice=dice, looking_away=["Foe"])) == {"deafened", "overloaded"}


def test_a_magical_contagion_is_resisted_with_its_own_stat():
    assert not conditions(strike("Contagious: Soul", dice={"contagious": 5}))


def test_targetted_doubles_the_other_effects_too():
    traits = "Targetted 2: dragon, Drain: Soul, Enervation, Tangle 2, Flare, Irritant, Incapacitating"
    result = strike(traits, foe=DRAGON, dice={"flare": 4, "irritant": 2, "incapacitating": 2})
    assert (lost(result, "soul"), lost(result, "energy")) == (2, 10)
    for says in (
        "has 20 Health",
        "blinded for 6 rounds",
        "irritated for 2 minutes",
        "incapacitated for 2 rounds",
    ):
        assert says in result.explanation


def test_a_resisted_blight_can_cut_an_effect_to_nothing():
    result = strike("Blight, Flare, Irritant", dice={"blight": 12, "flare": 3, "irritant": 2})
    assert conditions(result) == {"irritated"}
    assert "irritated for 4 rounds" in result.explanation


def linked(master="", link="", **setting):
    weapons = [arm(master), arm(f"Linked: Arm, {link}", 2, "Venom")]
    return strike(ace={"weapons": weapons, "massive_damage": 1}, **setting)


def test_linked_adds_level_times_5_past_armour_with_no_bonuses():
    result = linked(foe={"armour_rating": 20})
    assert lost(result) == 4 + 10
    assert "Venom strikes too" in result.explanation


def test_linked_fails_when_its_master_misses_or_is_stopped():
    assert lost(linked(dice=MISS)) == 0
    stopped = linked(link="Drain: Mind", foe={"armour_rating": 24})
    assert (lost(stopped), lost(stopped, "mind")) == (0, 0)
    assert "did not get through" in stopped.explanation


def test_linked_passes_a_force_field_unless_switched_and_strikes_once_in_a_burst():
    assert lost(linked(foe={"force_field": 2})) == 4 + 10
    assert lost(linked(foe={"force_field": 2}, rules={"linked_faces_field": True})) == 4 + 0
    assert lost(linked("Autofire", dice={"attack": 12, "defence": 8})) == 2 * 24 + 10


def test_death_at_minus_full_health_is_a_switch_and_stun_cannot_kill():
    frail = {"health": 10}
    assert conditions(strike(foe=frail)) == {"dead"}
    assert not conditions(strike(foe={"health": 11}))
    assert not conditions(strike(foe=frail, rules={"death": False}))
    stunned = strike("Stun", foe=frail)
    assert (conditions(stunned), stunned.combatants["Foe"].defeated) == (set(), True)

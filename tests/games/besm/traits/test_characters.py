"""Attributes, Techniques and Defects. Ace deals 21 with ACV 6, and Foe has DCV 5 and 60 Health."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.errors import IllegalAction
from fracas.testing import Bout
from tests.games.besm.table import (
    HIT,
    MAJOR_EDGE,
    MAJOR_OBSTACLE,
    MINOR_EDGE,
    MISS,
    PLAIN,
    arm,
    bout,
    dice_of,
    extra,
    lost,
    scene,
    strike,
)

SURE = {"attack": 12, "defence": 2}


def has(*attributes, **fields):
    return {"attributes": list(attributes), **fields}


def suffers(*defects, **fields):
    return {"defects": list(defects), **fields}


def status(**setting):
    return [each["status"] for each in fracas.check(scene(**setting)).to_dict()["traits"]]


def lead(traits="", **setting):
    """By how much the attacker's value exceeds the defender's."""
    hits = (strike(traits, dice={"attack": 7, "defence": n}, **setting).hit for n in range(2, 13))
    return sum(hits) + 1 - 7


@pytest.mark.parametrize(
    ("traits", "ace", "foe", "damage"),
    [
        ("", has("Melee Attack 2: arms"), {}, 25),
        ("Tag: long sword", has("Melee Attack (Long Swords) 1"), {}, 23),
        ("", has("Melee Attack 2: swords"), {}, 21),
        ("Range", has("Melee Attack 2"), {}, 21),
        ("Range", has("Ranged Attack 2 (All)"), {}, 25),
        ("", has("Enemy Attack 1: demons", "Melee Attack 1", "Attack Mastery 1"), {"tags": ["demon"]}, 26),
        ("", has("Enemy Attack 1: demons"), {}, 21),
        ("", has("Enemy Attack 1"), {}, 21),
        ("", has("Massive Damage 2", "Superstrength 1"), {}, 3 * 8 + 6),
        ("", has("Massive Damage 2", massive_damage=2), {}, 3 * 7 + 6),
        ("", has("Massive Damage 3 (2)"), {}, 3 * 7 + 6),
        ("", {}, has("Armour 2", "Force Field 1"), 1),
        ("", {}, has("Armour (AR 5)"), 16),
        ("", {}, has("Armour 2", armour_rating=10), 11),
        ("Insidious", {}, has("Immutable 1"), 11),
        ("Psychic", {}, has("Mind Shield 2"), 11),
        ("", has("Size 2"), {}, 41),
        ("", has("Size -1"), {}, 11),
        ("Range", has("Size 1"), {}, 19),
        ("Range: thrown", has("Size 1"), {}, 29),
        ("", {}, has("Size 1", armour_rating=5), 6),
        ("", {}, has("Size -2"), 41),
        ("", {}, has("Size: -2"), 41),
        ("", has("Size -3"), has("Size -3"), 21),
        ("", has("Size -3"), has("Size -1"), 1),
        ("", has("Size -3"), {}, 0),
        ("", has("Melee Attack 3 (2) (Arms)"), {}, 25),
        ("", has("Massive Damage (Deplete +2)"), {}, 3 * 6 + 6),
        ("", {}, has("Armour (Armour Rating 5)"), 16),
        ("", {}, has("Force Field (AR 10)"), 11),
        ("", suffers("Inept Attack 1 (All)"), {}, 20),
        ("", {}, suffers("Achilles Heel 3: all"), 42),
        ("", suffers("Inept Attack 2"), {}, 19),
        ("", suffers("Inept Attack 2", acv=6), {}, 21),
        ("", suffers("Inept Attack 2: melee combat"), {}, 17),
        ("", suffers("Inept Attack 2: ranged"), {}, 21),
        ("", suffers("Reduced Damage 2"), {}, 3 * 3 + 6),
        ("Range", suffers("Awkward Size 1"), {}, 21),
        ("Tag: silver", {}, suffers("Achilles Heel 3: silver weapons", armour_rating=10), 22),
        ("Tag: silver, Tag: fire", {}, suffers("Achilles Heel: silver", "Achilles Heel: fire"), 42),
        ("Psychic", {}, suffers("Achilles Heel 1: fire or psychic attacks"), 42),
        ("", {}, suffers("Achilles Heel 3: silver"), 21),
    ],
)
def test_damage(traits, ace, foe, damage):
    assert lost(strike(traits, dice=SURE, ace=ace, foe=foe)) == damage


@pytest.mark.parametrize(
    ("traits", "ace", "foe", "expected"),
    [
        ("", {}, {}, 1),
        ("", has("Melee Attack 1"), has("Defence Mastery 1"), 2),
        ("", {}, has("Melee Defence 1: unarmed"), -1),
        ("", {}, has("Melee Defence 1: unarmed", weapons=[arm(name="Axe")]), 1),
        ("", {}, has("Melee Defence 2: axes", weapons=[arm(name="Axe")]), -3),
        ("Range", {}, has("Melee Defence 1: unarmed"), 1),
        ("Range", {}, has("Ranged Defence 1: Personal"), -1),
        ("", {}, has("Ranged Defence 1: Personal"), 1),
        ("Range", {}, has("Ranged Defence 1: Movement, mecha"), 1),
        ("Range", {}, has("Ranged Defence 1: Movement, mecha", tags=["mecha"]), -1),
        ("", {"tags": ["elf"]}, has("Enemy Defence 2: elf"), -3),
        ("Range", has("Size -1"), has("Size 1"), 5),
        ("", has("Size -1"), has("Size 1"), 1),
        ("Range", suffers("Awkward Size 2"), suffers("Awkward Size 4"), 5),
        ("Range", suffers("Awkward Size 4"), suffers("Awkward Size 2"), -3),
        ("", {}, suffers("Inept Defence 2"), 3),
        ("", {}, suffers("Inept Defence 2: melee"), 5),
        ("", {}, suffers("Inept Defence 2: ranged"), 1),
    ],
)
def test_combat_values(traits, ace, foe, expected):
    assert lead(traits, ace=ace, foe=foe) == expected


def test_personal_ranged_defence_needs_freedom_to_move():
    fight = bout("Range, Tangle", foe=has("Ranged Defence 3"))
    fight.do("attack", SURE)
    fight.until_turn_of("Ace")
    assert fight.do("attack", HIT).hit


def test_health_energy_and_speed():
    sheet = bout(foe=has("Tough 2", "Energised 3", "Superspeed 2", defects=["Fragile 1"]))["Foe"].sheet
    assert (sheet.full["health"], sheet.full["energy"], sheet.fixed_speed) == (70, 85, 250)


def test_a_field_and_an_attribute_that_differ_give_a_warning():
    checked = fracas.check(scene(foe=has("Tough 2", tough=1)))
    assert "Only the 1 counts" in " ".join(checked.warnings)


@pytest.mark.parametrize(
    ("ace", "expected"),
    [
        (has("Melee Attack 1: arm"), "applied"),
        (has("Melee Attack 1: swords"), "reminder"),
        (has("Enemy Attack 1"), "reminder"),
        (has("Combat Technique 1"), "reminder"),
        (has("Combat Technique 1: Juggling"), "reminder"),
        (has("Combat Technique 1 (Portable Armoury)"), "no_effect"),
        (has("Ranged Defence 1: Movement"), "reminder"),
        (has("Tough 1", health=50), "included"),
        (has("Massive Damage 1: swords"), "partial"),
        (has("Extra Actions 1: only in a rage"), "partial"),
        (has("Armour 4 (Armour Rating 20)"), "applied"),
        (has("Armour 4 (AR 30)"), "partial"),
        (has("Force Field (AR 15)"), "partial"),
        (has("Size -2 (Tiny)"), "applied"),
        (suffers("Reduced Damage 1: ranged"), "partial"),
        (suffers("Achilles Heel 1"), "reminder"),
        (suffers("Bane 1: water"), "partial"),
    ],
)
def test_a_status_is_true(ace, expected):
    assert status(ace=ace) == [expected]


def test_a_size_with_no_rank_is_refused():
    with pytest.raises(fracas.FracasError, match="Size needs its rank"):
        fracas.load(scene(ace=has("Size (Tiny)")))


def test_extra_actions():
    fight = bout(ace=has("Extra Actions 2"))
    for _ in range(3):
        fight.do("attack", MISS)
    with pytest.raises(IllegalAction, match="this turn's 3 actions"):
        fight.do("attack", MISS)
    fight.until_turn_of("Ace")
    assert "3 of 3 actions left" in fight.fight.game.status(fight.fight, fight["Ace"])


@pytest.mark.parametrize(("traits", "spacing", "legal"), [("", 2, True), ("", 3, False), ("Range", 3, True)])
def test_melee_attacks_share_a_target_unless_foes_stand_very_close(traits, spacing, legal):
    scenario = scene(traits, ace=has("Extra Actions"), others=[extra("Imp")]) | {"spacing": spacing}
    fight = Bout(scenario, initiative=["Ace", "Foe", "Imp"])
    fight.do("attack", MISS, targets=["Foe"])
    assert (fight.order("attack", targets=["Imp"]).refusal(fight.fight) is None) == legal


def test_repeated_attacks_in_one_turn_leave_no_time_to_regenerate():
    def most(ace):
        found = fracas.odds(scene(ace=ace, foe=has("Regeneration 1")), repeat=2)
        return max(found.combatants["Foe"].harm["health"])

    assert (most({}), most(has("Extra Actions 1"))) == (37, 42)


def test_regeneration_raises_the_unconscious_and_stops_at_full():
    fight = bout(level=11, foe=has("Regeneration 2"), others=[extra("Imp")])
    fight.do("attack", SURE)
    fight.until_turn_of("Ace")
    assert fight["Foe"].harm["health"] == 61 - 10
    fight.do("pass-time", rounds=3)
    assert fight["Foe"].harm["health"] == 21
    fight.do("pass-time", rounds=30)
    assert fight["Foe"].harm["health"] == 0


@pytest.mark.parametrize(
    ("traits", "level", "entry", "harm"),
    [
        ("Incurable", 3, "Regeneration 2", {"health": 21}),
        ("", 30, "Regeneration 2", {"health": 156}),
        ("Enervation 3", 3, "Regeneration 2: Energy", {"health": 21, "energy": 5}),
    ],
)
def test_what_regeneration_leaves(traits, level, entry, harm):
    fight = bout(traits, level, foe=has(entry))
    fight.do("attack", SURE)
    fight.until_turn_of("Ace")
    assert dict(fight["Foe"].harm) == harm


def test_healing_gives_each_target_so_much_in_an_hour():
    fight = bout("Incurable", 0, ace=has("Healing 2", "Extra Actions 9", weapons=[arm(level=0)]))
    for left in (0, 2):
        fight.do("attack", SURE)
        fight.do("healing", target="Foe")
        assert fight["Foe"].harm["health"] == left
    with pytest.raises(IllegalAction, match="no more Health"):
        fight.do("healing", target="Foe")
    fight.do("pass-time", hours=1)
    fight.do("healing", target="Foe")
    assert fight["Foe"].harm["health"] == 0


@pytest.mark.parametrize(
    ("fields", "damage"),
    [({}, 20), ({"needs_touch": False}, 10), ({"swallowed": True}, 40), ({"rarity": 2, "rounds": 2}, 80)],
)
def test_bane(fields, damage):
    fight = bout(foe=suffers("Bane 2: water", armour_rating=50))
    fight.do("bane", target="Foe", **fields)
    assert fight["Foe"].harm["health"] == damage


def test_brutal_and_lethal_blow():
    fight = bout(ace=has("Combat Technique 2 (Brutal, Lethal Blow)", superstrength=1))
    fight.do("attack", SURE, weapon="Unarmed")
    fight.do("pass-time", hours=1)
    assert fight["Foe"].harm["health"] == 5 + 6 + 5


@pytest.mark.parametrize(
    ("entries", "dice"),
    [
        (["Lightning Reflexes"], MINOR_EDGE),
        (["Combat Technique 2: Lightning Reflexes"], MAJOR_EDGE),
        (["Combat Technique 3 (Brutal, Lightning Reflexes x2)"], MAJOR_EDGE),
        (["Lightning Reflexes"] * 2, MAJOR_EDGE),
    ],
)
def test_lightning_reflexes(entries, dice):
    assert dice_of(Bout(scene(ace=has(*entries))).reports[0], "initiative") == dice


@pytest.mark.parametrize(
    ("technique", "traits", "dice"),
    [
        ("Blind Fighting", "", PLAIN),
        ("Blind Fighting", "Range", MAJOR_OBSTACLE),
        ("Blind Shooting", "Range", PLAIN),
        ("Blind Shooting", "", MAJOR_OBSTACLE),
    ],
)
def test_fighting_blind(technique, traits, dice):
    fight = bout("Flare", foe=has(technique, weapons=[arm(traits)]))
    fight.do("attack", SURE | {"flare": 2})
    fight.next()
    assert dice_of(fight.do("attack"), "attack") == dice


def test_extended_range():
    assert strike("Range 2", distance=20, ace=has("Extended Range")).hit
    with pytest.raises(IllegalAction, match="which is 20 m"):
        strike("Range 2", distance=21, ace=has("Extended Range"))


def test_a_reflected_shot_keeps_its_damage_and_takes_the_next_action():
    fight = bout("Range", foe=has("Deflection", "Reflection"))
    fight.do("attack", MISS)
    fight.do("reflect", SURE, who="Foe", target="Ace")
    assert fight["Ace"].harm["health"] == 21
    fight.next()
    with pytest.raises(IllegalAction, match="one action"):
        fight.do("attack")
    fight.until_turn_of("Foe")
    assert fight.do("attack", SURE).hit


def test_the_reflector_s_traits_add_nothing_to_the_damage():
    fight = bout("Range", foe=has("Reflection", "Enemy Attack 2: Ace"))
    fight.do("attack", MISS)
    fight.do("reflect", SURE, who="Foe", target="Ace")
    assert fight["Ace"].harm["health"] == 21


def test_a_mulligan_keeps_the_better_roll_and_runs_out():
    fight = bout(ace=has("Mulligan 1", "Extra Actions 1"))
    assert fight.do("attack", {"attack": 6, "attack:2": 3, "attack:3": 2, "defence": 7}).hit
    assert not fight.do("attack", {"attack": 2, "defence": 7}).choices


def test_a_defender_s_mulligans_are_in_the_odds():
    ways = {total: 6 - abs(total - 7) for total in range(2, 13)}
    # Each of three defence rolls must be no more than the attack roll + 1.
    fails = {a: Fraction(sum(n for d, n in ways.items() if d <= a + 1), 36) ** 3 for a in ways}
    assert fracas.odds(scene(foe=has("Mulligan"))).hit == sum(fails[a] * ways[a] / 36 for a in ways)


@pytest.mark.parametrize(("use", "modifier"), [("reaction", "acv"), ("attack", "dcv"), ("attack", "speed")])
def test_an_option_that_would_do_nothing_is_refused(use, modifier):
    row = {"name": "Knack", "kind": "attribute", "use": use, "modifiers": {modifier: 1}}
    with pytest.raises(fracas.FracasError, match="does nothing"):
        fracas.load(scene() | {"homebrew": [row]})

"""Character traits, in the spellings that sheets and stat blocks use."""

import pytest

import fracas
from fracas.games.gurps.traits.hooks import REGISTRY, GurpsTrait
from tests.games.gurps.table import chances
from tests.games.gurps.traits.worked import (
    GAS,
    SHOT,
    SWORD,
    WORKED,
    attacks_in_a_turn,
    duel,
    held,
    hp,
    on_its_turn,
    play,
    skill,
)


@pytest.mark.parametrize("name", WORKED)
def test_a_trait_gives_the_figure_that_was_worked_by_hand(name):
    proof, having, lacking = WORKED[name]
    assert (proof.observe(proof.having), proof.observe(proof.lacking)) == (having, lacking)


@pytest.mark.parametrize(
    ("trait", "weapon", "injury"),
    [
        ("Damage Resistance 3 (Limited: Fire)", "4 burn", 1),
        ("Damage Resistance 3 (Limited: Fire)", "4 pi", 4),
        ("Damage Resistance 3 (Limited: Fire)", "Lightning: 4 burn", 4),
        ("Damage Resistance 3 [Limited, Heat/Fire]", "4 burn sur", 4),
        ("DR 3 (Limited, Cold)", "Frost bolt: 4 burn", 1),
        ("Damage Resistance 3 (Bane: Silver)", "Silver bullet: 4 pi", 4),
        ("Damage Resistance 3 (Bane: Silver)", "4 pi", 1),
        ("Damage Resistance 9 (Tough Skin)", "5 cr", 1),
        ("Damage Resistance 3 (Hardened 1)", "4(2) pi", 1),
        ("Damage Resistance 3 (Hardened 1)", "4 pi; follow-up 2 tox", 3),
        ("Damage Resistance 3 (Hardened 1)", "2 cr iex", 6),
        ("Damage Resistance 3 (Hardened 1)", "2 tox; Contact Agent", 2),
        ("Damage Resistance 3 (Hardened 6)", "4 pi; ignores DR", 1),
        ("DR 3 vs. Fire", "4 burn", 1),
        ("DR 3 vs. Wind", "4 burn", 4),
        ("Damage Resistance 3 (Scales)", "4 pi", 1),
        ("Damage Resistance 3 (Torso)", "4 pi", 1),
        ("Damage Resistance 3 (Partial, Skull only)", "4 pi", 4),
        ("Damage Reduction 2 (Cold only)", "4 burn", 4),
        ("Damage Reduction 2 (not vs. fire)", "4 burn", 4),
        ("Damage Reduction 2 (not vs. fire)", "4 pi", 2),
        ("Immunity to non-magical weapons", "4 pi", 0),
        ("Immunity to non-magical weapons", "4 pi; Magical", 4),
        ("Immunity to Fire (not magical fire)", "4 burn", 0),
        ("Immunity to Fire (not magical fire)", "4 burn; Magical", 4),
        ("Immunity [Not affected by poison]", "4 pi", 4),
        ("Vulnerability (everything except fire)", "2 burn", 2),
        ("Vulnerability (everything except fire)", "2 pi", 4),
        ("Vulnerability x2: burn", "4 burn", 8),
        ("Vulnerability x2: burn", "4 pi", 4),
        ("Vulnerability (Crushing x3)", "2 cr", 6),
        ("Vulnerability (Fire) x4", "2 burn", 8),
        ("Vulnerability to Acid", "2 cor", 4),
        ("Vulnerability [Silver; Wounding x2]", "Silvered dart: 2 pi", 4),
        ("Injury Tolerance (Damage Reduction) 2", "5 pi", 2),
        ("Injury Tolerance (Damage Reduction 3)", "6 pi", 2),
        ("Injury Reduction 4", "2 pi", 1),
        ("Injury Tolerance [Homogenous; No Blood]", "10 pi", 2),
        ("Resistant (Immune to Metabolic Hazards)", "4 tox", 0),
        ("Resistant [Metabolic Hazaards; Immunity]", "4 tox", 0),
        ("Resistant [@Common: Poison@; Immunity]", "4 tox", 0),
        ("Resistant [Common: Poison, etc.; +8 to all HT rolls to resist]", "4 tox", 4),
        ("Immunity to Disease", "4 tox", 4),
        ("Immunity to Poison", "Poisoned dart: 4 pi", 4),
        ("Immunity to Poison", "Venom spit: 4 cor", 4),
        ("Immunity to Disease", "Plague fire: 4 burn", 4),
        ("Immunity to Mind Control", "Psychic bolt: 4 burn", 4),
        ("Immunity to Poison and Fire", "Poisoned flame: 4 burn", 0),
        ("Vulnerability (Cold)", "Cold iron bullet: 2 pi", 2),
        ("Vulnerability (Cold Iron)", "Cold iron bullet: 2 pi", 4),
        ("Doesn't Breathe (Gills)", "4 tox; Respiratory Agent", 4),
        ("Doesn't Breathe", "4 tox", 4),
        ("Doesn't Breathe", "4 tox; Respiratory Agent", 0),
        ("Doesn't Breathe", "4 tox; area 2; ignores DR; Contact Agent", 4),
    ],
)
def test_a_detail_says_which_attacks_a_trait_meets(trait, weapon, injury):
    assert hp()(duel(f"{weapon}; range 9", traits=[trait])) == injury


def test_limited_dr_that_the_table_already_has_is_not_added_again():
    dragon = {"traits": ["Damage Resistance 9 (Limited: Fire)"], "dr": {"torso": {"all": 9, "burn": 18}}}
    weapons = ("20 burn", "20 pi", "Lightning: 20 burn")
    assert [hp()(duel(f"{each}; range 9", hp=50, **dragon)) for each in weapons] == [2, 11, 11]


def test_immunity_to_poison_stops_a_follow_up_but_not_its_carrier():
    assert hp()(duel("2 imp; reach 1; follow-up 5 tox", traits=["Immunity to Poison"])) == 4


@pytest.mark.parametrize(("trait", "roll"), [("Resistant to Poison +8", 16), ("Resistant (Poison, +3)", 11)])
def test_resistant_adds_the_bonus_that_it_gives(trait, roll):
    weak = duel(GAS.replace("HT-2", "HT-3"), traits=[trait])
    assert (held(resist=roll - 1)(weak), held(resist=roll)(weak)) == (set(), {"coughing"})


def test_no_trait_of_the_game_turns_off_the_shortcuts_for_everyone():
    hooked = (each for each in REGISTRY.of(GurpsTrait).values() if each.overrides("modifier"))
    assert [each.name for each in hooked if each.reads_combatants] == []


def test_an_immunity_may_name_an_effect():
    ray = "2 burn; range 9; HT-2; effect paralyzed"
    fight = play(duel(ray, traits=["Immunity to Paralysis"]), resist=17)
    assert (fight["Target"].harm["hp"], fight["Target"].conditions) == (2, ())


def test_an_invisible_attacker_is_dodged_at_minus_four():
    unseen = {"traits": ["Invisibility"]}
    assert hp(dodge=5)(duel("2 pi; range 9", unseen)) == 2
    assert hp(dodge=5)(duel("2 pi; range 9", unseen, traits=["See Invisible"])) == 0


def test_one_mouth_bites_once_in_a_turn_if_there_are_claws():
    bite, claws = (f"{name}: 1 cut; reach 1; innate; skill 14" for name in ("Bite", "Claws"))
    beasts = (
        {"traits": ["Extra Attack 2"], "weapons": each} for each in ([bite, claws], [claws, bite], [bite])
    )
    assert [attacks_in_a_turn(duel(SWORD, each, hp=50)) for each in beasts] == [1, 3, 3]


def test_a_weapon_from_a_list_gets_the_striking_st_that_the_sheet_includes():
    # ST 10 swings for 1d, and ST 13 for 2d-1.
    sheet = {"included_traits": ["Striking ST 3"], "skills": {"Club": 12}}
    club = {"name": "Club", "damage": "sw cr", "reach": 1, "defaults": ["Club"]}
    assert hp(damage=4)(duel(club, sheet)) == 3


@pytest.mark.parametrize("limb", ["foreleg", "arm 1-2"])
def test_a_limb_of_any_name_is_crippled(limb):
    beast = duel("9 imp; reach 1", attack={"location": limb}, dr={"torso": 0, limb: 0})
    assert (hp()(beast), held()(beast) - {"prone"}) == (6, {"crippled"})


TROLL = [
    "Regeneration (2 HP per second; not vs. fire)",
    "Unkillable (Total) [Achilles' Heel, Burning damage]",
]


def test_a_troll_neither_regenerates_nor_survives_fire():
    after_healing = on_its_turn(lambda who: who.harm["hp"])
    assert [after_healing(duel(f"4 {kind}; range 9", traits=TROLL)) for kind in ("pi", "burn")] == [2, 4]
    ends = [held()(duel(f"{damage}; range 9", traits=TROLL)) for damage in ("60 pi", "60 burn", "110 pi")]
    assert ends == [set(), {"dead"}, {"unconscious"}]


def test_exact_odds_keep_the_knockdown_of_one_who_outlives_certain_death():
    target = chances(duel("70 pi; range 9; skill 16", traits=["Unkillable"], defense="none", ht=3))
    assert "dead" not in target.conditions
    assert target.conditions["unconscious"] > 0.5


def test_supernatural_durability_outlasts_being_unnatural_until_ten_times_hp():
    demon = ["Supernatural Durability", "Fragile (Unnatural)"]
    assert [held()(duel(f"{each} pi; range 9", traits=demon)) for each in (99, 100)] == [set(), {"dead"}]


def test_a_diffuse_limb_is_not_crippled():
    assert held()(duel("2 cut; reach 1", attack={"location": "hand"}, hp=3, tolerance="diffuse")) == set()


def test_one_who_is_on_fire_burns_as_its_turn_starts():
    burnt = on_its_turn(lambda who: who.harm["hp"], damage=4)
    assert burnt(duel("10 burn; range 9", traits=["Combustible"], hp=30)) == 13
    assert burnt(duel("12 burn; range 9", traits=["Combustible", "DR 2"], hp=30)) == 11


@pytest.mark.parametrize(
    ("weapon", "injury"),
    [("Bow: 1d imp; range 90", 10), ("Acid gun: 1d cor; range 90", 3), ("Torch: 1d burn; jet", 3)],
)
def test_a_weapon_master_adds_damage_only_by_muscle(weapon, injury):
    assert hp(damage=3)(duel(weapon, {"traits": ["Weapon Master"]}, hp=30)) == injury


@pytest.mark.parametrize(("traits", "rolls"), [([], True), (["Supernatural Durability"], False)])
def test_a_status_tells_of_the_roll_to_stay_conscious_only_if_it_is_made(traits, rolls):
    fight = fracas.load(duel(SHOT, traits=traits, injury=10)).opening
    lines = fight.game.status(fight, fight.combatants["Target"])
    assert ("rolls HT each turn to stay conscious" in lines) is rolls


def test_a_berserker_is_not_knocked_down():
    fight = play(
        duel(SWORD, traits=["Berserk"], hp=11, attacker={"traits": ["Altered Time Rate 1"]}), self_control=13
    )
    fight.do("attack", {"attack": 8, "dodge:Target": 17, "knockdown:Target": 16})
    assert {each.name for each in fight["Target"].conditions} == {"berserk"}


def test_night_vision_needs_some_light_and_infravision_a_warm_target():
    assert skill(duel(SWORD, {"traits": ["Night Vision 9"]}, {"darkness": 10})) == 4
    assert skill(duel(SWORD, {"traits": ["Infravision"]}, {"darkness": 7}, tolerance="unliving")) == 7


def test_missing_eyes_are_not_the_weakest_location():
    golem = {"dr": {"torso": 8, "eye": 0}, "hp": 30}
    assert [hp()(duel("10 burn; area 2", traits=each, **golem)) for each in ([], ["No Eyes"])] == [6, 2]


@pytest.mark.parametrize(
    ("trait", "status"),
    [
        ("Injury Tolerance", "reminder"),
        ("Injury Tolerance (No Blood, No Soul)", "partial"),
        ("Injury Tolerance (No Brain or Vitals)", "applied"),
        ("Fragile (Explosive)", "reminder"),
        ("Vulnerability", "reminder"),
        ("Regeneration", "reminder"),
        ("Regeneration (Regular)", "no_effect"),
        ("Supernatural Durability (Killed once all six arms are crippled)", "partial"),
        ("Code of Honor (Soldier's)", "no_effect"),
        ("Temperature Tolerance (Cold) 2", "no_effect"),
        ("Luck", "reminder"),
    ],
)
def test_a_status_follows_the_detail(trait, status):
    found = fracas.check(duel(SHOT, traits=[trait])).to_dict()["traits"]
    assert [(each["trait"], each["status"]) for each in found] == [(trait, status)]


@pytest.mark.parametrize(
    "trait", ["Resistant", "Immunity", "Weapon Master (Rapier)", "Combat Reflexes", "Damage Resistance 2"]
)
def test_a_trait_that_may_not_do_what_was_meant_gets_a_warning(trait):
    warnings = fracas.check(duel(SHOT, traits=[trait], dodge=9, dr=2)).to_dict()["warnings"]
    assert any(trait.partition(" (")[0].rstrip(" 2") in each for each in warnings)


def test_a_trait_with_no_rule_of_its_own_says_what_it_is():
    monster = {
        "name": "Monster",
        "weapons": ["Crushing Striker (Tail): 1d cr; reach 2; skill 12"],
        "traits": ["Injury Tolerance (No Neck)"],
        "included_traits": ["Crushing Striker (Tail)", "Increased Strength 4", "Voice"],
    }
    found = fracas.check({"game": "gurps", "combatants": [monster, {"name": "Foe"}]}).traits
    words = "no neck to hit", "among its weapons", "raises or lowers", "talk"
    assert [word in each.note for word, each in zip(words, found, strict=True)] == [True] * 4


@pytest.mark.parametrize(("name", "bonus"), [("Longbow", 1), ("Crossbow", 0)])
def test_a_crossbow_is_no_bow(name, bonus):
    weapon = f"{name}: 1d imp; range x20; skill 14"
    # Skill 14 is DX + 4, for +2 to the die. Impaling doubles it.
    assert hp(damage=1)(duel(weapon, {"traits": ["Weapon Master (Bow)"]})) == 2 + 4 * bonus
    assert skill(duel(weapon, {"traits": ["Weapon Bond (Bow)"]})) == 14 + bonus

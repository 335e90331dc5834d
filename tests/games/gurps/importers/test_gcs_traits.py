"""Which of a sheet's traits Fracas applies, which its figures include, and which are reminders."""

import pytest

import fracas
from fracas.games.gurps import GAME
from tests.formats.samples import attack_trait, read, sheet


def trait(name, *features, **more):
    return {"name": name, "features": [{"type": each, "amount": 1} for each in features]} | more


def statuses(*traits):
    drake = read("drake.gcs", sheet(traits=list(traits))).combatants[0]
    archer = {"name": "Archer", "weapons": ["1d imp; range 100; skill 12"]}
    fight = fracas.load({"game": "gurps", "combatants": [archer, drake]}).opening
    return {each.trait: str(each.status) for each in GAME.trait_statuses(fight.combatants["Drake"])}


@pytest.mark.parametrize(
    ("row", "status"),
    [
        (trait("High Pain Threshold", "conditional_modifier"), "applied"),
        (trait("High Pain Threshold", "attribute_bonus"), "applied"),
        (trait("Injury Tolerance (Unliving)"), "applied"),
        (trait("Increased Strength", "attribute_bonus"), "included"),
        (trait("Voice", "skill_bonus", "reaction_bonus"), "included"),
        (trait("Combat Reflexes", "attribute_bonus", "conditional_modifier"), "included"),
        (trait("Enhanced Parry (Rapier)", "weapon_parry_bonus"), "included"),
        (trait("Enhanced Block", "weapon_block_bonus"), "included"),
        (attack_trait(), "included"),
        (trait("Luck"), "reminder"),
        (trait("Combat Reflexes"), "applied"),
        (trait("Appearance", "reaction_bonus"), "no_effect"),
        (trait("Perfect Balance", "skill_bonus", "conditional_modifier"), "reminder"),
        (trait("Weapon Master", "weapon_bonus"), "applied"),
    ],
    ids=lambda each: each if isinstance(each, str) else each["name"],
)
def test_a_trait_is_included_only_if_gcs_has_counted_all_that_it_does_in_a_fight(row, status):
    assert statuses(row)[row["name"]] == status


def test_containers_and_traits_that_are_switched_off_are_left_out():
    found = statuses(
        {"name": "Elf", "children": [trait("Luck", levels=2), trait("Catfall", disabled=True)]},
        {"name": "Empty in version 5", "id": "ThjN8hLzZINcv7Rc_"},
        {"name": "Empty in version 4", "type": "trait_container"},
    )
    assert found == {"Luck 2": "reminder"}


def injury_to(real_data, file, weapon, **attack):
    attacker = {"name": "A", "at": [0, 0], "weapons": [f"{weapon}; range 9; skill 20"]}
    victim = {"from": str(real_data / file), "name": "B", "at": [1, 0], "defense": "none"}
    scenario = {"game": "gurps", "combatants": [attacker, victim], "attack": attack}
    return fracas.attack(scenario, dice={"attack": "9"}, seed=0).combatants["B"].harm["hp"]


@pytest.mark.parametrize(
    ("file", "weapon", "injury"),
    [
        ("gcs/v5_dragon_large_fire.gcs", "19 cut", 15),
        ("gcs/v2_dragon_large_fire.gcs", "19 cut", 15),
        ("gcs/v5_dragon_large_fire.gcs", "19 burn", 1),
        ("gcs/v5_hellhound.gcs", "5 pi", 4),
        ("gcs-fighters/werewolf.gcs", "16 pi", 1),
        ("gcs-fighters/werewolf.gcs", "Silver bullet: 4 pi", 8),
        ("gcs-fighters/skeleton.gcs", "5 cr", 6),
        ("gcs/v5_iron_golem.gcs", "20 tox", 0),
    ],
)
def test_real_monsters(real_data, file, weapon, injury):
    assert injury_to(real_data, file, weapon) == injury


def test_a_real_troll_takes_no_triple_damage_in_the_vitals(real_data):
    assert injury_to(real_data, "gcs-fighters/troll.gcs", "4 pi", location="vitals") == 4


def test_a_weapon_from_a_list_takes_its_wielders_best_skill():
    def to_hit(**skills):
        axe = {"damage": "sw+2 cut", "reach": 1, "defaults": ["Axe", "Flail-4"]}
        people = [
            {"name": "A", "at": [0, 0], "weapons": [axe], "skills": skills},
            {"name": "B", "at": [1, 0]},
        ]
        steps = fracas.attack({"game": "gurps", "combatants": people}, seed=0).steps
        return next(step.values["skill"] for step in steps if "skill" in step.values)

    assert (to_hit(Axe=12, Flail=15), to_hit(Axe=12, Flail=17)) == (12, 13)
    with pytest.raises(fracas.FracasError, match="no skill"):
        to_hit(Bow=12)


def test_a_real_knight_swings_a_listed_mace_at_his_own_level(real_data):
    mace = {"from": f"{real_data}/gcs/v5_basic_set_equipment.eqp#Mace (Swung)"}
    knight = {"from": str(real_data / "gcs-fighters/knight.gcs"), "name": "A", "weapons": [mace]}
    sheet = (
        fracas.load({"game": "gurps", "combatants": [knight, {"name": "B"}]}).opening.combatants["A"].sheet
    )
    # Axe/Mace 17 parries at 11, and he has Combat Reflexes and DB 2.
    assert [(profile.weapon.skill, score) for score, profile in sheet.parries] == [(17, 14)]


def test_a_cloud_whose_notes_name_its_agent_passes_dr(real_data):
    (toxifier,) = fracas.read(real_data / "gcs/v5_toxifier.gcs").combatants
    (cloud,) = toxifier["weapons"]
    assert cloud["ignores_dr"]
    assert "Contact Agent" in cloud["traits"]


def imported(row):
    found = read("drake.gcs", sheet(traits=[row]))
    return found.combatants[0]["traits"], " ".join(found.warnings)


@pytest.mark.parametrize(
    "row",
    [
        trait("Immunity", modifiers=[{"name": "Poison"}]),
        trait("Immunity", local_notes="Poison"),
        trait("Immunity", local_notes="Poison. " + "It has drunk a little on each day of its life. " * 3),
        trait("Immunity", modifiers=[{"name": "@Hazard@"}], replacements={"Hazard": "Poison"}),
    ],
)
def test_the_subject_of_an_immunity_is_found_wherever_the_sheet_has_it(row):
    traits, warnings = imported(row)
    assert traits == ["Immunity [Poison]"]
    assert "Immunity" not in warnings


def test_a_choice_that_the_sheet_left_open_is_warned_of():
    _, warnings = imported(trait("Resistant", modifiers=[{"name": "@Common: Poison, Sickness, etc.@"}]))
    assert "not filled in" in warnings
    assert "gives no bonus and no immunity, so +3 is used" in warnings


@pytest.mark.parametrize(
    ("name", "modifier", "status"),
    [
        ("High Pain Threshold", "Only while raging", "partial"),
        ("High Pain Threshold", "Chi", "applied"),
        ("Extra Attack", "Single Skill", "partial"),
        ("Extra Attack", "Multi-Strike", "applied"),
        ("Doesn't Breathe", "Gills", "no_effect"),
        ("Luck", "Defensive", "reminder"),
    ],
)
def test_a_modifier_that_is_not_applied_shows_in_the_status(name, modifier, status):
    assert statuses(trait(name, modifiers=[{"name": modifier}])) == {name: status}


def test_a_real_skeleton_has_no_fp_to_lose(real_data):
    (skeleton,) = fracas.read(real_data / "gcs-fighters/skeleton.gcs").combatants
    assert skeleton["fp"] == 0
    assert injury_to(real_data, "gcs-fighters/skeleton.gcs", "20 fat") == 0


def test_a_real_werewolf_has_bare_eyes_against_an_area(real_data):
    # DR is (15 + 0) / 2, rounded up.
    assert injury_to(real_data, "gcs-fighters/werewolf.gcs", "10 burn; area 4") == 2


def test_flexible_armor_is_remarked_on(real_data):
    (orc,) = fracas.read(real_data / "gcs/v5_orc_sergeant.gcs").combatants
    assert any("flexible armor counts as rigid" in each for each in orc["assumptions"])

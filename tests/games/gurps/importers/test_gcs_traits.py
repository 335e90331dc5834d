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

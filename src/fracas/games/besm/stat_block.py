"""A character's figures as they stand, with its lost Stats, conditions and traits counted."""

from collections.abc import Iterator

from fracas.core.chance import SILENT
from fracas.core.data_traits.modifiers import total
from fracas.core.display import StatGroup
from fracas.core.fight import Fight
from fracas.games.besm.attack.wielding import damage_to_object
from fracas.games.besm.distances import metres_text
from fracas.games.besm.modifiers import ACV, ARMOUR, DCV, NO_ATTACK, carried_traits
from fracas.games.besm.state import (
    STATS,
    BesmCombatant,
    attack_value,
    defence_value,
    field_levels,
    left,
    speed,
)
from fracas.games.besm.traits.hooks import WeaponUse
from fracas.games.besm.weapons.design import printed


def combat_values(fighter: BesmCombatant) -> dict[str, int]:
    """What depends on the attack is left out."""
    traits = tuple(carried_traits(fighter))
    return {
        "ACV": attack_value(fighter) + total(ACV, fighter, NO_ATTACK, *traits),
        "DCV": defence_value(fighter) + total(DCV, fighter, NO_ATTACK, *traits),
    }


def stat_block(fight: Fight, fighter: BesmCombatant) -> Iterator[StatGroup]:
    sheet = fighter.sheet
    added_armour = total(ARMOUR, fighter, NO_ATTACK, *carried_traits(fighter))
    protection = {
        "Armour Rating": max(0, sheet.armour_rating + added_armour),
        "Force Field": field_levels(fighter) if sheet.force_field else None,
        "Immutable": sheet.immutable or None,
        "Mind Shield": sheet.mind_shield or None,
    }
    yield StatGroup("Combat", {**combat_values(fighter), **protection, "Speed": metres_text(speed(fighter))})
    yield StatGroup("Stats", {stat.capitalize(): left(fighter, stat) for stat in STATS})
    yield StatGroup(
        "Weapons",
        {
            each.name: _weapon_line(WeaponUse(each, fighter, fight))
            for each in (*sheet.weapons, sheet.unarmed)
        },
    )


def _weapon_line(use: WeaponUse) -> str:
    weapon, damage = use.weapon, f"base damage {damage_to_object(use, SILENT)}"
    level = "" if weapon.is_unarmed else f"Level {weapon.design.level}"
    return "; ".join(filter(None, (level, damage, ", ".join(map(printed, weapon.design.traits)))))

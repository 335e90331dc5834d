"""A weapon's figures, as the builder shows them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fracas.core.display import WeaponCard
from fracas.core.spec import Data
from fracas.games.besm.weapons.design import printed
from fracas.games.besm.weapons.model import BASE_MULTIPLIER, Weapon, read_weapon
from fracas.games.besm.weapons.refit import scenario_entry

if TYPE_CHECKING:
    from fracas.games.besm.sheet import Character


def weapon_card(entry: str | Data, wielder: Character | None) -> WeaponCard:
    weapon = read_weapon(entry)
    design = weapon.design
    fields: dict[str, Any] = {
        "level": design.level,
        "effective_level": design.effective_level,
        "points": design.points,
        "item_cost": design.item_cost,
        "damage": weapon.damage(wielder, wielder.attack_value) if wielder else None,
        "damage_formula": weapon.damage_text(wielder, wielder.attack_value) if wielder else _formula(weapon),
        "enhancements": [printed(trait) for trait in design.enhancements],
        "limiters": [printed(trait) for trait in design.limiters],
        **dict(figure for trait in design.traits for figure in trait.figures()),
        "notes": list(weapon.notes),
    }
    uses = tuple(trait.use() for trait in design.traits)
    return WeaponCard(design.name, design.line, scenario_entry(weapon, design), fields, uses, weapon.warnings)


def _formula(weapon: Weapon) -> str:
    level = weapon.design.effective_level
    if level < 0:
        return "none"
    if weapon.is_linked:
        return str(level * BASE_MULTIPLIER)
    return f"{level} x Damage Multiplier + ACV" if level else "ACV"

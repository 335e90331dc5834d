"""The weapon builder: a weapon's figures, and the same weapon with other traits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fracas.core.display import WeaponCard
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.besm.design import Design, merged, printed
from fracas.games.besm.sheet import Character
from fracas.games.besm.statline import find_trait
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.weapon import BASE_MULTIPLIER, Weapon, read_weapon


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
    return WeaponCard(design.name, design.line, _entry(weapon, design), fields, uses, weapon.warnings)


def refit(entry: str | Data, uses: Sequence[TraitUse]) -> str | Data:
    """The Level bought stays the same, so each enhancement is paid for in effective Level."""
    weapon = read_weapon(entry)
    return _entry(weapon, replace(weapon.design, traits=merged(map(_trait, uses))))


def _trait(use: TraitUse) -> WeaponTrait:
    kind = find_trait(use.name)
    return kind(kind.lowest_rank() if use.rank is None else use.rank, kind.read_detail(use.detail))


def _entry(weapon: Weapon, design: Design) -> str | Data:
    """A stat line, unless the weapon has something that only a table can hold."""
    if weapon.item is None and not weapon.notes:
        return design.line
    table = {
        "name": design.name,
        "level": design.level,
        "enhancements": [printed(trait) for trait in design.enhancements],
        "limiters": [printed(trait) for trait in design.limiters],
        "item": weapon.item,
        "notes": list(weapon.notes),
    }
    return {key: value for key, value in table.items() if value not in (None, [])}


def _formula(weapon: Weapon) -> str:
    level = weapon.design.effective_level
    if level < 0:
        return "none"
    if weapon.is_linked:
        return str(level * BASE_MULTIPLIER)
    return f"{level} x Damage Multiplier + ACV" if level else "ACV"

"""A weapon's figures, as the builder shows them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from fracas.core.combatant import Combatant
from fracas.core.display import WeaponCard
from fracas.core.spec import Data
from fracas.core.wording import Term, added_up
from fracas.games.besm.weapons.design import printed
from fracas.games.besm.weapons.model import BASE_MULTIPLIER, Weapon, read_weapon
from fracas.games.besm.weapons.refit import scenario_entry

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet


def weapon_card(entry: str | Data, wielder: BesmSheet | None) -> WeaponCard:
    weapon = read_weapon(entry)
    design = weapon.design
    added = weapon.added_damage(partial(_constant_terms, weapon, wielder))
    damage, formula = None, _formula(weapon) + added_up((0, ""), *added).removeprefix("0 ")
    if wielder:
        damage = weapon.damage(wielder, wielder.attack_value)
        formula = weapon.damage_text(wielder, wielder.attack_value)
        if added:
            working = added_up((damage, "damage"), *added)
            damage = max(0, damage + sum(amount for amount, _ in added))
            formula += f", and {working} = {damage}"
    fields: dict[str, Any] = {
        "level": design.level,
        "effective_level": design.effective_level,
        "points": design.points,
        "item_cost": design.item_cost,
        "damage": damage,
        "damage_formula": formula,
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


def _constant_terms(weapon: Weapon, wielder: BesmSheet | None, modifier: str) -> list[Term]:
    """What data traits add to every attack. The card leaves out what depends on a test or a choice."""
    own = wielder.data_traits.traits if wielder and not weapon.is_linked else ()
    found = []
    for definition, rank in (*own, *weapon.data_traits.traits):
        for when, modifiers in definition.clauses:
            if when or definition.use or not (formula := modifiers.get(modifier)):
                continue
            if wielder:
                found.append((formula.value(rank, Combatant(wielder.name, "", wielder)), definition.name))
            elif not formula.score:
                found.append((formula.times * (rank if formula.name else 1), definition.name))
    return found

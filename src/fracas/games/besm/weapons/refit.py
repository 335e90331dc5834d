"""The same weapon with other traits."""

from collections.abc import Sequence
from dataclasses import replace

from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.weapons.design import Design, merged, printed
from fracas.games.besm.weapons.model import Weapon, read_weapon
from fracas.games.besm.weapons.statline import find_trait


def refit(entry: str | Data, uses: Sequence[TraitUse]) -> str | Data:
    """The Level bought stays the same, so each enhancement is paid for in effective Level."""
    weapon = read_weapon(entry)
    return scenario_entry(weapon, replace(weapon.design, traits=merged(map(_trait, uses))))


def _trait(use: TraitUse) -> WeaponTrait:
    kind = find_trait(use.name)
    return kind(kind.lowest_rank() if use.rank is None else use.rank, kind.read_detail(use.detail))


def scenario_entry(weapon: Weapon, design: Design) -> str | Data:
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

"""A weapon as people see it, and as the weapon builder changes it."""

from collections.abc import Sequence
from typing import Any

from fracas.core.display import Span, WeaponCard
from fracas.core.errors import InvalidInput
from fracas.core.names import match
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.counts.distance import band_name
from fracas.games.counts.properties import Reach
from fracas.games.counts.weapons import EFFORT_RANGES, Weapon, read_weapon


def weapon_card(given: str | Data) -> WeaponCard:
    weapon = read_weapon(given)
    names = [each.name for each in weapon.properties]
    parts = [weapon.type, weapon.scale, f"Effort {weapon.efforts_text}", *names]
    table = _table(weapon)
    exceptional = not weapon.scale or list(EFFORT_RANGES[weapon.scale]) != table["effort"]
    fields = {key: value for key, value in table.items() if key != "name"} | {"exceptional": exceptional}
    fields["effort"] = Span(*table["effort"])
    if not weapon.ranged:
        fields["strikes_to"] = band_name(weapon.farthest)
    if not names and read_weapon(table | {"reach": None}).properties:
        parts.append("no Reach")
    line = f"{weapon.name}: {', '.join(filter(None, parts))}"
    return WeaponCard(weapon.name, line, table, fields, tuple(map(TraitUse, names)))


def refit(given: str | Data, traits: Sequence[TraitUse]) -> Data:
    for use in traits:
        match("weapon property", use.name, [Reach.name])
        if use.rank is not None or use.detail:
            raise InvalidInput(f"{Reach.name} takes no rank or detail. Leave it out.")
    return _table(read_weapon(given)) | {"reach": bool(traits)}


def _table(weapon: Weapon) -> dict[str, Any]:
    table = {
        "name": weapon.name,
        "type": weapon.type.value,
        "scale": weapon.scale.value if weapon.scale else None,
        "effort": [weapon.efforts[0], weapon.efforts[-1]],
        "reach": weapon.has_reach,
        "notes": list(weapon.notes) or None,
    }
    return {key: value for key, value in table.items() if value is not None}

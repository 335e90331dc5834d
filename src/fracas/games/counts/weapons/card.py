"""A weapon as people see it."""

from typing import Any

from fracas.core.display import Span, WeaponCard
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.counts.distance import band_name
from fracas.games.counts.weapons.model import EFFORT_RANGES, Weapon
from fracas.games.counts.weapons.statline import read_weapon


def weapon_card(given: str | Data) -> WeaponCard:
    weapon = read_weapon(given)
    names = [each.name for each in weapon.properties]
    parts = [weapon.type, weapon.scale, f"Effort {weapon.efforts_text}", *names]
    table = weapon_table(weapon)
    exceptional = not weapon.scale or list(EFFORT_RANGES[weapon.scale]) != table["effort"]
    fields = {key: value for key, value in table.items() if key != "name"} | {"exceptional": exceptional}
    fields["effort"] = Span(*table["effort"])
    if not weapon.ranged:
        fields["strikes_to"] = band_name(weapon.farthest)
    if not names and read_weapon(table | {"reach": None}).properties:
        parts.append("no Reach")
    line = f"{weapon.name}: {', '.join(filter(None, parts))}"
    return WeaponCard(weapon.name, line, table, fields, tuple(map(TraitUse, names)))


def weapon_table(weapon: Weapon) -> dict[str, Any]:
    table = {
        "name": weapon.name,
        "type": weapon.type.value,
        "scale": weapon.scale.value if weapon.scale else None,
        "effort": [weapon.efforts[0], weapon.efforts[-1]],
        "reach": weapon.has_reach,
        "notes": list(weapon.notes) or None,
    }
    return {key: value for key, value in table.items() if value is not None}

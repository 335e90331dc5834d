"""A weapon as people see it."""

from typing import Any

from fracas.core.display import Span, WeaponCard
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.counts.distance import band_name
from fracas.games.counts.weapons.model import EFFORT_RANGES, Weapon
from fracas.games.counts.weapons.properties import REACH, is_reach, property_names, property_warnings
from fracas.games.counts.weapons.statline import read_weapon


def weapon_card(given: str | Data) -> WeaponCard:
    weapon = read_weapon(given)
    table = weapon_table(weapon)
    exceptional = not weapon.scale or list(EFFORT_RANGES[weapon.scale]) != table["effort"]
    fields = {key: value for key, value in table.items() if key != "name"} | {"exceptional": exceptional}
    fields["effort"] = Span(*table["effort"])
    if not weapon.ranged:
        fields["strikes_to"] = band_name(weapon.farthest)
    line = f"{weapon.name}: {weapon_line(weapon)}"
    uses = tuple(TraitUse(each.name, each.rank or None) for each in weapon.properties)
    return WeaponCard(
        weapon.name, line, table, fields, uses, tuple(property_warnings(weapon, property_names()))
    )


def weapon_line(weapon: Weapon) -> str:
    """Return its stat line, without its name."""
    table = weapon_table(weapon)
    names = [str(known or written) for written, known in weapon.written_properties]
    parts = [weapon.type, weapon.scale, f"Effort {weapon.efforts_text}", *names]
    if not table["reach"] and any(map(is_reach, read_weapon(table | {"reach": None}).properties)):
        parts.append("no Reach")
    return ", ".join(filter(None, parts))


def weapon_table(weapon: Weapon) -> dict[str, Any]:
    listed = [str(known or written) for written, known in weapon.written_properties]
    listed = [each for each in listed if each != REACH]
    table = {
        "name": weapon.name,
        "type": weapon.type.value,
        "scale": weapon.scale.value if weapon.scale else None,
        "effort": [weapon.efforts[0], weapon.efforts[-1]],
        "reach": any(map(is_reach, weapon.properties)),
        "properties": listed or None,
        "notes": list(weapon.notes) or None,
    }
    return {key: value for key, value in table.items() if value is not None}

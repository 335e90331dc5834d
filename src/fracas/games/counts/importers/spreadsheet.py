"""Reads a row of a weapon table, and checks its Effort against its scale."""

import re

from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, says_nothing
from fracas.games.counts.weapons.model import EFFORT_RANGES
from fracas.games.counts.weapons.statline import read_weapon


def read_row(weapon: Entry, cells: Fields) -> None:
    words = {key: cells.text(key).lower() for key in ("type", "scale", "effort")}
    weapon.set(**{key: word for key, word in words.items() if not says_nothing(word)})
    if not says_nothing(cells.text("reach")):
        weapon.set(reach=cells.text("reach").lower() == "reach" or cells.flag("reach"))
    properties = (each.strip() for each in re.split("[,;]", cells.text("properties")))
    weapon.set(properties=[each for each in properties if not says_nothing(each)])
    read = read_weapon(weapon.table())
    efforts = read.efforts[0], read.efforts[-1]
    if "effort" in weapon.values:
        weapon.set(effort=list(efforts))
    if read.scale and efforts != (usual := EFFORT_RANGES[read.scale]):
        span = "-".join(map(str, dict.fromkeys(usual)))
        weapon.warn(
            f"a {read.scale} weapon's Effort is {span} by the rules, not {read.efforts_text} as printed. "
            "It is read as an exceptional weapon.",
            "effort",
        )

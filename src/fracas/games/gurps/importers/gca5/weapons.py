"""The attack modes of a GCA5 character's attributes, advantages, spells and equipment."""

import re

from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, number_in, says_nothing
from fracas.games.gurps.importers.gca5.rows import (
    filled,
    level_of,
    name_of,
    rows_of,
    uncounted_modifiers,
)
from fracas.games.gurps.importers.records import Spell, WeaponRecord
from fracas.games.gurps.importers.weapons import as_innate, as_item, in_order, weapon_entries

_SKILL_USED = re.compile(r'SK:([^"]+?)"?(?: ?[+-] ?[0-9]+)?$')
_ENERGY_A_DIE = re.compile(r"~ ?([0-9])-")


def carried_weapons(character: Fields, equipped: list[Fields], packed: list[Fields]) -> list[Entry]:
    def innate(rows: list[Fields]) -> list[Entry]:
        return as_innate([weapon for row in rows for weapon in _uses(row)])

    def items(rows: list[Fields]) -> list[Entry]:
        return [weapon for row in rows for weapon in as_item(_uses(row), name_of(row))]

    natural = innate(rows_of(character, "advantages", "perks", "disadvantages", "attributes"))
    # Brawling and Karate repeat the Punch, Kick and Bite that are among the attributes.
    known = {(each.name, each.values.get("damage"), each.values.get("skill")) for each in natural}
    techniques = [
        each
        for each in innate(rows_of(character, "skills"))
        if (each.aliases[-1].rpartition("(")[2][:-1], each.values.get("damage"), each.values.get("skill"))
        not in known
    ]
    learned = [*techniques, *innate(rows_of(character, "spells"))]
    return in_order(natural, items(equipped), learned, items(packed))


def has_attack(row: Fields) -> bool:
    return bool(_modes(row))


def _modes(row: Fields) -> list[Fields]:
    """GCA also uses modes to count uses and for defenses, and those have no damage."""
    modes = row.table("attackmodes").tables("attackmode")
    return [
        each for each in modes if _figure(each, "damtype") or _figure(each, "damage") not in ("", "0", "0d")
    ]


def _uses(row: Fields) -> list[Entry]:
    records = [_record(row, mode) for mode in _modes(row)]

    def adjust(weapon: Entry, index: int) -> None:
        mode = _modes(row)[index]
        radius = number_in(re.sub(r" ?(?:yards?|yds?|y)\.?$", "", _figure(mode, "radius")))
        if radius and radius > 0:
            weapon.set(area=radius)
        if records[index].ranged and "max_range" not in weapon.values and _figure(mode, "rangemax") == "0":
            weapon.ask_for(
                "has a calculated range of 0, so it has no limit here.", "max_range = …", "max_range"
            )

    return weapon_entries(records, adjust)


def _figure(mode: Fields, key: str) -> str:
    """The figure for this character, or else the table's unless that is a formula."""
    calculated, listed = mode.text(f"char{key}"), mode.text(key)
    text = calculated or ("" if re.search(r"[@$%]|::", listed) else listed)
    return "" if says_nothing(text) else text


def _record(row: Fields, mode: Fields) -> WeaponRecord:
    half, most = (_figure(mode, key).lstrip("~") for key in ("rangehalfdam", "rangemax"))
    skill, level = _SKILL_USED.search(mode.text("charskillused")), number_in(mode.text("charskillscore"))
    reach, usage = _figure(mode, "reach").lstrip("~"), filled(mode.text("name"))
    return WeaponRecord(
        name_of(row),
        "" if usage in ("Primary", row.text("name")) else usage,
        row.table("ref").text("usernotes"),
        modifiers=uncounted_modifiers(row),
        level=None if level is None else int(level),
        skill=skill[1] if skill else "",
        damage=_damage(row, mode),
        muscle=mode.text("dmg"),
        ranged=not reach and bool(most or half or _figure(mode, "acc")),
        accuracy=_figure(mode, "acc"),
        range=f"{half}/{most}" if half and most else most or half,
        rate_of_fire=_figure(mode, "rof"),
        shots=_figure(mode, "shots"),
        recoil=_figure(mode, "rcl"),
        bulk=_figure(mode, "bulk"),
        reach=reach,
        parry=_figure(mode, "parry"),
        parry_score=mode.text("charparryscore"),
        spell=_spell(row),
    )


def _damage(row: Fields, mode: Fields) -> str:
    """A spell's `~1d` is for each step of energy."""
    amount, divisor, kind = (_figure(mode, key) for key in ("damage", "armordivisor", "damtype"))
    amount, bracket, fragments = amount.partition("[")
    divisor = "" if divisor in ("", "1") else f"({divisor.strip('()')})"
    line = f"{amount.strip().lstrip('~')}{divisor} {kind} {bracket}{fragments}".strip()
    if not amount.startswith("~"):
        return line
    step = _ENERGY_A_DIE.match(mode.text("notes"))
    return f"{line}/{step[1]} points" if step and step[1] != "1" else f"{line}/point"


def _spell(row: Fields) -> Spell | None:
    ref = row.table("ref")
    if not ref.has("castingcost", "class"):
        return None
    return Spell(level_of(row), *map(ref.text, ("class", "castingcost", "time", "duration")))

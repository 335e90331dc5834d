"""A character sheet as a combatant."""

import math
import re
from collections.abc import Mapping
from pathlib import PurePath

from fracas.formats.entries import Entry, EntryKind, Remark
from fracas.formats.fields import Fields, tidy
from fracas.formats.sources import SourceFile
from fracas.games.gurps.importers.character import (
    keep_assumptions,
    read_losses,
    read_skills,
    require_hit_points,
    usual_db,
)
from fracas.games.gurps.importers.gcs.body import read_body
from fracas.games.gurps.importers.gcs.mobility import points_lost, read_mobility
from fracas.games.gurps.importers.gcs.rows import (
    features_of,
    is_equipped,
    name_of,
    notes_of,
    walk,
)
from fracas.games.gurps.importers.gcs.traits import trait_records
from fracas.games.gurps.importers.gcs.weapons import carried_weapons, skill_name
from fracas.games.gurps.importers.locations import FLEXIBLE_ARMOR
from fracas.games.gurps.importers.records import leading_number
from fracas.games.gurps.importers.traits import read_traits

_ATTRIBUTES = {key: key for key in ("st", "dx", "iq", "ht", "will", "per", "hp", "fp")} | {
    "basic_move": "move"
}
_BASE_SCORE = 10


def read_character(source: SourceFile) -> Entry:
    entry = Entry(EntryKind.COMBATANT)
    sheet = entry.fields(source.data)
    profile, stem = sheet.table("profile"), tidy(PurePath(source.name).stem)
    entry.name = profile.text("name") or profile.text("title") or stem
    entry.aliases = (stem,)
    if not profile.text("name"):
        entry.warn(
            f"the sheet has no name, so its {'title' if profile.text('title') else 'file'} names it.", "name"
        )
    traits = list(walk(sheet, "traits", "advantages"))
    equipped = list(filter(is_equipped, walk(sheet, "equipment")))
    attributes = {each.text("attr_id").lower(): each for each in sheet.tables("attributes")}
    _read_attributes(entry, attributes)
    defined = {each.text("id").lower() for each in sheet.table("settings").tables("attributes")}
    if defined and "fp" not in defined and "fp" not in attributes:
        entry.set(fp=0)
        entry.assumptions.append(Remark("has no FP on its sheet, and so does not tire.", ("fp",)))
    read_mobility(entry, sheet, attributes)
    entry.set(
        sm=_size(profile, [*traits, *walk(sheet, "skills"), *equipped]),
        block=_block([*traits, *equipped]),
    )
    read_body(entry, sheet.table("settings").table("body_type", "hit_locations"))
    read_traits(entry, trait_records(traits))
    _read_shield(entry, equipped)
    if any(map(_is_flexible_armor, equipped)):
        entry.assumptions.append(FLEXIBLE_ARMOR)
    skills = read_skills(
        entry, ((skill_name(row), row.table("calc").whole("level")) for row in walk(sheet, "skills"))
    )
    entry.carried = carried_weapons(sheet, skills)
    keep_assumptions(entry)
    return entry


def _read_attributes(entry: Entry, attributes: Mapping[str, Fields]) -> None:
    for key, field in _ATTRIBUTES.items():
        attribute = attributes.get(key, entry.fields({}))
        value = attribute.table("calc").whole("value")
        if value is None and key in ("st", "dx", "ht"):
            value = _BASE_SCORE + (attribute.whole("adj") or 0)
            entry.warn(
                f"has no calculated {key.upper()}, so it is {value}, without traits. Check {key}.", key
            )
        elif value is None and (attribute or key == "hp"):
            entry.ask_for(f"has no calculated {key}, so the default is used.", f"{field} = …", field)
        entry.set(**{field: value and max(value, 0)})
    require_hit_points(entry)
    if speed := attributes.get("basic_speed"):
        entry.set(basic_speed=speed.table("calc").number("value"))
    entry.require("basic_speed")
    read_losses(entry, *(points_lost(attributes[key]) if key in attributes else 0 for key in ("hp", "fp")))


def _size(profile: Fields, rows: list[Fields]) -> int | None:
    """No calculated value holds it, so the bonuses are added up here."""
    bonus = sum(_bonus(row, "sm") for row in rows)
    return math.floor((profile.whole("SM") or 0) + bonus) or None


def _bonus(row: Fields, attribute: str) -> float:
    return sum(
        amount
        for feature, amount in features_of(row)
        if (feature.text("type"), feature.text("attribute").lower()) == ("attribute_bonus", attribute)
    )


def _is_flexible_armor(item: Fields) -> bool:
    gives_dr = any(feature.text("type") == "dr_bonus" for feature, _ in features_of(item))
    return gives_dr and bool(re.search(r"\bflexible\b", notes_of(item), re.IGNORECASE))


def _read_shield(entry: Entry, equipped: list[Fields]) -> None:
    """GCS has a shield's DB in the defenses only if the item has it as a bonus to Dodge."""
    shields = [row for row in equipped if _block([row]) and row.tables("weapons")]
    if counted := math.floor(sum(_bonus(row, "dodge") for row in shields)):
        entry.set(db=max(counted, 0), db_included=True)
    elif found := max(((usual_db(name_of(row)) or 0, name_of(row)) for row in shields), default=None):
        if found[0]:
            entry.set(db=found[0])
            entry.warn(f"its {found[1]} has no DB on the sheet, and is given the usual {found[0]}.", "db")
        else:
            entry.ask_for(f"its {found[1]} has no DB on the sheet.", "db = …", "db")


def _block(rows: list[Fields]) -> int | None:
    blocks = (use.table("calc").text("block") for row in rows for use in row.tables("weapons"))
    return max(filter(None, map(leading_number, blocks)), default=None)

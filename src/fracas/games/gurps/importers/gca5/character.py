"""A GCA5 character as a combatant."""

import math
import re
from collections.abc import Iterator, Mapping

from fracas.formats.entries import Entry, EntryKind
from fracas.formats.fields import Fields, key_of
from fracas.games.gurps.body import kind_of, location_id
from fracas.games.gurps.importers.character import (
    encumbered,
    keep_assumptions,
    read_scores,
    read_skills,
    usual_db,
)
from fracas.games.gurps.importers.gca5.rows import (
    is_set,
    level_name,
    level_of,
    modifiers_of,
    name_of,
    rows_of,
)
from fracas.games.gurps.importers.gca5.weapons import carried_weapons, has_attack
from fracas.games.gurps.importers.locations import LocationRecord, read_locations
from fracas.games.gurps.importers.records import TraitRecord, leading_number
from fracas.games.gurps.importers.traits import read_traits

_SCORES = {
    **{key: key for key in ("st", "dx", "iq", "ht", "will", "dodge")},
    **{"per": "perception", "hp": "hitpoints", "fp": "fatiguepoints", "sm": "sizemodifier"},
    **{"basic_speed": "basicspeed", "move": "basicmove"},
}
_ENCUMBRANCE = ("no", "light", "medium", "heavy", "x-heavy")
_SELF_CONTROL = re.compile(r"\b([0-9]{1,2}) or less")
_IN_THE_FIGURES = {*_SCORES.values(), "strikingst", "liftingst", "parry", "block"}
_RENAMED_BY_LEVEL = ("fit", "unfit")


def read_character(data: object, file_name: str) -> Entry:
    entry = Entry(EntryKind.COMBATANT)
    character = entry.fields(data)
    entry.name, entry.aliases = character.text("name") or file_name, (file_name,)
    attributes = {key_of(row.text("name")): row for row in reversed(rows_of(character, "attributes"))}
    scores = {key: attributes[key].number("score") for key in _SCORES.values() if key in attributes}
    read_scores(entry, {field: scores.get(key) for field, key in _SCORES.items()})
    _read_encumbrance(entry, attributes)
    tech_level = attributes.get("techlevel", entry.fields({})).whole("score")
    read_locations(entry, _locations(entry, character), tech_level)
    traits = [_trait(row, character) for row in rows_of(character, "advantages", "perks", "disadvantages")]
    quirks = [TraitRecord(name_of(row), is_quirk=True) for row in rows_of(character, "quirks", "features")]
    read_traits(entry, [*traits, *quirks])
    read_skills(entry, ((name_of(row), level_of(row)) for row in rows_of(character, "skills")))
    equipped, packed = _equipment(character)
    _read_shield(entry, character, equipped)
    entry.carried = carried_weapons(character, equipped, packed)
    keep_assumptions(entry)
    return entry


def _read_encumbrance(entry: Entry, attributes: Mapping[str, Fields]) -> None:
    """The scores of Dodge and Basic Move are those with no load."""
    nothing = entry.fields({})
    level = min(abs(attributes.get("encumbrancepenalty", nothing).whole("score") or 0), len(_ENCUMBRANCE) - 1)
    load = _ENCUMBRANCE[level]
    move = attributes.get(key_of(f"{load} encumbrance move"), nothing).whole("score")
    if move is None and level and "move" in entry.values:
        move = encumbered("move", entry.values["move"], level)
    entry.set(move=move and max(move, 0))
    if level:
        entry.set(
            dodge=encumbered("dodge", entry.values["dodge"], level) if "dodge" in entry.values else None
        )
        entry.warn(
            f"its gear makes for {load} encumbrance, so Dodge and Move are those of that level.", "dodge"
        )


def _locations(entry: Entry, character: Fields) -> Iterator[LocationRecord]:
    """The table has the rolls, and the body has the DR."""
    parts = character.table("body").tables("bodyitem")
    armor = {location_id(part.text("name")): part.text("dr") for part in reversed(parts)}
    lines = character.table("hitlocationtable").tables("hitlocationline")
    for line in lines:
        name = location_id(line.text("location").rstrip("*"))
        # GCA gives DR only to arms and legs, whatever the table calls them.
        part = "arm" if "fore" in name else "leg" if "hind" in name else kind_of(name)
        dr = next((armor[each] for each in (name, part, kind_of(name)) if each in armor), None)
        if dr is None:
            dr = armor.get("skin", armor.get("torso", ""))
            entry.warn(f"has no DR of its own for the {name}, which is given {dr or 0}.", "dr")
        yield LocationRecord(name, line.text("roll"), line.text("penalty"), dr)
    if not lines:
        shown = (part for part in parts if is_set(part.text("display")))
        yield from (LocationRecord(part.text("name"), "", "", part.text("dr")) for part in shown)


def _trait(row: Fields, character: Fields) -> TraitRecord:
    calcs, level, modifiers = row.table("calcs"), level_of(row), modifiers_of(row)
    name, named_level = name_of(row), level_name(calcs, level)
    has_levels = "/" in calcs.text("cost") and not calcs.text("levelnames") and row.text("name") != "Striker"
    control = next(filter(None, (_SELF_CONTROL.search(each.name) for each in modifiers)), None)
    armor = row.table("armordata")
    places = armor.text("charlocation", "location").lower()
    gives_dr = max(leading_number(armor.text("chardr")) or 0, 0)
    if name.lower() in _RENAMED_BY_LEVEL and named_level:
        name, named_level = named_level, ""
    return TraitRecord(
        f"{name} ({named_level})" if named_level and named_level != name and "(" not in name else name,
        str(level) if has_levels and level is not None else "",
        "; ".join(filter(None, (named_level * ("(" in name), row.table("ref").text("usernotes")))),
        [each for each in modifiers if not _SELF_CONTROL.search(each.name)],
        counted=_has_mastery_bonus(character) if name.lower().startswith("weapon master") else None,
        only_bonuses=has_attack(row) or _only_changes_scores(row),
        dr=gives_dr if not places or re.search("skin|all|torso|body|suit", places) else 0,
        dr_covers_eyes=bool(re.search(r"\ball\b|eye", places)),
        self_control=int(control[1]) if control else None,
    )


def _has_mastery_bonus(character: Fields) -> bool:
    """GCA adds Weapon Master's damage only through a modifier that the player puts on the weapon."""
    modifiers = (each for row in rows_of(character, "equipment") for each in modifiers_of(row))
    return any("weaponmaster" in key_of(each.name) for each in modifiers)


def _only_changes_scores(row: Fields) -> bool:
    """GCA adds each bonus to the figures, and never a conditional one."""
    targets = {key_of(each.text("targetname")) for each in row.table("bonuses").tables("bonus")}
    return bool(targets) and targets <= _IN_THE_FIGURES and not row.table("conditionals")


def _equipment(character: Fields) -> tuple[list[Fields], list[Fields]]:
    """What is in the current loadout, and the rest. With no loadout, everything is at hand."""
    items = [row for row in rows_of(character, "equipment") if row.number("count") != 0]
    current = character.text("currentloadout")
    loadouts = character.table("loadouts").tables("loadout")
    loadout = next((each for each in loadouts if current and each.text("name") == current), None)
    names = [each.text("name") for each in loadout.table("items").tables("item")] if loadout else []
    worn = [row for row in items if any(name.startswith(row.text("name")) for name in names)] or items
    return worn, [row for row in items if row not in worn]


def _read_shield(entry: Entry, character: Fields, equipped: list[Fields]) -> None:
    """GCA gives everyone a Block, by default from DX. Only someone with a shield can use it."""
    shields = [row for row in equipped if _is_shield(row)]
    if not shields:
        return
    bonuses = (
        row.table("armordata").number("chardb", "db") or usual_db(name_of(row)) or 0 for row in shields
    )
    included = is_set(character.table("settings").text("applydbtoactivedefenses"))
    block = character.table("basicdefense").whole("blockscore")
    entry.set(
        block=block and max(block, 0), db=max(math.floor(max(bonuses)), 0), db_included=included or None
    )


def _is_shield(row: Fields) -> bool:
    words = f"{row.text('name')} {row.text('cat')}".lower()
    has_db = row.table("armordata").text("chardb", "db") or usual_db(name_of(row))
    return bool(has_db and re.search(r"\b(?:shields?|buckler|cloak)\b", words))

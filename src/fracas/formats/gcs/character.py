"""A character sheet as a combatant."""

import re
from pathlib import PurePath

from fracas.core.names import fold
from fracas.formats.entries import Entry, Kind
from fracas.formats.fields import Fields, number_in, tidy
from fracas.formats.gcs.body import read_body
from fracas.formats.gcs.rows import leading_number, modifiers_of, name_of, notes_of, walk
from fracas.formats.gcs.weapons import carried_weapons
from fracas.formats.sources import Source
from fracas.games.gurps.physique import Tolerance

_ATTRIBUTES = {"st": "st", "dx": "dx", "ht": "ht", "hp": "hp", "fp": "fp", "basic_move": "move"}
_BASE_SCORE = 10
_ENCUMBRANCE = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": 10}
"""The most that each level carries, in Basic Lifts."""
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 1 / 500}
_WEIGHT = re.compile(r"([\d,.]+) ?([a-z#]*)")


def read_character(source: Source) -> Entry:
    entry = Entry(Kind.COMBATANT)
    sheet = entry.fields(source.data)
    profile, stem = sheet.table("profile"), tidy(PurePath(source.name).stem)
    entry.name = profile.text("name") or profile.text("title") or stem
    entry.aliases = (stem,)
    if not profile.text("name"):
        entry.warn(
            f"the sheet has no name, so its {'title' if profile.text('title') else 'file'} names it.", "name"
        )
    traits = list(walk(sheet, "traits", "advantages"))
    _read_attributes(entry, sheet)
    _read_mobility(entry, sheet)
    entry.set(sm=profile.whole("SM"), block=_block(sheet), tolerance=_tolerance(traits))
    entry.set(high_pain_threshold=any(fold(name_of(each)) == "highpainthreshold" for each in traits) or None)
    read_body(entry, sheet.table("settings").table("body_type", "hit_locations"))
    _flag_limited_dr(entry, traits)
    entry.carried = carried_weapons(sheet)
    if names := [_title(trait) for trait in traits if not trait.has("children", "weapons")]:
        entry.notes.append(f"Traits: {'; '.join(names)}")
    return entry


def _read_attributes(entry: Entry, sheet: Fields) -> None:
    attributes = {each.text("attr_id").lower(): each for each in sheet.tables("attributes")}
    for key, field in _ATTRIBUTES.items():
        attribute = attributes.get(key, sheet.table(""))
        value = attribute.table("calc").whole("value")
        if value is None and key in ("st", "dx", "ht"):
            value = _BASE_SCORE + (attribute.whole("adj") or 0)
            entry.warn(
                f"has no calculated {key.upper()}, so it is {value}, without traits. Check {key}.", key
            )
        elif value is None and (attribute or key == "hp"):
            entry.warn(f"has no calculated {key}, so the default is used. Add {field} = ….", field)
        entry.set(**{field: value and max(value, 0)})
    if entry.values.get("hp") == 0:
        entry.values["hp"] = 1
        entry.warn("has no hit points, so it is given 1. Add hp = ….", "hp")
    if speed := attributes.get("basic_speed"):
        entry.set(basic_speed=speed.table("calc").number("value"))
    if (hp := attributes.get("hp")) and (lost := _lost(hp)) > 0:
        entry.set(injury=lost)


def _lost(pool: Fields) -> int:
    full, left = pool.table("calc").whole("value"), pool.table("calc").whole("current")
    return pool.whole("damage") or 0 if full is None or left is None else full - left


def _read_mobility(entry: Entry, sheet: Fields) -> None:
    calc, level = sheet.table("calc"), _encumbrance(sheet)
    for field in ("dodge", "move"):
        if by_level := [number for number in map(number_in, calc.texts(field)) if number is not None]:
            entry.set(**{field: max(int(by_level[min(level, len(by_level) - 1)]), 0)})
    if "dodge" not in entry.values:
        dodge = max(int(entry.values.get("basic_speed", 5)) + 3 - level, 1)
        entry.set(dodge=dodge)
        entry.warn(f"has no calculated Dodge, so it is {dodge}, from Basic Speed. Check dodge.", "dodge")
    if level:
        load = list(_ENCUMBRANCE)[level]
        entry.warn(
            f"its gear makes for {load} encumbrance, so Dodge and Move are those of that level.", "dodge"
        )


def _encumbrance(sheet: Fields) -> int:
    """The sheet gives Dodge and Move for each level, but not the level that it is at."""
    lift = _pounds(sheet.table("calc").text("basic_lift"))
    load = sum(_pounds(item.table("calc").text("extended_weight")) for item in sheet.tables("equipment"))
    if not lift:
        return 0
    return min(sum(round(load, 4) > lift * most for most in _ENCUMBRANCE.values()), len(_ENCUMBRANCE) - 1)


def _pounds(weight: str) -> float:
    found = _WEIGHT.match(weight.lower())
    return (number_in(found[1]) or 0) * _POUNDS.get(found[2], 1) if found else 0


def _block(sheet: Fields) -> int | None:
    shields = [item for item in walk(sheet, "equipment") if item.flag("equipped")]
    blocks = (use.table("calc").text("block") for item in shields for use in item.tables("weapons"))
    return max(filter(None, map(leading_number, blocks)), default=None)


def _tolerance(traits: list[Fields]) -> str | None:
    """It may be a trait of its own, or in the name, notes or modifiers of Injury Tolerance."""
    words: set[str] = set()
    for trait in traits:
        texts = [name_of(trait)]
        if "injurytolerance" in fold(texts[0]):
            texts += [notes_of(trait), *(modifier.name for modifier in modifiers_of(trait))]
        elif trait.has("children"):
            continue
        words.update(fold(word) for text in texts for word in re.findall(r"\w+", text))
    return next(
        (kind.value for kind in reversed(Tolerance) if kind in words and kind != Tolerance.LIVING), None
    )


def _flag_limited_dr(entry: Entry, traits: list[Fields]) -> None:
    """GCS adds such DR to the total against everything, unless its features name a damage type."""
    for trait in traits:
        bonuses = [each for each in trait.tables("features") if each.text("type") == "dr_bonus"]
        if any(each.text("specialization").lower() in ("", "all") for each in bonuses):
            for modifier in modifiers_of(trait):
                if modifier.name.lower().startswith("limited"):
                    entry.warn(
                        f"its DR includes {_title(trait)} ({modifier.text}), which the sheet counts against "
                        "every attack. Override dr for attacks of other kinds.",
                        "dr",
                    )


def _title(trait: Fields) -> str:
    return f"{name_of(trait)} {trait.text('levels')}".strip()

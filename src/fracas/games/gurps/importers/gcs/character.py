"""A character sheet as a combatant."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from fracas.core.names import name_key
from fracas.formats.entries import Entry, EntryKind
from fracas.formats.fields import Fields, tidy
from fracas.formats.sources import SourceFile
from fracas.games.gurps.importers.gcs.body import read_body
from fracas.games.gurps.importers.gcs.mobility import points_lost, read_mobility
from fracas.games.gurps.importers.gcs.rows import (
    is_equipped,
    leading_number,
    modifiers_of,
    name_of,
    notes_of,
    walk,
)
from fracas.games.gurps.importers.gcs.traits import read_traits
from fracas.games.gurps.importers.gcs.weapons import carried_weapons
from fracas.games.gurps.sheet import Tolerance

_ATTRIBUTES = {"st": "st", "dx": "dx", "ht": "ht", "hp": "hp", "fp": "fp", "basic_move": "move"}
_BASE_SCORE = 10
_INFERRED = frozenset(("cone", "area", "emanation", "ignores_dr"))
"""The fields of a weapon that GCS does not hold, and that are read from its words."""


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
    read_mobility(entry, sheet, attributes)
    entry.set(
        sm=_size(profile, [*traits, *walk(sheet, "skills"), *equipped]),
        block=_block([*traits, *equipped]),
        tolerance=_tolerance(traits),
        high_pain_threshold=any(name_key(name_of(t)).startswith("highpainthreshold") for t in traits) or None,
    )
    read_body(entry, sheet.table("settings").table("body_type", "hit_locations"))
    read_traits(entry, traits)
    entry.carried = carried_weapons(sheet)
    _keep_assumptions(entry)
    return entry


def _keep_assumptions(entry: Entry) -> None:
    """A warning is seen once, so each that bears on a figure also stays on the sheet."""
    entry.assumptions[:0] = [each for each in entry.remarks if set(each.about) - {"name", "injury"}]
    for weapon in entry.carried:
        weapon.assumptions += (each for each in weapon.remarks if not _INFERRED.isdisjoint(each.about))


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
    if entry.values.get("hp") == 0:
        entry.values["hp"] = 1
        entry.ask_for("has no hit points, so it is given 1.", "hp = …", "hp")
    if speed := attributes.get("basic_speed"):
        entry.set(basic_speed=speed.table("calc").number("value"))
    entry.require("basic_speed")
    if (hp := attributes.get("hp")) and (lost := points_lost(hp)):
        entry.set(injury=lost)
        entry.warn(f"was saved with {lost} HP lost, and starts so.", "injury")
    if (fp := attributes.get("fp")) and (lost := points_lost(fp)):
        entry.warn(f"was saved with {lost} FP spent, but starts with all its FP.", "fp")


def _size(profile: Fields, rows: list[Fields]) -> int | None:
    """No calculated value holds it, so the bonuses are added up here."""
    bonus = sum(amount for row in rows for amount in _size_bonuses(row))
    return math.floor((profile.whole("SM") or 0) + bonus) or None


def _size_bonuses(row: Fields) -> Iterator[float]:
    for holder in (row, *walk(row, "modifiers")):
        for feature in holder.tables("features"):
            if (feature.text("type"), feature.text("attribute").lower()) == ("attribute_bonus", "sm"):
                levelled = row if holder.flag("use_level_from_trait") else holder
                times = _levels(levelled) if feature.flag("per_level", "leveled") else 1
                yield (feature.number("amount") or 0) * times


def _levels(row: Fields) -> float:
    calculated = row.table("calc").number("current_level")
    return (row.number("levels", "level") or 0) if calculated is None else calculated


def _block(rows: list[Fields]) -> int | None:
    blocks = (use.table("calc").text("block") for row in rows for use in row.tables("weapons"))
    return max(filter(None, map(leading_number, blocks)), default=None)


def _tolerance(traits: list[Fields]) -> str | None:
    """It may be a trait of its own, or in the name, notes or modifiers of Injury Tolerance."""
    words: set[str] = set()
    for trait in traits:
        texts = [name_of(trait)]
        if "injurytolerance" in name_key(texts[0]):
            texts += [notes_of(trait), *(modifier.name for modifier in modifiers_of(trait))]
        elif trait.has("children"):
            continue
        words.update(name_key(word) for text in texts for word in re.findall(r"\w+", text))
    return next(
        (kind.value for kind in reversed(Tolerance) if kind in words and kind != Tolerance.LIVING), None
    )

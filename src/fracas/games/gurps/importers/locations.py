"""Hit locations as a table prints them, with DR such as `4`, `1*` or `12/5*`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from fracas.core.names import clean_text, truncate
from fracas.formats.entries import Entry, Remark
from fracas.formats.fields import says_nothing
from fracas.games.gurps.body import ALL, location_id
from fracas.games.gurps.importers.records import leading_number
from fracas.games.gurps.traits.attack_kinds import attack_kinds

LOWEST_ROLL, HIGHEST_ROLL = 3, 18
FLEXIBLE_ARMOR = Remark("its flexible armor counts as rigid, with no blunt trauma.", ("dr",))
_ROLLS = re.compile(r"([0-9]{1,2})(?: ?- ?([0-9]{1,2}))?")
_LAYER = r"[0-9]{1,4}\*?(?: ?/ ?[0-9]{1,4}\*?)?"
_LAYERS = re.compile(rf"{_LAYER}(?: ?\+ ?{_LAYER})*")
_FOOTNOTE = re.compile(r"\[[^\]]*\]")
_LONGEST_NAME = 100
_BALLISTIC_ARMOR_TL = 6

Protection = int | dict[str, int]


class LocationRecord(NamedTuple):
    name: str
    roll: str
    penalty: str
    dr: str
    by_type: Mapping[str, int] = {}
    """The whole DR against some damage types."""


def read_locations(entry: Entry, records: Iterable[LocationRecord], tech_level: int | None) -> None:
    places = [(name, each) for each in records if (name := _name(each))]
    if not places:
        entry.ask_for("has no hit locations, so its DR is not known.", "dr = …", "dr")
        return
    armor = {name: _protection(entry, each, tech_level or 0) for name, each in places}
    names = {name: _shortest_name(name, armor) for name in armor}
    rows: list[dict[str, Any]] = []
    for name, each in places:
        penalty = leading_number(each.penalty)
        row = {"name": names[name]} | ({} if penalty is None else {"penalty": penalty})
        rows += [row | {"roll": roll} for roll in _rolls(each.roll)] or [row]
    entry.set(dr={names[name]: dr for name, dr in armor.items()}, hit_locations=rows)
    if not any("roll" in row for row in rows):
        entry.warn(
            "its hit locations are not rolled on 3d, so random hits strike the torso.", "hit_locations"
        )
    if any(re.search(r"[1-9]0*\*", _FOOTNOTE.sub("", each.dr)) for _, each in places):
        entry.assumptions.append(FLEXIBLE_ARMOR)


def _name(place: LocationRecord) -> str:
    """A table may mark a location with a star."""
    return location_id(place.name.replace("*", ""))[:_LONGEST_NAME].strip()


def _shortest_name(name: str, armor: Mapping[str, Protection]) -> str:
    """A left and a right arm are both "arm", unless their armor differs."""
    side, _, part = name.partition(" ")
    if side not in ("left", "right") or not part:
        return name
    pair = (armor.get(each, armor[name]) for each in (part, f"left {part}", f"right {part}"))
    return part if all(each == armor[name] for each in pair) else name


def _rolls(text: str) -> list[str]:
    """A location may have two ranges, as in `6-7, 13-14`."""
    spans = ((int(found[1]), int(found[2] or found[1])) for found in _ROLLS.finditer(clean_text(text)))
    legal = ((max(low, LOWEST_ROLL), min(high, HIGHEST_ROLL)) for low, high in spans)
    return [str(low) if low == high else f"{low}-{high}" for low, high in legal if low <= high]


def _protection(entry: Entry, place: LocationRecord, tech_level: int) -> Protection:
    text = clean_text(_FOOTNOTE.sub("", place.dr)).removesuffix(".0")
    found = _LAYERS.match(text)
    if not says_nothing(text) and (found is None or found[0] != text):
        read_as = found[0] if found else 0
        entry.warn(f'its DR of "{truncate(text)}" is read as {read_as}. Check dr.', "dr")
    layers = (
        [[int(each) for each in re.findall("[0-9]+", layer)] for layer in found[0].split("+")]
        if found
        else []
    )
    table = {ALL: sum(layer[0] for layer in layers)}
    if (second := sum(layer[-1] for layer in layers)) != table[ALL]:
        table = _split(entry, table[ALL], second, tech_level)
    for key, dr in place.by_type.items():
        kinds = attack_kinds(key[:_LONGEST_NAME]).types
        if not kinds and key.lower() != ALL:
            entry.warn(f'its DR against "{truncate(key)}" is left out, as that is no damage type.', "dr")
        table |= {str(kind): max(dr, 0) for kind in sorted(kinds)}
    return table if len(table) > 1 else table[ALL]


def _split(entry: Entry, first: int, second: int, tech_level: int) -> dict[str, int]:
    """Mail is weak only against crushing. Ballistic armor is strong only against piercing and cutting."""
    if tech_level < _BALLISTIC_ARMOR_TL:
        entry.warn("the second figure of a split DR is read as its DR against crushing. Check dr.", "dr")
        return {ALL: first, "cr": second}
    entry.warn("the first figure of a split DR is read as only against piercing and cutting. Check dr.", "dr")
    return {ALL: second} | {str(kind): first for kind in sorted(attack_kinds("piercing, cutting").types)}

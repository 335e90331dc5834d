"""Dodge and Move, which a sheet gives for every load, and already halved for wounds and fatigue."""

import re
from collections.abc import Mapping
from math import ceil

from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, number_in
from fracas.games.gurps.importers.character import encumbered

_ENCUMBRANCE = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": 10}
"""The most that each level carries, in Basic Lifts."""
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 1 / 500}
_WEIGHT = re.compile(r"([\d,.]+) ?([a-z#]*)")
_DODGE_OVER_SPEED = 3
_USUAL_SPEED = 5


def points_lost(pool: Fields) -> int:
    full, left = pool.table("calc").whole("value"), pool.table("calc").whole("current")
    return max((pool.whole("damage") or 0) if full is None or left is None else full - left, 0)


def read_mobility(entry: Entry, sheet: Fields, attributes: Mapping[str, Fields]) -> None:
    """The entry already has its Basic Speed and Basic Move."""
    calc, level = sheet.table("calc"), _encumbrance(entry, sheet)
    reeling, tired = (_is_low(attributes.get(pool)) for pool in ("hp", "fp"))
    speed = int(entry.values.get("basic_speed", _USUAL_SPEED))
    fresh = {
        "dodge": speed + _DODGE_OVER_SPEED + (calc.whole("dodge_bonus") or 0),
        "move": entry.values.get("move", speed),
    }
    for field, score in fresh.items():
        unhurt = ceil(score / 2) if tired else score
        shown = [int(number) for number in map(number_in, calc.texts(field)) if number is not None]
        if not shown:
            value = encumbered(field, unhurt, level)
            if field == "dodge":
                entry.warn(
                    f"has no calculated Dodge, so it is {value}, from Basic Speed. Check dodge.", field
                )
        elif reeling and shown[0] != unhurt:
            # The game halves it for injury, so the sheet's halving is undone.
            value = encumbered(field, unhurt if ceil(unhurt / 2) == shown[0] else 2 * shown[0], level)
            entry.warn(
                f"was saved badly hurt. Its full {field.title()} is {value}, halved below a third of HP.",
                field,
            )
        else:
            value = shown[min(level, len(shown) - 1)]
        entry.set(**{field: max(value, 0)})
    if tired:
        entry.warn("was saved very tired, so its Dodge and Move stay halved.", "dodge")
    if level:
        load = list(_ENCUMBRANCE)[level]
        entry.warn(
            f"its gear makes for {load} encumbrance, so Dodge and Move are those of that level.", "dodge"
        )


def _is_low(pool: Fields | None) -> bool:
    """GCS halves at a third of the pool, rounded, which can be a point earlier than the book does."""
    full = pool and pool.table("calc").whole("value")
    lost = points_lost(pool) if pool else 0
    return bool(full and lost and full - lost <= round(full / 3))


def _encumbrance(entry: Entry, sheet: Fields) -> int:
    """The sheet gives Dodge and Move for each level, but not the level that it is at."""
    lift, items = _pounds(sheet.table("calc").text("basic_lift")), sheet.tables("equipment")
    weights = {item: item.table("calc").text("extended_weight") for item in items}
    unweighed = any(_pounds(item.text("base_weight", "weight")) for item in items if not weights[item])
    load = sum(map(_pounds, weights.values()))
    if unweighed or (load and not lift):
        entry.warn("lacks a calculated weight or Basic Lift, so it may be more encumbered.", "dodge")
    if not lift:
        return 0
    return min(sum(round(load, 4) > lift * most for most in _ENCUMBRANCE.values()), len(_ENCUMBRANCE) - 1)


def _pounds(weight: str) -> float:
    found = _WEIGHT.match(weight.lower())
    return (number_in(found[1]) or 0) * _POUNDS.get(found[2], 1) if found else 0

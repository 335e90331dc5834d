"""A sheet's hit locations, and the DR of each."""

import re
from collections.abc import Iterator
from typing import Any

from fracas.formats.entries import Entry
from fracas.formats.fields import Fields
from fracas.games.gurps.body import ALL, location_id
from fracas.games.gurps.importers.locations import HIGHEST_ROLL, LOWEST_ROLL, Protection
from fracas.games.gurps.traits.attack_kinds import attack_kinds
from fracas.games.gurps.weapons.damage_line import DamageType

_ROLLS = re.compile(r"([0-9]{1,2})(?: ?[-–] ?([0-9]{1,2}))?")


def read_body(entry: Entry, body: Fields) -> None:
    places = [place for place in body.tables("locations") if _id(place)]
    if not places:
        entry.ask_for("has no hit locations, so its DR is not known.", "dr = …", "dr")
        return
    everywhere = [(place, _protection(entry, place)) for place in _with_parts(places)]
    first: dict[str, Protection] = {}
    # Both arms have one id. Where they are armored differently, each goes by its own name.
    uneven = {_id(place) for place, dr in everywhere if first.setdefault(_id(place), dr) != dr}

    def name(place: Fields) -> str:
        own = location_id(place.text("table_name"))
        return own if own and _id(place) in uneven else _id(place)

    entry.set(dr={name(place): dr for place, dr in everywhere})
    rolls: list[str | None] = [None] * len(places)
    if body.text("roll").lower() in ("", "3d", "3d6"):
        rolls = list(_rolls(places))
    else:
        entry.warn(
            "its hit locations are not rolled on 3d, so random hits strike the torso.", "hit_locations"
        )
    rows: list[dict[str, Any]] = [
        {"name": name(place), "roll": roll, "penalty": place.whole("hit_penalty") or 0}
        for place, roll in zip(places, rolls, strict=True)
    ]
    entry.set(hit_locations=[{key: value for key, value in row.items() if value is not None} for row in rows])


def _id(place: Fields) -> str:
    return location_id(place.text("id") or place.text("table_name"))[:100]


def _with_parts(places: list[Fields]) -> Iterator[Fields]:
    for place in places:
        yield place
        yield from _with_parts([part for part in place.table("sub_table").tables("locations") if _id(part)])


def _rolls(places: list[Fields]) -> Iterator[str | None]:
    """Each takes the next `slots` rolls, which settles it where the calculated range is absent."""
    low = LOWEST_ROLL
    for place in places:
        slots = max(place.whole("slots") or 0, 0)
        found = _ROLLS.fullmatch(place.table("calc").text("roll_range"))
        start, end = (int(found[1]), int(found[2] or found[1])) if found else (low, low + slots - 1)
        start, end = max(start, LOWEST_ROLL), min(end, HIGHEST_ROLL)
        yield None if end < start else str(start) if end == start else f"{start}-{end}"
        low += slots


def _protection(entry: Entry, place: Fields) -> Protection:
    calc = place.table("calc")
    if not calc.has("dr"):
        entry.ask_for("has no calculated DR for some locations, so their armor is left out.", "dr = …", "dr")
        return max(place.whole("dr_bonus") or 0, 0)
    if not isinstance(calc.value("dr"), dict):
        return max(calc.whole("dr") or 0, 0)
    given = calc.table("dr")
    base = given.whole(ALL) or 0
    table = {ALL: base}
    for key in given:
        kinds = _damage_types(key[:100])
        if not kinds and key.lower() != ALL:
            entry.warn(
                f'its DR against "{key[:100]}" counts only if a trait gives it.',
                "dr",
            )
        for kind in kinds:
            # GCS gives the difference from `all`.
            table[kind.value] = table.get(kind.value, base) + (given.whole(key) or 0)
    return {key: max(dr, 0) for key, dr in table.items()} if len(table) > 1 else max(base, 0)


def _damage_types(text: str) -> list[DamageType]:
    return sorted(attack_kinds(text).types)

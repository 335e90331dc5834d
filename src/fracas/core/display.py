"""A game hands these to the terminal, the plots and the pages, so that those need no rules of their own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from fracas.core.combatant import Point
from fracas.core.traits import TraitUse


class Track(NamedTuple):
    """A `Track` is a kind of harm, with the words for one point and for several points of it."""

    id: str
    one: str
    many: str
    verb: str = "takes"
    """A summary says this of whoever gains the harm. Points that can also be spent need "loses"."""


class Span(NamedTuple):
    """A range of whole numbers, said as "2 to 4"."""

    least: int
    most: int


class Gauge(NamedTuple):
    track: str
    taken: int
    limit: int | None
    """The harm is shown against this threshold or full amount."""


class StatGroup(NamedTuple):
    """One part of a stat block, such as the skills."""

    title: str
    stats: Mapping[str, object]
    """Each figure is under its label. One that is None is left out."""


class Icon(NamedTuple):
    """An `Icon` is the picture of a kind of die, or of a symbol on its faces."""

    path: str
    """This is an SVG path in a square of 24 units, filled by the even-odd rule."""
    colour: str


@dataclass(frozen=True)
class Listing:
    """A titled table. In JSON it is a list of objects under `key`."""

    key: str
    title: str
    columns: tuple[str, ...]
    """The columns are JSON keys. People see them with spaces for underscores."""
    rows: tuple[tuple[Any, ...], ...]
    """The rows hold plain values. A `Fraction` is a chance."""


@dataclass(frozen=True)
class WeaponCard:
    name: str
    line: str
    """This is the stat line as the book would print it."""
    entry: str | Mapping[str, Any]
    """Put this in a scenario's `weapons` to get this weapon."""
    fields: Mapping[str, Any]
    """These are the parsed and derived figures, as plain data."""
    traits: tuple[TraitUse, ...] = ()
    warnings: tuple[str, ...] = ()
    listings: tuple[Listing, ...] = ()
    missing: tuple[str, ...] = ()
    """The wielder must give these keys of `entry` before the weapon can attack."""


class Shape(NamedTuple):
    """A `Shape` says where an attack may land, and what it would cover."""

    landing: Point
    outline: tuple[Point, ...]
    outer: tuple[Point, ...] = ()
    """This outlines a wider reach, such as that of fragments."""

    def to_dict(self) -> dict[str, Any]:
        outline, outer = ([list(at) for at in ring] for ring in (self.outline, self.outer))
        return {"landing": list(self.landing), "outline": outline, "outer": outer}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        outline, outer = (tuple((x, y) for x, y in data[key]) for key in ("outline", "outer"))
        x, y = data["landing"]
        return cls(landing=(x, y), outline=outline, outer=outer)


@dataclass(frozen=True)
class Sketch:
    """A `Sketch` holds the map's walls, hexes and lasting areas. People stand at `Combatant.at`."""

    unit: str
    walls: tuple[tuple[Point, Point, str], ...] = ()
    """Each wall has two ends and a label."""
    hexes: tuple[Point, ...] = ()
    """These are the centres of the hexes in view, if any.

    Each is one unit across, with a point at the top.
    """
    areas: tuple[tuple[Shape, str], ...] = ()
    """Each area that stays on the map, such as a cloud of gas, has a shape and a label."""


LANDED = "landed"
"""This fact holds the `Point` where an attack landed."""
CAUGHT = "caught"
"""This condition marks those who are inside an attack's shape."""

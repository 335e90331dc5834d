"""What a game hands to the terminal, the plots and the pages, so that those need no rule of their own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from fracas.core.combatant import Point
from fracas.core.traits import TraitUse


class Track(NamedTuple):
    """A kind of harm, and how one point and several points of it are said."""

    id: str
    one: str
    many: str


class Span(NamedTuple):
    """A range of whole numbers, said as "2 to 4"."""

    least: int
    most: int


class Gauge(NamedTuple):
    track: str
    taken: int
    limit: int | None
    """The threshold or full amount to show it against."""


@dataclass(frozen=True)
class Listing:
    """A titled table. In JSON it is a list of objects under `key`."""

    key: str
    title: str
    columns: tuple[str, ...]
    """JSON keys. People see them with spaces for underscores."""
    rows: tuple[tuple[Any, ...], ...]
    """Plain values. A `Fraction` is a chance."""


@dataclass(frozen=True)
class WeaponCard:
    name: str
    line: str
    """As the book would print it."""
    entry: str | Mapping[str, Any]
    """What to put in a scenario's `weapons` to get this weapon."""
    fields: Mapping[str, Any]
    """The parsed and derived figures, as plain data."""
    traits: tuple[TraitUse, ...] = ()
    warnings: tuple[str, ...] = ()
    listings: tuple[Listing, ...] = ()
    missing: tuple[str, ...] = ()
    """Keys of `entry` that only its wielder can give, and without which it cannot attack."""


class Shape(NamedTuple):
    """Where an attack may land, and what it would cover."""

    landing: Point
    outline: tuple[Point, ...]
    outer: tuple[Point, ...] = ()
    """A wider reach, such as that of fragments."""

    def to_dict(self) -> dict[str, Any]:
        outline, outer = ([list(at) for at in ring] for ring in (self.outline, self.outer))
        return {"landing": list(self.landing), "outline": outline, "outer": outer}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        outline, outer = (tuple((x, y) for x, y in data[key]) for key in ("outline", "outer"))
        x, y = data["landing"]
        return cls((x, y), outline, outer)


@dataclass(frozen=True)
class Sketch:
    """The ground of a game that has a map. People stand at `Combatant.at`."""

    unit: str
    walls: tuple[tuple[Point, Point, str], ...] = ()
    """Two ends and a label."""
    hexes: tuple[Point, ...] = ()
    """The centres of the hexes in view, each one unit across and pointed at the top. None on open ground."""


LANDED = "landed"
"""The fact that holds the `Point` where an attack landed."""
CAUGHT = "caught"
"""The condition that marks those inside an attack's shape."""

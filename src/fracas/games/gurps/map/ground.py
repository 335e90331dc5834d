"""Plane geometry in yards, on open ground and on the hex grid."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, cos, degrees, dist, floor, hypot, radians, sin, sqrt

from fracas.core.combatant import Point

EPSILON = 1e-7
"""Absorbs floating-point error, so that the edge stays inside and a whole quotient stays whole."""
EAST = (1.0, 0.0)
_ROW = sqrt(3) / 2
_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_MOST_HEXES = 10_000
"""More would be too small to see."""
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


def heading(start: Point, end: Point) -> Point | None:
    """The unit vector from one to the other, unless they are the same place."""
    x, y = end[0] - start[0], end[1] - start[1]
    length = hypot(x, y)
    return (x / length, y / length) if length > EPSILON else None


def turned(direction: Point, clockwise: float) -> Point:
    c, s = cos(radians(clockwise)), sin(radians(clockwise))
    return direction[0] * c + direction[1] * s, direction[1] * c - direction[0] * s


def offset(start: Point, direction: Point, length: float) -> Point:
    return start[0] + direction[0] * length, start[1] + direction[1] * length


def ahead_and_left(start: Point, direction: Point, at: Point) -> tuple[float, float]:
    """Where `at` is for someone at `start` who faces that way."""
    x, y = at[0] - start[0], at[1] - start[1]
    return x * direction[0] + y * direction[1], y * direction[0] - x * direction[1]


def nearest_on(start: Point, direction: Point, length: float, at: Point) -> Point:
    """The point of a segment that is nearest to `at`."""
    return offset(start, direction, min(max(ahead_and_left(start, direction, at)[0], 0), length))


def whole_yards(distance: float) -> int:
    """Halves round up."""
    return floor(distance + 0.5 + EPSILON)


def rounded(at: Point, digits: int = 2) -> Point:
    return round(at[0], digits) + 0.0, round(at[1], digits) + 0.0


def place_text(at: Point) -> str:
    return "[{:.10g}, {:.10g}]".format(*rounded(at, 1))


def way_text(start: Point, end: Point) -> str:
    """As in `2 yards north-east`."""
    yards = max(round(dist(start, end), 1), 0.1)
    bearing = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    return f"{yards:g} {'yard' if yards == 1 else 'yards'} {_COMPASS[round(bearing / 45) % 8]}"


class Ground:
    """Open ground, where people stand anywhere."""

    def snap(self, at: Point) -> Point:
        """Where someone who is put there stands. Rounding lets equal positions compare equal."""
        return rounded(at, 9)

    def distance(self, one: Point, other: Point) -> float:
        return dist(one, other)

    def yards(self, one: Point, other: Point) -> int:
        """The distance for a table or a divisor."""
        return whole_yards(self.distance(one, other))

    def within(self, centre: Point, radius: float, at: Point) -> bool:
        return dist(centre, at) <= radius + EPSILON

    def covered(self, radius: float) -> float:
        """The greatest distance that a radius covers."""
        return radius

    def diameter(self, radius: float) -> float:
        return 2 * radius

    def walk(self, start: Point, direction: Point, yards: float) -> Point:
        return self.snap(offset(start, direction, yards))


class HexGround(Ground):
    """One-yard hexes, pointed at the top, with one centred on [0, 0]."""

    def snap(self, at: Point) -> Point:
        exact = _cube(at[0] + EPSILON, at[1] + EPSILON / 3)
        whole = [round(each) for each in exact]
        worst = max(range(3), key=lambda axis: abs(exact[axis] - whole[axis]))
        whole[worst] -= sum(whole)
        return _centre(whole[0], whole[1])

    def distance(self, one: Point, other: Point) -> float:
        return round(_hexes(other[0] - one[0], other[1] - one[1]))

    def within(self, centre: Point, radius: float, at: Point) -> bool:
        return self.distance(centre, at) < radius

    def covered(self, radius: float) -> float:
        return ceil(radius) - 1

    def diameter(self, radius: float) -> float:
        return 2 * self.covered(radius) + 1

    def walk(self, start: Point, direction: Point, yards: float) -> Point:
        return self.snap(offset(start, direction, floor(yards) / _hexes(*direction)))


def hexes_round(ground: Ground, places: Sequence[Point], margin: int) -> tuple[Point, ...]:
    """The hexes in a box round those places, if there is a grid and they are few enough to see."""
    if not isinstance(ground, HexGround) or not places:
        return ()
    xs, ys = zip(*places, strict=True)
    low, high = (min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin)
    visible = (high[0] - low[0]) * (high[1] - low[1]) <= _MOST_HEXES
    return tuple(hexes_between(low, high)) if visible else ()


def hexes_between(low: Point, high: Point) -> Iterator[Point]:
    """The centres of the hexes in a rectangle."""
    for row in range(floor(low[1] / _ROW), ceil(high[1] / _ROW) + 1):
        for column in range(floor(low[0] - row / 2), ceil(high[0] - row / 2) + 1):
            yield _centre(column, row)


def hex_border(centres: Iterable[Point]) -> tuple[Point, ...]:
    """The corners round a patch of hexes, in order. Empty unless it is one patch with no hole."""
    sides: set[tuple[tuple[int, int], tuple[int, int]]] = set()
    for x, y in centres:
        # Corners lie on a lattice half a yard across and a third of a row high.
        corners = [(round(2 * x) + east, round(3 * y / _ROW) + north) for east, north in _CORNERS]
        sides.update(pairwise([*corners, corners[0]]))
    onward = {start: end for start, end in sides if (end, start) not in sides}
    border, corner = [], min(onward, default=(0, 0))
    while corner in onward:
        border.append((corner[0] / 2, corner[1] * _ROW / 3))
        corner = onward.pop(corner)
    return () if onward else tuple(border)


def _centre(column: int, row: int) -> Point:
    return column + row / 2, row * _ROW


def _cube(x: float, y: float) -> tuple[float, float, float]:
    row = y / _ROW
    return x - row / 2, row, -x - row / 2


def _hexes(x: float, y: float) -> float:
    return max(map(abs, _cube(x, y)))

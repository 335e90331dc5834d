"""Plane geometry in yards, on open ground and on the hex grid."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, cos, degrees, dist, floor, hypot, radians, sin, sqrt

from fracas.core.combatant import Point

EPSILON = 1e-7
"""Absorbs floating-point error, so that the edge stays inside and a whole quotient stays whole."""
EAST = (1.0, 0.0)
_SHORT_OF_A_WALL = 0.1
"""Whatever a wall stops is left this many yards before it, so that its side of the wall is clear."""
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


def crossing(start: Point, direction: Point, ends: tuple[Point, Point]) -> float | None:
    """How far along a line it meets a segment, if it does."""
    (x, y), (east, north), (one, other) = start, direction, ends
    # These are the yards by which each end is to the left. Most lines miss, and need no more than that.
    first = (one[1] - y) * east - (one[0] - x) * north
    second = (other[1] - y) * east - (other[0] - x) * north
    on_one_side = (first > EPSILON and second > EPSILON) or (first < -EPSILON and second < -EPSILON)
    if on_one_side or abs(first - second) <= EPSILON:
        return None
    near, far = ahead_and_left(start, direction, one)[0], ahead_and_left(start, direction, other)[0]
    return near + (far - near) * first / (first - second)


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
    """Open ground, where people stand anywhere. Nothing walks through its solid walls."""

    def __init__(self, solid_walls: Sequence[tuple[Point, Point]] = ()) -> None:
        self.solid_walls = solid_walls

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
        return self.stopped(start, self.snap(offset(start, direction, yards)))

    def blocked(self, start: Point, end: Point) -> bool:
        """Whether a solid wall lies across the straight line."""
        return bool(self.solid_walls) and self._yards_to_wall(start, end) is not None

    def separated(self, one: Point, other: Point) -> bool:
        """Whether a solid wall lies between them. A place on a wall's line is on both of its sides."""
        return self.blocked(one, other) and self.blocked(other, one)

    def stopped(self, start: Point, end: Point) -> Point:
        """The end of the straight line, or the last place on it before a solid wall."""
        if not self.solid_walls or (yards := self._yards_to_wall(start, end)) is None:
            return end
        direction = heading(start, end) or EAST
        for back in range(1, ceil(yards / _SHORT_OF_A_WALL)):
            # The centre of the nearest hex may be past the wall, and so it may take several tries.
            if not self.blocked(
                start, at := self.snap(offset(start, direction, yards - back * _SHORT_OF_A_WALL))
            ):
                return at
        return start

    def _yards_to_wall(self, start: Point, end: Point) -> float | None:
        if (direction := heading(start, end)) is None:
            return None
        length = dist(start, end) + EPSILON
        met = (crossing(start, direction, ends) for ends in self.solid_walls)
        return min((yards for yards in met if yards and EPSILON < yards <= length), default=None)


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
        return super().walk(start, direction, floor(yards) / _hexes(*direction))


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

"""Cover from walls and from bodies."""

from collections.abc import Iterator, Sequence
from math import asin, degrees, dist, inf
from typing import NamedTuple

from fracas.core.combatant import Point
from fracas.games.gurps.map.ground import EPSILON, crossing, heading, nearest_on, offset, turned
from fracas.games.gurps.setting import Wall


class ScreeningBody(NamedTuple):
    """A standing body that may be in the way."""

    name: str
    at: Point
    sm: int
    dr: int
    half_width: float


def wall_cover(walls: Sequence[Wall], origin: Point, at: Point) -> int:
    """The DR of the walls across the line. Two that meet on it count as the stronger alone."""
    direction = heading(origin, at) if walls else None
    if direction is None:
        return 0
    length = dist(origin, at)
    crossed: dict[float, int] = {}
    for wall in walls:
        ahead = crossing(origin, direction, wall.ends)
        if ahead and EPSILON < ahead < length - EPSILON:
            crossed[round(ahead, 5)] = max(wall.dr, crossed.get(round(ahead, 5), 0))
    return sum(crossed.values())


def screening(screens: Sequence[ScreeningBody], origin: Point, at: Point, sm: int) -> Iterator[ScreeningBody]:
    """Those at least as large as the victim, nearer, and within half their own width of the line to it."""
    direction = heading(origin, at)
    if direction is None:
        return
    length = dist(origin, at)
    x, y = direction
    on_line = origin[1] * x - origin[0] * y
    for screen in screens:
        place = screen.at
        if (
            abs(place[1] * x - place[0] * y - on_line) <= screen.half_width + EPSILON
            and screen.sm >= sm
            and dist(origin, place) < length - EPSILON
            and dist(place, nearest_on(origin, direction, length, place)) <= screen.half_width + EPSILON
        ):
            yield screen


_JUST_PAST = 0.01


def shelters(walls: Sequence[Wall], origin: Point, at: Point, step: int) -> Iterator[Point]:
    """Places within a step that may be in the lee of a wall: past it, or past an edge of its shadow."""
    for wall in walls:
        first, second = wall.ends
        edges = [(first, heading(first, second), dist(first, second))]
        edges += [(end, heading(origin, end), inf) for end in wall.ends]
        for start, along, length in edges:
            if along is None:
                continue
            edge = nearest_on(start, along, length, at)
            if (gap := dist(at, edge)) <= step + EPSILON:
                direction = heading(at, edge) or heading(origin, at) or along
                yield offset(at, direction, step)
                yield offset(at, direction, min(gap + _JUST_PAST, step))


def places_behind(screen: ScreeningBody, origin: Point, at: Point, step: int) -> Iterator[Point]:
    """Places within a step that a body may screen: toward the middle of its shadow, then toward its edges."""
    line, distance = heading(origin, screen.at), dist(origin, screen.at)
    if line is None:
        return
    edge = degrees(asin(min(1, (screen.half_width - _JUST_PAST) / distance)))
    for angle in (0, edge, -edge):
        along = turned(line, angle)
        for past in (1, _JUST_PAST):
            goal = nearest_on(offset(origin, along, distance + past), along, inf, at)
            yield offset(at, heading(at, goal) or along, min(step, dist(at, goal)))

"""The shortest way on foot from one place to another, round any solid walls."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from fracas.core.combatant import Point
from fracas.games.gurps.map.ground import EPSILON, Ground, HexGround, heading, offset

Route = tuple[Point, ...]
"""The start, each corner and the end."""


def route(ground: Ground, start: Point, end: Point) -> Route | None:
    """It gives None if solid walls close every way."""
    if not ground.blocked(start, end):
        return start, end
    queue: list[tuple[float, float, Route]] = [(0, 0, (start,))]
    reached: set[Point] = set()
    while queue:
        _, walked, so_far = heappop(queue)
        at = so_far[-1]
        if at in reached or (len(so_far) > 1 and ground.blocked(so_far[-2], at)):
            continue
        if at == end:
            return so_far
        reached.add(at)
        for corner in {end, *_corners(ground)} - reached:
            further = walked + ground.distance(at, corner)
            heappush(queue, (further + ground.distance(corner, end), further, (*so_far, corner)))
    return None


def route_length(ground: Ground, way: Sequence[Point]) -> float:
    return sum(ground.distance(*leg) for leg in pairwise(way))


def first_yards(ground: Ground, way: Route, yards: float) -> Route:
    """The part of the route that is walked in that many yards."""
    for number, (start, end) in enumerate(pairwise(way), start=1):
        leg, direction = ground.distance(start, end), heading(start, end)
        if yards < leg - EPSILON:
            return *way[:number], ground.walk(start, direction, yards) if direction and yards > 0 else start
        yards -= leg
    return way


@lru_cache(maxsize=16)
def _corners(ground: Ground) -> frozenset[Point]:
    """A place just past each end of each solid wall."""
    past = 1 if isinstance(ground, HexGround) else 0.25
    return frozenset(
        ground.snap(offset(other, along, past))
        for ends in ground.solid_walls
        for one, other in (ends, ends[::-1])
        if (along := heading(one, other))
    )

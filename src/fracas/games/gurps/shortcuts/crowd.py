"""Finds who is near a place without looking at everyone in a crowd."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import dist

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.crowd import Crowd
from fracas.core.shortcuts import shortcut_for
from fracas.games.gurps.map.nearby import foes_within_yards, within_yards
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, position

_YARDS_ACROSS = 8
_Square = tuple[int, int]


def _square(x: float, y: float) -> _Square:
    return int(x // _YARDS_ACROSS), int(y // _YARDS_ACROSS)


class _Squares:
    """It lists who stands in each square of the map, and follows a fight by moving only those who changed."""

    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self.order = {name: number for number, name in enumerate(crowd)}
        self._places: dict[_Square, dict[str, dict[str, Point]]] = defaultdict(lambda: defaultdict(dict))
        """For each square and each side, this has the names and their places."""
        for name, each in crowd.items():
            self._places[_square(*position(each))][each.side][name] = position(each)

    def follow(self, crowd: Crowd) -> None:
        for each in crowd.changed_since(self._crowd) if crowd is not self._crowd else ():
            if (before := position(self._crowd[each.name])) != (now := position(each)):
                del self._places[_square(*before)][each.side][each.name]
                self._places[_square(*now)][each.side][each.name] = now
        self._crowd = crowd

    def around(self, place: Point, yards: float, but_side: str | None = None) -> Iterator[dict[str, Point]]:
        """Yield the names and places in each square that may be within that many yards."""
        x, y = place
        (west, south), (east, north) = _square(x - yards, y - yards), _square(x + yards, y + yards)
        squares = product(range(west, east + 1), range(south, north + 1))
        for sides in filter(None, map(self._places.get, squares)):
            for side, places in sides.items():
                if side != but_side:
                    yield places


def _squares_for(fight: GurpsFight, yards: float) -> _Squares | None:
    """It gives None where to look at everyone is as quick."""
    crowd = fight.combatants
    if type(crowd) is not Crowd or (2 * yards / _YARDS_ACROSS) ** 2 > len(crowd):
        return None
    squares = crowd.cached(_Squares)
    squares.follow(crowd)
    return squares


@shortcut_for(within_yards)
def _within_squares(fight: GurpsFight, place: Point, yards: float, chance: Chance) -> list[GurpsCombatant]:
    if (squares := _squares_for(fight, yards)) is None:
        return within_yards(fight, place, yards, chance)
    names = [
        name
        for places in squares.around(place, yards)
        for name, at in places.items()
        if dist(place, at) <= yards
    ]
    names.sort(key=squares.order.__getitem__)
    return list(map(fight.combatants.__getitem__, names))


@shortcut_for(foes_within_yards)
def _foes_within_squares(
    fight: GurpsFight, who: GurpsCombatant, yards: float, chance: Chance
) -> list[tuple[float, GurpsCombatant]]:
    if (squares := _squares_for(fight, yards)) is None:
        return foes_within_yards(fight, who, yards, chance)
    place, combatants = position(who), fight.combatants
    return [
        (distance, combatants[name])
        for places in squares.around(place, yards, who.side)
        for name, at in places.items()
        if (distance := dist(place, at)) <= yards
    ]

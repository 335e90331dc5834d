"""Finds who is near a place without looking at everyone in a crowd."""

from collections import defaultdict
from itertools import product
from math import dist

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.crowd import Crowd
from fracas.core.shortcuts import shortcut_for
from fracas.games.gurps.map.nearby import within_yards
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, position

_YARDS_ACROSS = 8
_Square = tuple[int, int]


def _square(x: float, y: float) -> _Square:
    return int(x // _YARDS_ACROSS), int(y // _YARDS_ACROSS)


class _Squares:
    """It lists who stands in each square of the map, and follows a fight by moving only those who changed."""

    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self._order = {name: number for number, name in enumerate(crowd)}
        self._places: dict[_Square, dict[str, Point]] = defaultdict(dict)
        for name, each in crowd.items():
            self._places[_square(*position(each))][name] = position(each)

    def follow(self, crowd: Crowd) -> None:
        for each in crowd.changed_since(self._crowd):
            if (before := position(self._crowd[each.name])) != (now := position(each)):
                del self._places[_square(*before)][each.name]
                self._places[_square(*now)][each.name] = now
        self._crowd = crowd

    def within(self, place: Point, yards: float) -> list[GurpsCombatant]:
        x, y = place
        (west, south), (east, north) = _square(x - yards, y - yards), _square(x + yards, y + yards)
        squares = filter(None, map(self._places.get, product(range(west, east + 1), range(south, north + 1))))
        names = [name for square in squares for name, at in square.items() if dist(place, at) <= yards]
        names.sort(key=self._order.__getitem__)
        return list(map(self._crowd.__getitem__, names))


@shortcut_for(within_yards)
def _within_squares(fight: GurpsFight, place: Point, yards: float, chance: Chance) -> list[GurpsCombatant]:
    crowd = fight.combatants
    if type(crowd) is not Crowd or (2 * yards / _YARDS_ACROSS) ** 2 > len(crowd):
        return within_yards(fight, place, yards, chance)
    squares = crowd.cached(_Squares)
    squares.follow(crowd)
    return squares.within(place, yards)

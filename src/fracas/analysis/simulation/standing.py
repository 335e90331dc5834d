"""Lists who still stands in one simulated fight, and each side's foes."""

from bisect import bisect_left, insort
from collections.abc import Mapping
from operator import attrgetter

from fracas.analysis.simulation.view import Fighter
from fracas.core.crowd import SMALLEST_CROWD

_LEFT = attrgetter("_left")
_LEFT_THEN_PLACE = attrgetter("_left", "_place")


class Standing:
    """Every list is in the order that was drawn for the fight."""

    def __init__(self, fighters: dict[str, Fighter], sides: Mapping[str, str]) -> None:
        self.fighters = fighters
        self.foes = {
            side: [fighter for name, fighter in fighters.items() if sides[name] != side]
            for side in {sides[name] for name in fighters}
        }
        """For each side that still stands, this lists the standing combatants of the other sides."""
        self._sides = sides
        self._weakest_first: dict[str, list[Fighter]] = {}
        """A side that faces a crowd has its foes kept in this order, so that no turn has to sort them."""

    def weakest_first(self, side: str) -> list[Fighter]:
        """Return that side's foes, from the one who has least left."""
        if side in self._weakest_first:
            return self._weakest_first[side].copy()
        foes = sorted(self.foes[side], key=_LEFT)
        if len(foes) >= SMALLEST_CROWD:
            self._weakest_first[side] = foes.copy()
        return foes

    def set_left(self, fighter: Fighter, left: float) -> None:
        rankings = self._take_from_rankings(fighter) if self._weakest_first else ()
        fighter._left = left
        for foes in rankings:
            insort(foes, fighter, key=_LEFT_THEN_PLACE)

    def remove(self, name: str) -> None:
        self._take_from_rankings(self.fighters[name])
        fallen, side = self.fighters.pop(name), self._sides[name]
        for other, foes in self.foes.items():
            if other != side:
                foes.remove(fallen)
        if len(self.foes[side]) == len(self.fighters):
            del self.foes[side]

    def _take_from_rankings(self, fighter: Fighter) -> list[list[Fighter]]:
        """Return the lists that it was in."""
        if fighter._name not in self.fighters:
            return []
        side = self._sides[fighter._name]
        rankings = [foes for other, foes in self._weakest_first.items() if other != side]
        for foes in rankings:
            del foes[bisect_left(foes, _LEFT_THEN_PLACE(fighter), key=_LEFT_THEN_PLACE)]
        return rankings

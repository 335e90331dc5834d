"""Holds how far apart each pair is, in a game that has no map."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.frozen import FrozenMap

if TYPE_CHECKING:
    from fracas.core.crowd_distances import CrowdPairs

Pair = tuple[str, str]
"""The two names are sorted."""
Names = tuple[str, ...]
MoveRule = Callable[[float, float, bool], float]
"""It says how far a mover ends from a third combatant.

It takes that one's distances from the mover and from the one moved toward, and whether it is a friend.
"""

_MOST_PAIRS_COPIED = 200


class Distances(NamedTuple):
    """It says how far apart each pair is, in the game's unit. A game with a map uses `Combatant.at`.

    Where a method takes `names` and `sides`, they are those of the whole fight.
    """

    foes: float = 0
    friends: float = 0
    pairs: FrozenMap[Pair, float] | CrowdPairs = FrozenMap()
    """These pairs differ from the two usual distances."""

    def stated_within(self, who: str, far: float) -> list[str]:
        """Return the sorted names of those whom `pairs` puts at most that far from it."""
        pairs = self.pairs
        if not isinstance(pairs, FrozenMap):
            return pairs.stated_within(who, far)
        return sorted([pair[pair[0] == who] for pair, apart in pairs.items() if apart <= far and who in pair])

    def within(self, who: str, far: float, names: Names, sides: Names) -> list[str]:
        """Return the others who are at most that far from it, in the order of `names`."""
        pairs = self.pairs
        if not isinstance(pairs, FrozenMap) and pairs.names == names:
            return pairs.within(self, who, far, sides)
        apart = self._to_each(who, names, sides)
        return [name for name, each in zip(names, apart, strict=True) if each <= far and name != who]

    def moved(self, who: str, distances: Mapping[str, float], names: Names) -> Distances:
        """Put `who` at those distances from those combatants. It has none from itself."""
        foes, friends, pairs = self
        if isinstance(pairs, FrozenMap) and len(pairs) + len(distances) <= _MOST_PAIRS_COPIED:
            changed = {pair_of(who, name): apart for name, apart in distances.items() if name != who}
            return Distances(foes, friends, FrozenMap({**pairs, **changed}))
        return Distances(foes, friends, self._crowd_pairs(names).moved(who, distances))

    def after_move(
        self, who: str, toward: str, distance: float, names: Names, sides: Names, rule: MoveRule
    ) -> Distances:
        """Put `who` at that distance from `toward`. `rule` says how far it ends from each of the others."""
        if not isinstance(self.pairs, FrozenMap):
            pairs = self._crowd_pairs(names).after_move(self, who, toward, distance, sides, rule)
            return Distances(self.foes, self.friends, pairs)
        before, side = self._to_each(who, names, sides), sides[names.index(who)]
        after = map(rule, before, self._to_each(toward, names, sides), map(side.__eq__, sides))
        changed = {name: now for name, was, now in zip(names, before, after, strict=True) if now != was}
        return self.moved(who, changed | {toward: distance}, names)

    def _to_each(self, who: str, names: Names, sides: Names) -> list[float]:
        foes, friends, pairs = self
        own = sides[names.index(who)]
        return [
            pairs.get((who, name) if who < name else (name, who), friends if side == own else foes)
            for name, side in zip(names, sides, strict=True)
        ]

    def _crowd_pairs(self, names: Names) -> CrowdPairs:
        from fracas.core.crowd_distances import CrowdPairs

        return CrowdPairs.of(self.pairs, names)


def pair_of(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)

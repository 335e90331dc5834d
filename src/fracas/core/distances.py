"""Holds how far apart each pair is, in a game that has no map."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from math import isnan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fracas.core.frozen import FrozenMap

Pair = tuple[str, str]
"""The two names are sorted."""
Names = tuple[str, ...]
Row = NDArray[np.float64]
"""These are one combatant's distances from everyone. One that is not stated is NaN."""

_MOST_PAIRS_COPIED = 200
_ROWS_PER_COMBATANT = 3


class Distances(NamedTuple):
    """It says how far apart each pair is, in the game's unit. A game with a map uses `Combatant.at`.

    Where a method takes `names` and `sides`, they are those of the whole fight.
    """

    foes: float = 0
    friends: float = 0
    pairs: Mapping[Pair, float] = FrozenMap()
    """These pairs differ from the two usual distances."""

    def stated_within(self, who: str, far: float) -> list[str]:
        """Return the sorted names of those whom `pairs` puts at most that far from it."""
        pairs = self.pairs
        if isinstance(pairs, _CrowdPairs):
            return sorted(pairs.named(pairs.row(who) <= far)) if who in pairs.places else []
        return sorted([pair[pair[0] == who] for pair, apart in pairs.items() if apart <= far and who in pair])

    def within(self, who: str, far: float, names: Names, sides: Names) -> list[str]:
        """Return the others who are at most that far from it, in the order of `names`."""
        pairs = self.pairs
        if isinstance(pairs, _CrowdPairs) and pairs.names == names:
            near = pairs.named(self._whole_row(pairs, who, sides) <= far)
            return [name for name in near if name != who]
        apart = self._to_each(who, names, sides)
        return [name for name, each in zip(names, apart, strict=True) if each <= far and name != who]

    def moved(self, who: str, distances: Mapping[str, float], names: Names) -> "Distances":
        """Put `who` at those distances from those combatants. It has none from itself."""
        foes, friends, pairs = self
        if not isinstance(pairs, _CrowdPairs) and len(pairs) + len(distances) <= _MOST_PAIRS_COPIED:
            changed = {_pair(who, name): apart for name, apart in distances.items() if name != who}
            return Distances(foes, friends, FrozenMap({**pairs, **changed}))
        pairs = _CrowdPairs.of(pairs, names)
        row = pairs.row(who)
        row[[pairs.places[name] for name in distances]] = list(distances.values())
        return Distances(foes, friends, pairs.with_row(who, row))

    def after_move(
        self,
        who: str,
        mark: str,
        distance: float,
        names: Names,
        sides: Names,
        rule: Callable[[float, float, bool], float],
    ) -> "Distances":
        """Put `who` at that distance from `mark`. `rule` says how far it ends from each of the others.

        The rule takes the other's distances from `who` and from `mark`, and whether it is a friend of `who`.
        """
        pairs = self.pairs
        if not isinstance(pairs, _CrowdPairs):
            before, side = self._to_each(who, names, sides), sides[names.index(who)]
            after = map(rule, before, self._to_each(mark, names, sides), map(side.__eq__, sides))
            changed = {name: now for name, was, now in zip(names, before, after, strict=True) if now != was}
            return self.moved(who, changed | {mark: distance}, names)
        pairs = _CrowdPairs.of(pairs, names)
        old, to_mark = self._whole_row(pairs, who, sides), self._whole_row(pairs, mark, sides)
        new = _once_for_each_case(rule, old, to_mark, _is_of_side(sides, sides[pairs.places[who]]))
        row = np.where(new == old, pairs.row(who), new)
        row[pairs.places[mark]] = distance
        return Distances(self.foes, self.friends, pairs.with_row(who, row))

    def _to_each(self, who: str, names: Names, sides: Names) -> list[float]:
        foes, friends, pairs = self
        own = sides[names.index(who)]
        return [
            pairs.get((who, name) if who < name else (name, who), friends if side == own else foes)
            for name, side in zip(names, sides, strict=True)
        ]

    def _whole_row(self, pairs: "_CrowdPairs", who: str, sides: Names) -> Row:
        """Return its row, with the usual distances where none is stated."""
        row, is_friend = pairs.row(who), _is_of_side(sides, sides[pairs.places[who]])
        return np.where(np.isnan(row), np.where(is_friend, self.friends, self.foes), row)


def _pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def _plain(distance: float) -> float:
    """A whole number is shown and saved without a decimal point."""
    return int(distance) if distance.is_integer() else distance


@lru_cache(maxsize=64)
def _is_of_side(sides: Names, side: str) -> NDArray[np.bool_]:
    return np.array([each == side for each in sides])


def _once_for_each_case(
    rule: Callable[[float, float, bool], float], old: Row, to_mark: Row, is_friend: NDArray[np.bool_]
) -> Row:
    """Most of a crowd stand alike, so the rule runs only a few times."""
    # One complex number holds all three arguments, because NumPy is slow to find a table's distinct rows.
    cases = np.where(is_friend, -1 - old, old) + 1j * to_mark
    _, first, case_of = np.unique(cases, return_index=True, return_inverse=True)
    distances = (map(_plain, each[first].tolist()) for each in (old, to_mark))
    return np.array(list(map(rule, *distances, is_friend[first].tolist())), float)[case_of]


class _CrowdPairs(Mapping[Pair, float]):
    """A crowd has too many pairs to copy at each move, so a move only adds the mover's row to a shared table.

    A row never changes, and of the two rows for a pair the later one holds.
    It compares by identity, which can only make a cache miss.
    """

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __init__(self, names: Names, square: Row) -> None:
        size = len(names)
        self.names = names
        self.places = {name: place for place, name in enumerate(names)}
        self._table = np.empty((_ROWS_PER_COMBATANT * size, size))
        self._table[:size] = square
        self._free_rows = count(size)
        self._latest = np.arange(size)
        """This is the number of each combatant's latest row."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _CrowdPairs, (self.names, self._square())

    @classmethod
    def of(cls, pairs: Mapping[Pair, float], names: Names) -> "_CrowdPairs":
        if isinstance(pairs, _CrowdPairs) and pairs.names == names:
            return pairs
        square, places = np.full((len(names),) * 2, np.nan), {name: n for n, name in enumerate(names)}
        for (one, other), apart in pairs.items():
            if one in places and other in places:
                square[places[one], places[other]] = square[places[other], places[one]] = apart
        return cls(names, square)

    def row(self, who: str) -> Row:
        table, latest, place = self._table, self._latest, self.places[who]
        own = latest.item(place)
        row: Row = np.where(latest > own, table[latest, place], table[own])
        return row

    def with_row(self, who: str, row: Row) -> "_CrowdPairs":
        number = next(self._free_rows)
        if number >= len(self._table):
            return _CrowdPairs(self.names, self._square()).with_row(who, row)
        self._table[number] = row
        self._table[number, self.places[who]] = np.nan
        moved = object.__new__(_CrowdPairs)
        vars(moved).update(vars(self), _latest=self._latest.copy())
        moved._latest[self.places[who]] = number
        return moved

    def named(self, chosen: NDArray[np.bool_]) -> list[str]:
        return list(map(self.names.__getitem__, chosen.nonzero()[0].tolist()))

    def _square(self) -> Row:
        latest = self._latest
        rows = self._table[latest]
        return np.where(latest[:, None] > latest, rows, rows.T)

    def __getitem__(self, pair: Pair) -> float:
        one, other, latest = self.places[pair[0]], self.places[pair[1]], self._latest.item
        if latest(one) < latest(other):
            one, other = other, one
        apart = self._table.item(latest(one), other)
        if isnan(apart):
            raise KeyError(pair)
        return _plain(apart)

    def __iter__(self) -> Iterator[Pair]:
        names, stated = self.names, np.argwhere(np.triu(~np.isnan(self._square()))).tolist()
        return iter(sorted(_pair(names[one], names[other]) for one, other in stated))

    def __len__(self) -> int:
        return int(np.triu(~np.isnan(self._square())).sum())

    def __bool__(self) -> bool:
        return True

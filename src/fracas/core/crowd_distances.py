"""Holds the distances within a crowd. It is a module of its own because NumPy is slow to import."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fracas.core.distances import Distances, MoveRule, Names, Pair, pair_of

Row = NDArray[np.float64]
"""These are one combatant's distances from everyone. One that is not stated is NaN."""

_ROWS_PER_COMBATANT = 3


class CrowdPairs(Mapping[Pair, float]):
    """A crowd has too many pairs to copy at each move, so a move only adds the mover's row to a shared table.

    A row never changes, and of the two rows for a pair the later one holds.
    It compares by identity, which can only make a cache miss.
    """

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __init__(self, names: Names, square: Row) -> None:
        size = len(names)
        self.names = names
        self._places = {name: place for place, name in enumerate(names)}
        self._table = np.empty((_ROWS_PER_COMBATANT * size, size))
        self._table[:size] = square
        self._free_rows = count(size)
        self._latest = np.arange(size)
        """This is the number of each combatant's latest row."""

    def __reduce__(self) -> tuple[Any, ...]:
        return CrowdPairs, (self.names, self._square())

    @classmethod
    def of(cls, pairs: Mapping[Pair, float], names: Names) -> "CrowdPairs":
        if isinstance(pairs, CrowdPairs) and pairs.names == names:
            return pairs
        square, places = np.full((len(names),) * 2, np.nan), {name: n for n, name in enumerate(names)}
        for (one, other), apart in pairs.items():
            if one in places and other in places:
                square[places[one], places[other]] = square[places[other], places[one]] = apart
        return cls(names, square)

    # `Distances` explains the next four methods.

    def stated_within(self, who: str, far: float) -> list[str]:
        return sorted(self._named(self._row(who) <= far)) if who in self._places else []

    def within(self, usual: Distances, who: str, far: float, sides: Names) -> list[str]:
        near = self._named(_with_usual(self._row(who), usual, self._friends(who, sides)) <= far)
        return [name for name in near if name != who]

    def moved(self, who: str, distances: Mapping[str, float]) -> "CrowdPairs":
        row = self._row(who)
        row[[self._places[name] for name in distances]] = list(distances.values())
        return self._with_row(who, row)

    def after_move(
        self, usual: Distances, who: str, toward: str, distance: float, sides: Names, rule: MoveRule
    ) -> "CrowdPairs":
        stated, is_friend = self._row(who), self._friends(who, sides)
        old = _with_usual(stated, usual, is_friend)
        beyond = _with_usual(self._row(toward), usual, self._friends(toward, sides))
        new = _once_for_each_case(rule, old, beyond, is_friend)
        row = np.where(new == old, stated, new)
        row[self._places[toward]] = distance
        return self._with_row(who, row)

    def _row(self, who: str) -> Row:
        table, latest, place = self._table, self._latest, self._places[who]
        own = latest.item(place)
        row: Row = table[own].copy()
        # The first rows agree with each other, so only those who have moved since can differ.
        moved = (latest > max(own, len(latest) - 1)).nonzero()[0]
        row[moved] = table[latest[moved], place]
        return row

    def _friends(self, who: str, sides: Names) -> NDArray[np.bool_]:
        return _is_of_side(sides, sides[self._places[who]])

    def _with_row(self, who: str, row: Row) -> "CrowdPairs":
        number = next(self._free_rows)
        if number >= len(self._table):
            return CrowdPairs(self.names, self._square())._with_row(who, row)
        self._table[number] = row
        self._table[number, self._places[who]] = np.nan
        moved = object.__new__(CrowdPairs)
        vars(moved).update(vars(self), _latest=self._latest.copy())
        moved._latest[self._places[who]] = number
        return moved

    def _named(self, chosen: NDArray[np.bool_]) -> list[str]:
        return list(map(self.names.__getitem__, chosen.nonzero()[0].tolist()))

    def _square(self) -> Row:
        latest = self._latest
        rows = self._table[latest]
        return np.where(latest[:, None] > latest, rows, rows.T)

    def get(self, pair: Pair, default: Any = None, /) -> Any:
        """Most pairs are not stated, so this does not go through a `KeyError`."""
        one, other = self._places.get(pair[0]), self._places.get(pair[1])
        if one is None or other is None:
            return default
        row, other_row = self._latest.item(one), self._latest.item(other)
        apart = self._table.item(row, other) if row > other_row else self._table.item(other_row, one)
        return default if isnan(apart) else _plain(apart)

    def __getitem__(self, pair: Pair) -> float:
        apart: float | None = self.get(pair)
        if apart is None:
            raise KeyError(pair)
        return apart

    def __iter__(self) -> Iterator[Pair]:
        names, stated = self.names, np.argwhere(np.triu(~np.isnan(self._square()))).tolist()
        return iter(sorted(pair_of(names[one], names[other]) for one, other in stated))

    def __len__(self) -> int:
        return int(np.triu(~np.isnan(self._square())).sum())

    def __bool__(self) -> bool:
        return True


def _with_usual(row: Row, usual: Distances, is_friend: NDArray[np.bool_]) -> Row:
    return np.where(np.isnan(row), np.where(is_friend, usual.friends, usual.foes), row)


def _plain(distance: float) -> float:
    """A whole number is shown and saved without a decimal point."""
    return int(distance) if distance.is_integer() else distance


@lru_cache(maxsize=64)
def _is_of_side(sides: Names, side: str) -> NDArray[np.bool_]:
    return np.array([each == side for each in sides])


def _once_for_each_case(rule: MoveRule, old: Row, beyond: Row, is_friend: NDArray[np.bool_]) -> Row:
    """Most of a crowd stand alike, so the rule runs only a few times."""
    # One complex number holds all three arguments, because NumPy is slow to find a table's distinct rows.
    cases = np.where(is_friend, -1 - old, old) + 1j * beyond
    _, first, case_of = np.unique(cases, return_index=True, return_inverse=True)
    distances = (map(_plain, each[first].tolist()) for each in (old, beyond))
    moved: Row = np.array(list(map(rule, *distances, is_friend[first].tolist())), float)[case_of]
    return moved

"""Holds how far apart each pair is, in a game that has no map."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, repeat
from operator import indexOf
from typing import NamedTuple

from fracas.core.frozen import FrozenMap

Pair = tuple[str, str]
"""The two names are sorted."""

_MOST_PAIRS_COPIED = 200


class Distances(NamedTuple):
    """It says how far apart each pair is, in the game's unit. A game with a map uses `Combatant.at`."""

    foes: float = 0
    friends: float = 0
    pairs: Mapping[Pair, float] = FrozenMap()
    """These pairs differ from the two usual distances."""

    def stated_from(self, who: str) -> dict[str, float]:
        """Return its distance from each combatant with whom it is in `pairs`."""
        if isinstance(self.pairs, _CrowdPairs):
            return self.pairs.stated_from(who)
        return {pair[pair[0] == who]: apart for pair, apart in self.pairs.items() if who in pair}

    def to_each(self, who: str, names: Sequence[str], sides: Sequence[str]) -> list[float]:
        """Return its distance from each of all the combatants, given their names and sides."""
        usual = map({sides[names.index(who)]: self.friends}.get, sides, repeat(self.foes))
        return list(map(self.stated_from(who).get, names, usual))

    def moved(self, who: str, distances: Mapping[str, float]) -> "Distances":
        """Put `who` at those distances from those combatants."""
        foes, friends, pairs = self
        if not isinstance(pairs, _CrowdPairs):
            changed = {(who, name) if who < name else (name, who): far for name, far in distances.items()}
            if len(pairs) + len(changed) <= _MOST_PAIRS_COPIED:
                return Distances(foes, friends, FrozenMap({**pairs, **changed}))
            pairs = _CrowdPairs.of(pairs)
        return Distances(foes, friends, pairs.moved(who, distances))


class _CrowdPairs(Mapping[Pair, float]):
    """A crowd has too many pairs to copy at each move, so a move replaces only the mover's row.

    A row has all of one combatant's distances as they were after its last move, and the rows are in the order
    of those moves. So of the two rows for a pair, the later one holds.
    It compares by identity, which can only make a cache miss.
    """

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __init__(self, rows: dict[str, dict[str, float]], last_moves: dict[str, int], moves: int) -> None:
        self._rows, self._last_moves, self._moves = rows, last_moves, moves

    @classmethod
    def of(cls, pairs: Mapping[Pair, float]) -> "_CrowdPairs":
        rows: dict[str, dict[str, float]] = {}
        for (one, other), apart in pairs.items():
            rows.setdefault(one, {})[other] = rows.setdefault(other, {})[one] = apart
        return cls(rows, {}, 0)

    def moved(self, who: str, distances: Mapping[str, float]) -> "_CrowdPairs":
        rows, move = self._rows.copy(), self._moves + 1
        rows.pop(who, None)
        rows[who] = {**self.stated_from(who), **distances}
        return _CrowdPairs(rows, self._last_moves | {who: move}, move)

    def stated_from(self, who: str) -> dict[str, float]:
        rows = self._rows
        later = islice(rows.items(), indexOf(rows, who) if who in rows else 0, None)
        return rows.get(who, {}) | {name: row[who] for name, row in later if who in row}

    def __getitem__(self, pair: Pair) -> float:
        one, other = pair
        if self._last_moves.get(one, 0) < self._last_moves.get(other, 0):
            one, other = other, one
        return self._rows[one][other]

    def __iter__(self) -> Iterator[Pair]:
        rows = self._rows.items()
        return iter(sorted({(min(one, other), max(one, other)) for one, row in rows for other in row}))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True

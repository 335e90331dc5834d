"""Holds how far apart each pair is, in a game that has no map."""

from collections.abc import Iterator, Mapping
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

    Each entry has the number of the move that made it. Of the two entries for a pair, the later one holds.
    It compares by identity, which can only make a cache miss.
    """

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __init__(self, rows: dict[str, dict[str, tuple[int, float]]], moves: int) -> None:
        self._rows, self._moves = rows, moves

    @classmethod
    def of(cls, pairs: Mapping[Pair, float]) -> "_CrowdPairs":
        rows: dict[str, dict[str, tuple[int, float]]] = {}
        for (one, other), apart in pairs.items():
            rows.setdefault(one, {})[other] = 0, apart
        return cls(rows, 0)

    def moved(self, who: str, distances: Mapping[str, float]) -> "_CrowdPairs":
        move = self._moves + 1
        row = self._rows.get(who, {}) | {name: (move, apart) for name, apart in distances.items()}
        return _CrowdPairs(self._rows | {who: row}, move)

    def stated_from(self, who: str) -> dict[str, float]:
        own = self._rows.get(who, {})
        found = {name: apart for name, (_, apart) in own.items()}
        for name, row in self._rows.items():
            if (theirs := row.get(who)) and (name not in own or theirs > own[name]):
                found[name] = theirs[1]
        return found

    def __getitem__(self, pair: Pair) -> float:
        one, other = pair
        first, second = self._rows.get(one, {}).get(other), self._rows.get(other, {}).get(one)
        if not (entry := max(first, second) if first and second else first or second):
            raise KeyError(pair)
        return entry[1]

    def __iter__(self) -> Iterator[Pair]:
        rows = self._rows.items()
        return iter(sorted({(min(one, other), max(one, other)) for one, row in rows for other in row}))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True

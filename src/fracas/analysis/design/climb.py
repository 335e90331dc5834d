"""This search tries every candidate if it can, and otherwise climbs from the best that it has seen."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from fracas.analysis.workers import Workers

C = TypeVar("C", bound=Hashable)
R = TypeVar("R")


class Climb(Generic[C, R]):
    """`work` gives None for a candidate that is not allowed. A lower `key` is better."""

    def __init__(
        self, workers: Workers, work: Callable[[Sequence[C]], list[R | None]], key: Callable[[C, R], Any]
    ) -> None:
        self._workers = workers
        self._work = work
        self._key = key
        self.tried: dict[C, R | None] = {}

    def consider(self, candidates: Iterable[C]) -> None:
        fresh = [each for each in dict.fromkeys(candidates) if each not in self.tried]
        self.tried |= zip(fresh, self._workers.map(self._work, fresh), strict=False)

    def ascend(self, neighbours: Callable[[C], Iterable[C]], leaders: int) -> None:
        """Go on until all the neighbours of the best few have been tried."""
        explored: set[C] = set()
        with self._workers.interruptible():
            while frontier := [each for each, _ in self.ranked()[:leaders] if each not in explored]:
                explored.update(frontier)
                self.consider(near for each in frontier for near in neighbours(each))

    def ranked(self) -> list[tuple[C, R]]:
        allowed = ((each, result) for each, result in self.tried.items() if result is not None)
        return sorted(allowed, key=lambda pair: self._key(*pair))

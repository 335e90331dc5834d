"""Enforces the limit on work. It counts steps and reads no clock, so every machine refuses the same."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from fracas.core import limits
from fracas.core.errors import Message, TooMuchWork

T = TypeVar("T")

CACHED = 0.6
"""This is the growth of a loop whose later items are cheaper, because of caches."""
UNIFORM = 1.0
GROWING = 1.5
"""This is the growth of a loop in which each item leaves more states for the next, as turns do."""

UNESTIMATED_STEPS = 100_000
"""The estimate from unfinished loops can be far too high, so it refuses nothing before this many steps."""

_STEPS_BETWEEN_ESTIMATES = 2_000
_SUMS_PER_STEP = 40
_LONG_WEIGHT_BITS = 600


@dataclass(slots=True, eq=False)
class _Loop:
    work_before: float
    length: float
    growth: float
    begun: int = 0


class WorkCounter:
    """It counts one question's steps. A step takes about as long as one run of a simple rule."""

    def __init__(self, budget: int = limits.WORK.most) -> None:
        self.work: float = 0
        self._loops: list[_Loop] = []
        self.limit_to(budget)

    def limit_to(self, budget: int) -> None:
        """The work that has been done already counts against it."""
        self.budget = budget
        self._next_estimate: float = min(budget, UNESTIMATED_STEPS)

    def spend(self, work: float) -> None:
        self.work += work
        if self.work > self._next_estimate:
            self.foresee(self._estimate())
            self._next_estimate = min(self.work + _STEPS_BETWEEN_ESTIMATES, self.budget)

    def spend_on_sums(self, count: int, total: int) -> None:
        """Count the adding up of that many weights, which takes longer as their `total` grows."""
        self.spend(cost_of_sums(count, total))

    def foresee(self, work: float) -> None:
        """Give up now if `work` more would pass the budget."""
        if self.work + work > self.budget:
            raise TooMuchWork(
                Message(
                    f"over the limit on {limits.WORK.name}, which is {self.budget:,} steps.",
                    typed="Ask for a sampled answer with its margin of error: "
                    "--sample 20000, or sample=20000.",
                    on_page="Try a smaller attack, or fewer attacks in a row.",
                )
            )

    def tracked(self, items: Collection[T], growth: float = CACHED) -> Iterator[T]:
        """Yield the items of a long loop, whose progress then shows how much work is still to come.

        The work of the first n items is taken to grow as n to the power of `growth`.
        """
        loop = _Loop(self.work, len(items), growth)
        self._loops.append(loop)
        try:
            for item in items:
                loop.begun += 1
                yield item
        finally:
            self._loops.remove(loop)

    def tracked_turns(self, turns: Collection[T], count_attacks: Callable[[], int]) -> Iterator[T]:
        """Yield the turns of a repeated attack, and give up as soon as the rest cannot fit.

        Each turn works through all the states that the last one left, so it seldom costs less than that one.
        That holds only while the attacks go on, and `count_attacks` says for how many turns they can.
        """
        costs: list[float] = []
        for turn in self.tracked(turns, GROWING):
            before = self.work
            yield turn
            costs.append(self.work - before)
            # The first turns fill the caches, so only a cost that still rises after them is a guide.
            rises = len(costs) > 2 and costs[-1] > costs[(len(costs) - 1) // 2]
            if rises and self.work + costs[-1] * (len(turns) - len(costs)) > self.budget:
                self.foresee(costs[-1] * max(0, count_attacks() - len(costs)))

    @contextmanager
    def followed_by(self, times: float) -> Iterator[None]:
        """Tell the estimate that the work inside will be followed by that many times as much."""
        loop = _Loop(self.work, 1 + times, UNIFORM, begun=1)
        self._loops.append(loop)
        try:
            yield
        finally:
            self._loops.remove(loop)

    def _estimate(self) -> float:
        """Estimate the work that the running loops will still take, from the innermost outward."""
        to_come = 0.0
        for loop in reversed(self._loops):
            so_far = self.work - loop.work_before
            to_come = (so_far + to_come) * (loop.length / loop.begun) ** loop.growth - so_far
        return to_come


def cost_of_sums(count: int, total: int) -> float:
    cost: float = count * (1 + (total.bit_length() / _LONG_WEIGHT_BITS) ** 1.5) / _SUMS_PER_STEP
    return cost

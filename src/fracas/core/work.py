"""The limit on work. It counts steps and never reads a clock, so every machine refuses the same."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TypeVar

from fracas.core import limits
from fracas.core.errors import Message, TooMuchWork

T = TypeVar("T")

CACHED = 0.6
"""A loop's growth where caches make its later items cheaper."""
UNIFORM = 1.0
GROWING = 1.5
"""A loop's growth where each item leaves more states for the next, as turns do."""

UNESTIMATED_STEPS = 130_000
"""Any question may take this many. An estimate can be wrong, so it refuses nothing that is quick."""

_STEPS_BETWEEN_ESTIMATES = 2_000
_SUMS_PER_STEP = 40
_LONG_WEIGHT_BITS = 600


@dataclass(slots=True, eq=False)
class _Loop:
    work_before: float
    length: int
    growth: float
    begun: int = 0


class WorkCounter:
    """Counts one question's steps. A step takes about as long as one run of a simple rule."""

    def __init__(self, budget: int = limits.WORK.most) -> None:
        self.budget = budget
        self.work: float = 0
        self._next_estimate: float = min(budget, UNESTIMATED_STEPS)
        self._loops: list[_Loop] = []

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
        """The items of a long loop, whose progress then shows how much work is still to come.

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

    def _estimate(self) -> float:
        """The work that the loops in hand will still take, from the innermost outward."""
        to_come = 0.0
        for loop in reversed(self._loops):
            so_far = self.work - loop.work_before
            to_come = (so_far + to_come) * (loop.length / loop.begun) ** loop.growth - so_far
        return to_come


def cost_of_sums(count: int, total: int) -> float:
    cost: float = count * (1 + (total.bit_length() / _LONG_WEIGHT_BITS) ** 1.5) / _SUMS_PER_STEP
    return cost

"""Exact odds: run a rule once for each run of answers that matters."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

from fracas.core import limits
from fracas.core.chance import Chance
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution, Mixture
from fracas.core.errors import Message, TooMuchWork

R = TypeVar("R")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class _Fork:
    """A point where a run branches, and the branch now being tried."""

    __slots__ = ("_before", "_untried", "answer", "total", "weight")

    def __init__(self, answers: Distribution[Any], weight: int, total: int) -> None:
        self._untried = iter(answers.weights.items())
        self._before = weight
        self.total = total * answers.total
        self.advance()

    def advance(self) -> bool:
        for self.answer, weight in self._untried:  # noqa: B020
            self.weight = self._before * weight
            return True
        return False


class Enumerator(Chance):
    """Replays a rule depth first. One instance serves one question: it holds the cache and the budget."""

    def __init__(self, budget: int = limits.WORK.most) -> None:
        self.budget = budget
        self.work = 0
        self._cache: dict[Hashable, Distribution[Any]] = {}
        self._sums: dict[Hashable, list[Distribution[Any]]] = {}
        self._trail: list[_Fork] = []
        self._depth = 0

    def outcomes(
        self, rule: Callable[[*Ts, Chance], T], *given: *Ts, forget: Callable[[T], T] | None = None
    ) -> Distribution[T]:
        """Everything that `rule(*given, chance)` can return."""
        key = (rule, given, forget)
        found = self._cache.get(key)
        if found is None:
            outer = self._trail, self._depth
            try:
                found = self._cache[key] = self._explore(lambda: rule(*given, self), forget)
            finally:
                self._trail, self._depth = outer
        return found

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.budget:
            self.foresee(0)

    def foresee(self, work: float) -> None:
        """Give up now if `work` more would pass the budget."""
        if self.work + work > self.budget:
            raise TooMuchWork(
                Message(
                    f"over the limit on {limits.WORK.name}, which is {self.budget:,} states.",
                    typed="Ask for a sampled answer with its margin of error: "
                    "--sample 20000, or sample=20000.",
                    on_page="Try a smaller attack, or fewer attacks in a row.",
                )
            )

    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        if self._depth == len(self._trail):
            self._fork(self._results(dice, matters))
        answer: R = self._answer()
        return answer

    def stage(
        self, rule: Callable[[*Ts, Chance], T], *given: *Ts, forget: Callable[[T], T] | None = None
    ) -> T:
        if self._depth == len(self._trail):
            self._fork(self.outcomes(rule, *given, forget=forget))
        answer: T = self._answer()
        return answer

    def stages(self, state: T, *rules: Callable[[T, Chance], T], forget: Callable[[T], T] | None = None) -> T:
        if self._depth == len(self._trail):
            states = Distribution.certain(state)
            for rule in rules:
                states = self._through(states, rule, forget)
            self._fork(states)
        answer: T = self._answer()
        return answer

    def summed(
        self,
        times: int,
        add: Callable[[T, T], T],
        rule: Callable[[*Ts, Chance], T],
        *given: *Ts,
        forget: Callable[[T], T] | None = None,
    ) -> T:
        if self._depth == len(self._trail):
            one = self.outcomes(rule, *given, forget=forget)
            sums = self._sums.setdefault((one, add), [one])
            while len(sums) < times:
                self.spend(len(sums[-1]) * len(one) // _MERGES_PER_RUN)
                more = sums[-1].combined(one, add)
                sums.append(more.map(forget) if forget else more)
            self._fork(sums[times - 1])
        answer: T = self._answer()
        return answer

    def _through(
        self, states: Distribution[T], rule: Callable[[T, Chance], T], forget: Callable[[T], T] | None
    ) -> Distribution[T]:
        def follow(state: T) -> Distribution[T]:
            following = self.outcomes(rule, state, forget=forget)
            self.spend(1 + len(following) // _MERGES_PER_RUN)
            return following

        return states.then(follow)

    def _results(self, dice: Dice[R], matters: Callable[[R], Hashable] | None) -> Distribution[R]:
        return dice.distribution().grouped(matters) if matters else dice.distribution()

    def _explore(self, run: Callable[[], T], forget: Callable[[T], T] | None) -> Distribution[T]:
        trail = self._trail = []
        found: Mixture[T] = Mixture()
        while True:
            self._depth = 0
            outcome = forget(run()) if forget else run()
            self.spend(1)
            if not trail:
                return Distribution.certain(outcome)
            found.add(outcome, trail[-1].weight, trail[-1].total)
            while not trail[-1].advance():
                trail.pop()
                if not trail:
                    return found.distribution()

    def _fork(self, answers: Distribution[Any]) -> None:
        trail = self._trail
        trail.append(_Fork(answers, trail[-1].weight, trail[-1].total) if trail else _Fork(answers, 1, 1))

    def _answer(self) -> Any:
        self._depth += 1
        return self._trail[self._depth - 1].answer


# Merging a cached outcome costs about this much less than running a rule.
_MERGES_PER_RUN = 8

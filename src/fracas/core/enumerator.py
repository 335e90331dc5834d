"""Finds exact odds by running a rule once for each sequence of answers that matters."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar, TypeVarTuple

from fracas.core import limits
from fracas.core.chance import Chance
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution, Mixture
from fracas.core.shortcuts import DISTRIBUTION_SHORTCUTS, ODDS_SHORTCUTS
from fracas.core.work import UNIFORM, WorkCounter, cost_of_sums

R = TypeVar("R")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# These costs are fitted to the questions in benchmarks/refusals.py.
_STEPS_PER_RUN = 0.5
_STEPS_PER_ANSWER = 0.14
_STEPS_PER_RESULT = 0.33
_SUMS_PER_PART = 8
_SUMS_PER_ADD = 2

_WORTH_TRACKING = 20
"""A loop over fewer answers than this says too little of the work to come."""


class _Fork:
    """It is a point where a run branches, with the branch that is being tried."""

    __slots__ = ("_before", "_untried", "answer", "total", "weight")

    def __init__(self, answers: Iterator[tuple[Any, int]], weight: int, total: int) -> None:
        self._untried = answers
        self._before = weight
        self.total = total
        self.advance()

    def advance(self) -> bool:
        for self.answer, weight in self._untried:  # noqa: B020
            self.weight = self._before * weight
            return True
        return False


class Enumerator(WorkCounter, Chance):
    """It replays a rule depth first. One instance holds the cache and the budget of one question."""

    def __init__(self, budget: int = limits.WORK.most) -> None:
        super().__init__(budget)
        self._cache: dict[Hashable, Distribution[Any]] = {}
        self._sums: dict[Hashable, list[Distribution[Any]]] = {}
        self._returned: dict[Hashable, Any] = {}
        self._path: list[_Fork] = []
        self._depth = 0

    def outcomes(
        self, rule: Callable[[*Ts, Chance], T], *given: *Ts, forget: Callable[[T], T] | None = None
    ) -> Distribution[T]:
        """Return the distribution of `rule(*given, chance)`."""
        key = (rule, given, forget)
        found = self._cache.get(key)
        if found is None:
            outer = self._path, self._depth
            try:
                found = ODDS_SHORTCUTS[rule](*given, self) if rule in ODDS_SHORTCUTS else None
                if found is None:
                    found = self._explore(lambda: self.call(rule, *given), forget)
                elif forget:
                    found = found.map(forget)
            finally:
                self._path, self._depth = outer
            self._cache[key] = found
        return found

    def outcomes_at_once(
        self, rule: Callable[..., T], states: Distribution[Any], *given: object
    ) -> Distribution[T] | None:
        """Return the distribution of `rule(state, *given, chance)` over those states, if a shortcut can."""
        shortcut = DISTRIBUTION_SHORTCUTS.get(rule)
        return shortcut(states, *given, self) if shortcut else None

    def cached(self, function: Callable[[*Ts, "Enumerator"], T], *given: *Ts) -> T:
        """Return `function(*given, self)`, which is worked out once. It must make no roll of its own."""
        key = function, given
        found: T | None = self._returned.get(key)
        if found is None:
            found = self._returned[key] = function(*given, self)
        return found

    def mixed(self, first: Distribution[R], follow: Callable[[R], Distribution[T]]) -> Distribution[T]:
        """Return `first.then(follow)`, and count the work."""
        mixture = Mixture[T]()
        for outcome, weight in self.tracked(first.weights.items()):
            following = follow(outcome)
            self.spend_on_sums(2 * (_SUMS_PER_PART + len(following.weights)), weight * following.total)
            mixture.blend(following, weight, 1)
        return mixture.distribution()

    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        if self._depth == len(self._path):
            self._fork(self._results(dice, matters))
        answer: R = self._answer()
        return answer

    def stage(
        self, rule: Callable[[*Ts, Chance], T], *given: *Ts, forget: Callable[[T], T] | None = None
    ) -> T:
        if self._depth == len(self._path):
            self._fork(self.outcomes(rule, *given, forget=forget))
        answer: T = self._answer()
        return answer

    def stages(self, state: T, *rules: Callable[[T, Chance], T], forget: Callable[[T], T] | None = None) -> T:
        if self._depth == len(self._path):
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
        if self._depth == len(self._path):
            self._fork(self.sum_of(times, add, self.outcomes(rule, *given, forget=forget), forget))
        answer: T = self._answer()
        return answer

    def sum_of(
        self, times: int, add: Callable[[T, T], T], one: Distribution[T], forget: Callable[[T], T] | None
    ) -> Distribution[T]:
        """Return the distribution of that many independent results of `one`, added up."""
        sums = self._sums.setdefault((one, add), [one])
        while len(sums) < times:
            cost = cost_of_sums(_SUMS_PER_ADD * len(sums[-1]) * len(one), sums[-1].total)
            # Each further total has at least as many values as this one.
            self.foresee(cost * (times - len(sums)))
            self.spend(cost)
            more = sums[-1].combined(one, add)
            sums.append(more.map(forget) if forget else more)
        return sums[times - 1]

    def branch(self, odds: Callable[[*Ts, "Enumerator"], Distribution[T]], *given: *Ts) -> T:
        """Try each result of `odds(*given, self)`, for a shortcut that finds a whole distribution at once."""
        if self._depth == len(self._path):
            self._fork(odds(*given, self))
        answer: T = self._answer()
        return answer

    def _through(
        self, states: Distribution[T], rule: Callable[[T, Chance], T], forget: Callable[[T], T] | None
    ) -> Distribution[T]:
        return self.mixed(states, lambda state: self.outcomes(rule, state, forget=forget))

    def _results(self, dice: Dice[R], matters: Callable[[R], Hashable] | None) -> Distribution[R]:
        results = dice.distribution()
        if matters is None:
            return results
        if len(results) <= _WORTH_TRACKING:
            return results.grouped(map(matters, results.weights))
        self.spend(len(results) * _STEPS_PER_RESULT)
        # `matters` may be a search that spends work of its own.
        return results.grouped(map(matters, self.tracked(results.weights, UNIFORM)))

    def _explore(self, run: Callable[[], T], forget: Callable[[T], T] | None) -> Distribution[T]:
        path = self._path = []
        found: Mixture[T] = Mixture()
        while True:
            self._depth = 0
            outcome = forget(run()) if forget else run()
            self.spend(_STEPS_PER_RUN + _STEPS_PER_ANSWER * self._depth)
            if not path:
                return Distribution.certain(outcome)
            found.add(outcome, path[-1].weight, path[-1].total)
            while not path[-1].advance():
                path.pop()
                if not path:
                    return found.distribution()

    def _fork(self, answers: Distribution[Any]) -> None:
        path, items = self._path, answers.weights.items()
        untried = self.tracked(items) if len(items) > _WORTH_TRACKING else iter(items)
        weight, total = (path[-1].weight, path[-1].total) if path else (1, 1)
        path.append(_Fork(untried, weight, total * answers.total))

    def _answer(self) -> Any:
        self._depth += 1
        return self._path[self._depth - 1].answer

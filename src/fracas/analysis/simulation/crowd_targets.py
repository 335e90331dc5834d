"""Narrows a tactic's choices in a large fight. docs/analysis.md states both rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import chain, filterfalse, islice
from operator import attrgetter

from fracas.analysis.simulation.view import Fighter, Option

Choice = Fighter | Option

LARGE_FIGHT = 25
"""These rules hold from this many combatants."""

_FOES_TRIED = 12
_MOST_ATTACKERS = 6
_DISTANCE = attrgetter("distance")


def worth_trying(choices: Iterable[Choice]) -> Iterator[Choice]:
    """One who can reach none of its first choices tries only the nearest of the other foes."""
    rest = iter(choices)
    yield from islice(rest, _FOES_TRIED)
    others = list(rest)
    if all(type(each) is Fighter for each in others):
        nearest = set(nsmallest(_FOES_TRIED, others, key=_DISTANCE))
        others = [each for each in others if each in nearest]
    yield from others


class DeclaredTargets:
    """It counts who is going for whom, in a game where all declare before any blow lands.

    Without it, a whole army would attack one foe, and then the next.
    """

    def __init__(self) -> None:
        self._targets: dict[str, str] = {}
        self._attackers: Counter[str] = Counter()

    def record(self, who: str, foe: str) -> None:
        self._targets[who] = foe
        self._attackers[foe] += 1

    def forget(self, who: str) -> None:
        if who in self._targets:
            self._attackers[self._targets.pop(who)] -= 1

    def busiest_last(self, choices: Iterable[Choice]) -> Iterator[Choice]:
        """Move the foes who have enough attackers to the end."""
        choices = list(choices)
        return chain(filterfalse(self._has_enough, choices), filter(self._has_enough, choices))

    def _has_enough(self, choice: Choice) -> bool:
        foe = choice._target if type(choice) is Option else choice
        return type(foe) is Fighter and self._attackers.get(foe._name, 0) >= _MOST_ATTACKERS

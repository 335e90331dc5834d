"""Finds who stands in a crowd, without asking about everyone on every turn."""

from itertools import compress, count
from operator import is_not
from typing import NamedTuple

from fracas.core.combatant import Combatant
from fracas.core.fight import Fight
from fracas.core.game import Game


class _Answer(NamedTuple):
    game: Game
    combatants: tuple[Combatant, ...]
    by_side: dict[str, frozenset[str]]


class StandingCache:
    """It keeps its last answer, and looks again only at the combatants who have changed since then.

    The answer is replaced whole and never changed, so threads and different fights can share one cache.
    """

    def __init__(self) -> None:
        self._last: _Answer | None = None

    def names(self, fight: Fight, side: str) -> frozenset[str]:
        """Return the names of that side's combatants who stand."""
        game, now, last = fight.game, tuple(fight.combatants.values()), self._last
        if last and last.game is game and len(last.combatants) == len(now):
            changed = list(compress(count(), map(is_not, now, last.combatants)))
            before, by_side = _standing(game, [last.combatants[index] for index in changed]), last.by_side
        else:
            changed, before, by_side = list(range(len(now))), set(), {}
        for its_side, name in before ^ _standing(game, [now[index] for index in changed]):
            by_side = by_side | {its_side: by_side.get(its_side, frozenset()) ^ {name}}
        self._last = _Answer(game, now, by_side)
        return by_side.get(side, frozenset())


def _standing(game: Game, combatants: list[Combatant]) -> set[tuple[str, str]]:
    return {(each.side, each.name) for each in combatants if not game.defeated(each)}

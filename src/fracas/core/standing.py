"""Finds who stands in a crowd, without asking about everyone on every turn."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import NamedTuple

from fracas.core.combatant import Combatant
from fracas.core.fight import Fight
from fracas.core.game import Game


class _Answer(NamedTuple):
    game: Game
    combatants: Mapping[str, Combatant]
    by_side: dict[str, frozenset[str]]


class StandingCache:
    """It keeps its last answer, and looks again only at the combatants who have changed since then.

    The answer is replaced whole and never changed, so threads and different fights can share one cache.
    """

    def __init__(self) -> None:
        self._last: _Answer | None = None

    def names(self, fight: Fight, side: str) -> frozenset[str]:
        """Return the names of that side's combatants who stand."""
        game, now, last = fight.game, fight.combatants, self._last
        if not (last and last.game is game and len(last.combatants) == len(now)):
            by_side, changed = {}, _standing(game, now.values())
        elif last.combatants is now:
            by_side, changed = last.by_side, set()
        else:
            old, new = last.combatants.values(), now.values()
            pairs = list(compress(zip(old, new, strict=True), map(is_not, old, new)))
            by_side = last.by_side
            changed = _standing(game, (was for was, _ in pairs)) ^ _standing(
                game, (each for _, each in pairs)
            )
        for its_side, name in changed:
            by_side = by_side | {its_side: by_side.get(its_side, frozenset()) ^ {name}}
        self._last = _Answer(game, now, by_side)
        return by_side.get(side, frozenset())


def _standing(game: Game, combatants: Iterable[Combatant]) -> set[tuple[str, str]]:
    return {(each.side, each.name) for each in combatants if not game.defeated(each)}

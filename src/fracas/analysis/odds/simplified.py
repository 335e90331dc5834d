"""Finds exact odds without a costly optional rule, where they are too much work with it."""

from contextlib import suppress
from dataclasses import replace

from fracas.analysis.garbage import uncollected
from fracas.analysis.odds.exact import OddsCache
from fracas.analysis.odds.results import Odds
from fracas.core.actions import Action, Attack
from fracas.core.errors import TooMuchWork
from fracas.core.fight import Fight

_STEPS_WITH_COSTLY_RULE = 1_000_000
"""It is below the limit on work, so that the simpler answer does not take too long to come."""


class SimplifyingOdds:
    """Whoever shows these odds must also show their `left_out`."""

    def __init__(self) -> None:
        self._with_costly_rule, self._without = OddsCache(_STEPS_WITH_COSTLY_RULE), OddsCache()

    def odds(self, fight: Fight, action: Action, repeat: int = 1) -> Odds:
        rule = fight.game.costly_rule(fight, action) if isinstance(action, Attack) else None
        if rule is None:
            return self._without.odds(fight, action, repeat)
        with suppress(TooMuchWork):
            return self._with_costly_rule.odds(fight, action, repeat)
        return replace(self._without.odds(rule.leave_out(fight), action, repeat), left_out=(rule.note,))


@uncollected()
def exact_or_simplified_odds(fight: Fight, action: Action, repeat: int = 1) -> Odds:
    """It is for a single question. Its caches are freed before the garbage collector can walk them."""
    return SimplifyingOdds().odds(fight, action, repeat)

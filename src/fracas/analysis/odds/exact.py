"""An action's exact odds, once or on several turns running."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from fracas.analysis.garbage import uncollected
from fracas.analysis.odds.prospects import End, Ends, Prospects, Surveyor, first_target
from fracas.analysis.odds.repeats import Branch, Marked, before_last_turn, take_turn
from fracas.analysis.odds.results import Odds, as_odds, mark_chances
from fracas.analysis.odds.strands import Repeater
from fracas.core.actions import Action, Attack, resolve_shared_part
from fracas.core.distribution import Mixture
from fracas.core.enumerator import Enumerator
from fracas.core.errors import TooMuchWork
from fracas.core.fight import Fight
from fracas.core.work import UNESTIMATED_STEPS

_SUMS_PER_FRACTION = 16


@uncollected()
def exact_odds(fight: Fight, action: Action, repeat: int = 1, enumerator: Enumerator | None = None) -> Odds:
    """Only an attack repeats."""
    enumerator = enumerator or Enumerator()
    surveyor = Surveyor(enumerator)
    fight = fight.unmarked()
    first = enumerator.outcomes(resolve_shared_part, fight, action)
    if repeat == 1 or not isinstance(action, Attack):
        ends, defeated = surveyor.survey(first)
        marks = mark_chances(ends)
    elif fight.game.victim_projection(fight, action):
        ends, defeated = Repeater(fight, action, surveyor, enumerator).ends(repeat)
        marks = mark_chances(ends)
    else:
        belief = before_last_turn(fight, action, repeat, enumerator)
        lasts = (
            (surveyor.survey(enumerator.outcomes(take_turn, state, action)), branch)
            for state, branch in enumerator.tracked(belief.branches.items())
        )
        (ends, defeated), marks = _blended(lasts, enumerator)
    for each in ends.values():
        enumerator.spend_on_sums(len(each) * _SUMS_PER_FRACTION, each.total)
    facts = first.map(lambda outcome: outcome.facts)
    target_hit = surveyor.target_hit(first, target) if (target := first_target(action)) else None
    return as_odds(fight, Prospects(surveyor.hit(first), facts, ends, defeated, target_hit), marks)


class OddsCache:
    """Shares an enumerator's cache between like questions, and refuses just what `exact_odds` would."""

    def __init__(self) -> None:
        self._enumerator = Enumerator()

    def odds(self, fight: Fight, action: Action, repeat: int = 1) -> Odds:
        if 0 < self._enumerator.work < UNESTIMATED_STEPS:
            # While all the questions together stay below this, each would also have fitted alone.
            self._enumerator.budget = UNESTIMATED_STEPS
            with suppress(TooMuchWork):
                return exact_odds(fight, action, repeat, self._enumerator)
        self._enumerator = Enumerator()
        return exact_odds(fight, action, repeat, self._enumerator)


def _blended(
    lasts: Iterable[tuple[Ends, Branch]], enumerator: Enumerator
) -> tuple[Ends, dict[Marked, Fraction]]:
    """Where things stand after the last attack, from any state before it."""
    mixtures: dict[str, Mixture[End]] = defaultdict(Mixture)
    defeated = Mixture[int]()
    ever: dict[Marked, Fraction] = {}
    total = 0
    for (ends, count), (weight, already) in lasts:
        total += weight
        defeated.blend(count, weight, 1)
        for name, each in ends.items():
            enumerator.spend_on_sums(len(each) * 2, weight * each.total)
            mixtures[name].blend(each, weight, 1)
        now = mark_chances(ends)
        for mark in now.keys() | already.keys():
            enumerator.spend_on_sums(_SUMS_PER_FRACTION, weight)
            before = already.get(mark, 0)
            ever[mark] = ever.get(mark, 0) + before + (weight - before) * now.get(mark, Fraction(0))
    final = {name: mixture.distribution() for name, mixture in mixtures.items()}
    return (final, defeated.distribution()), {mark: weight / total for mark, weight in ever.items()}

"""Finds the exact odds of one action, or of the same attack on several turns in a row."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from fracas.analysis.garbage import uncollected
from fracas.analysis.odds.aggregator import ActionOdds, FinalState, FinalStates, OddsAggregator, first_target
from fracas.analysis.odds.independent_victims import RepeatedAttack
from fracas.analysis.odds.repeats import Branch, InflictedCondition, before_last_turn, take_turn
from fracas.analysis.odds.results import Odds, as_odds, mark_chances
from fracas.core import limits
from fracas.core.actions import Action, Attack, resolve_shared_part
from fracas.core.distribution import Mixture
from fracas.core.enumerator import Enumerator
from fracas.core.errors import TooMuchWork
from fracas.core.fight import Fight
from fracas.core.work import UNESTIMATED_STEPS

_SUMS_PER_FRACTION = 16


def exact_odds(fight: Fight, action: Action, repeat: int = 1, enumerator: Enumerator | None = None) -> Odds:
    """`repeat` applies only to an attack."""
    enumerator = enumerator or Enumerator()
    return _exact_odds(fight, action, repeat, enumerator, OddsAggregator(enumerator))


@uncollected()
def _exact_odds(
    fight: Fight, action: Action, repeat: int, enumerator: Enumerator, aggregator: OddsAggregator
) -> Odds:
    fight = fight.unmarked()
    if repeat > 1 and isinstance(action, Attack):
        fight = action.start_series(fight)
    first = enumerator.outcomes(resolve_shared_part, fight, action)
    if repeat == 1 or not isinstance(action, Attack):
        ends, defeated = aggregator.add_up(first)
        marks = mark_chances(ends)
    elif fight.game.victim_projection(fight, action):
        ends, defeated = RepeatedAttack(fight, action, aggregator, enumerator).ends(repeat)
        marks = mark_chances(ends)
    else:
        states = before_last_turn(fight, action, repeat, enumerator)
        last_turns = (
            (aggregator.add_up(enumerator.outcomes(take_turn, state, action)), branch)
            for state, branch in enumerator.tracked(states.branches.items())
        )
        (ends, defeated), marks = _merge_last_turns(last_turns, enumerator)
    for each in ends.values():
        enumerator.spend_on_sums(len(each) * _SUMS_PER_FRACTION, each.total)
    facts = first.map(lambda outcome: outcome.facts)
    target_hit = aggregator.target_hit(first, target) if (target := first_target(action)) else None
    return as_odds(fight, ActionOdds(aggregator.hit(first), facts, ends, defeated, target_hit), marks)


class OddsCache:
    """It shares a cache between similar questions, and refuses the same ones as `exact_odds`.

    A cached result costs no steps, so a question could fit only because of those before it. To prevent that,
    their steps count too, and a question is refused only from an empty cache.
    """

    def __init__(self, budget: int = limits.WORK.most) -> None:
        self._budget = budget
        self._empty()

    def odds(self, fight: Fight, action: Action, repeat: int = 1) -> Odds:
        is_empty = not self._enumerator.work
        self._enumerator.limit_to(self._budget if is_empty else min(self._budget, UNESTIMATED_STEPS))
        try:
            return _exact_odds(fight, action, repeat, self._enumerator, self._aggregator)
        except TooMuchWork:
            self._empty()
            if is_empty:
                raise
        return self.odds(fight, action, repeat)

    def _empty(self) -> None:
        self._enumerator = Enumerator()
        self._aggregator = OddsAggregator(self._enumerator)


def _merge_last_turns(
    last_turns: Iterable[tuple[FinalStates, Branch]], enumerator: Enumerator
) -> tuple[FinalStates, dict[InflictedCondition, Fraction]]:
    """Add up the last attack's results over all the states that the fight may be in before it."""
    mixtures: dict[str, Mixture[FinalState]] = defaultdict(Mixture)
    defeated = Mixture[int]()
    ever: dict[InflictedCondition, Fraction] = {}
    total = 0
    for (ends, count), (weight, already) in last_turns:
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

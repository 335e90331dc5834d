"""Estimates an action's odds by playing it many times."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from random import Random

from fracas.analysis.odds.aggregator import (
    ActionOdds,
    FinalState,
    final_state,
    first_target,
    hits_without_parts,
)
from fracas.analysis.odds.repeats import await_turn, take_turn
from fracas.analysis.odds.results import Odds, as_odds, mark_chances
from fracas.core.actions import Action, Attack, resolve_shared_part
from fracas.core.chance import RandomChance
from fracas.core.combatant import Plain
from fracas.core.distribution import Distribution
from fracas.core.fight import Fight
from fracas.core.outcome import resolve_victims


def sampled_odds(fight: Fight, action: Action, repeat: int, samples: int, seed: int) -> Odds:
    return _odds_from(fight, action, repeat, [RandomChance(Random(seed))] * samples)


def evenly_sampled_odds(fight: Fight, action: Action, samples: int) -> Odds:
    """Each roll's results are spread evenly over the samples, so that a few samples give a fair mean."""
    chances = [RandomChance(_LatinHypercubeSample(number, samples)) for number in range(samples)]
    return _odds_from(fight, action, 1, chances)


class _LatinHypercubeSample(Random):
    """The range from 0 to 1 has a slice for each sample, and no two samples' nth draws are in one slice."""

    def __init__(self, number: int, samples: int) -> None:
        super().__init__(number)
        self._draws = (_middles_of_slices(samples, draw)[number] for draw in count())

    def random(self) -> float:
        return next(self._draws)


@lru_cache(maxsize=256)
def _middles_of_slices(slices: int, seed: int) -> list[float]:
    return [(each + 0.5) / slices for each in Random(seed).sample(range(slices), slices)]


def _odds_from(fight: Fight, action: Action, repeat: int, chances: Sequence[RandomChance]) -> Odds:
    """Play one sample with each of `chances`."""
    fight = fight.unmarked()
    if repeat > 1 and isinstance(action, Attack):
        fight = action.start_series(fight)
    hit: Counter[bool | None] = Counter()
    facts: Counter[tuple[tuple[str, Plain], ...]] = Counter()
    defeated: Counter[int] = Counter()
    ends: dict[str, Counter[FinalState]] = {name: Counter() for name in fight.combatants}
    target, target_hits = first_target(action), 0
    for chance in chances:
        outcome = resolve_shared_part(fight, action, chance)
        played = resolve_victims(outcome, chance)
        target_hits += bool(played.hits.get(target or "", hits_without_parts(outcome)))
        hit[played.hit] += 1
        facts[played.facts] += 1
        state = played.fight
        if isinstance(action, Attack):
            for rule in (await_turn, take_turn) * (repeat - 1):
                state = resolve_victims(rule(state, action, chance), chance).fight
        defeated[len(state.combatants) - len(state.standing())] += 1
        for name, combatant in state.combatants.items():
            ends[name][final_state(state, combatant)] += 1
    seen = {name: Distribution(counts) for name, counts in ends.items()}
    target_hit = Fraction(target_hits, len(chances)) if target else None
    action_odds = ActionOdds(Distribution(hit), Distribution(facts), seen, Distribution(defeated), target_hit)
    return as_odds(fight, action_odds, mark_chances(seen))

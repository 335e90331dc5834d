"""Estimates an action's odds by playing it many times."""

from collections import Counter
from fractions import Fraction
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
    chance = RandomChance(Random(seed))
    fight = fight.unmarked()
    if repeat > 1 and isinstance(action, Attack):
        fight = action.start_series(fight)
    hit: Counter[bool | None] = Counter()
    facts: Counter[tuple[tuple[str, Plain], ...]] = Counter()
    defeated: Counter[int] = Counter()
    ends: dict[str, Counter[FinalState]] = {name: Counter() for name in fight.combatants}
    target, target_hits = first_target(action), 0
    for _ in range(samples):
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
    target_hit = Fraction(target_hits, samples) if target else None
    action_odds = ActionOdds(Distribution(hit), Distribution(facts), seen, Distribution(defeated), target_hit)
    return as_odds(fight, action_odds, mark_chances(seen))

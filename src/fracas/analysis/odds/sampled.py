"""The same odds, estimated by playing the action many times."""

from collections import Counter
from random import Random

from fracas.analysis.odds.prospects import End, Prospects, end_of
from fracas.analysis.odds.repeats import await_turn, take_turn
from fracas.analysis.odds.results import Odds, as_odds, mark_chances
from fracas.core.actions import Action, Attack, perform
from fracas.core.chance import Stream
from fracas.core.combatant import Plain
from fracas.core.distribution import Distribution
from fracas.core.fight import Fight
from fracas.core.outcome import play


def sampled_odds(fight: Fight, action: Action, repeat: int, samples: int, seed: int) -> Odds:
    chance = Stream(Random(seed))
    fight = fight.unmarked()
    hit: Counter[bool | None] = Counter()
    facts: Counter[tuple[tuple[str, Plain], ...]] = Counter()
    defeated: Counter[int] = Counter()
    ends: dict[str, Counter[End]] = {name: Counter() for name in fight.combatants}
    for _ in range(samples):
        played = perform(fight, action, chance)
        hit[played.hit] += 1
        facts[played.facts] += 1
        state = played.fight
        if isinstance(action, Attack):
            for rule in (await_turn, take_turn) * (repeat - 1):
                state = play(rule(state, action, chance), chance).fight
        defeated[len(state.combatants) - len(state.standing())] += 1
        for name, combatant in state.combatants.items():
            ends[name][end_of(state, combatant)] += 1
    seen = {name: Distribution(counts) for name, counts in ends.items()}
    prospects = Prospects(Distribution(hit), Distribution(facts), seen, Distribution(defeated))
    return as_odds(fight, prospects, mark_chances(seen))

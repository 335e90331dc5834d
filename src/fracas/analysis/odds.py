"""The odds of an action: exact, or sampled where that is too much work."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from fracas.analysis.garbage import uncollected
from fracas.analysis.prospects import End, Prospects, Surveyor, end_of
from fracas.analysis.repeats import Branch, Marked, await_turn, before_last_turn, foresee_rest, take_turn
from fracas.analysis.strands import Repeater
from fracas.core.actions import Action, Attack, attempt, perform
from fracas.core.chance import Stream
from fracas.core.combatant import Combatant, Plain
from fracas.core.distribution import Distribution, Mixture
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.outcome import play


@dataclass(frozen=True)
class CombatantOdds:
    harm: Mapping[str, Mapping[int, Fraction]]
    """For each track that can be touched, the chance of each amount, least first."""
    conditions: Mapping[str, Fraction]
    defeated: Fraction

    def mean(self, track: str) -> Fraction:
        return sum((amount * chance for amount, chance in self.harm.get(track, {}).items()), Fraction(0))


@dataclass(frozen=True)
class Odds:
    hit: Fraction | None
    """None for an action that neither succeeds nor fails."""
    combatants: Mapping[str, CombatantOdds]
    down: Mapping[int, Fraction]
    """The chance of each number of combatants going down."""
    facts: Mapping[str, Mapping[Plain, Fraction]]


@uncollected()
def exact_odds(fight: Fight, action: Action, repeat: int = 1, enumerator: Enumerator | None = None) -> Odds:
    """Only an attack repeats. Pass one `enumerator` to share its cache between like questions."""
    enumerator = enumerator or Enumerator()
    surveyor = Surveyor(enumerator)
    fight = fight.unmarked()
    first = surveyor.survey(enumerator.outcomes(attempt, fight, action))
    if repeat == 1 or not isinstance(action, Attack):
        return _odds(fight, first, _marks(first))
    if fight.game.glimpse(fight, action):
        last = Prospects(first.hit, first.facts, *Repeater(fight, action, surveyor, enumerator).ends(repeat))
        return _odds(fight, last, _marks(last))
    belief = before_last_turn(fight, action, repeat, enumerator)
    lasts = []
    spent = enumerator.work
    for state, branch in belief.branches.items():
        lasts.append((surveyor.survey(enumerator.outcomes(take_turn, state, action)), branch))
        foresee_rest(enumerator, spent, len(lasts), len(belief.branches))
    return _odds(fight, *_blended(first, lasts))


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
    return _odds(fight, prospects, _marks(prospects))


def _marks(prospects: Prospects) -> dict[Marked, Fraction]:
    marks: dict[Marked, Fraction] = {}
    for name, ends in prospects.ends.items():
        weights: dict[str, int] = {}
        for end, weight in ends.weights.items():
            for mark in end.marks:
                weights[mark] = weights.get(mark, 0) + weight
        marks |= {(name, mark): Fraction(weight, ends.total) for mark, weight in weights.items()}
    return marks


def _blended(
    first: Prospects, lasts: list[tuple[Prospects, Branch]]
) -> tuple[Prospects, dict[Marked, Fraction]]:
    """The first attack's roll, with where things stand after the last from any state before it."""
    ends = {name: Mixture[End]() for name in first.ends}
    defeated = Mixture[int]()
    ever: dict[Marked, Fraction] = {}
    for last, (weight, already) in lasts:
        defeated.blend(last.defeated, weight, 1)
        for name, mixture in ends.items():
            mixture.blend(last.ends[name], weight, 1)
        now = _marks(last)
        for mark in now.keys() | already.keys():
            before = already.get(mark, 0)
            ever[mark] = ever.get(mark, 0) + before + (weight - before) * now.get(mark, Fraction(0))
    total = sum(branch.weight for _, branch in lasts)
    final = {name: mixture.distribution() for name, mixture in ends.items()}
    marks = {mark: weight / total for mark, weight in ever.items()}
    return Prospects(first.hit, first.facts, final, defeated.distribution()), marks


def _odds(fight: Fight, prospects: Prospects, marks: Mapping[Marked, Fraction]) -> Odds:
    conditions: dict[str, dict[str, Fraction]] = {name: {} for name in fight.combatants}
    for (name, mark), chance in sorted(marks.items()):
        conditions[name][mark] = chance
    combatants = {
        name: _combatant_odds(fight, combatant, prospects.ends[name], conditions[name])
        for name, combatant in fight.combatants.items()
    }
    already_down = len(fight.combatants) - len(fight.standing())
    down = prospects.defeated.map(lambda count: max(0, count - already_down))
    facts: dict[str, dict[Plain, Fraction]] = {}
    for told, chance in prospects.facts.chances():
        for key, fact in told:
            known = facts.setdefault(key, {})
            known[fact] = known.get(fact, 0) + chance
    hit = None if list(prospects.hit.weights) == [None] else prospects.hit.chance(bool)
    return Odds(hit, combatants, dict(sorted(down.chances())), facts)


def _combatant_odds(
    fight: Fight, start: Combatant, ends: Distribution[End], conditions: dict[str, Fraction]
) -> CombatantOdds:
    harms = ends.map(lambda end: end.harm)
    harm = {}
    for track, _, _ in fight.game.tracks:
        before = start.harm[track]
        if any(each[track] != before for each in harms.weights):
            taken = Distribution.of((each[track] - before, n) for each, n in harms.weights.items())
            harm[track] = dict(sorted(taken.chances()))
    return CombatantOdds(harm, conditions, ends.chance(lambda end: end.defeated))

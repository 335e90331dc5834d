"""These are the odds that users get: what changed for each combatant, and how likely that is."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from fracas.analysis.odds.aggregator import ActionOdds, FinalState
from fracas.analysis.odds.repeats import InflictedCondition
from fracas.core.combatant import Combatant, Plain
from fracas.core.distribution import Distribution
from fracas.core.fight import Fight


@dataclass(frozen=True)
class CombatantOdds:
    harm: Mapping[str, Mapping[int, Fraction]]
    """For each track that can change, this gives the chance of each amount, least first."""
    conditions: Mapping[str, Fraction]
    defeated: Fraction

    def mean(self, track: str) -> Fraction:
        return sum((amount * chance for amount, chance in self.harm.get(track, {}).items()), Fraction(0))


@dataclass(frozen=True)
class Odds:
    hit: Fraction | None
    """This is None for an action that neither succeeds nor fails."""
    combatants: Mapping[str, CombatantOdds]
    down: Mapping[int, Fraction]
    """This gives the chance of each number of combatants going down."""
    facts: Mapping[str, Mapping[Plain, Fraction]]
    target_hit: Fraction | None
    """This is the chance that the first target is hit after any defense. `hit` is the roll alone."""
    left_out: tuple[str, ...] = ()
    """This has a sentence for each rule that was too much work to count."""


def mark_chances(everyone: Mapping[str, Distribution[FinalState]]) -> dict[InflictedCondition, Fraction]:
    marks: dict[InflictedCondition, Fraction] = {}
    for name, ends in everyone.items():
        weights: dict[str, int] = {}
        for end, weight in ends.weights.items():
            for mark in end.marks:
                weights[mark] = weights.get(mark, 0) + weight
        marks |= {(name, mark): Fraction(weight, ends.total) for mark, weight in weights.items()}
    return marks


def as_odds(fight: Fight, action_odds: ActionOdds, marks: Mapping[InflictedCondition, Fraction]) -> Odds:
    conditions: dict[str, dict[str, Fraction]] = {name: {} for name in fight.combatants}
    for (name, mark), chance in sorted(marks.items()):
        conditions[name][mark] = chance
    combatants = {
        name: _combatant_odds(fight, combatant, action_odds.ends[name], conditions[name])
        for name, combatant in fight.combatants.items()
    }
    already_down = len(fight.combatants) - len(fight.standing())
    down = action_odds.defeated.map(lambda count: max(0, count - already_down))
    facts: dict[str, dict[Plain, Fraction]] = {}
    for told, chance in action_odds.facts.chances():
        for key, fact in told:
            known = facts.setdefault(key, {})
            known[fact] = known.get(fact, 0) + chance
    hit = None if list(action_odds.hit.weights) == [None] else action_odds.hit.chance(bool)
    return Odds(hit, combatants, dict(sorted(down.chances())), facts, action_odds.target_hit)


def _combatant_odds(
    fight: Fight, start: Combatant, ends: Distribution[FinalState], conditions: dict[str, Fraction]
) -> CombatantOdds:
    if len(ends) == 1 and (only := next(iter(ends.weights))).harm == start.harm:
        return CombatantOdds({}, conditions, Fraction(only.defeated))
    harms = ends.map(lambda end: end.harm)
    harm = {}
    for track in (each.id for each in fight.game.tracks):
        before = start.harm[track]
        if any(each[track] != before for each in harms.weights):
            taken = Distribution.of((each[track] - before, n) for each, n in harms.weights.items())
            harm[track] = dict(sorted(taken.chances()))
    return CombatantOdds(harm, conditions, ends.chance(lambda end: end.defeated))

"""Adds up the outcomes of one action into each combatant's exact odds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import lcm
from typing import Any, NamedTuple, TypeVar

from fracas.core.actions import Action, Attack
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Plain
from fracas.core.distribution import Distribution, Mixture
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.frozen import Tally
from fracas.core.outcome import (
    DeferredHarm,
    Outcome,
    VictimPart,
    VictimResult,
    apply_deferred,
    resolve_victims,
)

T = TypeVar("T")


class FinalState(NamedTuple):
    """It holds all that the odds report about one combatant after the action."""

    harm: Tally
    marks: frozenset[str]
    defeated: bool


NestedOdds = Distribution[Any]
"""These are a combatant's chances of each `FinalState`, or of further `NestedOdds`.

The nesting lets a distribution that occurs many times be added up only once.
"""
FinalStates = tuple[dict[str, Distribution[FinalState]], Distribution[int]]
"""These are each combatant's final states, and the number of combatants who are defeated."""


@dataclass(frozen=True)
class ActionOdds:
    hit: Distribution[bool | None]
    facts: Distribution[tuple[tuple[str, Plain], ...]]
    ends: dict[str, Distribution[FinalState]]
    defeated: Distribution[int]
    """This is the number of combatants who are defeated afterwards."""
    target_hit: Fraction | None
    """This is the chance that an attack hits its first target. It is None for any other action."""


class OddsAggregator:
    """It adds up each victim alone, because victims are independent once the shared part is rolled."""

    def __init__(self, enumerator: Enumerator) -> None:
        self._enumerator = enumerator
        self._unchanged: dict[Combatant, Distribution[FinalState]] = {}
        self._by_results: dict[Distribution[VictimResult], NestedOdds] = {}
        self._by_deferred_harm: dict[tuple[Combatant, DeferredHarm], NestedOdds] = {}
        self._by_total: dict[tuple[Combatant, object], dict[object, NestedOdds]] = {}
        self._defeat_chances: dict[NestedOdds, tuple[int, int]] = {}
        self._counts: dict[tuple[tuple[int, int], ...], Distribution[int]] = {}
        self._affects_attacker_cache: dict[Distribution[VictimResult], bool] = {}
        self._nested_odds: dict[VictimPart | None, dict[Distribution[Combatant] | Combatant, NestedOdds]] = {}

    def hit(self, outcomes: Distribution[Outcome]) -> Distribution[bool | None]:
        hit = Mixture[bool | None]()
        for outcome, weight in outcomes.weights.items():
            if outcome.hit is None and outcome.parts:
                rule, who, blow = outcome.parts[0]
                results = self._enumerator.outcomes(rule, outcome.fight.combatants[who], blow)
                hit.blend(results.map(lambda result: result.hits > 0), weight, 1)
            else:
                hit.add(outcome.hit, weight, 1)
        return hit.distribution()

    def target_hit(self, outcomes: Distribution[Outcome], target: str) -> Fraction:
        """Return the chance that the target is hit after its defense. A successful roll may still miss."""
        hit = Mixture[bool]()
        for outcome, weight in outcomes.weights.items():
            if part := next((part for part in outcome.parts if part.who == target), None):
                results = self._enumerator.outcomes(part.rule, outcome.fight.combatants[target], part.blow)
                hit.blend(results.map(lambda result: result.hits > 0), weight, 1)
            else:
                hit.add(hits_without_parts(outcome), weight, 1)
        return hit.distribution().chance(bool)

    def add_up(self, outcomes: Distribution[Outcome]) -> FinalStates:
        enumerator = self._enumerator
        counts = Mixture[Distribution[int]]()
        ends: dict[str, Mixture[NestedOdds]] = {}
        for outcome, weight in enumerator.tracked(outcomes.weights.items()):
            enumerator.spend(len(outcome.fight.combatants) / 3)
            found, count = self._final_states(outcome)
            counts.add(count, weight, 1)
            for name, end in found.items():
                (ends.get(name) or ends.setdefault(name, Mixture())).add(end, weight, 1)
        return (
            {name: self._flattened(mixture.distribution()) for name, mixture in ends.items()},
            enumerator.mixed(counts.distribution(), _itself),
        )

    def odds_after_part(
        self, fight: Fight, victims: Distribution[Combatant], part: VictimPart | None
    ) -> NestedOdds:
        """Return the odds of a victim that may be in any of these states, after its part if it has one."""
        known = self._nested_odds.setdefault(part, {})

        def of(victim: Combatant) -> NestedOdds:
            if part is None:
                return self._unchanged_odds(fight, victim)
            if victim not in known:
                known[victim] = self._after(fight, self._enumerator.outcomes(part.rule, victim, part.blow))
            return known[victim]

        if victims not in known:
            self._enumerator.spend(len(victims) / 8)
            results = part and self._enumerator.outcomes_at_once(part.rule, victims, part.blow)
            known[victims] = self._after(fight, results) if results else victims.map(of)
        return known[victims]

    def combine(
        self, endings: Mapping[tuple[NestedOdds, ...], Fraction]
    ) -> tuple[list[Distribution[FinalState]], Distribution[int]]:
        """Return each combatant's final states, and the number who are defeated.

        Each key of `endings` holds the independent odds of every combatant, and its value is its chance.
        """

        common = lcm(*{chance.denominator for chance in endings.values()})
        weights = [chance.numerator * (common // chance.denominator) for chance in endings.values()]

        def mixed(parts: Iterable[Distribution[T]]) -> Distribution[T]:
            chances = dict(Distribution.of(zip(parts, weights, strict=True)).chances())
            for part, chance in chances.items():
                self._enumerator.spend_on_sums(len(part), chance.denominator * part.total)
            return Distribution.mixed(chances)

        ends = [self._flattened(mixed(nested_odds)) for nested_odds in zip(*endings, strict=True)]
        return ends, mixed(map(self._defeated_count, endings))

    def _final_states(self, outcome: Outcome) -> tuple[dict[str, NestedOdds], Distribution[int]]:
        fight = outcome.fight
        results: dict[str, Distribution[VictimResult]] = {}
        struck: dict[str, NestedOdds] = {}
        for rule, who, blow in self._enumerator.tracked(outcome.parts):
            results[who] = self._enumerator.outcomes(rule, fight.combatants[who], blow)
            struck[who] = self._after(fight, results[who])
        ends = {
            name: struck[name] if name in struck else self._unchanged_odds(fight, combatant)
            for name, combatant in fight.combatants.items()
        }
        if outcome.source and any(map(self._affects_attacker, results.values())):
            attacker = ends[outcome.source.who] = self._attacker(fight, outcome.source.who, results)
            if 0 < self._defeat_chance(attacker)[0] < attacker.total:
                # The attacker's defeat depends on the victims' rolls, so they must be counted together.
                return ends, self._enumerator.outcomes(_defeated_together, outcome)
        return ends, self._defeated_count(ends.values())

    def _unchanged_odds(self, fight: Fight, combatant: Combatant) -> Distribution[FinalState]:
        found = self._unchanged.get(combatant)
        if found is None:
            found = self._unchanged[combatant] = Distribution.certain(final_state(fight, combatant))
        return found

    def _after(self, fight: Fight, results: Distribution[VictimResult]) -> NestedOdds:
        if results not in self._by_results:
            self._enumerator.spend(len(results) / 8)
            self._by_results[results] = Distribution.of(
                (
                    self._after_deferred_harm(fight, victim, deferred)
                    if deferred
                    else final_state(fight, victim),
                    weight,
                )
                for (victim, _, _, deferred), weight in self._enumerator.tracked(results.weights.items())
            )
        return self._by_results[results]

    def _after_deferred_harm(self, fight: Fight, victim: Combatant, deferred: DeferredHarm) -> NestedOdds:
        victim = victim._replace(at=None)
        if (victim, deferred) in self._by_deferred_harm:
            return self._by_deferred_harm[victim, deferred]
        so_far, rule, given, add, bear = deferred
        by_total = self._by_total.setdefault((victim, bear), {})

        def after_total(rest: object) -> NestedOdds:
            found = by_total.get(total := add(so_far, rest))
            if found is None:
                victims = self._enumerator.outcomes(bear, victim, total)
                found = by_total[total] = victims.map(lambda each: final_state(fight, each))
            return found

        nested = self._by_deferred_harm[victim, deferred] = self._enumerator.outcomes(rule, *given).map(
            after_total
        )
        self._enumerator.spend(len(nested) / 14)
        return nested

    def _flattened(self, nested: NestedOdds) -> Distribution[FinalState]:
        while not all(type(each) is FinalState for each in nested.weights):
            nested = self._enumerator.mixed(
                nested, lambda each: Distribution.certain(each) if type(each) is FinalState else each
            )
        return nested

    def _affects_attacker(self, results: Distribution[VictimResult]) -> bool:
        if results not in self._affects_attacker_cache:
            self._affects_attacker_cache[results] = any(result.returns for result in results.weights)
        return self._affects_attacker_cache[results]

    def _attacker(
        self, fight: Fight, who: str, results: dict[str, Distribution[VictimResult]]
    ) -> Distribution[FinalState]:
        def after_returns(
            attackers: Distribution[Combatant], victim: Distribution[VictimResult]
        ) -> Distribution[Combatant]:
            returns = victim.map(lambda result: result.returns)
            self._enumerator.spend(len(attackers) * len(returns))
            return attackers.then(lambda attacker: returns.map(lambda effects: attacker.after(*effects)))

        start = Distribution.certain(fight.combatants[who])
        if who in results:
            own = results[who].then(lambda result: self._enumerator.outcomes(apply_deferred, result))
            start = own.map(lambda result: result.victim.after(*result.returns))
        others = (victim for name, victim in results.items() if name != who)
        return reduce(after_returns, others, start).map(lambda attacker: final_state(fight, attacker))

    def _defeat_chance(self, nested: NestedOdds) -> tuple[int, int]:
        """Return the chance of ending defeated, as a weight and its total."""
        known = self._defeat_chances
        if nested not in known:
            self._enumerator.spend_on_sums(len(nested), nested.total)
            by_total: dict[int, int] = {}
            for each, weight in nested.weights.items():
                down, total = (
                    (each.defeated, 1)
                    if type(each) is FinalState
                    else known.get(each) or self._defeat_chance(each)
                )
                by_total[total] = by_total.get(total, 0) + weight * down
            common = lcm(*by_total)
            known[nested] = (
                sum(n * (common // total) for total, n in by_total.items()),
                common * nested.total,
            )
        return known[nested]

    def _defeated_count(self, everyone: Iterable[NestedOdds]) -> Distribution[int]:
        chances = tuple(chance for nested in everyone if (chance := self._defeat_chance(nested))[0])
        if chances not in self._counts:
            ways = [1]
            for down, total in chances:
                ways = [a * (total - down) + b * down for a, b in zip([*ways, 0], [0, *ways], strict=True)]
            self._enumerator.spend_on_sums(len(chances) ** 2, sum(ways))
            self._counts[chances] = Distribution.of(enumerate(ways))
        return self._counts[chances]


def first_target(action: Action) -> str | None:
    return action.targets[0] if isinstance(action, Attack) and action.targets else None


def hits_without_parts(outcome: Outcome) -> bool:
    """An attack without a source has no victim parts, so its roll alone says whether it hit."""
    return outcome.source is None and bool(outcome.hit)


def final_state(fight: Fight, combatant: Combatant) -> FinalState:
    return FinalState(combatant.harm, combatant.marks, fight.game.defeated(combatant))


def _defeated_together(outcome: Outcome, chance: Chance) -> int:
    fight = resolve_victims(outcome, chance).fight
    return len(fight.combatants) - len(fight.standing())


def _itself(distribution: Distribution[T]) -> Distribution[T]:
    return distribution

"""One action's exact consequences, found for each combatant alone."""

from collections import defaultdict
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


class End(NamedTuple):
    """All that odds ask about one combatant."""

    harm: Tally
    marks: frozenset[str]
    defeated: bool


Outlook = Distribution[Any]
"""A combatant's chances of each `End`, or of each further outlook. Those that recur are added up once."""
Ends = tuple[dict[str, Distribution[End]], Distribution[int]]
"""How each combatant ends, and how many are defeated."""


@dataclass(frozen=True)
class Prospects:
    hit: Distribution[bool | None]
    facts: Distribution[tuple[tuple[str, Plain], ...]]
    ends: dict[str, Distribution[End]]
    defeated: Distribution[int]
    """How many are defeated afterwards."""
    target_hit: Fraction | None
    """The chance that an attack hits its first target. None for any other action."""


class Surveyor:
    """Adds up outcomes. Given the shared part victims are independent, so it never multiplies them out."""

    def __init__(self, enumerator: Enumerator) -> None:
        self._enumerator = enumerator
        self._untouched: dict[Combatant, Distribution[End]] = {}
        self._struck: dict[Distribution[VictimResult], Outlook] = {}
        self._tolls: dict[tuple[Combatant, DeferredHarm], Outlook] = {}
        self._borne: dict[tuple[Combatant, object], dict[object, Outlook]] = {}
        self._down: dict[Outlook, tuple[int, int]] = {}
        self._counts: dict[tuple[tuple[int, int], ...], Distribution[int]] = {}
        self._returning: dict[Distribution[VictimResult], bool] = {}
        self._outlooks: dict[VictimPart | None, dict[Distribution[Combatant] | Combatant, Outlook]] = {}

    def hit(self, outcomes: Distribution[Outcome]) -> Distribution[bool | None]:
        hit = Mixture[bool | None]()
        for outcome, weight in outcomes.weights.items():
            if outcome.hit is None and outcome.parts:
                rule, who, blow = outcome.parts[0]
                fates = self._enumerator.outcomes(rule, outcome.fight.combatants[who], blow)
                hit.blend(fates.map(lambda fate: fate.hits > 0), weight, 1)
            else:
                hit.add(outcome.hit, weight, 1)
        return hit.distribution()

    def target_hit(self, outcomes: Distribution[Outcome], target: str) -> Fraction:
        """The chance that the target is hit, after its defense. The roll may succeed and still miss it."""
        hit = Mixture[bool]()
        for outcome, weight in outcomes.weights.items():
            if part := next((part for part in outcome.parts if part.who == target), None):
                fates = self._enumerator.outcomes(part.rule, outcome.fight.combatants[target], part.blow)
                hit.blend(fates.map(lambda fate: fate.hits > 0), weight, 1)
            else:
                hit.add(hits_without_parts(outcome), weight, 1)
        return hit.distribution().chance(bool)

    def survey(self, outcomes: Distribution[Outcome]) -> Ends:
        enumerator = self._enumerator
        counts = Mixture[Distribution[int]]()
        ends: dict[str, Mixture[Outlook]] = {}
        for outcome, weight in enumerator.tracked(outcomes.weights.items()):
            enumerator.spend(len(outcome.fight.combatants) / 3)
            found, count = self._ends(outcome)
            counts.add(count, weight, 1)
            for name, end in found.items():
                (ends.get(name) or ends.setdefault(name, Mixture())).add(end, weight, 1)
        return (
            {name: self._flattened(mixture.distribution()) for name, mixture in ends.items()},
            enumerator.mixed(counts.distribution(), _itself),
        )

    def outlook(self, fight: Fight, victims: Distribution[Combatant], part: VictimPart | None) -> Outlook:
        """Of one who may be in any of these states, after its part if it has one."""
        known = self._outlooks.setdefault(part, {})

        def of(victim: Combatant) -> Outlook:
            if part is None:
                return self._as_is(fight, victim)
            if victim not in known:
                known[victim] = self._after(fight, self._enumerator.outcomes(part.rule, victim, part.blow))
            return known[victim]

        if victims not in known:
            self._enumerator.spend(len(victims) / 8)
            known[victims] = victims.map(of)
        return known[victims]

    def together(
        self, endings: Mapping[tuple[Outlook, ...], Fraction]
    ) -> tuple[list[Distribution[End]], Distribution[int]]:
        """Each one's ends and how many are defeated, from the chance of each set of independent outlooks."""

        def mixed(parts: Iterable[Distribution[T]]) -> Distribution[T]:
            chances: dict[Distribution[T], Fraction] = defaultdict(Fraction)
            for part, chance in zip(parts, endings.values(), strict=True):
                chances[part] += chance
            for part, chance in chances.items():
                self._enumerator.spend_on_sums(len(part), chance.denominator * part.total)
            return Distribution.mixed(chances)

        ends = [self._flattened(mixed(outlooks)) for outlooks in zip(*endings, strict=True)]
        return ends, mixed(map(self._count, endings))

    def _ends(self, outcome: Outcome) -> tuple[dict[str, Outlook], Distribution[int]]:
        fight = outcome.fight
        fates: dict[str, Distribution[VictimResult]] = {}
        struck: dict[str, Outlook] = {}
        for rule, who, blow in self._enumerator.tracked(outcome.parts):
            fates[who] = self._enumerator.outcomes(rule, fight.combatants[who], blow)
            struck[who] = self._after(fight, fates[who])
        ends = {
            name: struck[name] if name in struck else self._as_is(fight, combatant)
            for name, combatant in fight.combatants.items()
        }
        if outcome.source and any(map(self._returns, fates.values())):
            attacker = ends[outcome.source.who] = self._attacker(fight, outcome.source.who, fates)
            if 0 < self._risk(attacker)[0] < attacker.total:
                # The attacker's fall now hangs on the victims' rolls, so this count needs them together.
                return ends, self._enumerator.outcomes(_defeated_together, outcome)
        return ends, self._count(ends.values())

    def _as_is(self, fight: Fight, combatant: Combatant) -> Distribution[End]:
        found = self._untouched.get(combatant)
        if found is None:
            found = self._untouched[combatant] = Distribution.certain(end_of(fight, combatant))
        return found

    def _after(self, fight: Fight, fates: Distribution[VictimResult]) -> Outlook:
        if fates not in self._struck:
            self._enumerator.spend(len(fates) / 8)
            self._struck[fates] = Distribution.of(
                (self._paying(fight, victim, deferred) if deferred else end_of(fight, victim), weight)
                for (victim, _, _, deferred), weight in self._enumerator.tracked(fates.weights.items())
            )
        return self._struck[fates]

    def _paying(self, fight: Fight, victim: Combatant, deferred: DeferredHarm) -> Outlook:
        victim = victim._replace(at=None)
        if (victim, deferred) in self._tolls:
            return self._tolls[victim, deferred]
        so_far, rule, given, add, bear = deferred
        borne = self._borne.setdefault((victim, bear), {})

        def bearing(rest: object) -> Outlook:
            found = borne.get(total := add(so_far, rest))
            if found is None:
                victims = self._enumerator.outcomes(bear, victim, total)
                found = borne[total] = victims.map(lambda each: end_of(fight, each))
            return found

        outlook = self._tolls[victim, deferred] = self._enumerator.outcomes(rule, *given).map(bearing)
        self._enumerator.spend(len(outlook) / 14)
        return outlook

    def _flattened(self, outlook: Outlook) -> Distribution[End]:
        while not all(type(each) is End for each in outlook.weights):
            outlook = self._enumerator.mixed(
                outlook, lambda each: Distribution.certain(each) if type(each) is End else each
            )
        return outlook

    def _returns(self, fates: Distribution[VictimResult]) -> bool:
        if fates not in self._returning:
            self._returning[fates] = any(fate.returns for fate in fates.weights)
        return self._returning[fates]

    def _attacker(
        self, fight: Fight, who: str, fates: dict[str, Distribution[VictimResult]]
    ) -> Distribution[End]:
        def fed(
            attackers: Distribution[Combatant], victim: Distribution[VictimResult]
        ) -> Distribution[Combatant]:
            returns = victim.map(lambda fate: fate.returns)
            self._enumerator.spend(len(attackers) * len(returns))
            return attackers.then(lambda attacker: returns.map(lambda effects: attacker.after(*effects)))

        start = Distribution.certain(fight.combatants[who])
        if who in fates:
            own = fates[who].then(lambda fate: self._enumerator.outcomes(apply_deferred, fate))
            start = own.map(lambda fate: fate.victim.after(*fate.returns))
        others = (victim for name, victim in fates.items() if name != who)
        return reduce(fed, others, start).map(lambda attacker: end_of(fight, attacker))

    def _risk(self, outlook: Outlook) -> tuple[int, int]:
        """The chance of ending defeated, as a weight and its total."""
        known = self._down
        if outlook not in known:
            self._enumerator.spend_on_sums(len(outlook), outlook.total)
            by_total: dict[int, int] = {}
            for each, weight in outlook.weights.items():
                down, total = (each.defeated, 1) if type(each) is End else known.get(each) or self._risk(each)
                by_total[total] = by_total.get(total, 0) + weight * down
            common = lcm(*by_total)
            known[outlook] = (
                sum(n * (common // total) for total, n in by_total.items()),
                common * outlook.total,
            )
        return known[outlook]

    def _count(self, everyone: Iterable[Outlook]) -> Distribution[int]:
        risks = tuple(risk for outlook in everyone if (risk := self._risk(outlook))[0])
        if risks not in self._counts:
            ways = [1]
            for down, total in risks:
                ways = [a * (total - down) + b * down for a, b in zip([*ways, 0], [0, *ways], strict=True)]
            self._enumerator.spend_on_sums(len(risks) ** 2, sum(ways))
            self._counts[risks] = Distribution.of(enumerate(ways))
        return self._counts[risks]


def first_target(action: Action) -> str | None:
    return action.targets[0] if isinstance(action, Attack) and action.targets else None


def hits_without_parts(outcome: Outcome) -> bool:
    """An attack that names no source has no parts, so its roll is all that there is to go by."""
    return outcome.source is None and bool(outcome.hit)


def end_of(fight: Fight, combatant: Combatant) -> End:
    return End(combatant.harm, combatant.marks, fight.game.defeated(combatant))


def _defeated_together(outcome: Outcome, chance: Chance) -> int:
    fight = resolve_victims(outcome, chance).fight
    return len(fight.combatants) - len(fight.standing())


def _itself(distribution: Distribution[T]) -> Distribution[T]:
    return distribution

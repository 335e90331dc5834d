"""Repeats an attack with a separate distribution for each victim, so that their states do not multiply.

It needs `Game.victim_projection`, which reduces a victim to what the attacker's turn reads of it. Before each
turn, the cases are split until all the states of each victim have the same projection. The shared part of the
attack then runs once for each case, on those projections. The attacker has a distribution too, since its own
area may hurt it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod, sqrt
from random import Random
from typing import Any, NamedTuple, TypeVar

from fracas.analysis.odds.aggregator import FinalStates, NestedOdds, OddsAggregator
from fracas.analysis.odds.repeats import TurnRule, take_turn
from fracas.analysis.odds.victim_states import Combinations, VictimStateCache, VictimStates
from fracas.core.actions import Attack, resolve_shared_part
from fracas.core.chance import Chance, RandomChance
from fracas.core.combatant import Combatant
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.game import VictimProjection
from fracas.core.outcome import Outcome, VictimPart, VictimResult
from fracas.core.work import GROWING, UNIFORM

T = TypeVar("T")

_STEPS_PER_CASE = 1.5
_LEAST_PER_CASE = 10
"""This is a low estimate of the steps that one case will go on to cost."""


class Case(NamedTuple):
    """In one case the victims are independent. Its marks add up over all the turns."""

    fight: Fight
    """This holds only a projection of each combatant."""
    victims: tuple[VictimStates, ...]
    """The attacker comes first."""


Cases = dict[Case, Fraction]


class RepeatedAttack:
    """It follows every case of one repeated attack to its end."""

    def __init__(
        self, fight: Fight, attack: Attack, aggregator: OddsAggregator, enumerator: Enumerator
    ) -> None:
        self._start, self._attack, self._aggregator, self._enumerator = fight, attack, aggregator, enumerator
        self._states = VictimStateCache(fight.game, enumerator, attack.attacker)
        self._names = [attack.attacker, *(name for name in fight.combatants if name != attack.attacker)]
        self._projected_start = [
            project(fight.combatants[name])
            for name, project in zip(self._names, self._projections(fight), strict=True)
        ]
        self._waits: dict[Fight, tuple[Fight, tuple[VictimPart, ...]]] = {}
        self._endings: dict[tuple[NestedOdds, ...], Fraction] = defaultdict(Fraction)

    def ends(self, repeat: int) -> FinalStates:
        """Return each combatant's states after the last attack, and the number who are defeated."""
        victims = tuple(self._states.certain(self._start.combatants[name]) for name in self._names)
        cases = {Case(self._start, victims): Fraction(1)}
        # A turn multiplies the cases by this. At first it is the number of ways that the attack can go.
        growth: float = len(self._enumerator.outcomes(resolve_shared_part, self._start, self._attack))
        for turn in self._enumerator.tracked(range(1, repeat), GROWING):
            cases_before = len(cases)
            # Growth slows from turn to turn, so its root is a low estimate of the next turn's.
            with self._enumerator.followed_by(sqrt(growth) - 1 if turn < repeat - 1 else 0):
                cases = self._after_attack(cases, resolve_shared_part if turn == 1 else take_turn)
                cases = self._after_waiting(self._unfinished(cases))
                cases = self._split_by_projection(self._unfinished(cases))
            growth = max(1, len(cases) / max(1, cases_before))
        for outcome, victims, chance in self._outcomes(cases, take_turn):
            self._finish(outcome, victims, chance)
        ends, defeated = self._aggregator.combine(self._endings)
        return dict(zip(self._names, ends, strict=True)), defeated

    def _outcomes(
        self, cases: Cases, rule: TurnRule
    ) -> Iterator[tuple[Outcome, tuple[VictimStates, ...], Fraction]]:
        """Yield each outcome of the shared part, with the states in which it leaves everyone."""
        enumerator, attacker = self._enumerator, self._attack.attacker
        alike: dict[Outcome, Combinations] = defaultdict(lambda: defaultdict(Fraction))
        for (fight, victims), chance in enumerator.tracked(cases.items()):
            outcomes = enumerator.outcomes(_shared_part, rule, fight, self._attack)
            enumerator.spend(len(outcomes) * (1 + len(victims) / 2))
            for outcome, weight in enumerator.tracked(outcomes.weights.items()):
                before, after = fight.combatants[attacker], outcome.fight.combatants[attacker]
                change = None if after == before else VictimPart(_change, attacker, (before, after))
                changed = self._states.after(victims[0], change), *victims[1:]
                reset = Outcome(self._with_everyone_reset(outcome.fight), parts=outcome.parts)
                alike[reset][changed] += chance * Fraction(weight, outcomes.total)
        for outcome, combinations in enumerator.tracked(alike.items()):
            for victims, chance in self._states.pool(combinations).items():
                yield outcome, victims, chance

    def _after_attack(self, cases: Cases, rule: TurnRule) -> Cases:
        alike: dict[Fight, Combinations] = defaultdict(lambda: defaultdict(Fraction))
        for outcome, victims, chance in self._outcomes(cases, rule):
            parts = {part.who: part for part in outcome.parts}
            struck = tuple(map(self._states.after, victims, map(parts.get, self._names)))
            self._enumerator.spend(_STEPS_PER_CASE)
            alike[outcome.fight][struck] += chance
        return _as_cases(alike, self._states.pool)

    def _after_waiting(self, cases: Cases) -> Cases:
        following: Cases = defaultdict(Fraction)
        for (fight, victims), chance in self._enumerator.tracked(cases.items(), UNIFORM):
            self._enumerator.spend(_STEPS_PER_CASE + len(victims) / 3)
            later, waits = self._waits.get(fight) or self._waits.setdefault(fight, self._wait_in(fight))
            following[Case(later, tuple(map(self._states.after, victims, waits)))] += chance
        return following

    def _wait_in(self, fight: Fight) -> tuple[Fight, tuple[VictimPart, ...]]:
        """Return the fight at the attacker's next turn, and each combatant's part of the wait."""
        attack = self._attack
        # Dice change only the combatants, who are reset, so any one run of them gives the clock and the map.
        later = fight.game.advance_to_attacker(fight, attack, RandomChance(Random(0)))
        scenes = ((who, _with_only(fight, {who, attack.attacker})) for who in self._names)
        waits = tuple(VictimPart(_wait, who, (scene, attack)) for who, scene in scenes)
        return later.put(*self._projected_start), waits

    def _unfinished(self, cases: Cases) -> Cases:
        """Return the cases in which the attacker and a target still stand. The others are finished here."""
        unfinished: Cases = defaultdict(Fraction)
        defeated, attack = self._start.game.defeated, self._attack
        reads = [
            defeated if name in (attack.attacker, *attack.targets) else _bystander for name in self._names
        ]
        for fight, (attacker_fell, *fallen), victims, chance in self._split(cases, lambda _: reads):
            if attacker_fell or (all(fallen) and attack.attacker not in attack.targets):
                self._finish(Outcome(fight), victims, chance)
            else:
                unfinished[Case(fight, victims)] += chance
        return unfinished

    def _split_by_projection(self, cases: Cases) -> Cases:
        """Split the cases until each combatant has one projection, and put that into the case's fight."""

        def attacker_alone(_: Fight) -> list[Callable[[Combatant], Any]]:
            return [self._project_attacker, *[_bystander] * (len(self._names) - 1)]

        # What the attacker reads of its victims depends on its own state, so it is split first.
        by_attacker: Cases = defaultdict(Fraction)
        for fight, (attacker, *_), victims, chance in self._split(cases, attacker_alone):
            by_attacker[Case(fight.put(attacker), victims)] += chance
        alike: dict[Fight, Combinations] = defaultdict(lambda: defaultdict(Fraction))
        for fight, projected, victims, chance in self._split(by_attacker, self._projections):
            moved = self._in_standard_places(Case(fight.put(*projected), victims))
            alike[moved.fight][moved.victims] += chance
        return _as_cases(alike, self._states.merge)

    def _in_standard_places(self, case: Case) -> Case:
        """Knockback and pursuit carry people across the map, and each place would be a case of its own."""
        fight, victims = case
        if not (places := fight.game.standard_places(fight, self._attack)):
            return case
        moved = (
            self._states.placed(states, places[name]) if name in places else states
            for name, states in zip(self._names, victims, strict=True)
        )
        projected = (fight.combatants[name].placed(at) for name, at in places.items())
        return Case(fight.put(*projected), tuple(moved))

    def _split(
        self, cases: Cases, reads: Callable[[Fight], Sequence[Callable[[Combatant], T]]]
    ) -> Iterator[tuple[Fight, tuple[T, ...], tuple[VictimStates, ...], Fraction]]:
        """Yield each case once for every set of answers that `reads` can give about its victims."""
        groups = [list(map(self._states.split, victims, reads(fight))) for fight, victims in cases]
        count = sum(prod(map(len, each)) for each in groups)
        self._enumerator.foresee(count * _LEAST_PER_CASE)
        self._enumerator.spend(count)
        for ((fight, _), chance), each in zip(cases.items(), groups, strict=True):
            for chosen in product(*each):
                answers, victims = tuple(group.answer for group in chosen), tuple(p.states for p in chosen)
                yield (
                    fight,
                    answers,
                    victims,
                    prod((group.chance for group in chosen if group.chance != 1), start=chance),
                )

    def _finish(self, outcome: Outcome, victims: tuple[VictimStates, ...], chance: Fraction) -> None:
        parts = {part.who: part for part in outcome.parts}
        nested_odds = tuple(
            self._aggregator.odds_after_part(outcome.fight, states, parts.get(who))
            for who, states in zip(self._names, victims, strict=True)
        )
        self._endings[nested_odds] += chance

    def _projections(self, fight: Fight) -> list[VictimProjection]:
        of_victims = fight.game.victim_projection(fight, self._attack) or _itself
        return [self._project_attacker, *[of_victims] * (len(self._names) - 1)]

    def _project_attacker(self, attacker: Combatant) -> Combatant:
        harm = self._start.game.harm_read_by_attacker(attacker, self._attack)
        return attacker._replace(harm=harm, marks=frozenset())

    def _with_everyone_reset(self, fight: Fight) -> Fight:
        """Put back the first projections, so that cases that differ only in those can merge.

        The attacker keeps its agenda, since an area that it has left may strike the others as they wait.
        """
        attacker, *others = self._projected_start
        return fight.put(attacker._replace(due=fight.combatants[attacker.name].due), *others)


def _as_cases(alike: dict[Fight, Combinations], fewer: Callable[[Combinations], Combinations]) -> Cases:
    return {
        Case(fight, victims): chance
        for fight, combinations in alike.items()
        for victims, chance in fewer(combinations).items()
    }


def _shared_part(rule: TurnRule, fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    """Drop what only the first attack reports, so that more outcomes merge."""
    outcome = rule(fight, attack, chance)
    return Outcome(outcome.fight, parts=outcome.parts)


def _change(attacker: Combatant, projected: tuple[Combatant, Combatant], chance: Chance) -> VictimResult:
    """Do to the attacker what the shared part did to its projection."""
    before, after = projected
    harm = attacker.harm
    for track in before.harm.keys() | after.harm.keys():
        harm = harm.add(track, after.harm[track] - before.harm[track])
    return VictimResult(after._replace(harm=harm, marks=attacker.marks | after.marks))


def _with_only(fight: Fight, names: Collection[str]) -> Fight:
    """Leave the others out, so that their rolls are not tried as well."""

    def kept(some: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in some if name in names)

    return fight._replace(
        combatants=FrozenMap((name, fight.combatants[name]) for name in kept(fight.combatants)),
        order=kept(fight.order),
        turn=fight.turn._replace(slots=kept(fight.turn.slots), waiting=kept(fight.turn.waiting)),
    )


def _wait(victim: Combatant, scene: tuple[Fight, Attack], chance: Chance) -> VictimResult:
    fight, attack = scene
    return VictimResult(
        fight.game.advance_to_attacker(fight.put(victim), attack, chance).combatants[victim.name]
    )


def _bystander(_: Combatant) -> bool:
    """A bystander counts as defeated, because the attacks do not go on for its sake."""
    return True


def _itself(combatant: Combatant) -> Combatant:
    return combatant

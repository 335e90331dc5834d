"""Repeats an attack with a separate distribution for each victim, so that their states do not multiply.

It needs `Game.victim_projection`, which reduces a victim to what the attacker's turn reads of it. Before each
turn, the cases are split until all the states of each victim have the same projection. The shared part of the
attack then runs once for each case, on those projections.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from fracas.analysis.odds.aggregator import FinalStates, NestedOdds, OddsAggregator
from fracas.analysis.odds.repeats import TurnRule, take_turn
from fracas.analysis.odds.victim_states import VictimStateCache, VictimStates
from fracas.core.actions import Attack, resolve_shared_part
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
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
    """This holds the whole attacker, and only a projection of everyone else."""
    victims: tuple[VictimStates, ...]


Cases = dict[Case, Fraction]


class RepeatedAttack:
    """It follows every case of one repeated attack to its end."""

    def __init__(
        self, fight: Fight, attack: Attack, aggregator: OddsAggregator, enumerator: Enumerator
    ) -> None:
        self._start, self._attack, self._aggregator, self._enumerator = fight, attack, aggregator, enumerator
        self._states = VictimStateCache(fight.game, enumerator)
        self._names = [name for name in fight.combatants if name != attack.attacker]
        self._projected_start = fight.put(*map(self._projection(fight), fight.combatants.values()))
        self._endings: dict[tuple[NestedOdds, ...], Fraction] = defaultdict(Fraction)

    def ends(self, repeat: int) -> FinalStates:
        """Return each combatant's states after the last attack, and the number who are defeated."""
        victims = tuple(self._states.certain(self._start.combatants[name]) for name in self._names)
        cases = {Case(self._start, victims): Fraction(1)}
        for turn in self._enumerator.tracked(range(1, repeat), GROWING):
            cases = self._after_attack(cases, resolve_shared_part if turn == 1 else take_turn)
            cases = self._after_waiting(self._unfinished(cases))
            cases = self._split_by_projection(self._unfinished(cases))
        for outcome, victims, chance in self._outcomes(cases, take_turn):
            self._finish(outcome, victims, chance)
        ends, defeated = self._aggregator.combine(self._endings)
        return dict(zip((self._attack.attacker, *self._names), ends, strict=True)), defeated

    def _outcomes(
        self, cases: Cases, rule: TurnRule
    ) -> Iterator[tuple[Outcome, tuple[VictimStates, ...], Fraction]]:
        enumerator = self._enumerator
        for (fight, victims), chance in enumerator.tracked(cases.items()):
            outcomes = enumerator.outcomes(_shared_part, rule, fight, self._attack)
            enumerator.spend(len(outcomes) * (2 + len(victims) / 2))
            for outcome, weight in enumerator.tracked(outcomes.weights.items()):
                yield outcome, victims, chance * Fraction(weight, outcomes.total)

    def _after_attack(self, cases: Cases, rule: TurnRule) -> Cases:
        following: Cases = defaultdict(Fraction)
        cache, attacker = self._states, self._attack.attacker
        for outcome, victims, chance in self._outcomes(cases, rule):
            parts = {part.who: part for part in outcome.parts}
            struck = tuple(map(cache.after, victims, map(parts.get, self._names)))
            fight = self._with_victims_reset(outcome.fight)
            attackers = cache.unreduced(fight.combatants[attacker], parts.get(attacker))
            self._enumerator.spend(len(attackers) * _STEPS_PER_CASE)
            for state, share in attackers.chances():
                following[Case(fight.put(state), struck)] += chance * share
        return following

    def _after_waiting(self, cases: Cases) -> Cases:
        following: Cases = defaultdict(Fraction)
        for (fight, victims), chance in self._enumerator.tracked(cases.items(), UNIFORM):
            self._enumerator.spend(_STEPS_PER_CASE + len(victims) / 3)
            scene = self._projected_start._replace(time=fight.time, turn=fight.turn), self._attack
            waited = tuple(
                map(self._states.after, victims, (VictimPart(_wait, who, scene) for who in self._names))
            )
            for later, share in self._enumerator.outcomes(
                _advance_to_attacker, fight, self._attack
            ).chances():
                following[Case(self._with_victims_reset(later), waited)] += chance * share
        return following

    def _unfinished(self, cases: Cases) -> Cases:
        """Return the cases in which the attacker and a target still stand. The others are finished here."""
        unfinished: Cases = defaultdict(Fraction)
        defeated, attack = self._start.game.defeated, self._attack
        reads = [defeated if name in attack.targets else _bystander for name in self._names]
        for fight, fallen, victims, chance in self._split(cases, lambda _: reads):
            if defeated(fight.combatants[attack.attacker]) or (
                all(fallen) and attack.attacker not in attack.targets
            ):
                self._finish(Outcome(fight), victims, chance)
            else:
                unfinished[Case(fight, victims)] += chance
        return unfinished

    def _split_by_projection(self, cases: Cases) -> Cases:
        """Split the cases until each victim has one projection, and put that into the case's fight."""
        alike: dict[Fight, dict[tuple[VictimStates, ...], Fraction]] = defaultdict(
            lambda: defaultdict(Fraction)
        )
        seen = self._split(cases, lambda fight: [self._projection(fight)] * len(self._names))
        for fight, projected, victims, chance in seen:
            alike[fight.put(*projected)][victims] += chance
        return {
            Case(fight, victims): chance
            for fight, combinations in alike.items()
            for victims, chance in self._states.merge(combinations).items()
        }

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
        fight, attacker = outcome.fight, self._attack.attacker
        parts = {part.who: part for part in outcome.parts}
        everyone = zip(
            (attacker, *self._names),
            (self._states.certain(fight.combatants[attacker]), *victims),
            strict=True,
        )
        nested_odds = tuple(
            self._aggregator.odds_after_part(fight, states, parts.get(who)) for who, states in everyone
        )
        self._endings[nested_odds] += chance

    def _projection(self, fight: Fight) -> VictimProjection:
        return fight.game.victim_projection(fight, self._attack) or _itself

    def _with_victims_reset(self, fight: Fight) -> Fight:
        """Put back the victims' first projections, so that cases that differ only in those can merge."""
        return fight.put(*(self._projected_start.combatants[name] for name in self._names))


def _shared_part(rule: TurnRule, fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    """Drop what only the first attack reports, so that more outcomes merge."""
    outcome = rule(fight, attack, chance)
    return Outcome(outcome.fight, parts=outcome.parts)


def _advance_to_attacker(fight: Fight, attack: Attack, chance: Chance) -> Fight:
    chance.spend(len(fight.combatants) // 2)
    return fight.game.advance_to_attacker(fight, attack, chance)


def _wait(victim: Combatant, scene: tuple[Fight, Attack], chance: Chance) -> VictimResult:
    fight, attack = scene
    return VictimResult(_advance_to_attacker(fight.put(victim), attack, chance).combatants[victim.name])


def _bystander(_: Combatant) -> bool:
    """A bystander counts as defeated, because the attacks do not go on for its sake."""
    return True


def _itself(combatant: Combatant) -> Combatant:
    return combatant

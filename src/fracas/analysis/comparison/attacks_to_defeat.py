"""Finds how many attacks it takes to defeat a target, from a Markov chain of exact odds."""

from functools import cache
from random import Random
from typing import NamedTuple

from fracas.analysis.odds.repeats import Branch, StateDistribution, TurnRule, await_turn, take_turn
from fracas.analysis.simulation.totals import mean_of
from fracas.core.actions import Attack
from fracas.core.agenda import with_clock_at
from fracas.core.chance import Chance, RandomChance
from fracas.core.combatant import Combatant
from fracas.core.enumerator import Enumerator
from fracas.core.errors import TooMuchWork
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, VictimPart, VictimResult, resolve_victims

HORIZON = 1_000
"""A target that may well outlast this many attacks has no mean."""
SAMPLES = 2_000
_BUDGET = 130_000
_TRANSITIONS_PER_STEP = 100
_FEWEST_SAMPLES = 30
_MOST_SAMPLED_STEPS = 350_000
_NEGLIGIBLE = 1e-9


class AttacksToDefeat(NamedTuple):
    mean: float | None
    """The mean is None if the target may never go down."""
    margin: float = 0.0
    """The margin is above 0 if the exact answer was too much work, and the mean was sampled."""


def attacks_to_defeat(fight: Fight, attack: Attack) -> AttacksToDefeat:
    """A turn spent reloading counts as an attack, and lingering harm is taken when it is due."""
    fight = attack.start_series(fight)
    try:
        return _MarkovChain(fight.unmarked(), attack).solve()
    except TooMuchWork:
        return _sampled(fight, attack)


class _MarkovChain:
    """It numbers the states as it meets them, and works out the successors of each state once."""

    def __init__(self, start: Fight, attack: Attack) -> None:
        self._attack = attack
        self._enumerator = Enumerator(_BUDGET)
        self._numbers: dict[Fight, int] = {}
        self._states: list[Fight] = []
        self._transitions: dict[int, dict[int, float]] = {}
        self._waits: dict[Fight, dict[int, float]] = {}
        self._game = start.game
        self._defeated: VictimResult | None = None
        self._reduced = cache(lambda victim: self._game.reduce_victim(victim._replace(marks=frozenset())))
        self._number(start)

    def solve(self) -> AttacksToDefeat:
        alive, mean = {0: 1.0}, 0.0
        for _ in range(HORIZON):
            mean += sum(alive.values())
            following: dict[int, float] = {}
            for state, mass in alive.items():
                successors = self._successors(state)
                self._enumerator.spend(len(successors) / _TRANSITIONS_PER_STEP)
                for successor, chance in successors.items():
                    following[successor] = following.get(successor, 0.0) + mass * chance
            if following == alive:
                break
            alive = {state: mass for state, mass in following.items() if mass > _NEGLIGIBLE}
            if not alive:
                return AttacksToDefeat(mean)
        return AttacksToDefeat(mean if sum(alive.values()) < 1e-6 else None)

    def _successors(self, number: int) -> dict[int, float]:
        """Return the chance of each state at the attacker's next turn in which the target still stands."""
        if number not in self._transitions:
            transitions: dict[int, float] = {}
            for struck, chance in self._step(self._states[number], self._take_turn).items():
                if struck not in self._waits:
                    waited = self._waits[struck] = {}
                    for state, share in self._step(struck, await_turn).items():
                        successor = self._number(state)
                        waited[successor] = waited.get(successor, 0.0) + share
                for successor, share in self._waits[struck].items():
                    transitions[successor] = transitions.get(successor, 0.0) + chance * share
            self._transitions[number] = transitions
        return self._transitions[number]

    def _take_turn(self, fight: Fight, attack: Attack, chance: Chance) -> Outcome:
        """The target's results are merged first, because a whole fight for each takes most of the time."""
        outcome = attack_target_only(fight, attack, chance)
        parts = (
            part if part.who == attack.attacker else VictimPart(self._merged_part, part.who, part)
            for part in outcome.parts
        )
        # Without the facts, such as where it landed, misses that do the same to the target merge too.
        return Outcome(outcome.fight, parts=tuple(parts), source=outcome.source)

    def _merged_part(self, victim: Combatant, part: VictimPart, chance: Chance) -> VictimResult:
        return chance.stage(part.rule, victim, part.blow, forget=self._merged)

    def _merged(self, result: VictimResult) -> VictimResult:
        if result.deferred:
            return result
        if self._game.defeated(result.victim):
            # The chain ends there, so one defeat stands for all.
            self._defeated = self._defeated or result
            return self._defeated
        return VictimResult(self._reduced(result.victim), 0, result.returns)

    def _step(self, fight: Fight, rule: TurnRule) -> dict[Fight, float]:
        branches = (
            StateDistribution({fight: Branch(1, {})}).after(rule, self._attack, self._enumerator).branches
        )
        total = sum(branch.weight for branch in branches.values())
        return {
            state: branch.weight / total for state, branch in branches.items() if _stands(state, self._attack)
        }

    def _number(self, fight: Fight) -> int:
        # With all times counted from now, the states before and after a miss are equal.
        number = self._numbers.setdefault(with_clock_at(fight, 0), len(self._states))
        if number == len(self._states):
            self._states.append(fight)
        return number


def attack_target_only(fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    """Bystanders are left out, because their results would multiply the states."""
    outcome, concerned = take_turn(fight, attack, chance), (attack.attacker, attack.targets[0])
    return outcome._replace(parts=tuple(part for part in outcome.parts if part.who in concerned))


def _stands(fight: Fight, attack: Attack) -> bool:
    return not fight.game.defeated(fight.combatants[attack.targets[0]])


class _WorkCountingChance(RandomChance):
    """One attack can hold a long search, so the number of attacks alone does not bound the work."""

    work: float = 0

    def spend(self, work: float) -> None:
        self.work += work


def _sampled(start: Fight, attack: Attack) -> AttacksToDefeat:
    chance = _WorkCountingChance(Random(0))
    counts: list[int] = []
    # Long tries vary less, so fewer of them are needed.
    while len(counts) < SAMPLES and sum(counts) < 10 * SAMPLES:
        if chance.work > _MOST_SAMPLED_STEPS and len(counts) >= _FEWEST_SAMPLES:
            break
        fight, count = start, 0
        while _stands(fight, attack):
            if count == HORIZON:
                return AttacksToDefeat(None)
            for rule in (attack_target_only, await_turn):
                fight = resolve_victims(rule(fight, attack, chance), chance).fight
            count += 1
        counts.append(count)
    mean, margin = mean_of(sum(counts), sum(count * count for count in counts), len(counts))
    return AttacksToDefeat(mean, max(margin or 0, 1 / len(counts)))

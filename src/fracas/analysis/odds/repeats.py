"""Repeats an attack on several turns in a row, while nobody else acts."""

from collections.abc import Callable
from functools import cache, partial
from math import lcm
from random import Random
from typing import NamedTuple

from fracas.core.actions import Attack, refusal, resolve_shared_part
from fracas.core.chance import Chance, RandomChance
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, resolve_victims

InflictedCondition = tuple[str, str]
"""This pairs a combatant's name with a condition that was inflicted on it."""


def take_turn(fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    """Make the attack. If it cannot be made on this turn, reload, move or wait."""
    if _is_over(fight, attack):
        return Outcome(fight)
    chance.spend(2)
    action = fight.game.approach(fight, attack) if refusal(fight, attack) else attack
    if action is None:
        return Outcome(fight)
    outcome = resolve_shared_part(fight, action, chance)
    return take_turn(outcome.fight, attack, chance) if action.precedes_attack else outcome


def await_turn(fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    chance.spend(len(fight.combatants) // 2)
    if _is_over(fight, attack):
        # The clock is reset, so that equal endings merge whichever turn they came on.
        return Outcome(fight.at_time(0))
    return Outcome(fight.game.advance_to_attacker(fight, attack, chance))


def _is_over(fight: Fight, attack: Attack) -> bool:
    defeated, combatants = fight.game.defeated, fight.combatants
    return defeated(combatants[attack.attacker]) or all(defeated(combatants[name]) for name in attack.targets)


TurnRule = Callable[[Fight, Attack, Chance], Outcome]


class Branch(NamedTuple):
    weight: int
    marked: dict[InflictedCondition, int]
    """This is the part of that weight in which each condition has been inflicted.

    It is kept beside the state, because inside the state it would multiply the number of states.
    """


class StateDistribution(NamedTuple):
    """It holds every state that the fight may be in, with its weight."""

    branches: dict[Fight, Branch]

    def after(self, rule: TurnRule, attack: Attack, enumerator: Enumerator) -> "StateDistribution":
        following = {}
        for fight in enumerator.tracked(self.branches):
            outcomes = enumerator.outcomes(rule, fight, attack)
            enumerator.foresee(sum(_count_combinations(outcome, enumerator) for outcome in outcomes.weights))
            following[fight] = enumerator.mixed(
                outcomes, lambda each: enumerator.outcomes(_resolve_and_reduce, each, attack.attacker)
            )
        common = lcm(*(each.total for each in following.values()))
        weights: dict[Fight, int] = {}
        marked: dict[Fight, dict[InflictedCondition, int]] = {}
        for fight, (weight, already) in self.branches.items():
            scale = common // following[fight].total
            enumerator.spend_on_sums(len(following[fight]) * (3 + len(already)), weight * common)
            for (state, marks), ways in following[fight].weights.items():
                share = ways * scale
                weights[state] = weights.get(state, 0) + weight * share
                into = marked.setdefault(state, {})
                for mark, part in (already | dict.fromkeys(marks, weight)).items():
                    into[mark] = into.get(mark, 0) + part * share
        return StateDistribution({state: Branch(weight, marked[state]) for state, weight in weights.items()})


def before_last_turn(fight: Fight, attack: Attack, repeat: int, enumerator: Enumerator) -> StateDistribution:
    states = StateDistribution({fight: Branch(1, {})})
    count_attacks = cache(partial(_count_attacks_after_misses, fight, attack, repeat - 1))
    for turn in enumerator.tracked_turns(range(1, repeat), count_attacks):
        states = states.after(resolve_shared_part if turn == 1 else take_turn, attack, enumerator)
        states = states.after(await_turn, attack, enumerator)
    return states


def _count_attacks_after_misses(fight: Fight, attack: Attack, turns: int) -> int:
    """Count the attacks in one sampled run in which no victim is hurt. Ammunition may end them early.

    Return 0 if none of them misses, because the targets may then be sure to fall after a few turns.
    """
    chance = RandomChance(Random(0))
    hits = []
    for _ in range(turns):
        can_attack = not (_is_over(fight, attack) or refusal(fight, attack))
        outcome = take_turn(fight, attack, chance)
        if can_attack:
            hits.append(resolve_victims(outcome, chance).hit)
        fight = await_turn(outcome.fight, attack, chance).fight
    return 0 if all(hits) else len(hits)


def _count_combinations(outcome: Outcome, enumerator: Enumerator) -> int:
    ways = 1
    for rule, who, blow in outcome.parts:
        results = enumerator.outcomes(rule, outcome.fight.combatants[who], blow).weights
        ways *= sum(
            len(enumerator.outcomes(result.deferred.rule, *result.deferred.given)) if result.deferred else 1
            for result in results
        )
    return ways


def _resolve_and_reduce(
    outcome: Outcome, attacker: str, chance: Chance
) -> tuple[Fight, frozenset[InflictedCondition]]:
    fight = resolve_victims(outcome, chance).fight
    chance.spend(len(fight.combatants) // 2)
    marks = frozenset((each.name, mark) for each in fight.combatants.values() for mark in each.marks)
    fight = fight.unmarked()
    victims = (fight.game.reduce_victim(each) for each in fight.combatants.values() if each.name != attacker)
    return fight.put(*victims), marks

"""The same attack on several turns running, while nobody else acts."""

from collections.abc import Callable
from math import lcm
from typing import NamedTuple

from fracas.core.actions import Attack, refusal, resolve_shared_part
from fracas.core.chance import Chance
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome, resolve_victims
from fracas.core.work import GROWING

Marked = tuple[str, str]
"""A combatant, and a condition inflicted on it."""


def take_turn(fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    """The attack, or on a turn when it cannot be made, reloading or waiting."""
    if _is_over(fight, attack):
        return Outcome(fight)
    chance.spend(2)
    action = fight.game.approach(fight, attack) if refusal(fight, attack) else attack
    return resolve_shared_part(fight, action, chance) if action else Outcome(fight)


def await_turn(fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    chance.spend(len(fight.combatants) // 2)
    return Outcome(
        fight if _is_over(fight, attack) else fight.game.advance_to_attacker(fight, attack, chance)
    )


def _is_over(fight: Fight, attack: Attack) -> bool:
    defeated, combatants = fight.game.defeated, fight.combatants
    return defeated(combatants[attack.attacker]) or all(defeated(combatants[name]) for name in attack.targets)


TurnRule = Callable[[Fight, Attack, Chance], Outcome]


class Branch(NamedTuple):
    weight: int
    marked: dict[Marked, int]
    """How much of that weight has had each condition inflicted. In the state, these would multiply it."""


class Belief(NamedTuple):
    """Every state that the fight may be in."""

    branches: dict[Fight, Branch]

    def after(self, rule: TurnRule, attack: Attack, enumerator: Enumerator) -> "Belief":
        following = {}
        for fight in enumerator.tracked(self.branches):
            outcomes = enumerator.outcomes(rule, fight, attack)
            enumerator.foresee(sum(_ways(outcome, enumerator) for outcome in outcomes.weights))
            following[fight] = enumerator.mixed(
                outcomes, lambda each: enumerator.outcomes(_settle, each, attack.attacker)
            )
        common = lcm(*(each.total for each in following.values()))
        weights: dict[Fight, int] = {}
        marked: dict[Fight, dict[Marked, int]] = {}
        for fight, (weight, already) in self.branches.items():
            scale = common // following[fight].total
            enumerator.spend_on_sums(len(following[fight]) * (3 + len(already)), weight * common)
            for (state, marks), ways in following[fight].weights.items():
                share = ways * scale
                weights[state] = weights.get(state, 0) + weight * share
                into = marked.setdefault(state, {})
                for mark, part in (already | dict.fromkeys(marks, weight)).items():
                    into[mark] = into.get(mark, 0) + part * share
        return Belief({state: Branch(weight, marked[state]) for state, weight in weights.items()})


def before_last_turn(fight: Fight, attack: Attack, repeat: int, enumerator: Enumerator) -> Belief:
    belief = Belief({fight: Branch(1, {})})
    for turn in enumerator.tracked(range(1, repeat), GROWING):
        belief = belief.after(resolve_shared_part if turn == 1 else take_turn, attack, enumerator)
        belief = belief.after(await_turn, attack, enumerator)
    return belief


def _ways(outcome: Outcome, enumerator: Enumerator) -> int:
    ways = 1
    for rule, who, blow in outcome.parts:
        fates = enumerator.outcomes(rule, outcome.fight.combatants[who], blow).weights
        ways *= sum(
            len(enumerator.outcomes(fate.deferred.rule, *fate.deferred.given)) if fate.deferred else 1
            for fate in fates
        )
    return ways


def _settle(outcome: Outcome, attacker: str, chance: Chance) -> tuple[Fight, frozenset[Marked]]:
    fight = resolve_victims(outcome, chance).fight
    chance.spend(len(fight.combatants) // 2)
    marks = frozenset((each.name, mark) for each in fight.combatants.values() for mark in each.marks)
    fight = fight.unmarked()
    victims = (fight.game.reduce_victim(each) for each in fight.combatants.values() if each.name != attacker)
    return fight.put(*victims), marks

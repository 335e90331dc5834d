"""Follows a foe past the last attack, to find what lingering harm and its lost attacks are worth."""

from collections import defaultdict
from typing import NamedTuple

from fracas.analysis.comparison.attacks_to_defeat import attack_target_only
from fracas.analysis.design.counterattack import LATER_TURNS, VictimTurn
from fracas.analysis.odds.repeats import TurnRule, await_turn
from fracas.core.actions import Attack
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.outcome import resolve_victims
from fracas.core.scenario import Scenario
from fracas.games.besm.state import HEALTH, left

_States = dict[Fight, float]


class LaterTurns(NamedTuple):
    health: float
    """The mean Health that the foe has lost by the end, counted no further than it has."""
    turns: list[VictimTurn]


def later_turns(scenario: Scenario, foe: str, attacking_turns: int) -> LaterTurns:
    """The foe is attacked on that many turns, and has its own turn after each."""
    fight, enumerator = scenario.at_single_attack(), Enumerator()
    # Only the first target is followed.
    targets = tuple(dict.fromkeys((foe, *scenario.attack.targets)))
    attack = scenario.attack.model_copy(update={"targets": targets})
    actions = fight.game.actions_in_a_turn(fight.combatants[attack.attacker])

    def after(states: _States, rule: TurnRule) -> _States:
        following: _States = defaultdict(float)
        for state, chance in states.items():
            for result, share in enumerator.outcomes(_resolved, rule, state, attack).chances():
                following[result] += chance * float(share)
        return following

    states, turns = {attack.start_series(fight): 1.0}, []
    for turn in range(max(attacking_turns, LATER_TURNS)):
        for action in range(actions if turn < attacking_turns else 0):
            states = after(after(states, await_turn) if action else states, attack_target_only)
        turns.append(_victim_turn(states, foe))
        states = after(states, await_turn)
    before = left(fight.combatants[foe], HEALTH)
    # A foe who was hurt already may regenerate, which is not the weapon's doing.
    health = sum(
        max(0, before - left(each.combatants[foe], HEALTH)) * chance for each, chance in states.items()
    )
    return LaterTurns(health, turns)


def _resolved(rule: TurnRule, fight: Fight, attack: Attack, chance: Chance) -> Fight:
    return resolve_victims(rule(fight, attack, chance), chance).fight.unmarked()


def _victim_turn(states: _States, foe: str) -> VictimTurn:
    standing = [
        (victim, chance)
        for fight, chance in states.items()
        if not fight.game.defeated(victim := fight.combatants[foe])
    ]
    stands = sum(chance for _, chance in standing)
    conditions: dict[Condition, float] = defaultdict(float)
    for victim, chance in standing:
        for condition in dict.fromkeys(each._replace(ends=None) for each in victim.conditions):
            conditions[condition] += chance / stands
    return VictimTurn(max(0.0, 1 - stands), dict(conditions))

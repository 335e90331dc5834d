"""Conditions that end with a turn of the one who gave them, whose name is in their detail.

Each is also set to end with that round, which serves if its giver has no such turn.
"""

from collections.abc import Callable

from fracas.core.combatant import Condition
from fracas.core.fight import Fight
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.traits.stances import DefensiveStance, SideStep

_UNTIL_ITS_START = ("coordinated_assault", "boosted_shields")
_THROUGH_ITS_END = (
    "body_guard",
    "immobilized",
    "extra_maneuver",
    "extra_attack",
    "extra_action",
    "extra_move",
)
_STANCES = (SideStep.gives, DefensiveStance.gives)
_ALL = frozenset((*_UNTIL_ITS_START, *_THROUGH_ITS_END, *_STANCES))


def end_as_turn_starts(fight: Fight[Sheet], who: str) -> Fight[Sheet]:
    def is_over(holder: Fighter, condition: Condition) -> bool:
        if condition.name in _STANCES:
            return holder.name == who
        return condition.name in _UNTIL_ITS_START and who in (condition.detail, _booster(condition))

    return _without(fight, is_over)


def end_as_turn_ends(fight: Fight[Sheet], who: str) -> Fight[Sheet]:
    return _without(fight, lambda _, each: each.name in _THROUGH_ITS_END and each.detail == who)


def _booster(condition: Condition) -> str:
    """Boosted shields name their zone first: "fore, by Mechanic"."""
    return condition.detail.partition(", by ")[2]


def _without(fight: Fight[Sheet], is_over: Callable[[Fighter, Condition], bool]) -> Fight[Sheet]:
    for holder in map(fight.combatants.__getitem__, fight.names_where(_has_such_a_condition)):
        ending = [each for each in holder.conditions if each.ends and each.ends.time <= fight.time]
        if ended := [each for each in ending if is_over(holder, each)]:
            kept = tuple(each for each in holder.conditions if each not in ended)
            fight = fight.put(holder.with_conditions(kept, holder.marks))
    return fight


def _has_such_a_condition(fighter: Fighter) -> bool:
    return any(each.name in _ALL for each in fighter.conditions) if fighter.conditions else False

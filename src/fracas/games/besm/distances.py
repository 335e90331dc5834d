"""How far apart people are, in metres."""

from collections.abc import Sequence
from functools import lru_cache, partial
from operator import attrgetter

from fracas.core.distances import Distances, Names
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.names import name_key
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.state import INSIDE_REACH, BesmCombatant

MELEE = 2
LONG_MELEE = 5
"""How far a hand weapon strikes, in metres, and one with Reach."""
ABOARD = attrgetter("aboard")


def carrier(fight: Fight, who: str) -> str:
    """What it rides in, or else itself."""
    aboard = fight.combatants[who].sheet.aboard
    return (
        next((name for name in fight.combatants if name_key(name) == name_key(aboard)), who)
        if aboard
        else who
    )


def outermost(fight: Fight, who: str) -> str:
    """The one that it moves with: itself, what it rides in, or what that rides in."""
    passed: list[str] = []
    while who not in passed and fight.combatants[who].sheet.aboard:
        passed.append(who)
        who = carrier(fight, who)
    return who


def metres_text(length: float) -> str:
    return f"{length / 1000:,.10g} km" if length >= 1000 else f"{length:g} m"


def distance(fight: Fight, one: str, other: str) -> float:
    combatants = fight.combatants
    if combatants[one].sheet.aboard or combatants[other].sheet.aboard:
        one, other = outermost(fight, one), outermost(fight, other)
    return 0 if one == other else fight.distance(one, other)


def too_far(fight: Fight, who: str, other: str, reach: float) -> str | None:
    if (apart := distance(fight, who, other)) <= reach:
        return None
    problem = f"{other} is {metres_text(apart)} from {who}, who must be within {metres_text(reach)}."
    return with_remedy(problem, "move")


def moved(fight: Fight, who: str, other: str, metres: float) -> Fight:
    """With `who` that much nearer to `other`, or if it is negative, farther off.

    There is no map, so everyone else is taken to be as near as those two distances allow.
    """
    other = outermost(fight, other)
    apart = max(0, fight.distance(who, other) - metres)
    fight = fight.with_distances(
        _distances_after(fight.distances, fight.names(), fight.sides(), who, other, metres, apart)
    )
    return _after_moving(fight, who)


def set_distance(fight: Fight, who: str, others: Sequence[str], distance: float) -> Fight:
    """A passenger's distance is its vehicle's, so that is the one that is set. Those aboard stay aboard."""
    mover = outermost(fight, who)
    vehicles = [name for name in dict.fromkeys(outermost(fight, other) for other in others) if name != mover]
    if distance and not vehicles:
        raise InvalidInput(f"{who} and {others[0]} travel together. Change `aboard` first.")
    return _after_moving(fight.spaced(mover, vehicles, distance), mover, *vehicles)


def distances_from(fight: Fight, who: str) -> dict[str, float]:
    return {other: distance(fight, who, other) for other in fight.combatants if other != who}


def _after_moving(fight: Fight, *movers: str) -> Fight:
    """After a move, passengers keep their vehicle's distances, and nobody far off is inside a Reach."""
    if fight.any_sheet(ABOARD):
        for who in fight.names():
            if outermost(fight, who) in movers:
                fight = fight.spaced_each(who, distances_from(fight, who))
    for name in fight.names_where(_is_inside_reach):
        fight = fight.put(_clear_of_reach(fight, fight.combatants[name]))
    return fight


@lru_cache(maxsize=1024, typed=True)
def _distances_after(
    before: Distances, names: Names, sides: Names, who: str, other: str, metres: float, apart: float
) -> Distances:
    rule = partial(_after_move, metres, apart, before.friends)
    return before.after_move(who, other, _rounded(apart), names, sides, rule)


def _is_inside_reach(fighter: BesmCombatant) -> bool:
    return bool(fighter.conditions) and fighter.has(INSIDE_REACH)


@lru_cache(maxsize=4096, typed=True)
def _after_move(
    metres: float, apart: float, spacing: float, was: float, between: float, is_friend: bool
) -> float:
    """How far the mover ends from a third combatant, who is `between` from the one whom it moved toward."""
    nearest = max(abs(between - apart), was - metres)
    return _rounded(max(nearest, min(was, spacing)) if is_friend else nearest)


def _rounded(metres: float) -> float:
    return round(metres, 3) if metres % 1 else metres


def _clear_of_reach(fight: Fight, fighter: BesmCombatant) -> BesmCombatant:
    kept = tuple(
        condition
        for condition in fighter.conditions
        if condition.name != INSIDE_REACH
        or (
            condition.detail in fight.combatants
            and distance(fight, fighter.name, condition.detail) <= LONG_MELEE
        )
    )
    return fighter if kept == fighter.conditions else fighter._replace(conditions=kept)

"""What a simulated fighter notices of the others: who is near, and who can still act."""

from collections.abc import Iterator
from math import dist

from fracas.core.combatant import Point
from fracas.games.gurps.map.ground import EPSILON
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, can_act, position

_YARDS_OF_MELEE, _YARDS_OF_A_CHARGE = 3, 15


def nearest_first(fight: GurpsFight, place: Point, yards: float) -> Iterator[GurpsCombatant]:
    """Everyone within that distance of the place."""
    combatants, most = fight.combatants, yards + EPSILON
    near = [
        (away, name) for name, each in combatants.items() if (away := dist(place, each.at or (0, 0))) <= most
    ]
    near.sort()
    for _, name in near:
        yield combatants[name]


def active_foes_near(fight: GurpsFight, who: GurpsCombatant, yards: float) -> Iterator[GurpsCombatant]:
    """Those that can act, nearest first."""
    for each in nearest_first(fight, position(who), yards):
        if each.side != who.side and can_act(each):
            yield each


def in_melee(fight: GurpsFight, who: GurpsCombatant) -> bool:
    return any(active_foes_near(fight, who, _YARDS_OF_MELEE))


def friend_could_charge(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant) -> bool:
    """Whether someone besides `who` could be upon the target in the few seconds that a spell takes."""
    return any(each is not who for each in active_foes_near(fight, target, _YARDS_OF_A_CHARGE))


def is_unopposed(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant) -> bool:
    """Whether no foe can attack before its next turn."""
    if can_act(target):
        return False
    return not any(can_act(fight.combatants[name]) for name in fight.foe_names(who.name))

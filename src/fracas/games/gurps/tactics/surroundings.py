"""What a simulated fighter notices of the others: who is near, and who can still act."""

from collections.abc import Iterator

from fracas.games.gurps.map.nearby import foes_near
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, can_act

_YARDS_OF_MELEE = 3
_YARDS_OF_A_CHARGE = 15
"""A fighter covers about this much in three seconds."""


def active_foes_near(fight: GurpsFight, who: GurpsCombatant, yards: float) -> Iterator[GurpsCombatant]:
    """Those that can act, nearest first."""
    return filter(can_act, foes_near(fight, who, yards))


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

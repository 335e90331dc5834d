"""What a turn allows beyond its one maneuver: an Extra Attack, a further maneuver, or the end of a Wait."""

from fracas.core.actions import Action, Cost
from fracas.core.spec import LenientEnum
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.maneuvers import (
    ATTACKS_LEFT,
    WAITED,
    WAITING,
    named_counter,
    spend_maneuver,
    without_counters,
)
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, defeated


class Response(LenientEnum):
    """A maneuver that a Wait can lead to."""

    ATTACK = "attack"
    ALL_OUT_ATTACK = "all-out attack"
    FEINT = "feint"
    READY = "ready"


def waiting_for(who: GurpsCombatant) -> tuple[Response, str] | None:
    """The maneuver that it has named, and its trigger."""
    if (wait := named_counter(who, WAITING)) is None:
        return None
    response, _, trigger = wait[0].partition(":")
    return Response(response), trigger


def is_granted(fight: GurpsFight, action: Action) -> bool:
    """Whether an action that the order of turns forbids is an Extra Attack, or is what a Wait named."""
    who = fight.combatants[action.actor or ""]
    if defeated(who):
        return False
    wait = waiting_for(who)
    if fight.turn.who == who.name or (WAITED in who.values and not wait):
        return ATTACKS_LEFT in who.values and isinstance(action, Attack)
    all_out = isinstance(action, Attack) and action.all_out
    if isinstance(action, Attack) and action.move_and_attack:
        return False
    return wait is not None and wait[0] == (Response.ALL_OUT_ATTACK if all_out else action.id)


def spend_time(fight: GurpsFight, action: Action) -> GurpsFight:
    if action.cost is not Cost.ACTION or (name := action.actor) is None:
        return fight
    who = fight.combatants[name]
    if name != fight.turn.who:
        return fight.put(without_counters(who, WAITING))
    is_extra = ATTACKS_LEFT in who.values and isinstance(action, Attack) and action.is_extra(fight)
    return fight if is_extra else spend_maneuver(fight, name)

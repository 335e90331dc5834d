"""A turn has one move and one action. Extra Actions gives more actions."""

from fracas.core.effects import AddValue, SetValue
from fracas.core.fight import Fight
from fracas.games.besm.distances import MELEE, distance, metres_text
from fracas.games.besm.state import MOVED, BesmCombatant

ACTIONS_TAKEN = "actions_taken"
"""The value that counts this turn's actions, or those of the next turn that Reflection has taken."""

MELEE_TARGET = "melee_target"
"""With a name, this is the value that is 1 once this turn's melee attacks are aimed at that combatant."""

VALUES_OF_A_TURN = MOVED, ACTIONS_TAKEN, MELEE_TARGET
_HAS_MOVED = SetValue(MOVED, 1)


def actions_left(fighter: BesmCombatant) -> int:
    return 1 + fighter.sheet.extra_actions - fighter.values[ACTIONS_TAKEN]


def take_action(fight: Fight) -> Fight:
    """Spend one action of whoever has the turn. `turn.acted` is set only by the last."""
    who, _, slots, waiting = fight.turn
    if who and (fighter := fight.combatants[who]).sheet.extra_actions and actions_left(fighter) > 1:
        return fight.apply(who, AddValue(ACTIONS_TAKEN))
    return fight.with_turn(who, True, slots, waiting)


def take_next_action(fight: Fight, who: str) -> Fight:
    """Spend one action of this turn if it is theirs, and otherwise one of their next."""
    return take_action(fight) if fight.turn.who == who else fight.apply(who, AddValue(ACTIONS_TAKEN))


def no_action_left(fighter: BesmCombatant) -> str:
    extra = fighter.sheet.extra_actions
    return f"{fighter.name} has taken this turn's {f'{1 + extra} actions' if extra else 'one action'}."


def move_refusal(fight: Fight, who: str) -> str | None:
    return f"{who} has had this turn's one move." if fight.combatants[who].values[MOVED] else None


def take_move(fight: Fight, who: str) -> Fight:
    return fight.apply(who, _HAS_MOVED)


def with_fresh_turn(fighter: BesmCombatant) -> BesmCombatant:
    for key in fighter.values:
        if key.startswith(VALUES_OF_A_TURN):
            fighter = fighter.after(SetValue(key, 0))
    return fighter


def with_melee_target(fight: Fight, who: str, target: str) -> Fight:
    if fight.turn.who != who or fight.turn.acted:
        return fight
    return fight.apply(who, SetValue(f"{MELEE_TARGET}:{target}", 1))


def melee_refusal(fight: Fight, who: str, target: str) -> str | None:
    for key in fight.combatants[who].values:
        kind, _, first = key.partition(":")
        if kind == MELEE_TARGET and first in fight.combatants and distance(fight, first, target) > MELEE:
            return (
                f"{who} has attacked {first} in melee this turn, "
                f"and can turn only to a foe within {metres_text(MELEE)} of them."
            )
    return None

"""A character as it stands now: its numbers after Drain and damage, and its conditions."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from fracas.core.combatant import Combatant, Condition
from fracas.core.spec import LenientEnum
from fracas.games.besm.modifiers import SPEED, own_terms

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.traits.hooks import BesmCondition

BesmCombatant: TypeAlias = "Combatant[BesmSheet]"

HEALTH = "health"
ENERGY = "energy"
STATS = BODY, MIND, SOUL = "body", "mind", "soul"
_STATS = frozenset(STATS)

FIELD_LOST = "field_lost"
"""The value that counts the levels knocked off a Force Field."""

MOVED = "moved"
"""The value that is 1 from a move until the end of that turn."""

REROLLS_USED = "rerolls_used"
"""The value that counts the rerolls of Mulligan in this session."""

# These are the conditions' ids in results and saved fights. `conditions.py` says what each means.
BLINDED = "blinded"
BROKEN = "broken"
CONTAGIOUS = "contagious"
CONTINUING = "continuing"
DEAD = "dead"
DEAFENED = "deafened"
DEFLECTED = "deflected"
DISARMED = "disarmed"
FALLEN = "fallen"
FIELD_OFF = "field_off"
HEALED = "healed"
INCAPACITATED = "incapacitated"
INSIDE_REACH = "inside_reach"
IRRITATED = "irritated"
JAMMED = "jammed"
LINGERING = "lingering"
MINDLESS = "mindless"
OVERLOADED = "overloaded"
PARALYSED = "paralysed"
PRONE = "prone"
SURPRISED = "surprised"
TANGLED = "tangled"
TRACKED = "tracked"

LOOSENED = "loosened"
"""The detail of a Tangle that now hinders less."""


class Stat(LenientEnum):
    BODY = "body"
    MIND = "mind"
    SOUL = "soul"


def left(fighter: BesmCombatant, track: str) -> int:
    """What it has left of a Stat, its Energy or its Health."""
    return max(0, fighter.sheet.full[track] - fighter.harm[track])


def attack_value(fighter: BesmCombatant) -> int:
    value = fighter.sheet.attack_value
    return value if _STATS.isdisjoint(fighter.harm) else _recalculated(value, fighter)


def defence_value(fighter: BesmCombatant) -> int:
    value = fighter.sheet.defence_value
    return value if _STATS.isdisjoint(fighter.harm) else _recalculated(value, fighter)


def _recalculated(value: int, fighter: BesmCombatant) -> int:
    """It moves with the average of the Stats, even where the sheet overrides the formula."""
    return max(0, value + sum(left(fighter, stat) for stat in STATS) // 3 - fighter.sheet.combat_value)


def held_conditions(fighter: BesmCombatant) -> list[BesmCondition]:
    """Its conditions with their hooks. One that the game does not know changes nothing, and is left out."""
    known = fighter.sheet.condition_traits
    return [known[each.name](each) for each in fighter.conditions if each.name in known]


def field_levels(fighter: BesmCombatant) -> int:
    levels = fighter.sheet.force_field
    if not levels or (fighter.conditions and any(each.lowers_field for each in held_conditions(fighter))):
        return 0
    return max(0, levels - fighter.values[FIELD_LOST])


def speed(fighter: BesmCombatant) -> float:
    """How many metres it moves in a round."""
    stated = fighter.sheet.fixed_speed
    metres = 3 * left(fighter, BODY) if stated is None else stated
    added = own_terms(SPEED, fighter)
    return max(0, metres + sum(amount for amount, _ in added)) if added else metres


def is_down(fighter: BesmCombatant) -> bool:
    harm = fighter.harm
    if HEALTH in harm and harm[HEALTH] >= fighter.sheet.full[HEALTH]:
        return True
    for condition in fighter.conditions:
        if (known := fighter.sheet.condition_traits.get(condition.name)) and known.defeats:
            return True
    return False


def immobile(fighter: BesmCombatant) -> str | None:
    """The condition that keeps it from acting or defending, if it has one."""
    for condition in fighter.conditions:
        if (known := fighter.sheet.condition_traits.get(condition.name)) and known.immobilises:
            return condition.name
    return None


def helpless(fighter: BesmCombatant) -> str | None:
    """Why it cannot get out of the way of anything, if so."""
    if is_down(fighter):
        return "down"
    return immobile(fighter) if fighter.conditions else None


def condition_about(fighter: BesmCombatant, name: str, detail: str) -> Condition | None:
    """Its condition with that name and detail. One that has no detail matches every detail."""
    for condition in fighter.conditions:
        if condition.name == name and condition.detail in (detail, ""):
            return condition
    return None

"""A character's numbers as they stand now, after Drain and damage."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from fracas.core.combatant import Combatant, Condition
from fracas.core.spec import LenientEnum
from fracas.games.besm.condition_names import DEAD, FIELD_OFF, INCAPACITATED, PARALYSED

if TYPE_CHECKING:
    from fracas.games.besm.sheet import Character

Fighter: TypeAlias = "Combatant[Character]"

HEALTH = "health"
ENERGY = "energy"
STATS = BODY, MIND, SOUL = "body", "mind", "soul"
_STATS = frozenset(STATS)

FIELD_LOST = "field_lost"
"""The value that counts the levels knocked off a Force Field."""


class Stat(LenientEnum):
    BODY = "body"
    MIND = "mind"
    SOUL = "soul"


def left(fighter: Fighter, track: str) -> int:
    """What it has left of a Stat, its Energy or its Health."""
    return max(0, fighter.sheet.full[track] - fighter.harm[track])


def attack_value(fighter: Fighter) -> int:
    value = fighter.sheet.attack_value
    return value if _STATS.isdisjoint(fighter.harm) else _recalculated(value, fighter)


def defence_value(fighter: Fighter) -> int:
    value = fighter.sheet.defence_value
    return value if _STATS.isdisjoint(fighter.harm) else _recalculated(value, fighter)


def _recalculated(value: int, fighter: Fighter) -> int:
    """It moves with the average of the Stats, even where the sheet overrides the formula."""
    return max(0, value + sum(left(fighter, stat) for stat in STATS) // 3 - fighter.sheet.combat_value)


def field_levels(fighter: Fighter) -> int:
    levels = fighter.sheet.force_field
    return max(0, levels - fighter.values[FIELD_LOST]) if levels and not fighter.has(FIELD_OFF) else 0


def speed(fighter: Fighter) -> float:
    """Metres in a round."""
    stated = fighter.sheet.speed
    return 3 * left(fighter, BODY) if stated is None else stated


def is_down(fighter: Fighter) -> bool:
    harm = fighter.harm
    if HEALTH in harm and harm[HEALTH] >= fighter.sheet.full[HEALTH]:
        return True
    return fighter.has(DEAD) if fighter.conditions else False


def immobile(fighter: Fighter) -> str | None:
    """The condition that keeps it from acting or defending, if it has one."""
    for condition in fighter.conditions:
        if condition.name in (INCAPACITATED, PARALYSED):
            return condition.name
    return None


def helpless(fighter: Fighter) -> str | None:
    """Why it cannot get out of the way of anything, if so."""
    return "down" if is_down(fighter) else immobile(fighter)


def condition_about(fighter: Fighter, name: str, detail: str) -> Condition | None:
    """One that the game master added with no detail is about everything."""
    for condition in fighter.conditions:
        if condition.name == name and condition.detail in (detail, ""):
            return condition
    return None

"""A ranged weapon that is ready, and held until it is loosed or lost."""

from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.games.counts.sheet import CountsCombatant, wielded
from fracas.games.counts.state import (
    AIM,
    ATTACK,
    LOOSE,
    AttackDetails,
    AttackTiming,
    declaration,
    without_declaration,
)

_EFFORT, _SHIFT, _AIM = "shot_effort", "shot_shift", "shot_aim"
SHOT_COUNTERS = {
    _EFFORT: "the Effort of the held shot, or 0 for none",
    _SHIFT: "the held shot's Rush, as -1",
    _AIM: "the held shot's Counts of Careful Aim",
}
"""The counters that store a held shot. Saved fights use these keys."""
HOLDS_A_SHOT = "holds a shot"
_NO_SHOT = AttackTiming(0)


def held_shot(fighter: CountsCombatant, count: int) -> AttackTiming | None:
    """The shot that the weapon in hand could loose on that Count, with the aim taken by then."""
    weapon = wielded(fighter)
    if not weapon.ranged:
        return None
    shot = AttackTiming(
        effort=fighter.values[_EFFORT], shift=fighter.values[_SHIFT], aim=fighter.values[_AIM]
    )
    entry = declaration(fighter)
    if entry and entry.kind == ATTACK:
        details = AttackDetails.from_saved(entry.data)
        aimed = details.aim - (entry.when.time - count)
        # A punch leaves the bow in hand, but does not draw it.
        return details.timing._replace(aim=aimed) if aimed >= 0 and details.weapon == weapon.name else None
    if entry and entry.kind == AIM:
        shot = shot._replace(aim=shot.aim + max(0, entry.data[0] - (entry.when.time - count)))
    return shot if shot.effort > 0 else None


def holding(fighter: CountsCombatant, shot: AttackTiming) -> CountsCombatant:
    return fighter.after(
        SetValue(_EFFORT, shot.effort), SetValue(_SHIFT, shot.shift), SetValue(_AIM, shot.aim)
    )


def without_shot(fighter: CountsCombatant) -> CountsCombatant:
    return holding(fighter, _NO_SHOT)


def abandoned(fighter: CountsCombatant, count: int) -> CountsCombatant:
    """Drop what it has declared. A weapon that was ready by then stays ready, and keeps its aim."""
    if not declaration(fighter):
        return fighter
    return holding(without_declaration(fighter), held_shot(fighter, count) or _NO_SHOT)


def lose_shot(fighter: CountsCombatant, count: int, cause: str, chance: Chance) -> CountsCombatant:
    """Take away any shot that it held on that Count, and cancel what it had declared to do with the shot."""
    if not held_shot(fighter, count):
        return fighter
    template = "{who} loses the shot, with all its Effort and aim, to {cause}"
    chance.note("Held Shot", template, shows=(), who=fighter.name, cause=cause)
    entry = declaration(fighter)
    if entry and entry.kind in (ATTACK, AIM, LOOSE):
        fighter = without_declaration(fighter)
    return without_shot(fighter)

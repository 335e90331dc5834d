"""A ranged weapon that is ready, and held until it is loosed or lost."""

from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.traits import Trait
from fracas.games.counts import clock
from fracas.games.counts.sheet import Fighter, wielded
from fracas.games.counts.timing import Timing

SHOT_COUNTERS = {
    "shot_effort": "the Effort of the held shot, or 0 for none",
    "shot_shift": "the held shot's Rush, as -1",
    "shot_aim": "the held shot's Counts of Careful Aim",
}
"""The values that hold a shot's `Timing`, in its order."""
HOLDS_A_SHOT = "holds a shot"
_NO_SHOT = Timing(0)


class HeldShot(Trait):
    """A readied ranged weapon can be held for free and loosed on any Count at no Effort. The shot and its aim
    are lost on any Action, a move faster than a Stride, a Defensive Maneuver, or any Damage."""

    name = "Held Shot"
    kind = "rule"
    spellings = ("Ready", "Fire")
    left_to_gm = "Whether a move is faster than a Stride."
    fits_weapon = False


def held_shot(fighter: Fighter, count: int) -> Timing | None:
    """The shot that the weapon in hand could loose on that Count, with the aim taken by then."""
    weapon = wielded(fighter)
    if not weapon.ranged:
        return None
    shot = Timing(*(fighter.values[key] for key in SHOT_COUNTERS))
    entry = clock.declared(fighter)
    if entry and entry.kind == clock.ATTACK:
        stroke = clock.Stroke(*entry.data)
        aimed = stroke.aim - (entry.when.time - count)
        # A punch leaves the bow in hand, but does not draw it.
        return stroke.timing._replace(aim=aimed) if aimed >= 0 and stroke.weapon == weapon.name else None
    if entry and entry.kind == clock.AIM:
        shot = shot._replace(aim=shot.aim + max(0, entry.data[0] - (entry.when.time - count)))
    return shot if shot.effort > 0 else None


def holding(fighter: Fighter, shot: Timing) -> Fighter:
    return fighter.after(*map(SetValue, SHOT_COUNTERS, shot))


def without_shot(fighter: Fighter) -> Fighter:
    return holding(fighter, _NO_SHOT)


def broken_off(fighter: Fighter, count: int) -> Fighter:
    """With nothing declared. A weapon that was ready by then stays so, with its aim so far."""
    if not fighter.due:
        return fighter
    return holding(clock.undeclared(fighter), held_shot(fighter, count) or _NO_SHOT)


def lose_shot(fighter: Fighter, count: int, cause: str, chance: Chance) -> Fighter:
    """Without the shot that it held on that Count, if any, nor what it had declared to do with it."""
    if not held_shot(fighter, count):
        return fighter
    template = "{who} loses the shot, with all its Effort and aim, to {cause}"
    chance.note(HeldShot.name, template, shows=(), who=fighter.name, cause=cause)
    entry = clock.declared(fighter)
    if entry and entry.kind in (clock.ATTACK, clock.AIM, clock.LOOSE):
        fighter = clock.undeclared(fighter)
    return without_shot(fighter)

"""What a combatant has declared. It is that combatant's one entry on the agenda, and is saved as it is."""

from typing import NamedTuple

from fracas.core.combatant import AgendaEntry, When
from fracas.core.effects import Schedule
from fracas.games.counts.sheet import Fighter
from fracas.games.counts.timing import Timing

ATTACK = "attack"
"""Holds a `Stroke`. A ranged one is readied, aimed and loosed without a pause."""
LOOSE = "loose"
"""Holds the `Stroke` of a shot that is held until then."""
READY = "ready"
"""Holds the shot's Effort and shift."""
AIM = "aim"
"""Holds the Counts of aim."""
MOVE = "move"
"""Holds a `Course`."""
ACTION = "action"
"""Holds what the Action is, in the player's words."""
WAIT = "wait"
RECOVER = "recover"
"""The cost of a Defensive Maneuver, for one who had nothing declared."""


class Stroke(NamedTuple):
    """An attack as it was declared."""

    weapon: str
    target: str
    effort: int
    shift: int
    aim: int
    defense: str | None
    shield_applies: bool
    circumstance: int
    strike_first: bool = True

    @property
    def timing(self) -> Timing:
        return Timing(self.effort, self.shift, self.aim)


class Course(NamedTuple):
    """A move as it was declared."""

    to: int
    starts: tuple[tuple[str, int], ...]
    """Each combatant that it is measured from, and how far off they were."""

    def closes_on(self, who: str) -> bool:
        return any(name == who and start > self.to for name, start in self.starts)


def declared(fighter: Fighter) -> AgendaEntry | None:
    return fighter.due[0] if fighter.due else None


def stroke_of(entry: AgendaEntry | None) -> Stroke | None:
    return Stroke(*entry.data) if entry and entry.kind in (ATTACK, LOOSE) else None


def course_of(entry: AgendaEntry | None) -> Course | None:
    return Course(*entry.data) if entry and entry.kind == MOVE else None


def undeclared(fighter: Fighter) -> Fighter:
    return fighter._replace(due=())


def set_back(fighter: Fighter, now: int, counts: int) -> Fighter:
    """With that many Counts lost to a Defensive Maneuver."""
    entry = declared(fighter)
    if entry is None or entry.kind == WAIT:
        entry = AgendaEntry(When(now), RECOVER, "recovers from defending")
    return undeclared(fighter).after(Schedule(entry._replace(when=When(entry.when.time + counts))))

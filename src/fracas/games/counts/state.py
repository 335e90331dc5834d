"""What a combatant has declared, which is an entry on its agenda. The kinds and their data are saved."""

from typing import Any, NamedTuple, Self

from fracas.core.combatant import AgendaEntry, When
from fracas.core.data_traits.inflicting import EACH_TURN
from fracas.core.effects import Schedule
from fracas.games.counts.sheet import CountsCombatant

ATTACK = "attack"
"""Its data is a saved `AttackDetails`. A ranged attack is readied, aimed and loosed without a pause."""
LOOSE = "loose"
"""Its data is the saved `AttackDetails` of a shot that is held until then."""
READY = "ready"
"""Its data is the shot's Effort and shift."""
AIM = "aim"
"""Its data is the Counts of aim."""
MOVE = "move"
"""Its data is a saved `MoveDetails`."""
ACTION = "action"
"""Its data says what the Action is, in the player's words."""
WAIT = "wait"
RECOVER = "recover"
"""The Counts that are owed for something already done: a Defensive Maneuver, or the use of a property."""


class AttackTiming(NamedTuple):
    effort: int
    """The Effort first chosen, which is the Weapon Damage."""
    shift: int = 0
    aim: int = 0

    @property
    def counts(self) -> int:
        return max(0, self.effort + self.shift) + self.aim

    @property
    def bonus(self) -> int:
        """The amount that this timing adds to Offense."""
        return self.shift + self.aim


class AttackDetails(NamedTuple):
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
    def timing(self) -> AttackTiming:
        return AttackTiming(self.effort, self.shift, self.aim)

    def saved(self) -> tuple[Any, ...]:
        """Saved fights hold the values in this order, so it must not change."""
        timing = self.effort, self.shift, self.aim
        defender = self.defense, self.shield_applies, self.circumstance
        return self.weapon, self.target, *timing, *defender, self.strike_first

    @classmethod
    def from_saved(cls, data: tuple[Any, ...]) -> Self:
        weapon, target, effort, shift, aim, defense, shield_applies, circumstance, strike_first = data
        return cls(weapon, target, effort, shift, aim, defense, shield_applies, circumstance, strike_first)


class MoveDetails(NamedTuple):
    """A move as it was declared."""

    to: int
    starts: tuple[tuple[str, int], ...]
    """Each combatant that it is measured from, and how far off they were."""

    def closes_on(self, who: str) -> bool:
        return any(name == who and start > self.to for name, start in self.starts)

    def saved(self) -> tuple[Any, ...]:
        """Saved fights hold the values in this order, so it must not change."""
        return self.to, self.starts

    @classmethod
    def from_saved(cls, data: tuple[Any, ...]) -> Self:
        to, starts = data
        return cls(to, starts)


def declaration(fighter: CountsCombatant) -> AgendaEntry | None:
    """The one entry that it has declared. Any others on its agenda are the harm of its conditions."""
    for entry in fighter.due:
        if entry.kind != EACH_TURN:
            return entry
    return None


def is_busy(fighter: CountsCombatant) -> bool:
    entry = declaration(fighter)
    return entry is not None and entry.kind != WAIT


def attack_details(entry: AgendaEntry | None) -> AttackDetails | None:
    return AttackDetails.from_saved(entry.data) if entry and entry.kind in (ATTACK, LOOSE) else None


def move_details(entry: AgendaEntry | None) -> MoveDetails | None:
    return MoveDetails.from_saved(entry.data) if entry and entry.kind == MOVE else None


def without_declaration(fighter: CountsCombatant) -> CountsCombatant:
    return fighter._replace(due=tuple([entry for entry in fighter.due if entry.kind == EACH_TURN]))


def set_back(fighter: CountsCombatant, now: int, counts: int) -> CountsCombatant:
    """Delay what it has declared by the Counts that a Defensive Maneuver costs."""
    entry = declaration(fighter)
    if entry is None or entry.kind == WAIT:
        entry = AgendaEntry(When(now), RECOVER, "recovers from defending")
    return without_declaration(fighter).after(Schedule(entry._replace(when=When(entry.when.time + counts))))

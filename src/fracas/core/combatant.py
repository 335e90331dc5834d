"""A combatant has a sheet that does not change, and the state that a fight changes."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from pydantic import Field
from typing_extensions import TypeVar

from fracas.core.frozen import Tally
from fracas.core.spec import Name, Record

if TYPE_CHECKING:
    from fracas.core.effects import Effect
    from fracas.core.trait_registry import TraitRegistry

Point = tuple[float, float]
Plain = str | int | float | bool | tuple["Plain", ...] | None

IN_HAND = "in_hand"
"""This key of `values` holds the index of the weapon in hand, or `EMPTY_HANDED`."""
EMPTY_HANDED = -1
_NO_HARM, _NO_MARKS = Tally(), frozenset[str]()


class Sheet(Record):
    """A combatant as the scenario gives it. A game adds its fields, and narrows `weapons`."""

    registry: ClassVar[Any]
    """The game's `TraitRegistry`, which its `Game` puts here."""

    name: Name
    side: Name | None = None
    """Those of one side fight together. Left out, a side of its own."""
    weapons: tuple[Any, ...] = ()
    """Stat lines or tables. The first is in hand."""
    notes: tuple[str, ...] = ()
    """Anything else worth remembering. No rule reads it."""
    descriptions: dict[str, str] = Field(default_factory=dict)
    """What traits do, by their names. One is shown with its trait's reminder."""
    assumptions: tuple[str, ...] = ()
    """What an import had to assume or leave out. Each is shown as a reminder."""

    @cached_property
    def known_traits(self) -> TraitRegistry:
        """Return the game's traits, with the homebrew of the scenario that this was read from."""
        known: TraitRegistry = self._homebrew or self.registry
        return known

    def warnings(self) -> Iterable[str]:
        """Return warnings about what is unusual on the sheet, though still usable."""
        return ()


S = TypeVar("S", bound=Sheet, default=Any)


class Phase(IntEnum):
    """The parts of a round. A turn's start and end are those of the entry's owner."""

    ROUND_START = 0
    TURN_START = 1
    TURN_END = 2
    ROUND_END = 3
    SLOT = 4
    """Add a place in `Fight.order` to get the moment when it comes up. Only a condition's end uses this."""


class When(NamedTuple):
    time: int
    """This is the round, or the tick of a game that has no rounds."""
    phase: int = Phase.ROUND_END


class Source(NamedTuple):
    who: str
    weapon: str


class Condition(NamedTuple):
    name: str
    """This is a stable id, which results show, such as `mortally_wounded`."""
    ends: When | None = None
    value: int = 0
    """The rules read this as its strength, such as the Health of a net."""
    detail: str = ""
    """This tells apart conditions of one name, and is shown beside the name."""

    def covers(self, other: Condition) -> bool:
        """Whether it is of the same kind, as strong and as lasting, so that the other adds nothing."""
        is_alike = self.name == other.name and self.detail == other.detail
        as_lasting = self.ends is None or (other.ends is not None and self.ends >= other.ends)
        return is_alike and as_lasting and self.value >= other.value


class AgendaEntry(NamedTuple):
    """An entry is something that is due. All of it is saved, so it holds only plain data."""

    when: When
    kind: str
    """This stable id is the key of its rule in `Game.due`."""
    text: str
    """This says what is coming, and everyone may read it."""
    data: tuple[Any, ...] = ()
    """Its rule reads these `Plain` values."""
    source: Source | None = None


class Combatant(NamedTuple, Generic[S]):
    """It is a tuple, because the enumerator hashes and the simulator copies a great many."""

    name: str
    side: str
    sheet: S
    harm: Tally = Tally()
    """This is the harm that it has taken on each of the game's tracks. A gain is negative."""
    values: Tally = Tally()
    """This holds whatever else the game counts, under stable keys such as `shots:Rifle`."""
    conditions: tuple[Condition, ...] = ()
    due: tuple[AgendaEntry, ...] = ()
    """These are its own agenda entries. Holding them here keeps an attack's victims independent."""
    at: Point | None = None
    marks: frozenset[str] = frozenset()
    """The current action has inflicted these conditions. Results read them, and rules do not."""

    def has(self, name: str) -> bool:
        for condition in self.conditions:  # noqa: SIM110 (`any` would be three times as slow)
            if condition.name == name:
                return True
        return False

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def coming(self, kind: str) -> AgendaEntry | None:
        """Return its soonest agenda entry of that kind."""
        for entry in self.due:
            if entry.kind == kind:
                return entry
        return None

    def after(self, *effects: Effect) -> Combatant[S]:
        """Apply the effects in order. All effects are applied through this method."""
        combatant = self
        for effect in effects:
            combatant = effect.apply(combatant)
        return combatant

    def with_tallies(self, harm: Tally, values: Tally) -> Combatant[S]:
        """Effects call this and the next three, because `_replace` would take three times as long."""
        name, side, sheet, _, _, conditions, due, at, marks = self
        return tuple.__new__(Combatant, (name, side, sheet, harm, values, conditions, due, at, marks))

    def with_conditions(self, conditions: tuple[Condition, ...], marks: frozenset[str]) -> Combatant[S]:
        name, side, sheet, harm, values, _, due, at, _ = self
        return tuple.__new__(Combatant, (name, side, sheet, harm, values, conditions, due, at, marks))

    def with_due(self, due: tuple[AgendaEntry, ...]) -> Combatant[S]:
        name, side, sheet, harm, values, conditions, _, at, marks = self
        return tuple.__new__(Combatant, (name, side, sheet, harm, values, conditions, due, at, marks))

    def placed(self, at: Point) -> Combatant[S]:
        name, side, sheet, harm, values, conditions, due, _, marks = self
        return tuple.__new__(Combatant, (name, side, sheet, harm, values, conditions, due, at, marks))

    def marked(self, marks: frozenset[str]) -> Combatant[S]:
        """Add those marks to its own."""
        return self if marks <= self.marks else self.with_conditions(self.conditions, self.marks | marks)

    def unharmed(self) -> Combatant[S]:
        """Return it without harm and without marks."""
        name, side, sheet, _, values, conditions, due, at, _ = self
        return tuple.__new__(Combatant, (name, side, sheet, _NO_HARM, values, conditions, due, at, _NO_MARKS))

    def weapon(self, name: str | None = None) -> Any:
        """Return the weapon of that name, by default the one in hand, or None if there is none."""
        weapons = self.sheet.weapons
        if name is None:
            index = self.values.get(IN_HAND, 0)
            return weapons[index] if 0 <= index < len(weapons) else None
        for weapon in weapons:
            if weapon.name == name:
                return weapon
        return None

    def wielding(self, name: str) -> Combatant[S]:
        """Put that weapon in hand. One that is not on its sheet, such as a fist, changes nothing."""
        held = self.weapon()
        if held is None or held.name != name:
            for index, weapon in enumerate(self.sheet.weapons):
                if weapon.name == name:
                    return self.with_tallies(self.harm, self.values.set(IN_HAND, index))
        return self

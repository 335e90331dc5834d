"""Every reader returns entries. An entry is a named table, with warnings about its record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from fracas.core.combatant import Sheet
from fracas.core.errors import FracasError, Message, page_text
from fracas.core.game import Game
from fracas.core.names import name_key, truncate
from fracas.core.scenario import read_combatant
from fracas.core.wording import listed
from fracas.formats.fields import Fields
from fracas.formats.sources import SourceFile

_LONGEST_NAME = 150


class EntryKind(StrEnum):
    COMBATANT = "combatant"
    WEAPON = "weapon"
    ARMOR = "armor"


class Remark(NamedTuple):
    text: str
    about: tuple[str, ...] = ()
    """A scenario that overrides one of these fields does not get the warning."""


@dataclass(eq=False, slots=True)
class Entry:
    kind: EntryKind
    name: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    """`from` may also call it by these names."""
    carried: list["Entry"] = field(default_factory=list)
    off_hand: "Entry | None" = None
    """This is the weapon of `carried` that is in its other hand."""
    notes: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    assumptions: list[Remark] = field(default_factory=list)
    """These stay on a combatant's sheet as reminders. A carried weapon's go on its owner's sheet."""
    incomplete: SourceFile | None = None
    """If it names something that no companion lists, this keeps its record so that it can be read again."""

    def warn(self, text: str, *about: str) -> None:
        self.remarks.append(Remark(text, about))

    def ask_for(self, problem: str, example: str, *about: str) -> None:
        """Warn of a figure that the user has to supply. `example` is how a scenario gives it."""
        self.warn(Message(problem, typed=f"Add {example}.", on_page="Fill that in on its form."), *about)

    def fields(self, data: object) -> Fields:
        """Wrap its record, so that any problem with a field becomes one of its warnings."""
        return Fields(data, self.warn)

    def set(self, **values: Any) -> None:
        """What the record does not say is left to the game's defaults."""
        self.values |= {key: value for key, value in values.items() if value not in (None, "", [], {})}

    def table(self) -> dict[str, Any]:
        table = {"name": self.name, **self.values}
        if self.notes:
            table["notes"] = list(dict.fromkeys(self.notes))
        if self.kind is EntryKind.COMBATANT and (assumed := self.assumed((), self.carried)):
            table["assumptions"] = assumed
        if self.off_hand in self.carried:
            table["off_hand"] = self.off_hand and self.off_hand.name
        if self.carried:
            table["weapons"] = [weapon.table() for weapon in self.carried]
        return table

    def assumed(self, overridden: Iterable[str], weapons: Iterable["Entry"]) -> list[str]:
        """Return what is still assumed once a scenario has given those fields, and kept those weapons."""
        settled = set(map(name_key, overridden))
        texts = [
            text for text, about in self.assumptions if not (about and settled >= {*map(name_key, about)})
        ]
        texts += [f"{weapon.name}: {text}" for weapon in weapons for text, _ in weapon.assumptions]
        return list(dict.fromkeys(f"{text[0].upper()}{text[1:]}" for text in texts))

    def warnings(self, overridden: Iterable[str] = ()) -> Iterator[str]:
        settled = set(map(name_key, overridden))
        for text, about in dict.fromkeys(self.remarks):
            if settled.isdisjoint(map(name_key, about)):
                yield prefixed(self.name, text)
        if "weapons" not in settled:
            yield from (prefixed(self.name, text) for weapon in self.carried for text in weapon.warnings())

    def keep_usable_weapons(self, game: Game) -> list[str]:
        """Leave out each weapon that the game refuses, and return the game's warnings about the rest."""
        usable, doubts = [], []
        for weapon in self.carried:
            try:
                doubts += [prefixed(weapon.name, text) for text in weapon.check(game)]
            except FracasError as error:
                self.warn(weapon.refusal(error), "weapons")
                self.assumptions.append(self.remarks[-1])
            else:
                usable.append(weapon)
        self.carried = usable
        return doubts

    def check(self, game: Game) -> list[str]:
        """Return the game's warnings about its weapons. Raise if a scenario would not take it."""
        if self.kind is EntryKind.WEAPON:
            card = game.weapon_card(self.table(), _anyone(game))
            return [text for text in card.warnings if text not in self.notes]
        doubts = self.keep_usable_weapons(game)
        wearer = {"name": self.name, "armor": self.table()} if self.kind is EntryKind.ARMOR else self.table()
        read_combatant(game, wearer)
        return doubts

    def refusal(self, error: FracasError) -> str:
        place = error.place.rpartition(f'"{truncate(self.name)}"')[2].lstrip(": ")
        return prefixed(f"{self.name} is left out{': ' * bool(place)}{place}", error.cause)

    def require(self, *keys: str) -> None:
        """Report it if the record lacks figures that have no default."""
        if missing := [key for key in keys if key not in self.values]:
            self.warn(f"gives no {listed(missing, 'or')}, so the default is used.", *missing)


def prefixed(place: str, text: str) -> str:
    """Put the place in front of a warning, and keep its wording for pages."""
    if not isinstance(text, Message):
        return f"{place}: {text}"
    message = Message(f"{place}: {text}")
    message.on_page = f"{place}: {page_text(text)}"
    return message


@lru_cache(maxsize=64)
def _anyone(game: Game) -> Sheet:
    """Make a wielder for a weapon, so that its card does not warn that it has none."""
    sheet: Sheet = game.read_sheet({"name": "Anyone"})
    return sheet


@dataclass
class Reading:
    """A `Reading` holds the entries of one file."""

    game: str
    entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """These warnings concern the whole file."""
    is_companion: bool = False
    """This is true if other files can look things up in it, such as their weapons."""


def name_apart(entries: list[Entry]) -> None:
    """Give each entry a unique name within its kind, since `from` and attacks pick by name."""
    taken: dict[tuple[EntryKind, str], Entry] = {}
    numbers: dict[tuple[EntryKind, str], int] = {}
    for position, entry in enumerate(entries, start=1):
        if not entry.name:
            entry.name = f"Unnamed {entry.kind} {position}"
            entry.warn("has no name.", "name")
        entry.name = name = entry.name[:_LONGEST_NAME].rstrip()
        key = entry.kind, name_key(name)
        while (first := taken.setdefault((entry.kind, name_key(entry.name)), entry)) is not entry:
            numbers[key] = numbers.get(key, 1) + 1
            entry.name = f"{name} ({numbers[key]})"
            if numbers[key] == 2 and first.values != entry.values:
                first.warn(f'a second record has this name and other figures. It is read as "{entry.name}".')
        if entry.name != name and taken[key].values == entry.values:
            entry.warn(f'repeats "{name}".')
        name_apart(entry.carried)

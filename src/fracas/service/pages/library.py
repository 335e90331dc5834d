"""The combatants and weapons that a game master can pick from: those imported, and the examples'."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas.core.errors import AmbiguousInput, FracasError, InvalidInput
from fracas.core.game import Game
from fracas.core.names import name_key
from fracas.core.registry import find_game, game_ids
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.formats.sources import CompanionFiles, SourceFile
from fracas.service.pages.drafts import Draft
from fracas.service.pages.homebrew import read_weapon
from fracas.service.pages.mistakes import mistake_of
from fracas.service.text import heading

if TYPE_CHECKING:
    from fracas.formats.imports import FileContents

COMBATANT, WEAPON = "combatant", "weapon"
WEAPON_LIST = "weapon list"
"""A whole file that combatants look things up in. It is kept for later imports, and never offered."""


class LibraryItem(NamedTuple):
    game: str
    kind: str
    name: str
    about: str
    """A weapon's stat line, or what a combatant carries."""
    origin: str
    """Its file or its example. An older import of several files together has none."""
    entry: Any
    """What goes into a scenario."""
    source: SourceFile | None = None
    """A weapon list, or the record of a combatant that still lacks a weapon, as its file had it."""


class ImportedFiles(NamedTuple):
    """What some dropped files turned out to be."""

    summary: str = ""
    items: tuple[LibraryItem, ...] = ()
    warnings: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """For each file that could not be read at all, its name and the cause."""


def read_files(
    files: Mapping[str, bytes],
    game: str | None = None,
    weapon_lists: Sequence[LibraryItem] = (),
    setup: Data | None = None,
) -> ImportedFiles:
    """Read any number of other tools' files. `weapon_lists` were imported earlier.

    Files for the game of `setup` may name its homebrew.
    """
    from fracas.formats.imports import read_batch

    read = partial(read_batch, files, weapon_lists=_weapon_lists(weapon_lists))
    current = Draft(setup).game if setup else None
    if current and game not in (None, current.id):
        current = None
    try:
        found, contents = read(game)
    except FracasError as error:
        # Every record may have been refused for a name that only the homebrew knows.
        if not current or isinstance(error, AmbiguousInput) or mistake_of(read, current):
            raise
        found, contents = read(current)
    else:
        if current and found.game == current.id:
            found, contents = read(current)
    if found.game is None:
        raise InvalidInput("these files are for different games. Bring in one game's at a time.")
    reader = current if current and found.game == current.id else find_game(found.game)
    items = (item for file in contents for item in _file_items(reader, file))
    unlisted = " Armor is not listed here: enter its figures in a combatant's form." if found.armor else ""
    # The warnings begin with one for each file that failed.
    failed = len(files) - len(contents)
    return ImportedFiles(found.summary + unlisted, tuple(items), found.warnings, found.warnings[:failed])


def with_weapons(items: Sequence[LibraryItem]) -> Iterator[LibraryItem]:
    """The items, after each combatant that lacks a weapon has looked in the weapon lists among them."""
    from fracas.formats.imports import read_again

    weapon_lists = _weapon_lists(items)
    companion_files = CompanionFiles(weapon_lists)
    for item in items:
        entry = (
            item.kind == COMBATANT
            and item.source
            and weapon_lists
            and read_again(item.source, companion_files)
        )
        if entry:
            # Its name may have a number that tells it from another in its file.
            (armed,) = _items(find_game(item.game), [entry.table() | {"name": item.name}], (), item.origin)
            yield armed._replace(source=entry.incomplete)
        else:
            yield item


def _weapon_lists(items: Iterable[LibraryItem]) -> list[SourceFile]:
    return [item.source for item in items if item.kind == WEAPON_LIST and item.source]


def _file_items(game: Game, file: "FileContents") -> Iterator[LibraryItem]:
    origin = file.source.name
    for entry in file.entries:
        if entry.kind == COMBATANT:
            (item,) = _items(game, [entry.table()], (), origin)
            yield item._replace(source=entry.incomplete)
        elif entry.kind == WEAPON:
            yield from _items(game, (), [entry.table()], origin)
    if file.is_companion:
        yield LibraryItem(game.id, WEAPON_LIST, origin, "", origin, None, file.source)


def game_of_line(line: str, current: Game | None = None) -> str:
    """The one game that can read a stat line. The line may name the `current` game's homebrew."""
    readers = []
    for game in map(find_game, game_ids()):
        try:
            read_weapon(current if current and current.id == game.id else game, line)
        except FracasError:
            continue
        readers.append(game)
    if not readers:
        raise InvalidInput("no game can read this line. Choose its game, to see what is wrong with it.")
    if len(readers) > 1:
        raise AmbiguousInput(
            f"this could be {listed((each.title for each in readers), 'or')}. Choose its game."
        )
    return readers[0].id


def example_title(name: str) -> str:
    return heading(name.replace("-", " "))


def example_description(text: str) -> str:
    """An example file's first line is a comment that describes it."""
    first = text.partition("\n")[0]
    return first.removeprefix("#").strip() if first.startswith("#") else ""


@cache
def example_items(game: str) -> tuple[LibraryItem, ...]:
    found = find_game(game)
    items: dict[tuple[str, str], LibraryItem] = {}
    for name, text in found.examples().items():
        combatants = tomllib.loads(text)["combatants"]
        weapons = [weapon for each in combatants for weapon in each.get("weapons", ())]
        for item in _items(found, combatants, weapons, f"the {name} example"):
            items.setdefault((item.kind, name_key(item.name)), item)
    return tuple(items.values())


def _items(
    game: Game, combatants: Iterable[Data], weapons: Iterable[str | Data], origin: str
) -> Iterator[LibraryItem]:
    for table in combatants:
        carried = ", ".join(weapon.name for weapon in game.read_sheet(table).weapons)
        yield LibraryItem(game.id, COMBATANT, table["name"], carried, origin, table)
    for weapon in weapons:
        card = read_weapon(game, weapon)
        yield LibraryItem(game.id, WEAPON, card.name, card.line, origin, weapon)

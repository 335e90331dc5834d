"""Reads outside files into tables that a scenario takes as they are."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fracas.core.errors import FracasError, InvalidInput, LimitExceeded, located
from fracas.core.game import Game
from fracas.core.registry import find_game
from fracas.core.spec import Table, reading_with
from fracas.core.wording import counted, listed
from fracas.formats.entries import Entry, EntryKind, Reading, prefixed
from fracas.formats.fields import quietly, tidy
from fracas.formats.importers import importers
from fracas.formats.readers import read_source
from fracas.formats.sources import CompanionFiles, SourceFile, parse_source
from fracas.formats.text import read_bytes

_SUFFIXES = {".xml", ".json", ".csv", ".tsv"}

WantedGame = Game | str | None
"""The game that the files must be for, if that is known. A `Game` may have homebrew."""


@dataclass(frozen=True, repr=False)
class ImportResult:
    """What some outside files hold. Each table has a `name`, and can be pasted into a scenario as it is."""

    game: str | None
    """This is None if the files are for several games."""
    weapons: tuple[Table, ...] = ()
    combatants: tuple[Table, ...] = ()
    warnings: tuple[str, ...] = ()
    armor: tuple[Table, ...] = ()
    _lists: int = 0
    """How many of the files hold only what other files look up."""

    @property
    def summary(self) -> str:
        amounts = [
            counted(len(tables), one, many)
            for tables, one, many in (
                (self.combatants, "combatant", ""),
                (self.weapons, "weapon", ""),
                (self.armor, "suit of armor", "suits of armor"),
                (range(self._lists), "list that characters refer to", "lists that characters refer to"),
            )
            if tables
        ]
        game = f" for {find_game(self.game).title}" if self.game else ""
        warnings = f", with {counted(len(self.warnings), 'warning')}" if self.warnings else ""
        return f"Read {listed(amounts) or 'nothing'}{game}{warnings}."

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "summary": self.summary,
            "weapons": list(self.weapons),
            "combatants": list(self.combatants),
            "armor": list(self.armor),
            "warnings": list(self.warnings),
        }

    def to_toml(self) -> str:
        """A line for each weapon and suit of armor, and a section for each combatant."""
        from fracas.formats.toml_writer import document, listing

        parts = {
            f"# Paste a line into a combatant's weapons.\n{listing('weapons', self.weapons)}": self.weapons,
            f"# Paste a table after a combatant's armor =\n{listing('armor', self.armor)}": self.armor,
            document({"combatants": self.combatants}): self.combatants,
        }
        return "\n".join(part for part, tables in parts.items() if tables)

    def __str__(self) -> str:
        lists = {"Combatants": self.combatants, "Weapons": self.weapons, "Armor": self.armor}
        parts = ["\n  ".join([title, *map(_listing, tables)]) for title, tables in lists.items() if tables]
        return "\n\n".join([self.summary, *parts])

    def __repr__(self) -> str:
        return f"<ImportResult: {self.summary}>"


class FileContents(NamedTuple):
    source: SourceFile
    entries: list[Entry]
    """These are the entries that their game accepts."""
    is_companion: bool


class Batch(NamedTuple):
    """Files that were read together."""

    result: ImportResult
    files: list[FileContents]


def read_files(paths: Iterable[str | os.PathLike[str]], game: WantedGame = None) -> ImportResult:
    """Read files, or whole folders. A list of weapons that one refers to may be among them, or near it."""
    openers: dict[str, Callable[[], SourceFile]] = {}
    for path in _files([paths] if isinstance(paths, str | os.PathLike) else paths):
        with located(str(path)):
            openers[str(path)] = partial(parse_source, path.name, read_bytes(path), path.parent)
    return _import(openers, game).result


def read_uploads(files: Mapping[str, bytes], game: WantedGame = None) -> ImportResult:
    """Read files by name and content. It never touches the disk."""
    return read_batch(files, game).result


def read_batch(
    files: Mapping[str, bytes], game: WantedGame, weapon_lists: Iterable[SourceFile] = ()
) -> Batch:
    """This is like `read_uploads`, but also looks weapons up in `weapon_lists`, which came earlier."""
    openers = {name: partial(parse_source, name, content) for name, content in files.items()}
    return _import(openers, game, weapon_lists)


def read_again(incomplete: SourceFile, companion_files: CompanionFiles) -> Entry | None:
    """Read a combatant that lacked a weapon again, with more files. Return None if its game refuses it."""
    return next(iter(_accepted(read_source(incomplete, companion_files, None), warnings=[])), None)


def _files(paths: Iterable[object]) -> Iterator[Path]:
    for given in paths:
        if not isinstance(given, str | os.PathLike):
            raise InvalidInput(f"a file is named by its path, not by {type(given).__name__}.")
        if os.path.isdir(given):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            found = (each for each in Path(given).rglob("*") if each.suffix.lower() in _suffixes())
            yield from sorted(filter(Path.is_file, found))
        else:
            yield Path(given)


def _import(
    openers: Mapping[str, Callable[[], SourceFile]], game: WantedGame, weapon_lists: Iterable[SourceFile] = ()
) -> Batch:
    if not openers:
        raise InvalidInput("there is no file to read. Name one.")
    wanted = find_game(game) if isinstance(game, str) else game
    failures: list[FracasError] = []
    sources = _each(openers, failures)
    companion_files = CompanionFiles([*sources.values(), *weapon_lists])
    readers = {
        place: partial(read_source, source, companion_files, wanted.id if wanted else None)
        for place, source in sources.items()
    }
    with reading_with(wanted.registry if wanted else None):
        readings = _each(readers, failures)
    if not readings:
        raise failures[0]
    warnings, files = [str(failure) for failure in failures], []
    for place, reading in readings.items():
        source, own = sources[place], list(reading.warnings)
        files.append(FileContents(source, _accepted(reading, own, wanted), reading.is_companion))
        # With one file there is no doubt which is meant.
        warnings += [prefixed(source.name, text) if len(openers) > 1 else text for text in dict.fromkeys(own)]
    games = {reading.game for reading in readings.values()}
    tables = {
        kind: tuple(e.table() for file in files for e in file.entries if e.kind is kind) for kind in EntryKind
    }
    result = ImportResult(
        games.pop() if len(games) == 1 else None,
        tables[EntryKind.WEAPON],
        tables[EntryKind.COMBATANT],
        tuple(warnings),
        tables[EntryKind.ARMOR],
        sum(reading.is_companion and not reading.entries for reading in readings.values()),
    )
    return Batch(result, files)


def _each(jobs: Mapping[str, Callable[[], Any]], failures: list[FracasError]) -> dict[str, Any]:
    """One unreadable file does not stop the others from being read."""
    results = {}
    for place, job in jobs.items():
        try:
            with located(place):
                results[place] = job()
        except LimitExceeded:
            raise
        except FracasError as error:
            failures.append(error)
    return results


def _accepted(reading: Reading, warnings: list[str], game: Game | None = None) -> list[Entry]:
    """Return the entries that their game accepts, and add every entry's warnings to `warnings`."""
    game, accepted = game or find_game(reading.game), []
    for entry in reading.entries:
        try:
            doubts = [prefixed(entry.name, text) for text in entry.check(game)]
        except FracasError as error:
            warnings += [*entry.warnings(), entry.refusal(error)]
        else:
            warnings += [*entry.warnings(), *doubts]
            accepted.append(entry)
    return accepted


def _listing(table: Table) -> str:
    carried = quietly(table).each("weapons")
    weapons = [each.get("name") if isinstance(each, Mapping) else each for each in carried]
    return (
        f"{table['name']}: {'; '.join(tidy(str(each)) for each in weapons)}"
        if weapons
        else str(table["name"])
    )


def _suffixes() -> set[str]:
    return _SUFFIXES.union(*(each.suffixes for each in importers().values()))

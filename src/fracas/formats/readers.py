"""Picks the reader for a file."""

from importlib import import_module
from types import ModuleType

from fracas.core.errors import InvalidInput
from fracas.core.registry import find_game
from fracas.formats import own
from fracas.formats.entries import Reading, name_apart
from fracas.formats.importers import importers
from fracas.formats.other_tools import other_format
from fracas.formats.sources import CompanionFiles, SourceFile, Syntax
from fracas.formats.spreadsheet import weapons as spreadsheet


def read_source(source: SourceFile, companion_files: CompanionFiles, game: str | None) -> Reading:
    """`game` is the one that the file must be for, if that is known."""
    wanted = find_game(game).id if game else None
    if other := _other_format(source):
        raise InvalidInput(f"is {other}, a format that Fracas does not read. {_what_is_read()}")
    if reader := _text_reader(source) if source.syntax is Syntax.CSV else _reader(source):
        reading: Reading = reader.read(source, companion_files)
    elif source.syntax is Syntax.CSV:
        reading = spreadsheet.read(source, wanted)
    else:
        raise InvalidInput(f"is {source.syntax.value}, but in no format that Fracas reads. {_what_is_read()}")
    if wanted and wanted != reading.game:
        found, asked = find_game(reading.game).title, find_game(wanted).title
        raise InvalidInput(f"is a file for {found}, not for {asked}. Check the file and the game.")
    name_apart(reading.entries)
    return reading


def _other_format(source: SourceFile) -> str | None:
    checks = [*(each.other_format for each in importers().values()), other_format]
    return next(filter(None, (check(source) for check in checks)), None)


def _reader(source: SourceFile) -> ModuleType | None:
    if source.syntax is not Syntax.XML and own.recognizes(source):
        return own
    # The games are sorted, so that the order in which they were installed cannot change the answer.
    names = (name for _, each in sorted(importers().items()) for name in each.readers.get(source.syntax, ()))
    return next((module for module in map(import_module, names) if module.recognizes(source)), None)


def _text_reader(source: SourceFile) -> ModuleType | None:
    if source.name.lower().endswith((".csv", ".tsv")):
        return None
    names = (name for _, each in sorted(importers().items()) for name in each.text_readers)
    return next((module for module in map(import_module, names) if module.recognizes(source)), None)


def _what_is_read() -> str:
    files = [each.reads for each in importers().values() if each.reads]
    return f"It reads {', '.join([*files, 'and CSV of weapons'])}."

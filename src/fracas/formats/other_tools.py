"""Recognizes the files of tools that serve many games, and that Fracas does not read."""

from collections.abc import Callable

from fracas.formats.fields import quietly
from fracas.formats.importers import importers
from fracas.formats.sources import SourceFile, Syntax

_FOUNDRY_KEYS = ("prototypeToken", "token", "items", "effects", "img", "_id")


def other_format(source: SourceFile) -> str | None:
    return None if source.syntax is Syntax.XML else format_of_records(source, foundry_record)


def format_of_records(source: SourceFile, identify: Callable[[object], str | None]) -> str | None:
    """Return the format of the file's first record, provided that `identify` knows all of the records."""
    records = source.data if isinstance(source.data, list) else [source.data]
    return identify(records[0]) if records and all(map(identify, records)) else None


def foundry_record(data: object) -> str | None:
    if any(each.reads_foundry_record(data) for each in importers().values()):
        return None
    record = quietly(data)
    if isinstance(record.value("system", "data"), dict) and record.has(*_FOUNDRY_KEYS):
        return "an export of Foundry VTT"
    return None

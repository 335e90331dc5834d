"""Picks the reader for a file."""

from importlib import import_module
from types import ModuleType

from fracas.core.errors import InvalidInput
from fracas.core.registry import find_game
from fracas.formats.entries import Reading, name_apart
from fracas.formats.other_tools import other_format
from fracas.formats.sources import Shelf, Source, Syntax
from fracas.formats.spreadsheet import weapons as spreadsheet

# To add a format, write a module with `recognizes(source)` and `read(source, shelf)`, and list it here.
# They are imported only when tried, since each loads its game.
_READERS = {
    Syntax.XML: ("starwars.oggdude", "gcs.files"),
    Syntax.JSON: ("own", "gcs.files", "starwars.adversaries"),
    Syntax.TOML: ("own",),
}
_WHAT_IS_READ = (
    "It reads OggDude's weapons, armor and vehicles, SW Adversaries, GCS sheets and equipment lists, "
    "and CSV of weapons."
)


def read_source(source: Source, shelf: Shelf, game: str | None) -> Reading:
    """`game` is the one that the file must be for, if that is known."""
    wanted = find_game(game).id if game else None
    if other := other_format(source):
        raise InvalidInput(f"is {other}, a format that Fracas does not read. {_WHAT_IS_READ}")
    if source.syntax is Syntax.CSV:
        reading = spreadsheet.read(source, wanted)
    elif reader := _reader(source):
        reading = reader.read(source, shelf)
    else:
        raise InvalidInput(f"is {source.syntax.value}, but in no format that Fracas reads. {_WHAT_IS_READ}")
    if wanted not in (None, reading.game):
        raise InvalidInput(f"is a file for {reading.game}, not for {wanted}. Check the file and the game.")
    name_apart(reading.entries)
    return reading


def _reader(source: Source) -> ModuleType | None:
    modules = (import_module(f"{__package__}.{name}") for name in _READERS[source.syntax])
    return next((module for module in modules if module.recognizes(source)), None)

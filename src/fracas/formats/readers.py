"""Picks the reader for a file."""

from fracas.core.errors import InvalidInput
from fracas.core.registry import find_game
from fracas.formats import own
from fracas.formats.entries import Reading, name_apart
from fracas.formats.gcs import files as gcs
from fracas.formats.sources import Shelf, Source, Syntax
from fracas.formats.spreadsheet import weapons as spreadsheet
from fracas.formats.starwars import adversaries, oggdude

# To add a format, write a module with `recognizes(source)` and `read(source, shelf)`, and list it here.
_READERS = (own, gcs, oggdude, adversaries)


def read_source(source: Source, shelf: Shelf, game: str | None) -> Reading:
    """`game` is the one that the file must be for, if that is known."""
    wanted = find_game(game).id if game else None
    if source.syntax is Syntax.CSV:
        reading = spreadsheet.read(source, wanted)
    elif reader := next((each for each in _READERS if each.recognizes(source)), None):
        reading = reader.read(source, shelf)
    else:
        raise InvalidInput(
            f"is {source.syntax.value}, but in no format that Fracas reads. It reads OggDude's weapons, "
            "armor and vehicles, SW Adversaries, GCS sheets and equipment lists, and CSV of weapons."
        )
    if wanted not in (None, reading.game):
        raise InvalidInput(f"is a file for {reading.game}, not for {wanted}. Check the file and the game.")
    name_apart(reading.entries)
    return reading

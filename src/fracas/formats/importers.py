"""A game describes what it can read from other tools, under the `fracas.importers` entry point."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fracas.core.registry import entry_points_of
from fracas.formats.sources import SourceFile, Syntax
from fracas.formats.spreadsheet.columns import Layout


@dataclass(frozen=True)
class Importers:
    """Modules are given by name, so that a game's rules are loaded only for a file that may be its own."""

    readers: Mapping[Syntax, tuple[str, ...]] = field(default_factory=dict)
    """These modules are tried in turn. Each has the functions `recognizes` and `read`."""
    text_readers: tuple[str, ...] = ()
    """These modules are tried on plain text before it is taken for CSV. They must be quick to import."""
    tools: tuple[str, ...] = ()
    """Help texts name these as the programs whose files it reads."""
    reads: str = ""
    """This says which of their files it reads. It follows "It reads" in a message."""
    suffixes: tuple[str, ...] = ()
    """Files with these suffixes are picked from a folder, besides XML, JSON and CSV."""
    spreadsheet: Layout | None = None
    other_format: Callable[[SourceFile], str | None] = lambda source: None
    """Says what a file is, if it comes from a tool of this game that Fracas does not read."""
    reads_foundry_record: Callable[[object], bool] = lambda record: False
    """Foundry VTT serves many games, and its records are refused unless one of them says that it reads them.
    """


def importers() -> dict[str, Importers]:
    """Return the importers of each game that has any, by the game's id."""
    return {game: point.load() for game, point in entry_points_of("fracas.importers").items()}


def tools_read() -> list[str]:
    return [*(tool for each in importers().values() for tool in each.tools), "CSV"]

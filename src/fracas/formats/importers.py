"""What a game can read from other tools. Each registers it under the `fracas.importers` entry point."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fracas.core.registry import entry_points_of
from fracas.formats.sources import Source, Syntax
from fracas.formats.spreadsheet.columns import Layout


@dataclass(frozen=True)
class Importers:
    """Modules are given by name, so that a game's rules are loaded only for a file that may be its own."""

    readers: Mapping[Syntax, tuple[str, ...]] = field(default_factory=dict)
    """The modules to try, each with `recognizes(source)` and `read(source, shelf)`."""
    tools: tuple[str, ...] = ()
    """The programs whose files it reads, for help texts."""
    reads: str = ""
    """Which of their files it reads, to follow "It reads" in a message."""
    suffixes: tuple[str, ...] = ()
    """The suffixes to pick from a folder, besides those of XML, JSON and CSV."""
    spreadsheet: Layout | None = None
    other_format: Callable[[Source], str | None] = lambda source: None
    """Says what a file is, if it comes from a tool of this game that Fracas does not read."""


def importers() -> dict[str, Importers]:
    """The importers of each game that has any, by the game's id."""
    return {game: point.load() for game, point in entry_points_of("fracas.importers").items()}


def tools_read() -> list[str]:
    return [*(tool for each in importers().values() for tool in each.tools), "CSV"]

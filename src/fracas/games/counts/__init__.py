"""The Count game: Effort, Reach and a clock in place of turns."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fracas.games.counts.game import Counts


def __getattr__(name: str) -> "Counts":
    """Loads `GAME` on first use, so that a look at the importers does not load the rules."""
    if name != "GAME":
        raise AttributeError(name)
    from fracas.games.counts.game import Counts

    game = globals()["GAME"] = Counts()
    return game

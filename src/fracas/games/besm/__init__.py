"""BESM 4e: weapons built from enhancements and limiters, and fights with them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fracas.games.besm.game import Besm


def __getattr__(name: str) -> "Besm":
    """Loads `GAME` on first use, so that a look at the importers does not load the rules."""
    if name != "GAME":
        raise AttributeError(name)
    from fracas.games.besm.game import Besm

    game = globals()["GAME"] = Besm()
    return game

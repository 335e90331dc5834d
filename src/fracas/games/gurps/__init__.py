"""GURPS 4e: areas, cones and explosions on a map, and the fight around them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fracas.games.gurps.game import Gurps


def __getattr__(name: str) -> "Gurps":
    """Loads `GAME` on first use, so that a look at the importers does not load the rules."""
    if name != "GAME":
        raise AttributeError(name)
    from fracas.games.gurps.game import Gurps

    game = globals()["GAME"] = Gurps()
    return game

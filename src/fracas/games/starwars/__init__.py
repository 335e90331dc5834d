"""Star Wars, the narrative dice game."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fracas.games.starwars.game import StarWars


def __getattr__(name: str) -> "StarWars":
    """Loads `GAME` on first use, so that a look at the importers does not load the rules."""
    if name != "GAME":
        raise AttributeError(name)
    from fracas.games.starwars.game import StarWars

    game = globals()["GAME"] = StarWars()
    return game

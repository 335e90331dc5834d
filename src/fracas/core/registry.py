"""Finds games through the `fracas.games` entry point, and loads only the one asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from fracas.core.game import Game
from fracas.core.names import look_up


@cache
def entry_points_of(group: str) -> dict[str, EntryPoint]:
    """What the installed packages register in that group, by the id of its game."""
    # Installers differ in the order that they record, and messages list the games.
    return {point.name: point for point in sorted(entry_points(group=group), key=lambda point: point.name)}


def game_ids() -> list[str]:
    return list(entry_points_of("fracas.games"))


def find_game(name: str) -> Game:
    game: Game = look_up("game", name, entry_points_of("fracas.games")).load()
    return game

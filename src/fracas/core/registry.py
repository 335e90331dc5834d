"""Finds games through the `fracas.games` entry point, and loads only the one asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from fracas.core.game import Game
from fracas.core.names import look_up


@cache
def _registered() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="fracas.games")}


def game_ids() -> list[str]:
    return list(_registered())


def find_game(name: str) -> Game:
    game: Game = look_up("game", name, _registered()).load()
    return game

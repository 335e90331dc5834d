"""Homebrew for a question that has no scenario: a weapon, an import or a rule."""

import os
from collections.abc import Sequence

from fracas.core.errors import InvalidInput
from fracas.core.game import Game
from fracas.core.registry import find_game
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.formats.scenario_file import load_homebrew

HomebrewSource = Scenario | Game | str | os.PathLike[str] | Sequence[Data]
"""A scenario or its game, the path of a scenario or house-rules file, or a list of homebrew tables."""


def game_with(game: str | None, homebrew: HomebrewSource | None) -> Game:
    """`game` may be left out where the homebrew's own file names it."""
    if not isinstance(homebrew, Scenario | Game):
        return load_homebrew(game, () if homebrew is None else homebrew)
    extended = homebrew.game if isinstance(homebrew, Scenario) else homebrew
    if game is not None and (wanted := find_game(game)).id != extended.id:
        raise InvalidInput(f"is for {extended.title}, not for {wanted.title}.", field="homebrew")
    return extended

"""Loading a scenario from a file, an example or a few options."""

import os
import tomllib
from collections.abc import Mapping
from typing import Any

from fracas.core.errors import InvalidInput
from fracas.core.names import look_up
from fracas.core.registry import find_game
from fracas.core.scenario import Scenario, read_scenario
from fracas.core.spec import Data
from fracas.formats.scenario_file import load_scenario

ScenarioSource = Scenario | str | os.PathLike[str] | Mapping[str, Any]


def load(source: ScenarioSource) -> Scenario:
    """Read a scenario from a TOML or JSON file, or from a mapping of the same shape."""
    return source if isinstance(source, Scenario) else load_scenario(source)


def example_text(game: str, name: str = "starter") -> str:
    return look_up("example", name, find_game(game).examples())


def example(game: str, name: str = "starter") -> Scenario:
    """One of the scenarios that come with a game."""
    return read_scenario(tomllib.loads(example_text(game, name)))


def quick_scenario(game: str, options: Data) -> Scenario:
    """The scenario that a few options describe, for a question with no file."""
    found = find_game(game)
    if found.quick is None:
        raise InvalidInput(f"{found.title} needs a scenario file. Start one with: fracas new {found.id}")
    return read_scenario({"game": found.id, **found.quick.read(options).scenario()})

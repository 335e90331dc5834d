"""Reads the combatants whom `balance` may put in a foe's place."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from fracas.core.errors import FracasError, InvalidInput
from fracas.core.names import truncate
from fracas.core.scenario import Scenario, read_combatant
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.service.scenarios import load

Bestiary = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Data]
"""Scenarios, files or folders of other tools' combatants, or combatants' tables."""

_MOST_WARNINGS = 5


def read_bestiary(scenario: Scenario, bestiary: Bestiary) -> tuple[list[Data], list[str]]:
    """Return the tables that the scenario's game can read, and warnings about the rest."""
    from fracas.formats.imports import read_files

    game = scenario.game
    single = isinstance(bestiary, str | os.PathLike | Mapping) or not isinstance(bestiary, Iterable)
    given: list[Any] = [bestiary] if single else list(bestiary)  # type: ignore[arg-type]
    tables: list[Data] = []
    paths, warnings = [], list[str]()
    for each in given:
        if isinstance(each, Mapping):
            tables.append(each)
        elif (other := _as_scenario(each)) and other.game.id == game.id:
            tables += other.to_dict()["combatants"]
            warnings += _missing_homebrew(other, scenario)
        else:
            paths.append(each)
    if paths:
        found = read_files(paths, game)
        if not found.combatants:
            cause = found.warnings[0] if found.warnings else "Give a file of stat blocks."
            raise InvalidInput(f"holds no combatant for {game.title}. {cause}")
        tables += found.combatants
        warnings += found.warnings[:_MOST_WARNINGS]
        if more := found.warnings[_MOST_WARNINGS:]:
            warnings.append(f"fracas import lists these warnings and {len(more):,} more.")
    readable: list[Data] = []
    for table in tables:
        try:
            read_combatant(game, table)
        except FracasError as error:
            warnings.append(f"{truncate(table.get('name', 'a combatant'))} is left out: {error}")
        else:
            readable.append(table)
    return readable, [f"bestiary: {each}" for each in warnings]


def _as_scenario(path: object) -> Scenario | None:
    """Loading a scenario follows its `from` links, which reading it as an outside file would not."""
    if isinstance(path, str | os.PathLike):
        with suppress(FracasError):
            return load(path)
    return None


def _missing_homebrew(other: Scenario, scenario: Scenario) -> Iterator[str]:
    known = scenario.opening.setting.homebrew
    if names := [f'"{row["name"]}"' for row in other.opening.setting.homebrew if row not in known]:
        yield (
            f"{other.place} has homebrew that this scenario lacks, and that is not used: {listed(names)}. "
            "Add it to this scenario."
        )

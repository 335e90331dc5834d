"""A game with a scenario's homebrew, and what a result says of that."""

import json
from collections.abc import Sequence
from copy import copy
from functools import lru_cache

from pydantic_core import to_jsonable_python

from fracas.core.data_traits.inflicting import with_harm_scheduled
from fracas.core.data_traits.vocabulary import CONDITION
from fracas.core.errors import in_field
from fracas.core.fight import Fight, Setting
from fracas.core.game import Game
from fracas.core.names import unchecked_name_key, value_at
from fracas.core.registry import find_game
from fracas.core.spec import Data
from fracas.core.wording import as_words, listed


def with_homebrew(game: Game, rows: Sequence[Data]) -> Game:
    """Return the game with those rows as its only homebrew. Equal rows give the same object."""
    if not rows:
        return find_game(game.id) if game.registry.homebrew else game
    with in_field("homebrew"):
        return _with_homebrew(find_game(game.id), json.dumps(to_jsonable_python(rows, fallback=str)))


@lru_cache(maxsize=64)
def _with_homebrew(game: Game, rows: str) -> Game:
    extended = copy(game)
    extended.registry = game.registry.with_homebrew(json.loads(rows))
    return extended


def row_key(row: Data) -> tuple[bool, str]:
    """Two rows with one key define the same thing. A trait and a condition may share a name."""
    kind, name = (unchecked_name_key(row_value(row, key)) for key in ("kind", "name"))
    return kind == CONDITION, name


def row_value(row: Data, key: str) -> str:
    """The text under any spelling of a key, in a row that has not been checked yet."""
    value = value_at(row, key)
    return "" if value is None else str(value)


def merged_rows(rows: Sequence[Data], newer: Sequence[Data]) -> list[Data]:
    """The newer rows replace those of the same names."""
    replaced = set(map(row_key, newer))
    return [*(row for row in rows if row_key(row) not in replaced), *newer]


def with_setting(fight: Fight, setting: Setting) -> Fight:
    """If its homebrew has changed, every sheet is read again, since a name on one may mean something else."""
    fight = fight._replace(setting=setting)
    if (game := with_homebrew(fight.game, setting.homebrew)) is fight.game:
        return fight
    everyone = (each._replace(sheet=game.read_sheet(each.sheet.source)) for each in fight.combatants.values())
    return with_harm_scheduled(fight._replace(game=game).put(*everyone), before=fight.game)


def house_rules(fight: Fight) -> tuple[str, ...]:
    """Return a short sentence for each house rule that results in this fight depend on."""
    replaced = listed(as_words(trait.name) for trait in fight.game.registry.replaced)
    homebrew = [f"House rule: homebrew takes the place of the game's own {replaced}."] if replaced else []
    return *fight.game.house_rules(fight), *homebrew

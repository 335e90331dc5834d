"""A draft's homebrew, some of which may still be wrong."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

from fracas.core.combatant import Sheet
from fracas.core.data_traits.vocabulary import CONDITION, Kind
from fracas.core.display import WeaponCard
from fracas.core.errors import FracasError
from fracas.core.game import Game
from fracas.core.homebrew import row_key, row_value, with_homebrew
from fracas.core.names import LONGEST_NAME, name_key
from fracas.core.registry import find_game
from fracas.core.spec import Data, reading_with
from fracas.core.traits import Trait, TraitUse
from fracas.service.pages.mistakes import mistake_of


def read_weapon(game: Game, weapon: str | Data, wielder: Sheet | None = None) -> WeaponCard:
    """The weapon may name the game's homebrew."""
    with reading_with(game.registry):
        return game.weapon_card(weapon, wielder)


def refit_weapon(game: Game, weapon: str | Data, traits: Sequence[TraitUse]) -> str | Data:
    with reading_with(game.registry):
        return game.refit(weapon, traits)


def row_mistake(game: Game, row: Data, others: Sequence[Data]) -> FracasError | None:
    """What is wrong with this row alone. The others give only their names, so their mistakes do not count."""
    names = {}
    for each in others:
        is_condition, name = key = row_key(each)
        if name and (is_condition or key == row_key(row)):
            kind = CONDITION if is_condition else row_value(row, "kind")
            names[key] = {"name": row_value(each, "name")[:LONGEST_NAME], "kind": kind}
    return mistake_of(find_game(game.id).registry.with_homebrew, [row, *names.values()])


def row_mistakes(game: Game, rows: Sequence[Data]) -> dict[int, FracasError]:
    """By position. It is empty too if the rows are only wrong together, such as a circle of conditions."""
    return _row_mistakes(game.id, json.dumps(rows, default=str))


@lru_cache(maxsize=16)
def _row_mistakes(game_id: str, written: str) -> dict[int, FracasError]:
    game, rows = find_game(game_id), json.loads(written)
    if not mistake_of(with_homebrew, game, rows):
        return {}
    found = (row_mistake(game, row, rows[:index] + rows[index + 1 :]) for index, row in enumerate(rows))
    return {index: mistake for index, mistake in enumerate(found) if mistake}


def with_valid_homebrew(game: Game, rows: Sequence[Data]) -> Game:
    """The game with those of the rows that can be read, so that the forms work while one is being fixed."""
    try:
        return with_homebrew(game, valid_rows(game, rows))
    except FracasError:
        return find_game(game.id)


def valid_rows(game: Game, rows: Sequence[Data]) -> list[Data]:
    """A row that names a wrong condition is left out with it."""
    kept = list(rows)
    while wrong := row_mistakes(game, kept):
        kept = [row for index, row in enumerate(kept) if index not in wrong]
    return kept


def trait_of(game: Game, row: Data) -> type[Trait] | None:
    """What the game has made of the row, if it could read it."""
    is_condition, name = row_key(row)
    for trait in game.registry.homebrew:
        if (trait.kind == CONDITION) == is_condition and name in map(
            name_key, (trait.name, *trait.spellings)
        ):
            return trait
    return None


def sheet_field(game: Game, kind: str) -> str | None:
    """The field of a sheet that lists this kind. It is named for the kind, or else it is `traits`."""
    found = next((each for name, each in _kinds(game).items() if name_key(name) == name_key(kind)), None)
    if found is None or name_key(kind) == CONDITION:
        return None
    fields = [f"{name_key(kind)}s", *([] if found.base.fits_weapon else ["traits"])]
    return next((field for field in fields if field in game.sheet.model_fields), None)


def traits_by_field(game: Game) -> dict[str, list[str]]:
    """The names that each such field can hold, homebrew first."""
    traits: dict[str, dict[str, type[Trait]]] = {}
    for name, kind in _kinds(game).items():
        if field := sheet_field(game, name):
            traits.setdefault(field, {}).update(game.registry.of(kind.base))
    homebrew = {trait.name for trait in game.registry.homebrew}
    return {field: sorted(names, key=lambda name: name not in homebrew) for field, names in traits.items()}


def _kinds(game: Game) -> Mapping[str, Kind]:
    vocabulary = game.registry.vocabulary
    return vocabulary.kinds if vocabulary else {}

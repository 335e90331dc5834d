"""A draft's homebrew, some of which may still be wrong."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

from fracas.core.combatant import Sheet
from fracas.core.data_traits.vocabulary import CONDITION, Kind
from fracas.core.display import WeaponCard
from fracas.core.errors import FracasError
from fracas.core.game import Game
from fracas.core.homebrew import with_homebrew
from fracas.core.names import name_key
from fracas.core.registry import find_game
from fracas.core.spec import Data, reading_with
from fracas.core.traits import Trait, TraitUse
from fracas.service.pages.mistakes import mistake_of

_LONGEST_NAME = 200


def read_weapon(game: Game, weapon: str | Data, wielder: Sheet | None = None) -> WeaponCard:
    """The weapon may name the game's homebrew."""
    with reading_with(game.registry):
        return game.weapon_card(weapon, wielder)


def refit_weapon(game: Game, weapon: str | Data, traits: Sequence[TraitUse]) -> str | Data:
    with reading_with(game.registry):
        return game.refit(weapon, traits)


def row_value(row: Data, key: str) -> str:
    """A file may spell the key in any way."""
    return next((str(value) for each, value in row.items() if name_key(str(each)) == key), "")


def row_identity(row: Data) -> tuple[bool, str]:
    """Two rows clash if these are equal. A condition may share its name with a trait."""
    kind, name = (name_key(row_value(row, key)[:_LONGEST_NAME]) for key in ("kind", "name"))
    return kind == CONDITION, name


def merged(rows: Sequence[Data], newer: Sequence[Data]) -> list[Data]:
    """The newer rows replace those of the same names."""
    replaced = set(map(row_identity, newer))
    return [*(row for row in rows if row_identity(row) not in replaced), *newer]


def row_mistake(game: Game, row: Data, others: Sequence[Data]) -> FracasError | None:
    """What is wrong with this row alone. The others give only their names, so their mistakes do not count."""
    own = row_identity(row)
    names = {
        identity: {
            "name": row_value(each, "name")[:_LONGEST_NAME],
            "kind": CONDITION if identity[0] else row_value(row, "kind"),
        }
        for each in others
        if (identity := row_identity(each))[1] and (identity[0] or identity == own)
    }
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
    is_condition, name = row_identity(row)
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
    vocabulary = game.registry.vocabulary if game.registry.takes_homebrew() else None
    return vocabulary.kinds if vocabulary else {}

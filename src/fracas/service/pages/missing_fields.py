"""What a weapon from a catalogue lacks because it depends on the wielder, such as a skill."""

from collections.abc import Iterable

from fracas.core.errors import FracasError, InvalidInput
from fracas.core.game import Game
from fracas.core.spec import Data
from fracas.service.pages.homebrew import read_weapon


def missing_fields(game: Game, weapons: Iterable[str | Data]) -> list[str]:
    """The fields that any of these weapons needs before it can attack."""
    return list(dict.fromkeys(field for weapon in weapons for field in _missing(game, weapon)))


def completed(game: Game, weapon: str | Data, given: Data) -> str | Data:
    """The weapon with its missing fields taken from `given`. What it has already is kept."""
    if not (missing := _missing(game, weapon)):
        return weapon
    for field in missing:
        if given.get(field) is None:
            raise InvalidInput("a weapon cannot attack without this. Fill it in.", field=field)
    table = read_weapon(game, weapon).entry if isinstance(weapon, str) else weapon
    assert not isinstance(table, str), "only a weapon that has fields can miss one"
    whole = {**table, **{field: given[field] for field in missing}}
    read_weapon(game, whole)
    return whole


def _missing(game: Game, weapon: str | Data) -> tuple[str, ...]:
    try:
        return read_weapon(game, weapon).missing
    except FracasError:  # Whoever uses the weapon is told why it cannot be read.
        return ()

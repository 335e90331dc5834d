"""A campaign is one JSON file. Each field here is a key of that file, so none can be renamed."""

import secrets
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator
from typing_extensions import TypedDict

from fracas.core import limits
from fracas.core.names import name_key
from fracas.core.spec import Name, Table
from fracas.store.json_file import JsonFile
from fracas.store.table_settings import TableSettings

M = TypeVar("M", bound=BaseModel)

_Whole = Annotated[StrictInt, Field(ge=-(2**31), lt=2**31)]
_When = tuple[_Whole, _Whole]
_CONFIG = ConfigDict(frozen=True, extra="forbid")


def new_key() -> str:
    """A link holds a key, and works for as long as the campaign has that key."""
    return secrets.token_urlsafe(9)


def changed(model: M, **changes: object) -> M:
    """A copy with other values. It is checked, so that nothing is written that cannot be read."""
    return model.model_validate(dict(model) | changes)


class _Condition(TypedDict):
    name: str
    ends: _When | None
    value: _Whole
    detail: str


class _AgendaEntry(TypedDict):
    when: _When
    kind: str
    text: str
    data: list[Any]
    source: tuple[str, str] | None


class CharacterState(BaseModel):
    """What fights have done to a character. The keys are those of a combatant in a saved fight."""

    model_config = _CONFIG

    harm: dict[str, _Whole]
    values: dict[str, _Whole]
    conditions: tuple[_Condition, ...]
    due: tuple[_AgendaEntry, ...]


class Character(BaseModel):
    model_config = _CONFIG

    name: Name
    sheet: Table
    state: CharacterState
    key: str | None = None
    """The key of its player's link. It is None while nobody holds the character."""


class PreparedEncounter(BaseModel):
    model_config = _CONFIG

    id: str
    name: Name
    scenario: Table
    """It has everyone but the party, and only the settings that differ from the campaign's."""
    places: dict[str, Table] = {}
    """How each character starts it: on which side, where, and next to whom."""
    absent: tuple[str, ...] = ()
    """These characters take no part in it."""
    played: bool = False


class FightInProgress(BaseModel):
    """Until it is ended, its own files have the newest state of its characters and the table's settings."""

    model_config = _CONFIG

    id: str
    characters: tuple[str, ...]


class Campaign(JsonFile):
    model_config = _CONFIG

    name: Name
    game: str
    setting: Table = {}
    """The top-level keys of a scenario that hold for every fight, such as `rules` and `homebrew`."""
    characters: tuple[Character, ...] = Field(default=(), max_length=limits.COMBATANTS.most)
    time: _Whole = 1
    """The clock of the characters' agenda entries. It runs on from one rest to the next."""
    encounters: tuple[PreparedEncounter, ...] = ()
    fight: FightInProgress | None = None
    past_fights: tuple[str, ...] = ()
    """The ids of the fights that have been ended, oldest first."""
    table: TableSettings = TableSettings()
    join_key: str = ""
    """The key of the link that players join by. An exported campaign has no keys."""
    screen_key: str = ""

    @model_validator(mode="after")
    def _has_no_twins(self) -> Self:
        for names in ([name_key(name) for name in self.names], [each.id for each in self.encounters]):
            if len(set(names)) < len(names):
                raise ValueError("two characters have one name, or two encounters have one id")
        return self

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.characters]

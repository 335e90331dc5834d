"""The settings that say who is asked for dice and choices. They are saved beside the fight."""

from enum import StrEnum
from pathlib import Path
from typing import Self

from pydantic import ConfigDict, Field

from fracas.core.explained_chance import Ask
from fracas.store.errors import StorageError
from fracas.store.json_file import JsonFile

_SUFFIX = ".table"


class AskedChoices(StrEnum):
    """Which decisions the game master is asked for. The values are saved in the file."""

    ALL = "all"
    ACTORS = "actor"
    NONE = "none"


class TableSettings(JsonFile):
    """Each alias is a key of the saved file, so a field can be renamed but its alias cannot."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    players: tuple[str, ...] = Field(default=(), alias="players")
    """The combatants whose players roll and decide for themselves when someone else acts."""
    choices: AskedChoices = Field(default=AskedChoices.ALL, alias="choices")
    real_dice_between_turns: bool = Field(default=False, alias="real_dice_between_turns")

    @classmethod
    def load(cls, fight: Path) -> Self:
        """An unreadable file gives the defaults, so that the fight can go on. `load_warnings` says why."""
        try:
            return cls.read(fight.with_suffix(_SUFFIX))
        except StorageError:
            return cls()

    @classmethod
    def load_if_saved(cls, fight: Path) -> Self | None:
        return cls.read_if_present(fight.with_suffix(_SUFFIX))

    @classmethod
    def load_warnings(cls, fight: Path) -> tuple[str, ...]:
        try:
            cls.read(fight.with_suffix(_SUFFIX))
        except StorageError as error:
            return (f"The settings under Players are not in use. {error}",)
        return ()

    def save(self, fight: Path) -> None:
        self.write(fight.with_suffix(_SUFFIX))

    def with_player(self, name: str, *, asked: bool) -> Self:
        others = self._others_than(name)
        return self.model_copy(update={"players": (*others, name) if asked else others})

    def game_masters_ask(self, actor: str | None, *, real_dice: bool) -> Ask:
        always = self._others_than(actor)
        if real_dice or self.choices is AskedChoices.ALL:
            return Ask(rolls=real_dice, decisions=self.choices is not AskedChoices.NONE, always=always)
        only = (actor,) if actor and self.choices is AskedChoices.ACTORS else ()
        return Ask(decisions=True, only=only, always=always)

    def players_ask(self, player: str, *, real_dice: bool, clock: bool) -> Ask:
        """In a player's own turn the foes follow their plans, so that the player never waits.

        In a game with a clock, the game master is asked about a player's attack as about any other.
        """
        only = None if clock and self.choices is AskedChoices.ALL else (player,)
        return Ask(rolls=real_dice, decisions=True, only=only, always=self._others_than(player))

    def only_players_ask(self) -> Ask:
        return Ask(always=self.players)

    def _others_than(self, actor: str | None) -> tuple[str, ...]:
        return tuple(name for name in self.players if name != actor)

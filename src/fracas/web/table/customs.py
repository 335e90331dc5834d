"""Who is asked for dice and choices at one table. It is kept beside the fight, for all its pages."""

from enum import StrEnum
from pathlib import Path
from typing import Self

from fracas.core.explained_chance import Ask
from fracas.store.errors import StorageError
from fracas.web.kept import Kept
from fracas.web.messages import worded

_SUFFIX = ".table"


class Choices(StrEnum):
    """Which decisions the game master is asked for."""

    ALL = "all"
    ACTORS = "actor"
    NONE = "none"


class Customs(Kept):
    players: tuple[str, ...] = ()
    """The combatants whose players roll and decide for themselves when someone else acts."""
    choices: Choices = Choices.ALL
    real_dice_between_turns: bool = False

    @classmethod
    def beside(cls, fight: Path) -> Self:
        """The defaults if the file cannot be read, so that the fight goes on. `trouble_beside` says why."""
        try:
            return cls.read(fight.with_suffix(_SUFFIX))
        except StorageError:
            return cls()

    @classmethod
    def trouble_beside(cls, fight: Path) -> tuple[str, ...]:
        try:
            cls.read(fight.with_suffix(_SUFFIX))
        except StorageError as error:
            return (f"The settings under Players are not in use. {worded(error)}",)
        return ()

    def keep_beside(self, fight: Path) -> None:
        self.write(fight.with_suffix(_SUFFIX))

    def game_masters_ask(self, actor: str | None, *, real_dice: bool) -> Ask:
        always = self._others_than(actor)
        if real_dice or self.choices is Choices.ALL:
            return Ask(rolls=real_dice, decisions=self.choices is not Choices.NONE, always=always)
        only = (actor,) if actor and self.choices is Choices.ACTORS else ()
        return Ask(decisions=True, only=only, always=always)

    def players_ask(self, player: str, *, real_dice: bool, clock: bool) -> Ask:
        """In a player's own turn the foes follow their plans, so that the player never waits.

        On a clock, a blow that a player lets fall early is put to the game master like any other.
        """
        only = None if clock and self.choices is Choices.ALL else (player,)
        return Ask(rolls=real_dice, decisions=True, only=only, always=self._others_than(player))

    def only_players_ask(self) -> Ask:
        return Ask(always=self.players)

    def _others_than(self, actor: str | None) -> tuple[str, ...]:
        return tuple(name for name in self.players if name != actor)

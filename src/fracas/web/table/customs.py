"""Who is asked for dice and choices at one table. It is kept beside the fight, for all its pages."""

from enum import StrEnum
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from fracas.core.table import Ask
from fracas.store.errors import StorageError

_SUFFIX = ".table"


class Choices(StrEnum):
    """Which decisions the game master is asked for."""

    ALL = "all"
    ACTORS = "actor's"
    NONE = "none"


class Customs(BaseModel):
    model_config = ConfigDict(frozen=True)

    players: tuple[str, ...] = ()
    """The combatants whose players roll and decide for themselves when someone else acts."""
    choices: Choices = Choices.ALL
    real_dice_between_turns: bool = False

    @classmethod
    def beside(cls, fight: Path) -> Self:
        try:
            return cls.model_validate_json(fight.with_suffix(_SUFFIX).read_bytes())
        except (OSError, ValidationError):
            return cls()

    def keep_beside(self, fight: Path) -> None:
        try:
            with NamedTemporaryFile("w", encoding="utf-8", dir=fight.parent, delete=False) as draft:
                draft.write(self.model_dump_json())
            Path(draft.name).replace(fight.with_suffix(_SUFFIX))
        except OSError as error:
            raise StorageError(f"that cannot be saved: {error.strerror}.") from None

    def game_masters_ask(self, actor: str | None, *, real_dice: bool) -> Ask:
        always = self._others_than(actor)
        if real_dice or self.choices is Choices.ALL:
            return Ask(rolls=real_dice, decisions=self.choices is not Choices.NONE, always=always)
        only = (actor,) if actor and self.choices is Choices.ACTORS else ()
        return Ask(decisions=True, only=only, always=always)

    def players_ask(self, player: str, *, real_dice: bool) -> Ask:
        """The foes follow their plans, so that a player never waits for the game master."""
        return Ask(rolls=real_dice, decisions=True, only=(player,), always=self._others_than(player))

    def only_players_ask(self) -> Ask:
        return Ask(always=self.players)

    def _others_than(self, actor: str | None) -> tuple[str, ...]:
        return tuple(name for name in self.players if name != actor)

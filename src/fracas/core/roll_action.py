"""A plain roll in a fight, which goes in the log and changes nothing."""

from typing import Annotated, Self

from pydantic import Field

from fracas.core import limits
from fracas.core.actions import Action, Cost, Who
from fracas.core.chance import Chance
from fracas.core.errors import in_field
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Name

ROLL = "roll"
"""The id of the action, and the name under which its real dice are entered."""


class RollDice(Action):
    """Make a plain roll, such as a skill check, at any time."""

    id = ROLL
    cost = Cost.FREE
    actor_field = "who"
    gm_fields = ("secret",)

    what: Annotated[str, Field(min_length=1, max_length=limits.LINE_LENGTH.most)]
    """What to roll, such as a pool of dice or a skill level."""
    who: Who | None = None
    """Who rolls. By default, the game master does."""
    reason: Name | None = None
    """What the roll is for, such as Perception."""
    secret: bool = False
    """Whether only the game master may see it."""

    @classmethod
    def bind(cls, fight: Fight, fields: Data, actor: str | None = None) -> Self:
        """A roll is not part of a turn, so whoever has the turn is not its default actor."""
        return super().bind(fight, fields)

    @property
    def actor(self) -> str | None:
        return None if self.secret else self.who

    def completed(self, fight: Fight) -> Self:
        with in_field("what"):
            fight.game.plain_roll(self.what)
        return self

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        roll = fight.game.plain_roll(self.what)
        chance.purpose(ROLL, "{reason}", reason=self.reason or roll.label)
        result = chance.roll(ROLL, roll.dice, by=self.actor)
        purpose = f" for {self.reason}" if self.reason else ""
        told = f"{self.who or 'The game master'} rolls{purpose}. {roll.sentence(result)}"
        if self.secret:
            chance.say("The game master rolls in secret.")
            chance.note("Secret roll", "{told}", told=told)
            return Outcome(fight)
        chance.say("{told}", told=told)
        figures = roll.figures(result)
        return Outcome(fight, bool(figures["success"]) if "success" in figures else None)

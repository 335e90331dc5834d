"""The game master makes a trait or a condition in mid-fight."""

from typing import Annotated, Any

from pydantic import Field

from fracas.core.actions import Who
from fracas.core.chance import Chance
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.vocabulary import CONDITION
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.gm_actions import LABEL, AddCondition, GMAction
from fracas.core.homebrew import merged_rows, row_value, with_setting
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount


class AddHomebrew(GMAction):
    """Make a trait or a condition of your own, and give the condition to someone."""

    id = "add-homebrew"

    homebrew: dict[str, Any]
    """Its fields, as in a scenario. Its kind is by default a condition. It replaces one of the same name."""
    who: Who | None = None
    """Who gets it now, if it is a condition."""
    lasts: Annotated[Amount, Field(ge=1)] | None = None
    """How many of their turns, or ticks in a game with no turns. Left out, until it is ended."""

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        row = self.homebrew if row_value(self.homebrew, "kind") else {**self.homebrew, "kind": CONDITION}
        rows = merged_rows(fight.setting.homebrew, [row])
        fight = with_setting(fight, fight.setting.revised({"homebrew": rows}))
        trait = fight.game.registry.homebrew[-1]
        chance.say("The game master makes a house rule.")
        chance.ruling(LABEL, "{name}: {summary}", name=trait.name, summary=trait.summary())
        if self.who is None:
            if self.lasts:
                raise InvalidInput("says how long someone has it. Name them under `who`.", field="lasts")
            return Outcome(fight)
        if not issubclass(trait, ConditionTrait):
            raise InvalidInput(
                f"only a condition can be given. Add {trait.name} to their sheet.", field="who"
            )
        return AddCondition(who=self.who, condition=trait.name, lasts=self.lasts).resolve(fight, chance)

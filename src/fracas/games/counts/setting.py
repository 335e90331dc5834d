"""Switches for contested readings, and the house rules that fill the chapter's gaps."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated

from pydantic import Field, field_validator

from fracas.core.fight import Fight, Setting
from fracas.core.spec import Length, LenientEnum, Rank, Record
from fracas.core.wording import counted
from fracas.games.counts.lots import Lots
from fracas.games.counts.sheet import CountsSheet

CountsFight = Fight[CountsSheet]

SIMULATED_MOVE_COUNTS = 2
"""What a simulated fighter, with no table to ask, takes to move one distance if `move_counts` is not set."""


class ShotLostOn(LenientEnum):
    DAMAGE = "damage"
    PAIN = "pain"


class Rules(Record):
    negative_accuracy_lowers_damage: bool = True
    """Whether Accuracy below 0 takes from the Damage of a hit. If not, it counts as 0."""
    held_shot_lost_on: ShotLostOn = ShotLostOn.DAMAGE
    """Any Damage, even if Protection stops it all, or only Pain."""
    lots: dict[str, Length] | None = None
    """A house rule for Cast Lots: each result's weight. A number shifts Accuracy; hit or miss decides."""
    maneuver_counts: Rank = 0
    """A house rule: the Counts by which each Defensive Maneuver sets the defender back."""
    move_counts: Annotated[Rank, Field(ge=1)] | None = None
    """A house rule: the Counts to move from one distance to the next, where a move does not state its own."""

    @field_validator("lots", mode="before")
    @classmethod
    def _results_as_text(cls, table: object) -> object:
        return {str(key): value for key, value in table.items()} if isinstance(table, Mapping) else table

    @field_validator("lots")
    @classmethod
    def _can_be_cast(cls, table: dict[str, float] | None) -> dict[str, float] | None:
        if table is not None:
            Lots.from_weights(table)
        return table

    @cached_property
    def house_lots(self) -> Lots | None:
        return Lots.from_weights(self.lots) if self.lots else None


class CountsSetting(Setting):
    rules: Rules = Field(default_factory=Rules)
    """Switches for contested readings and house rules."""


def rules_of(fight: CountsFight) -> Rules:
    rules: Rules = fight.setting.rules
    return rules


def house_rules(fight: CountsFight) -> Iterator[str]:
    """What stands in, in this fight, for each rule that the chapter only names."""
    rules = rules_of(fight)
    if rules.lots:
        yield "Cast Lots follows a house rule: the weights in `lots`."
    else:
        yield "Cast Lots has no house rule (`lots`), so fate does not step in."
    limited = [each.sheet.pain_limit is not None for each in fight.combatants.values()]
    if any(limited):
        yield "Test Your Mettle follows a house rule: a combatant is out on reaching its `pain_limit`."
    if not all(limited):
        yield "Test Your Mettle has no house rule for those with no `pain_limit`, so they always hold."
    if rules.maneuver_counts:
        yield f"A Defensive Maneuver costs {counted(rules.maneuver_counts, 'Count')}, by house rule."
    if rules.move_counts:
        yield f"Moving takes {counted(rules.move_counts, 'Count')} for each distance, by house rule."
    elif fight.distances.foes or fight.distances.pairs:
        yield (
            "Moving has no house rule (`move_counts`), "
            f"so a simulated fighter takes {SIMULATED_MOVE_COUNTS} Counts for each distance."
        )

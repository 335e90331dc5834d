"""A plain roll against an attribute or a skill."""

from typing import Self

from fracas.core.actions import Choices, CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.errors import in_field
from fracas.core.gm_actions import among
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Modifier, Name, Rank
from fracas.games.gurps.attributes import ATTRIBUTES, attribute_modifiers, attribute_score
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import GurpsFight
from fracas.games.gurps.success_rolls import (
    THREE_DICE,
    Terms,
    critical_failure,
    critical_success,
    margin,
    total,
    working,
)


class SuccessRoll(CombatantAction):
    """Roll against an attribute or a skill, with shock and afflictions. It takes no time."""

    id = "check"
    cost = Cost.FREE
    rare_fields = ("level", "based_on")

    skill: Name
    """An attribute, one of its skills or one of its weapons."""
    modifier: Modifier = 0
    """Any modifier to the roll."""
    level: Rank | None = None
    """The level, for a skill that the sheet does not list."""
    based_on: Name = "DX"
    """The attribute whose penalties a skill suffers."""

    @classmethod
    def is_usual(cls, fight: GurpsFight, who: str) -> bool:
        return False

    @classmethod
    def choices(cls, fight: GurpsFight, field: str, given: Data) -> Choices | None:
        if field == "based_on":
            return among(ATTRIBUTES)
        who = fight.combatants.get(str(given.get("who") or fight.turn.who))
        names = (*ATTRIBUTES, *(_levels(who.sheet) if who else ()))
        return Choices(names, closed=False) if field == "skill" else None

    def completed(self, fight: GurpsFight) -> Self:
        with in_field("based_on"):
            changes = {"based_on": match("attribute", self.based_on, ATTRIBUTES)}
        if self.level is None:
            known = (*ATTRIBUTES, *_levels(fight.combatants[self.who].sheet))
            with in_field("skill"):
                changes["skill"] = match("attribute or skill", self.skill, known)
        return self.model_copy(update=changes)

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        terms = [*self._score(fight), (self.modifier, "modifier")]
        level = total(terms)
        chance.purpose("check", "Roll against {skill}", skill=self.skill)
        roll = chance.roll("check", THREE_DICE, by=self.who)
        by = margin(roll, level)
        critical = critical_success(roll, level) or critical_failure(roll, level)
        result = "critical " * critical + ("success" if by >= 0 else "failure")
        text = "{working}, and {roll} is a {result} by {by}"
        chance.note("Roll", text, self.who, working=working(terms), roll=roll, result=result, by=abs(by))
        chance.say("{who} rolls against {skill}: a {result}.", who=self.who, skill=self.skill, result=result)
        return Outcome(fight, by >= 0)

    def _score(self, fight: GurpsFight) -> Terms:
        who = fight.combatants[self.who]
        if self.level is None and self.skill in ATTRIBUTES:
            return attribute_score(who, self.skill)
        level = _levels(who.sheet)[self.skill] if self.level is None else self.level
        return [(level, self.skill), *attribute_modifiers(who, self.based_on)]


def _levels(sheet: Sheet) -> dict[str, int]:
    return {each.name: each.skill for each in sheet.weapons if each.skill is not None} | sheet.skills

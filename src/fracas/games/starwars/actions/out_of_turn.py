"""The checks that take nothing of a turn: fear, and an opposed check."""

from typing import Self

from fracas.core.actions import Choices, CombatantAction, Cost, Who
from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.gm_actions import among
from fracas.core.outcome import Outcome
from fracas.core.rounds import why_defeated
from fracas.core.spec import Data, Rank
from fracas.games.starwars.actions.check import opposition, roll_check
from fracas.games.starwars.checks import AVERAGE
from fracas.games.starwars.destiny import points
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.fear import fear_check
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import SKILLS, read_skill
from fracas.games.starwars.weapons.model import SkillName


class _CheckAtAnyTime(CombatantAction):
    cost = Cost.FREE

    destiny: bool = False
    """Spend a Destiny point, if there is one, to upgrade the check."""

    def field_relevance(self, fight: Fight[Sheet]) -> dict[str, object]:
        return {"destiny": points(fight, self.who)}


class Fear(_CheckAtAnyTime):
    """Make a fear check, in or out of turn."""

    id = "fear"
    gm_only = True

    difficulty: Rank = AVERAGE
    """Difficulty dice, usually 1 to 5."""
    upgrade_difficulty: Rank = 0
    """Upgrades of the difficulty: 1 to 3 for a famous foe."""
    prepared: bool = False
    """One who had time to prepare rolls Cool, and not Discipline."""

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = DiceChange("Fear", difficulty=self.difficulty, upgrade_difficulty=self.upgrade_difficulty)
        return Outcome(*fear_check(fight, self.who, task, chance, self.prepared, self.destiny))


class OpposedCheck(_CheckAtAnyTime):
    """Make a check whose difficulty is someone else's skill, in or out of turn."""

    id = "opposed-check"

    skill: SkillName
    """The skill that is rolled, such as "Deception"."""
    opponent: Who
    """Who opposes it."""
    opposing_skill: SkillName | None = None
    """The opponent's skill. By default it is the same one."""
    boost: Rank = 0
    """Boost dice to add."""
    setback: Rank = 0
    """Setback dice to add."""

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return False

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        return among(SKILLS, closed=False) if field in ("skill", "opposing_skill") else None

    def completed(self, fight: Fight[Sheet]) -> Self:
        if self.opponent == self.who:
            raise InvalidInput(f"{self.who} makes the check. Name another.", field="opponent")
        return self

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        return why_defeated(fight, self.who)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        against = opposition(fight.combatants[self.opponent], read_skill(self.opposing_skill or self.skill))
        task, skill = [against, DiceChange("The task", self.boost, self.setback)], read_skill(self.skill)
        fight, result = roll_check(
            fight, self.who, skill, task, self.destiny, chance, target=self.opponent, is_action=False
        )
        template, verb = (
            "{who} {verb} the {skill} check against {opponent}.",
            "wins" if result.success > 0 else "loses",
        )
        chance.say(template, who=self.who, verb=verb, skill=self.skill, opponent=self.opponent)
        return Outcome(fight, result.success > 0)

"""Actions that are one skill check."""

from collections.abc import Sequence

from fracas.core.actions import Choices, CombatantAction, WeaponName
from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.vocabulary import ATTACK
from fracas.core.effects import Effect
from fracas.core.fight import Fight
from fracas.core.gm_actions import among
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Rank
from fracas.games.starwars.attack.pool import weapon_dice
from fracas.games.starwars.checks import (
    AVERAGE,
    HiddenChange,
    after_check,
    attempt_check,
    check_pool,
    check_situation,
    dice_changes,
    rolled_with,
)
from fracas.games.starwars.crew import platform_of, vehicle_of
from fracas.games.starwars.destiny import flip_spent, points, spend_on_check
from fracas.games.starwars.dice import DiceChange, PoolRoll, Symbols
from fracas.games.starwars.force.on_attack import add_force_dice
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import PILOTING, SKILLS, Skill, read_skill
from fracas.games.starwars.state import Fighter, characteristic, rank
from fracas.games.starwars.terms import Seat
from fracas.games.starwars.traits.modifiers import own_additions
from fracas.games.starwars.traits.talents import IntenseFocus
from fracas.games.starwars.turn import after_action, why_no_action
from fracas.games.starwars.weapons.model import SkillName, Weapon
from fracas.games.starwars.weapons.readiness import weapon_of


def opposition(opponent: Fighter, skill: Skill) -> DiceChange:
    """The opponent's Ability dice are the Difficulty dice, and its Proficiency dice the Challenge dice."""
    figures = characteristic(opponent, rolled_with(opponent, skill)), rank(opponent, skill.name)
    return HiddenChange(f"Opposed by {skill.name}", difficulty=max(figures), upgrade_difficulty=min(figures))


def piloting_skill(fighter: Fighter) -> Skill:
    return Skill(max(PILOTING, key=lambda name: rank(fighter, name)))


def before_check(
    fight: Fight[Sheet], who: str, skill: Skill, destiny: bool, chance: Chance, target: str | None = None
) -> tuple[Fight[Sheet], list[DiceChange]]:
    """Pay for what may be added to a check that is not an attack, and give the dice that are added."""
    fight = spend_on_check(fight, who, destiny, chance, target)
    fight, from_the_force = add_force_dice(fight, who, skill.name, chance)
    if fight.setting.destiny:
        fight = flip_spent(fight, chance)
    fighter, changes = fight.combatants[who], list(dice_changes(from_the_force))
    if vehicle := vehicle_of(fight, fighter):
        # A critical such as Jostled gives its condition to the vehicle, and means the crew.
        additions = own_additions(vehicle, check_situation(fighter, skill))
        changes += dice_changes(each for each in additions if each.from_condition)
    if skill.name in PILOTING and (fighter.sheet.vehicle or fighter.has(Seat.PILOT)):
        rating = platform_of(fight, who).sheet.handling
        changes.append(DiceChange("Handling", boost=max(0, rating), setback=max(0, -rating)))
    if fighter.sheet.ranks_in(IntenseFocus) and fight.turn.who == who:
        focus = TraitSet.of([(IntenseFocus(), 1)])
        fighter, used = offer(ATTACK, fighter, check_situation(fighter, skill), fight.time, chance, focus)
        changes.append(DiceChange(IntenseFocus.name, upgrade=len(used.traits)))
    return fight.put(fighter), changes


def roll_check(
    fight: Fight[Sheet],
    who: str,
    skill: Skill,
    task: Sequence[DiceChange],
    destiny: bool,
    chance: Chance,
    *,
    target: str | None = None,
    is_action: bool = True,
    name: str = "check",
) -> tuple[Fight[Sheet], Symbols]:
    """Make a check whose every symbol may count. `name` is that of the roll."""
    fight, added = before_check(fight, who, skill, destiny, chance, target)
    fighter = fight.combatants[who]
    result = chance.roll(name, PoolRoll(check_pool(fighter, skill, [*task, *added], chance)), by=who)
    chance.note("Result", "{result}", shows=who, result=result)
    fighter = after_check(fighter)
    return fight.put(after_action(fighter, chance) if is_action else fighter), result


class CheckAction(CombatantAction):
    """An action that is one skill check."""

    destiny: bool = False
    """Spend a Destiny point, if there is one, to upgrade the check."""

    def field_relevance(self, fight: Fight[Sheet]) -> dict[str, object]:
        return {"destiny": points(fight, self.who)}

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        return why_no_action(fighter) or self.why_needless(fighter)

    def why_needless(self, fighter: Fighter) -> str | None:
        return None

    def attempt(
        self,
        fight: Fight[Sheet],
        goal: str,
        skill: str,
        task: list[DiceChange],
        gains: list[Effect],
        chance: Chance,
        weapon: Weapon | None = None,
    ) -> Outcome:
        fight, added = before_check(fight, self.who, read_skill(skill), self.destiny, chance)
        fighter, succeeded = attempt_check(
            fight.combatants[self.who], read_skill(skill), [*task, *added], chance, weapon
        )
        chance.say(
            "{who} {result} to {goal}.", who=self.who, result="manages" if succeeded else "fails", goal=goal
        )
        return Outcome(fight.put(fighter.after(*gains) if succeeded else fighter), succeeded)


class SkillCheck(CheckAction):
    """Make any other skill check, with all that injuries and conditions do to it."""

    id = "check"
    rare_fields = ("destiny", "upgrade", "upgrade_difficulty", "weapon")
    gm_fields = ("difficulty", "upgrade_difficulty")

    skill: SkillName
    """Any skill: "Athletics", "Piloting (Space)"."""
    difficulty: Rank = AVERAGE
    """Difficulty dice."""
    boost: Rank = 0
    """Boost dice to add."""
    setback: Rank = 0
    """Setback dice to add."""
    upgrade: Rank = 0
    """Upgrades of its dice that spend nothing from the Destiny pool."""
    upgrade_difficulty: Rank = 0
    """Upgrades of the difficulty."""
    weapon: WeaponName | None = None
    """One that the check uses, whose weight, make and damage then count."""

    @classmethod
    def choices(cls, fight: Fight[Sheet], field: str, given: Data) -> Choices | None:
        # A characteristic in brackets is allowed too.
        return among(SKILLS, closed=False) if field == "skill" else None

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = DiceChange(
            "The task", self.boost, self.setback, self.difficulty, self.upgrade, self.upgrade_difficulty
        )
        fighter = fight.combatants[self.who]
        weapon = weapon_of(fighter, self.weapon) if self.weapon else None
        tool = weapon_dice(fighter, fighter, weapon) if weapon else ()
        return self.attempt(
            fight, f"pass the {self.skill} check", self.skill, [task, *tool], [], chance, weapon
        )

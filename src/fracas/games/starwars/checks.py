"""Any skill check: the dice that a skill gives, and what the roller's condition does to them."""

from collections.abc import Iterable, Iterator, Sequence

from fracas.core.chance import SILENT as SILENT
from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.games.starwars.dice import DiceChange, Pool, PoolRoll, Symbols
from fracas.games.starwars.saved import next_check_change
from fracas.games.starwars.skills import LIGHTSABER, SKILLS, Skill
from fracas.games.starwars.state import (
    NEXT_CHECK,
    Fighter,
    characteristic,
    condition_rules,
    rank,
)
from fracas.games.starwars.terms import Characteristic
from fracas.games.starwars.traits.hooks import Situation
from fracas.games.starwars.traits.modifiers import Addition, own_additions
from fracas.games.starwars.turn import after_action
from fracas.games.starwars.weapons.model import Weapon

EASY, AVERAGE, HARD = 1, 2, 3


class HiddenChange(DiceChange):
    """A change that gives away a foe's figures, so only the game master sees it spelt out."""

    __slots__ = ()


def rolled_with(fighter: Fighter, skill: Skill) -> Characteristic:
    for which in Characteristic if fighter.values else ():
        if fighter.values[NEXT_CHECK + which]:
            return which
    training = fighter.sheet.training.get(skill.name)
    usual = skill.characteristic or (training and training[0].characteristic) or SKILLS[skill.name]
    if skill.name == LIGHTSABER and (others := fighter.sheet.lightsaber_characteristics):
        return max(usual, *others, key=lambda each: characteristic(fighter, each))
    return usual


def better_skill(fighter: Fighter, *skills: Skill) -> Skill:
    """The one that gives it the most dice, and then the most Proficiency dice."""

    def dice(skill: Skill) -> list[int]:
        figures = characteristic(fighter, rolled_with(fighter, skill)), rank(fighter, skill.name)
        return sorted(figures, reverse=True)

    return max(skills, key=dice)


def check_situation(fighter: Fighter, skill: Skill, weapon: Weapon | None = None) -> Situation:
    return Situation(fighter, skill.name, rolled_with(fighter, skill), weapon)


def attack_situation(
    attacker: Fighter,
    weapon: Weapon,
    target: Fighter,
    band: str,
    stun: bool,
    target_acted: str,
    auto_fire: bool = False,
    second_skill: str | None = None,
) -> Situation:
    skill, track = weapon.used_with, weapon.track(target.sheet, stun)
    which = rolled_with(attacker, skill)
    return Situation(
        attacker, skill.name, which, weapon, target, band, track, target_acted, auto_fire, second_skill
    )


def assemble(
    fighter: Fighter,
    skill: Skill,
    changes: Sequence[DiceChange],
    additions: Sequence[Addition],
    chance: Chance,
    second_skill: Skill | None = None,
) -> Pool:
    """The pool for a check. `changes` come from the task, and `additions` from the roller's traits.

    With a second skill it takes the lower of the two ranks, and the lower of the two characteristics.
    """
    which = rolled_with(fighter, skill)
    rating, ranks = characteristic(fighter, which), rank(fighter, skill.name)
    if second_skill:
        which = min(which, rolled_with(fighter, second_skill), key=lambda each: characteristic(fighter, each))
        skill = min(skill, second_skill, key=lambda each: rank(fighter, each.name))
        rating, ranks = characteristic(fighter, which), rank(fighter, skill.name)
    waiting = filter(None, [next_check_change(*counter) for counter in fighter.values.items()])
    changes = [*changes, *dice_changes(additions), *waiting]
    pool = Pool(min(rating, ranks), abs(rating - ranks)).changed(changes)
    if chance.explaining:
        text = f"{skill.name} {ranks} with {which.title()} {rating}"
        chance.note("Skill", "{text}", shows=fighter.name, text=text)
        explain_changes(changes, fighter.name, chance)
    for rule in condition_rules(fighter) if pool.boost else ():
        if rule.stops_boost:
            chance.ignore(
                "Boost", "Boost dice are lost to {condition}", shows=fighter.name, condition=rule.title()
            )
            return pool._replace(boost=0)
    return pool


def check_pool(
    fighter: Fighter,
    skill: Skill,
    changes: Sequence[DiceChange],
    chance: Chance,
    weapon: Weapon | None = None,
) -> Pool:
    """The pool for a check that is not an attack."""
    additions = own_additions(fighter, check_situation(fighter, skill, weapon))
    return assemble(fighter, skill, changes, additions, chance)


def dice_changes(additions: Iterable[Addition]) -> Iterator[DiceChange]:
    """Those of the additions that change the pool."""
    for modifier, amount, why, from_condition in additions:
        dice = modifier.removesuffix("_against")
        if dice not in DiceChange._fields:
            continue
        if dice == modifier:
            yield DiceChange(why, **{dice: amount})
        elif from_condition:
            yield DiceChange(f"{why} target", **{dice: amount})
        else:
            yield HiddenChange(why, **{dice: amount})


def explain_changes(changes: Sequence[DiceChange], roller: str, chance: Chance) -> None:
    for change in changes:
        if any(change[1:]):
            shows = None if isinstance(change, HiddenChange) else roller
            chance.note("Dice", "{change}", shows=shows, change=change)


def after_check(fighter: Fighter) -> Fighter:
    """Without the dice that were waiting for its next check."""
    return fighter.after(*[SetValue(key, 0) for key in fighter.values if key.startswith(NEXT_CHECK)])


def attempt_check(
    fighter: Fighter,
    skill: Skill,
    changes: Sequence[DiceChange],
    chance: Chance,
    weapon: Weapon | None = None,
) -> tuple[Fighter, bool]:
    """Make a check as an action. Only its success or failure counts."""
    pool = check_pool(fighter, skill, changes, chance, weapon)
    result = chance.roll("check", PoolRoll(pool, counts_threat=False), _succeeds, by=fighter.name)
    chance.note("Result", "{result}", shows=fighter.name, result=result)
    return after_action(after_check(fighter), chance), _succeeds(result)


def _succeeds(result: Symbols) -> bool:
    return result.success > 0

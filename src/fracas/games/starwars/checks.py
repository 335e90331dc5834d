"""Any skill check: the dice that a skill gives, and what the roller's condition does to them."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.wording import as_words
from fracas.games.starwars.dice import DiceChange, Pool, PoolRoll, Symbols
from fracas.games.starwars.skills import SKILLS, Skill
from fracas.games.starwars.state import NEXT_CHECK, Fighter, Strain, characteristic, members
from fracas.games.starwars.terms import Characteristic


class _Silent(Chance):
    def roll(self, name: str, dice: object, matters: object = None, *, by: str | None) -> NoReturn:
        raise AssertionError(f'the roll "{name}" needs a real Chance')


EASY, AVERAGE, HARD = 1, 2, 3
DEFENSE, ADVERSARY = "Defense", "Adversary"
"""The changes that give away a foe's figures, which only the game master sees spelt out."""
SILENT = _Silent()
"""For a rule that rolls nothing, where nobody wants its steps."""
_MOST_MINION_RANKS = 5

_BODILY = (Characteristic.BRAWN, Characteristic.AGILITY)
_ONE_HARDER = {
    "head_ringer": (Characteristic.INTELLECT, Characteristic.CUNNING),
    "fearsome_wound": (Characteristic.PRESENCE, Characteristic.WILLPOWER),
    "agonizing_wound": _BODILY,
    "crippled": _BODILY,
    "compromised": tuple(Characteristic),
}


def rank(fighter: Fighter, skill: str) -> int:
    training = fighter.sheet.training.get(skill)
    if training and fighter.sheet.minion:
        return max(0, min(_MOST_MINION_RANKS, members(fighter) - 1))
    return training[1] if training else 0


def rolled_with(fighter: Fighter, skill: Skill) -> Characteristic:
    training = fighter.sheet.training.get(skill.name)
    return skill.characteristic or (training and training[0].characteristic) or SKILLS[skill.name]


def assemble(fighter: Fighter, skill: Skill, changes: Sequence[DiceChange], chance: Chance) -> Pool:
    """The pool for a check, with `changes` from the task and more from the roller's own state."""
    which = rolled_with(fighter, skill)
    rating, ranks = characteristic(fighter, which), rank(fighter, skill.name)
    if fighter.conditions or fighter.values:
        changes = [*changes, *_hindrances(fighter, skill.name, which), *_passed_on(fighter)]
    pool = Pool(min(rating, ranks), abs(rating - ranks)).changed(changes)
    if chance.explaining:
        text = f"{skill.name} {ranks} with {which.title()} {rating}"
        chance.note("Skill", "{text}", shows=fighter.name, text=text)
        explain_changes(changes, fighter.name, chance)
    if pool.boost and fighter.has("scattered_senses"):
        chance.ignore("Boost", "Boost dice are lost to Scattered Senses", shows=fighter.name)
        return pool._replace(boost=0)
    return pool


def explain_changes(changes: Sequence[DiceChange], roller: str, chance: Chance) -> None:
    for change in changes:
        if any(change[1:]):
            shows = None if change.why in (DEFENSE, ADVERSARY) else roller
            chance.note("Dice", "{change}", shows=shows, change=change)


def _hindrances(fighter: Fighter, skill: str, which: Characteristic) -> Iterator[DiceChange]:
    for name in dict.fromkeys(condition.name for condition in fighter.conditions):
        if name in ("disoriented", "maimed"):
            yield DiceChange(name.title(), setback=1)
        elif which in _ONE_HARDER.get(name, ()):
            yield DiceChange(as_words(name).title(), difficulty=1)
        elif name == "blinded":
            yield DiceChange("Blinded", upgrade_difficulty=3 if skill in ("Perception", "Vigilance") else 2)


def _passed_on(fighter: Fighter) -> Iterator[DiceChange]:
    for key, count in fighter.values.items():
        if key.startswith(NEXT_CHECK) and (field := key.removeprefix(NEXT_CHECK)) in DiceChange._fields[1:]:
            yield DiceChange("From earlier", **{field: count})


def after_check(fighter: Fighter) -> Fighter:
    """Without the dice that were waiting for its next check."""
    return fighter.after(*[SetValue(key, 0) for key in fighter.values if key.startswith(NEXT_CHECK)])


def after_action(fighter: Fighter, chance: Chance) -> Fighter:
    if fighter.has("at_the_brink"):
        chance.note("At the Brink", "{who} suffers 1 strain for acting", shows=fighter.name, who=fighter.name)
        return fighter.after(Strain(1))
    return fighter


def attempt_check(
    fighter: Fighter, skill: Skill, changes: Sequence[DiceChange], chance: Chance
) -> tuple[Fighter, bool]:
    """A check, taken as an action, on which only success or failure hangs."""
    pool = assemble(fighter, skill, changes, chance)
    result = chance.roll("check", PoolRoll(pool, counts_threat=False), _succeeds, by=fighter.name)
    chance.note("Result", "{result}", shows=fighter.name, result=result)
    return after_action(after_check(fighter), chance), _succeeds(result)


def _succeeds(result: Symbols) -> bool:
    return result.success > 0

"""What the game master can do at any moment: heal, and change the walls."""

from typing import Self

from fracas.core import effects
from fracas.core.actions import Who
from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.gm_actions import GMAction
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount
from fracas.games.gurps.ground import place_text
from fracas.games.gurps.setting import Wall
from fracas.games.gurps.state import DEAD, FP, HP, MORTALLY_WOUNDED, STUNNED, UNCONSCIOUS, Battle, hp_left
from fracas.games.gurps.weapon import Count


class Heal(GMAction):
    """Restore HP or FP. Anyone left above 0 HP comes round."""

    id = "heal"

    who: Who
    """Who is healed."""
    hp: Amount = 0
    """Hit points to restore."""
    fp: Amount = 0
    """Fatigue points to restore."""

    def refusal(self, fight: Battle) -> str | None:
        return f"{self.who} is dead." if fight.combatants[self.who].has(DEAD) else None

    def resolve(self, fight: Battle, chance: Chance) -> Outcome:
        who = fight.combatants[self.who].after(effects.Heal(HP, self.hp), effects.Heal(FP, self.fp))
        chance.say("{who} is tended.", who=who.name)
        ended = [each for each in (STUNNED, UNCONSCIOUS, MORTALLY_WOUNDED, DEAD) if who.has(each)]
        if ended and hp_left(who) > 0:
            chance.say("{who} comes round.", who=who.name)
            who = who.after(*map(effects.Cure, ended))
        return Outcome(fight.put(who))


class AddWall(GMAction, Wall):
    """Draw a wall."""

    id = "add-wall"

    def resolve(self, fight: Battle, chance: Chance) -> Outcome:
        first, second = map(place_text, self.ends)
        chance.say("A wall now runs from {first} to {second}.", first=first, second=second)
        return Outcome(_with_walls(fight, [*fight.setting.walls, self]))


class RemoveWall(GMAction):
    """Take a wall away."""

    id = "remove-wall"

    number: Count
    """Which wall, counting from 1."""

    def completed(self, fight: Battle) -> Self:
        if self.number > (count := len(fight.setting.walls)):
            fix = f"Give 1 to {count}." if count else "The map has none."
            raise InvalidInput(f"there is no wall {self.number}. {fix}", field="number")
        return self

    def resolve(self, fight: Battle, chance: Chance) -> Outcome:
        chance.say("Wall {number} is gone.", number=self.number)
        kept = [wall for number, wall in enumerate(fight.setting.walls, start=1) if number != self.number]
        return Outcome(_with_walls(fight, kept))


def _with_walls(fight: Battle, walls: list[Wall]) -> Battle:
    plain = [wall.model_dump(mode="json", include={"ends", "dr"}) for wall in walls]
    return fight._replace(setting=fight.setting.revised({"walls": plain}))

"""The game master's changes to the walls."""

from typing import Self

from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.gm_actions import GMAction
from fracas.core.outcome import Outcome
from fracas.games.gurps.map.ground import place_text
from fracas.games.gurps.setting import Wall
from fracas.games.gurps.state import GurpsFight
from fracas.games.gurps.weapons.model import AtLeastOne


class AddWall(GMAction, Wall):
    """Draw a wall."""

    id = "add-wall"
    wall_field = "ends"

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        first, second = map(place_text, self.ends)
        chance.say("A wall now runs from {first} to {second}.", first=first, second=second)
        return Outcome(_with_walls(fight, [*fight.setting.walls, self]))


class RemoveWall(GMAction):
    """Take a wall away."""

    id = "remove-wall"

    number: AtLeastOne
    """Which wall, counting from 1."""

    def completed(self, fight: GurpsFight) -> Self:
        if self.number > (count := len(fight.setting.walls)):
            fix = f"Give 1 to {count}." if count else "The map has none."
            raise InvalidInput(f"there is no wall {self.number}. {fix}", field="number")
        return self

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        chance.say("Wall {number} is gone.", number=self.number)
        kept = [wall for number, wall in enumerate(fight.setting.walls, start=1) if number != self.number]
        return Outcome(_with_walls(fight, kept))


def _with_walls(fight: GurpsFight, walls: list[Wall]) -> GurpsFight:
    plain = [wall.model_dump(mode="json", include={"ends", "dr"}) for wall in walls]
    return fight._replace(setting=fight.setting.revised({"walls": plain}))

"""The game master's changes to the map."""

from typing import Self

from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.gm_actions import GMAction
from fracas.core.outcome import Outcome
from fracas.games.gurps.attack.persistent import end_area
from fracas.games.gurps.map.ground import place_text, way_text
from fracas.games.gurps.map.persistent import areas_on_map, numbered_area, without_area
from fracas.games.gurps.setting import Wall
from fracas.games.gurps.sheet import Place
from fracas.games.gurps.state import GurpsFight
from fracas.games.gurps.weapons.model import AtLeastOne


class AddWall(GMAction, Wall):
    """Draw a wall."""

    id = "add-wall"
    wall_field = "ends"

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        first, second = map(place_text, self.ends)
        chance.say("A wall now runs from {first} to {second}.", first=first, second=second)
        return Outcome(fight._replace(setting=fight.setting.with_walls([*fight.setting.walls, self])))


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
        return Outcome(fight._replace(setting=fight.setting.with_walls(kept)))


class SetWind(GMAction):
    """Change the wind that moves drifting areas."""

    id = "set-wind"

    wind: Place
    """The yards east and north in each second."""

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        blows = f"blows {way_text((0, 0), self.wind)} in a second" if any(self.wind) else "drops"
        chance.say("The wind {blows}.", blows=blows)
        return Outcome(fight._replace(setting=fight.setting.revised({"wind": list(self.wind)})))


class EndArea(GMAction):
    """End an area that has stayed on the map, such as a cloud of gas."""

    id = "end-area"

    number: AtLeastOne | None = None
    """Which area, as the map numbers them. It can be left out if there is only one."""

    def completed(self, fight: GurpsFight) -> Self:
        numbered_area(fight, self.number, areas_on_map(fight))
        return self

    def refusal(self, fight: GurpsFight) -> str | None:
        return None if areas_on_map(fight) else "No area is on the map."

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        area = numbered_area(fight, self.number, areas_on_map(fight))
        return Outcome(end_area(without_area(fight, area), area, chance))

"""Moving a Mobile area, which takes a Concentrate maneuver."""

from typing import Self

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.errors import InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.wording import counted
from fracas.games.gurps.actions.maneuver import Maneuver
from fracas.games.gurps.attack.area import inside, strike_again
from fracas.games.gurps.map.ground import EPSILON, place_text
from fracas.games.gurps.map.persistent import (
    PersistentArea,
    areas_on_map,
    numbered_area,
    with_area,
    without_area,
)
from fracas.games.gurps.sheet import Place
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, can_act, without_aim
from fracas.games.gurps.weapons.model import AtLeastOne


class MoveArea(Maneuver):
    """Concentrate, to move a Mobile area of one's own. It strikes those whom it comes over."""

    id = "move-area"

    to: Place
    """Where its centre goes."""
    number: AtLeastOne | None = None
    """Which area, as the map numbers them. It can be left out if only one is the mover's."""

    @classmethod
    def is_usual(cls, fight: GurpsFight, who: str) -> bool:
        return bool(mobile_areas(fight, who))

    def completed(self, fight: GurpsFight) -> Self:
        if not mobile_areas(fight, self.who):
            raise InvalidInput(f"{self.who} has no Mobile area on the map.")
        self._area(fight)
        return self

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        area, ground = self._area(fight), fight.setting.ground
        distance, most = ground.distance(area.centre, self._goal(fight)), mobile_areas(fight, self.who)[area]
        if distance > most + EPSILON:
            return f"That is {distance:.3g} yards, and {area.weapon} moves {counted(most, 'yard')} at most."
        return "A solid wall is in the way." if ground.blocked(area.centre, self._goal(fight)) else None

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        area, fight = self._area(fight), super().resolve(fight, chance).fight
        if not can_act(fight.combatants[self.who]):
            return Outcome(fight)
        goal = self._goal(fight)
        chance.say(
            "{who} moves {weapon} to {place}.", who=self.who, weapon=area.weapon, place=place_text(goal)
        )
        moved = area.moved_to(goal)
        before, after = area.landed(fight), moved.landed(fight)
        assert before
        assert after
        entered = {
            name: place
            for name, place in inside(fight, after, self.who, area.spared)
            if not before.covers(place.at)
        }
        fight = with_area(without_area(fight, area), moved)
        return Outcome(strike_again(fight, self.who, after, entered, chance))

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        return without_aim(who)

    def _area(self, fight: GurpsFight) -> PersistentArea:
        return numbered_area(fight, self.number, list(mobile_areas(fight, self.who)))

    def _goal(self, fight: GurpsFight) -> Point:
        goal: Point = fight.setting.ground.snap(self.to)
        return goal


def mobile_areas(fight: GurpsFight, who: str) -> dict[PersistentArea, int]:
    """Its own, each with the yards that it can move in a second."""
    own = ((area, area.landed(fight)) for area in areas_on_map(fight) if area.maker == who)
    return {area: yards for area, landed in own if landed and (yards := landed.profile.weapon.mobile)}

"""Moving and stepping."""

from itertools import pairwise
from typing import Self

from fracas.core.actions import Cost, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import AddValue
from fracas.core.errors import InvalidInput, Message
from fracas.core.outcome import Outcome
from fracas.core.spec import Length
from fracas.games.gurps.actions.maneuver import Maneuver
from fracas.games.gurps.attack.entering import walk
from fracas.games.gurps.maneuvers import ALL_OUT_DEFENSE, STEPPED
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import EPSILON, place_text
from fracas.games.gurps.map.routes import Route, first_yards, route, route_length
from fracas.games.gurps.postures import LYING, Posture, posture
from fracas.games.gurps.sheet import Defense, Place
from fracas.games.gurps.state import (
    GurpsCombatant,
    GurpsFight,
    move_allowance,
    position,
    step,
    without_aim,
)


class Move(Maneuver):
    """Move up to full Move, or what its posture allows: to a point, or toward someone."""

    id = "move"

    to: Place | None = None
    """The place to end at."""
    toward: Who | None = None
    """Whom to close on, as far as the move allows."""
    within: Length = 1
    """How many yards short of them to stop."""

    def completed(self, fight: GurpsFight) -> Self:
        if (self.to is None) == (self.toward is None):
            raise InvalidInput(
                Message(
                    "say where:",
                    typed="give either to = [x, y] or toward = NAME.",
                    on_page="choose a place on the map, or someone to close on.",
                )
            )
        return self

    def allowance(self, who: GurpsCombatant) -> int:
        return move_allowance(who)

    def route(self, fight: GurpsFight, who: GurpsCombatant) -> Route | None:
        """It gives None if solid walls close every way."""
        ground, start = fight.setting.ground, position(who)
        if self.toward is None:
            return route(ground, start, ground.snap(self.to or start))
        way = route(ground, start, position(fight.combatants[self.toward]))
        if way is None:
            return None
        # It stops short only once no wall is between them.
        short = min(self.within, ground.distance(*way[-2:]))
        return first_yards(ground, way, min(self.allowance(who), route_length(ground, way) - short))

    def destination(self, fight: GurpsFight, who: GurpsCombatant) -> Point:
        return self._route_taken(fight, who)[-1]

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        if who.values[STEPPED]:
            return f"{who.name} has already moved this turn."
        if (way := self.route(fight, who)) is None:
            return "Solid walls close every way there."
        if (distance := route_length(fight.setting.ground, way)) > self.allowance(who) + EPSILON:
            yards = f"{distance:.3g} yards" + " round a solid wall" * (len(way) > 2)
            return f"That is {yards}, and {who.name} can {self.id} {self.allowance(who)} at most."
        return None

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        before = fight.combatants[self.who]
        way = self._route_taken(fight, before)
        fight = super().resolve(fight, chance).fight
        moves = fight.combatants[self.who].values[STEPPED] > before.values[STEPPED]
        return Outcome(walk(fight, self.who, way, chance) if moves else fight)

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        if chance.explaining:
            way = self._route_taken(fight, who)
            verb = "crawls" if posture(who) in LYING else f"{self.id}s"
            chance.say("{who} {verb} to {place}.", who=who.name, verb=verb, place=place_text(way[-1]))
            if any(wall_cover(fight.setting.walls, *leg) for leg in pairwise(way)):
                chance.ruling(
                    "Wall", "whether {who} can cross it is the game master's to say", (), who=who.name
                )
        return self._after_moving(who).after(AddValue(STEPPED))

    def _route_taken(self, fight: GurpsFight, who: GurpsCombatant) -> Route:
        """A game master who overrules the walls puts it at `to`."""
        return self.route(fight, who) or (position(who), fight.setting.ground.snap(self.to or position(who)))

    def _after_moving(self, who: GurpsCombatant) -> GurpsCombatant:
        return without_aim(who)


class Step(Move):
    """Step a tenth of Move, before or after an attack, an aim or a ready."""

    id = "step"
    cost = Cost.OWN_TURN
    precedes_attack = True

    def allowance(self, who: GurpsCombatant) -> int:
        dodging = ALL_OUT_DEFENSE + Defense.DODGE in who.values
        return max(step(who), (move_allowance(who) + 1) // 2) if dodging else step(who)

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        if posture(who) in LYING:
            return f"{who.name} is lying down, and so has no step. Crawling takes a Move maneuver."
        if posture(who) is Posture.SITTING:
            return f"{who.name} is sitting, and so has no step."
        return super().obstacle(fight, who)

    def _after_moving(self, who: GurpsCombatant) -> GurpsCombatant:
        return who

"""Moving, stepping and changing posture."""

from typing import Self

from fracas.core.actions import Cost, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import MoveTo, SetValue
from fracas.core.errors import InvalidInput, Message
from fracas.core.spec import Length
from fracas.games.gurps.actions.maneuver import Maneuver
from fracas.games.gurps.maneuvers import ALL_OUT_DEFENSE, STEPPED
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import EPSILON, Ground, heading, place_text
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

    def destination(self, fight: GurpsFight, who: GurpsCombatant) -> Point:
        ground: Ground = fight.setting.ground
        if self.toward is None:
            return ground.snap(self.to or position(who))
        start, goal = position(who), position(fight.combatants[self.toward])
        yards = min(self.allowance(who), ground.distance(start, goal) - self.within)
        direction = heading(start, goal)
        return ground.walk(start, direction, yards) if direction and yards > 0 else start

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        if who.values[STEPPED]:
            return f"{who.name} has already moved this turn."
        distance = fight.setting.ground.distance(position(who), self.destination(fight, who))
        if distance > self.allowance(who) + EPSILON:
            return (
                f"That is {distance:.3g} yards, and {who.name} can {self.id} {self.allowance(who)} at most."
            )
        return None

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        at = self.destination(fight, who)
        if chance.explaining:
            verb = "crawls" if posture(who) in LYING else f"{self.id}s"
            chance.say("{who} {verb} to {place}.", who=who.name, verb=verb, place=place_text(at))
            if wall_cover(fight.setting.walls, position(who), at):
                chance.ruling(
                    "Wall", "whether {who} can cross it is the game master's to say", (), who=who.name
                )
        return self.distracted(who).after(MoveTo(at), SetValue(STEPPED, 1))

    def distracted(self, who: GurpsCombatant) -> GurpsCombatant:
        return without_aim(who)


class Step(Move):
    """Step a tenth of Move, before or after an attack, an aim or a ready."""

    id = "step"
    cost = Cost.OWN_TURN

    def allowance(self, who: GurpsCombatant) -> int:
        dodging = ALL_OUT_DEFENSE + Defense.DODGE in who.values
        return max(step(who), (move_allowance(who) + 1) // 2) if dodging else step(who)

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        if posture(who) in LYING:
            return f"{who.name} is lying down, and so has no step. Crawling takes a Move maneuver."
        if posture(who) is Posture.SITTING:
            return f"{who.name} is sitting, and so has no step."
        return super().obstacle(fight, who)

    def distracted(self, who: GurpsCombatant) -> GurpsCombatant:
        return who

"""The maneuvers that change where a combatant is, or how it stands."""

from typing import Self

from fracas.core.actions import Who
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import AddValue, Cure, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.games.starwars import ranges
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.attack.pool import MOST_AIM
from fracas.games.starwars.crew import platform_of, vehicle_of
from fracas.games.starwars.fear import fear_on_engaging
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    AIM,
    HALFWAY,
    Fighter,
    InflictUnreported,
    Strain,
    condition_rules,
    top_speed,
)
from fracas.games.starwars.terms import EXTREME, band_text
from fracas.games.starwars.traits.attacking import ExtraMove, Trample
from fracas.games.starwars.traits.talents import CripplingBlow, Immobile, Momentum, Ponderous, TacticalEvasion
from fracas.games.starwars.turn import count_use, uses_this_round

_LEAVE_COVER = Cure("cover")


class Aim(Maneuver):
    """Aim, for a Boost on the next attack. Another maneuver or action spoils it, and so does damage."""

    id = "aim"
    keeps_aim = True

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return (
            f"{self.who} has aimed twice, and more adds nothing." if fighter.values[AIM] >= MOST_AIM else None
        )

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} takes aim.", who=self.who)
        return fight.put(fighter.after(AddValue(AIM)))


class Move(Maneuver):
    """Move one range band toward someone, or away. A band beyond medium takes two maneuvers."""

    id = "move"
    granted_by = (ExtraMove.name, *Maneuver.granted_by)

    toward: Who | None = None
    """By default the nearest foe."""
    away_from: Who | None = None

    @property
    def mark(self) -> str:
        return self.away_from or self.toward or self.who

    @property
    def direction(self) -> int:
        return +1 if self.away_from else -1

    def completed(self, fight: Fight[Sheet]) -> Self:
        if (self.toward and self.away_from) or self.who in (self.toward, self.away_from):
            raise InvalidInput("name one other combatant, in either `toward` or `away_from`.")
        if self.toward or self.away_from:
            return self
        foes = (foe for foe in fight.foes(self.who) if not vehicle_of(fight, foe))
        nearest = min(foes, key=lambda foe: fight.distance(self.who, foe.name), default=None)
        if nearest is None:
            raise InvalidInput("no foe is left to move toward. Name someone in `toward` or `away_from`.")
        return self.model_copy(update={"toward": nearest.name})

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        distance = int(fight.distance(self.who, self.mark))
        band = ranges.next_band(distance, self.direction, fighter.sheet)
        for rule in reversed(condition_rules(fighter)) if fighter.conditions else ():
            if rule.stops_moving:
                return f"{self.who} {rule.stops_moving}"
        if not band and vehicle_of(fight, fight.combatants[self.mark]):
            return f"{self.mark} is aboard a vehicle. Move toward that."
        if fighter.sheet.ranks_in(Immobile):
            return f"{self.who} is Immobile, and cannot move."
        if fighter.conditions and uses_this_round(fighter, Ponderous.name):
            return f"{self.who} is Ponderous, and can move only once in a round."
        if fighter.sheet.vehicle and not top_speed(fighter):
            return f"{self.who} has a top speed of 0, and cannot move."
        if max(band, distance) > EXTREME and not fighter.sheet.vehicle:
            return f"{self.who} cannot cross a planetary range band on foot."
        return (
            f"{self.who} can get no {'farther' if self.away_from else 'closer'}."
            if band == distance
            else None
        )

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        who, mark, direction = self.who, self.mark, self.direction
        distance = int(fight.distance(who, mark))
        band = ranges.next_band(distance, direction, fighter.sheet)
        halfway = ranges.maneuvers_between(distance, band) > 1 and fighter.values[HALFWAY + mark] != direction
        halted = [SetValue(key, 0) for key in fighter.values if key.startswith(HALFWAY)]
        fighter = fighter.after(_LEAVE_COVER, *halted)
        for talent in fighter.sheet.applied_talents:
            if (
                isinstance(talent, Ponderous | TacticalEvasion)
                or (isinstance(talent, Momentum) and not halfway)
                or (isinstance(talent, Trample) and direction < 0)
            ):
                fighter = fighter.after(count_use(talent.name, fight.time))
        if fighter.conditions and fighter.has(CripplingBlow.name):
            chance.note(CripplingBlow.title(), "{who} suffers 1 strain for moving", shows=who, who=who)
            fighter = fighter.after(Strain(1))
        if chance.explaining:
            arrives = "{who} moves to {band} range of {mark}." if band else "{who} engages {mark}."
            template = "{who} is halfway to {band} range of {mark}." if halfway else arrives
            chance.say(template, who=who, mark=mark, band=band_text(band, fighter.sheet.scale))
        if halfway:
            return fight.put(fighter.after(SetValue(HALFWAY + mark, direction)))
        fight = ranges.moved(fight.put(fighter), who, mark, band)
        return fight if band else fear_on_engaging(fight, who, chance)


class Stand(Maneuver):
    """Stand up from prone."""

    id = "stand"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return None if fighter.has("prone") else f"{self.who} is not prone."

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} stands up.", who=self.who)
        return fight.put(fighter.after(Cure("prone")))


class DropProne(Maneuver):
    """Drop prone: harder to shoot, easier to strike."""

    id = "drop-prone"

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return not platform_of(fight, who).sheet.vehicle

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        if vehicle_of(fight, fighter):
            return f"{self.who} is aboard a vehicle."
        return f"{self.who} is already prone." if fighter.has("prone") else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} drops prone.", who=self.who)
        return fight.put(fighter.after(InflictUnreported(Condition("prone"))))


class TakeCover(Maneuver):
    """Take cover, for ranged defense 1 until moving."""

    id = "take-cover"

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return not platform_of(fight, who).sheet.vehicle

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        if vehicle_of(fight, fighter):
            return f"{self.who} is aboard a vehicle."
        return f"{self.who} is already in cover." if fighter.has("cover") else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} takes cover.", who=self.who)
        return fight.put(fighter.after(InflictUnreported(Condition("cover"))))

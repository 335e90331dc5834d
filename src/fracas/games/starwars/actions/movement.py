"""The maneuvers of place and posture: moving, aiming, standing, dropping prone and taking cover."""

from typing import ClassVar, Self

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


class Movement(Maneuver):
    """What moving on foot and flying have in common."""

    toward: Who | None = None
    """By default the nearest foe."""
    away_from: Who | None = None

    @property
    def other(self) -> str:
        """The one whom it moves toward, or away from."""
        return self.away_from or self.toward or self.who

    @property
    def direction(self) -> int:
        return +1 if self.away_from else -1

    def no_band_left(self, mover: str) -> str:
        return f"{mover} can get no {'farther' if self.away_from else 'closer'}."

    def set_out(self, mover: Fighter, takes_two: bool) -> tuple[Fighter, bool]:
        """The mover, and whether it gets only halfway. Half a move in any other direction is lost."""
        halfway = takes_two and mover.values[HALFWAY + self.other] != self.direction
        mover = mover.after(*[SetValue(key, 0) for key in mover.values if key.startswith(HALFWAY)])
        return mover.after(SetValue(HALFWAY + self.other, self.direction)) if halfway else mover, halfway


class Move(Movement):
    """Move one range band toward someone, or away. A band beyond medium takes two maneuvers."""

    id = "move"
    granted_by = (ExtraMove.name, *Maneuver.granted_by)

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
        distance = int(fight.distance(self.who, self.other))
        band = ranges.next_band(distance, self.direction, fighter.sheet)
        for rule in reversed(condition_rules(fighter)) if fighter.conditions else ():
            if rule.stops_moving:
                return f"{self.who} {rule.stops_moving}"
        if not band and vehicle_of(fight, fight.combatants[self.other]):
            return f"{self.other} is aboard a vehicle. Move toward that."
        if fighter.sheet.ranks_in(Immobile):
            return f"{self.who} is Immobile, and cannot move."
        if fighter.conditions and uses_this_round(fighter, Ponderous.name):
            return f"{self.who} is Ponderous, and can move only once in a round."
        if fighter.sheet.vehicle and not top_speed(fighter):
            return f"{self.who} has a top speed of 0, and cannot move."
        if max(band, distance) > EXTREME and not fighter.sheet.vehicle:
            return f"{self.who} cannot cross a planetary range band on foot."
        return self.no_band_left(self.who) if band == distance else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        who, other, direction = self.who, self.other, self.direction
        distance = int(fight.distance(who, other))
        band = ranges.next_band(distance, direction, fighter.sheet)
        fighter, halfway = self.set_out(
            fighter.after(Cure("cover")), takes_two=ranges.maneuvers_between(distance, band) > 1
        )
        toward_foe = direction < 0 and fight.combatants[other].side != fighter.side
        for talent in fighter.sheet.applied_talents:
            if (
                isinstance(talent, Ponderous | TacticalEvasion)
                or (isinstance(talent, Momentum) and not halfway)
                or (isinstance(talent, Trample) and toward_foe)
            ):
                fighter = fighter.after(count_use(talent.name, fight.time))
        if fighter.conditions and fighter.has(CripplingBlow.name):
            chance.note(CripplingBlow.title(), "{who} suffers 1 strain for moving", shows=who, who=who)
            fighter = fighter.after(Strain(1))
        if chance.explaining:
            arrives = "{who} moves to {band} range of {other}." if band else "{who} engages {other}."
            template = "{who} is halfway to {band} range of {other}." if halfway else arrives
            chance.say(template, who=who, other=other, band=band_text(band, fighter.sheet.scale))
        if halfway:
            return fight.put(fighter)
        fight = ranges.moved(fight.put(fighter), who, other, band)
        return fight if band else fear_on_engaging(fight, who, chance)


class Stand(Maneuver):
    """Stand up from prone."""

    id = "stand"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return None if fighter.has("prone") else f"{self.who} is not prone."

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} stands up.", who=self.who)
        return fight.put(fighter.after(Cure("prone")))


class _Shelter(Maneuver):
    """It gives a condition that helps against shots, and that nobody aboard a vehicle needs."""

    condition: ClassVar[str]
    already: ClassVar[str]
    """What one who has the condition is said to be."""
    template: ClassVar[str]

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return not platform_of(fight, who).sheet.vehicle

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        if vehicle_of(fight, fighter):
            return f"{self.who} is aboard a vehicle."
        return f"{self.who} is already {self.already}." if fighter.has(self.condition) else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say(self.template, who=self.who)
        return fight.put(fighter.after(InflictUnreported(Condition(self.condition))))


class DropProne(_Shelter):
    """Drop prone: harder to shoot, easier to strike."""

    id = "drop-prone"
    condition = already = "prone"
    template = "{who} drops prone."


class TakeCover(_Shelter):
    """Take cover, for ranged defense 1 until moving."""

    id = "take-cover"
    condition = "cover"
    already = "in cover"
    template = "{who} takes cover."

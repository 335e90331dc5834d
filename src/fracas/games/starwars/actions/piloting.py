"""What only a pilot can do. A vehicle gets one such action and one such maneuver in a round."""

from abc import abstractmethod
from typing import ClassVar, Self

from fracas.core.actions import Who
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Inflict, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.wording import as_words
from fracas.games.starwars import crew, ranges
from fracas.games.starwars.actions.check import CheckAction, piloting_skill, roll_check
from fracas.games.starwars.actions.crew import CrewAction, why_no_system_strain
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.actions.movement import Movement
from fracas.games.starwars.checks import AVERAGE, EASY, HARD
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    SPEED,
    Fighter,
    Strain,
    condition_rules,
    defeated,
    top_speed,
)
from fracas.games.starwars.terms import SHORT, Scale, Seat, band_text
from fracas.games.starwars.traits.crew import Evading, HasAdvantage, OnTarget, advantage_over
from fracas.games.starwars.turn import MANEUVER_STRAIN, count_use, uses_this_round, why_no_action

PILOT_MANEUVER, _PILOT_ACTION = "a pilot maneuver", "the pilot action"
_LARGEST_SMALL = 4
_FAST = 5


class _PilotOnly(CrewAction):
    only_small: ClassVar[bool] = False
    """Whether it needs a silhouette of 4 or less."""
    least_speed: ClassVar[int] = 0

    def why_unable(self, fight: Fight[Sheet]) -> str | None:
        vehicle = self.vehicle(fight)
        if not fight.combatants[self.who].has(Seat.PILOT):
            return f"{self.who} is not the pilot of {vehicle.name}."
        if defeated(vehicle):
            return f"{vehicle.name} is disabled."
        if self.only_small and vehicle.sheet.silhouette > _LARGEST_SMALL:
            return f"{vehicle.name} is too large. That needs a silhouette of {_LARGEST_SMALL} or less."
        if crew.speed(vehicle) < self.least_speed:
            return f"{vehicle.name} is too slow. That needs a speed of {self.least_speed} or more."
        return None


class _PilotManeuver(_PilotOnly, Maneuver):
    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        vehicle = self.vehicle(fight)
        return self.why_unable(fight) or _why_no_pilot_maneuver(vehicle) or self.hindrance(fight, vehicle)

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        vehicle = self.vehicle(fight)
        if uses_this_round(vehicle, PILOT_MANEUVER):
            template = "the vehicle's second in this round: {strain} system strain"
            chance.note("Maneuver", template, shows=vehicle.name, strain=MANEUVER_STRAIN)
            vehicle = vehicle.after(Strain(MANEUVER_STRAIN))
        vehicle = vehicle.after(count_use(PILOT_MANEUVER, fight.time))
        return self.steer(fight.put(vehicle), vehicle, chance)

    def hindrance(self, fight: Fight[Sheet], vehicle: Fighter) -> str | None:
        """What forbids this pilot maneuver in particular."""
        return None

    @abstractmethod
    def steer(self, fight: Fight[Sheet], vehicle: Fighter, chance: Chance) -> Fight[Sheet]: ...


def _why_no_pilot_maneuver(vehicle: Fighter) -> str | None:
    if rule := next((each for each in condition_rules(vehicle) if each.stops_maneuvers), None):
        return f"{vehicle.name} is {as_words(rule.name)}, and cannot take a maneuver."
    taken = uses_this_round(vehicle, PILOT_MANEUVER)
    if taken >= (2 if vehicle.sheet.silhouette <= _LARGEST_SMALL else 1):
        return f"{vehicle.name} has had all its pilot maneuvers for this round."
    return why_no_system_strain(vehicle) if taken else None


def _at_speed(fight: Fight[Sheet], vehicle: Fighter, speed: int, chance: Chance) -> Fight[Sheet]:
    chance.say("{vehicle} is at speed {speed}.", vehicle=vehicle.name, speed=speed)
    return fight.put(vehicle.after(SetValue(SPEED, speed)))


def _why_no_faster(vehicle: Fighter) -> str | None:
    return f"{vehicle.name} is at its top speed." if crew.speed(vehicle) >= top_speed(vehicle) else None


class Accelerate(_PilotManeuver):
    """Raise the vehicle's speed by 1."""

    id = "accelerate"

    def hindrance(self, fight: Fight[Sheet], vehicle: Fighter) -> str | None:
        return _why_no_faster(vehicle)

    def steer(self, fight: Fight[Sheet], vehicle: Fighter, chance: Chance) -> Fight[Sheet]:
        return _at_speed(fight, vehicle, min(top_speed(vehicle), crew.speed(vehicle) + 1), chance)


class Decelerate(_PilotManeuver):
    """Lower the vehicle's speed by 1."""

    id = "decelerate"
    least_speed = 1

    def steer(self, fight: Fight[Sheet], vehicle: Fighter, chance: Chance) -> Fight[Sheet]:
        return _at_speed(fight, vehicle, max(0, crew.speed(vehicle) - 1), chance)


class PunchIt(_PilotManeuver):
    """Go to top speed at once, for 1 system strain per point gained."""

    id = "punch-it"
    only_small = True

    def hindrance(self, fight: Fight[Sheet], vehicle: Fighter) -> str | None:
        return _why_no_faster(vehicle) or why_no_system_strain(vehicle)

    def steer(self, fight: Fight[Sheet], vehicle: Fighter, chance: Chance) -> Fight[Sheet]:
        top = top_speed(vehicle)
        return _at_speed(fight, vehicle.after(Strain(top - crew.speed(vehicle))), top, chance)


class Fly(_PilotManeuver, Movement):
    """Fly toward someone, or away. The vehicle's speed says how far."""

    id = "fly"
    least_speed = 1

    def completed(self, fight: Fight[Sheet]) -> Self:
        super().completed(fight)
        named = self.away_from or self.toward
        foes = (foe.name for foe in fight.foes(self.who))
        named = named or min(foes, key=lambda foe: fight.distance(self.who, foe), default=self.who)
        other = crew.platform_of(fight, named).name
        if (self.toward and self.away_from) or other == self.vehicle(fight).name:
            raise InvalidInput("name one combatant outside the vehicle, in either `toward` or `away_from`.")
        return self.model_copy(update={"away_from" if self.away_from else "toward": other})

    def _next_band(self, fight: Fight[Sheet], vehicle: Fighter) -> int | None:
        """Vehicles come no nearer than Close."""
        distance = int(fight.distance(vehicle.name, self.other))
        band = ranges.next_band(distance, self.direction, vehicle.sheet)
        return None if band == distance or band < SHORT else band

    def hindrance(self, fight: Fight[Sheet], vehicle: Fighter) -> str | None:
        if rule := next((each for each in condition_rules(vehicle) if each.stops_moving), None):
            return f"{vehicle.name} {rule.stops_moving}"
        return self.no_band_left(vehicle.name) if self._next_band(fight, vehicle) is None else None

    def steer(self, fight: Fight[Sheet], vehicle: Fighter, chance: Chance) -> Fight[Sheet]:
        name, other, speed = vehicle.name, self.other, crew.speed(vehicle)
        flown = uses_this_round(vehicle, self.id)
        vehicle, halfway = self.set_out(vehicle, takes_two=speed <= 1)
        fight = fight.put(vehicle.after(count_use(self.id, fight.time)))
        if halfway:
            chance.say("{vehicle} is halfway to the next range band.", vehicle=name)
            return fight
        for _ in range(2 if speed >= _FAST and not flown else 1):
            if (band := self._next_band(fight, vehicle)) is not None:
                fight = ranges.moved(fight, name, other, band)
        reached = band_text(int(fight.distance(name, other)), Scale.PLANETARY)
        chance.say("{vehicle} flies to {band} range of {other}.", vehicle=name, band=reached, other=other)
        return crew.update_crews(fight, chance)


class _Stance(_PilotManeuver):
    only_small = True
    least_speed = 3
    condition: ClassVar[str]

    def steer(self, fight: Fight[Sheet], vehicle: Fighter, chance: Chance) -> Fight[Sheet]:
        return fight.apply(vehicle.name, Inflict(Condition(self.condition, fight.end_of_turn(self.who))))


class EvasiveManeuvers(_Stance):
    """Upgrade the difficulty of attacks on the vehicle and from it, through the pilot's next turn."""

    id = "evasive-maneuvers"
    condition = Evading.name


class StayOnTarget(_Stance):
    """Upgrade the dice of attacks from the vehicle and on it, through the pilot's next turn."""

    id = "stay-on-target"
    condition = OnTarget.name


class GainTheAdvantage(_PilotOnly, CheckAction):
    """Outfly a vehicle, to ignore Evasive Maneuvers and pick the zone hit through the next round."""

    id = "gain-the-advantage"
    only_small = True
    least_speed = 4

    target: Who | None = None
    """By default the nearest vehicle of another side."""

    def completed(self, fight: Fight[Sheet]) -> Self:
        super().completed(fight)
        foes = [foe.name for foe in fight.foes(self.who) if foe.sheet.vehicle]
        nearest = min(foes, key=lambda foe: fight.distance(self.who, foe), default=self.who)
        target = crew.platform_of(fight, self.target or nearest)
        if not target.sheet.vehicle or target is self.vehicle(fight):
            raise InvalidInput("name another vehicle.", field="target")
        return self.model_copy(update={"target": target.name})

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        vehicle = self.vehicle(fight)
        if uses_this_round(vehicle, _PILOT_ACTION):
            return f"{vehicle.name} has had its one pilot action for this round."
        return self.why_unable(fight) or why_no_action(fight.combatants[self.who]) or why_no_action(vehicle)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        vehicle, target = self.vehicle(fight), fight.combatants[self.target or self.who]
        slower = (crew.speed if target.has(crew.CREWED) else top_speed)(target) - crew.speed(vehicle)
        difficulty = EASY if not slower else AVERAGE if slower < 0 else HARD if slower == 1 else HARD + 1
        reversals = advantage_over(target, vehicle.name)
        task = [DiceChange("Speeds", difficulty=difficulty), DiceChange("Reversals", difficulty=reversals)]
        skill = piloting_skill(fight.combatants[self.who])
        fight = fight.apply(vehicle.name, count_use(_PILOT_ACTION, fight.time))
        fight, result = roll_check(fight, self.who, skill, task, self.destiny, chance, target=target.name)
        verb = "outflies" if result.success > 0 else "fails to outfly"
        chance.say("{who} {verb} {target}.", who=self.who, verb=verb, target=target.name)
        if result.success > 0:
            gained = Condition(HasAdvantage.name, fight.end_of_round(1), reversals + 1, target.name)
            fight = fight.apply(target.name, Cure(gained.name, vehicle.name))
            fight = fight.apply(vehicle.name, Inflict(gained))
        return Outcome(fight, result.success > 0)

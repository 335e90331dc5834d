"""What any member of a crew can do besides firing: change seats, repair, and work the shields."""

from typing import Self

from fracas.core.actions import CombatantAction, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Phase, When
from fracas.core.effects import AddValue, Cure, Heal, Inflict, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.wording import counted
from fracas.games.starwars import crew
from fracas.games.starwars.actions.check import CheckAction, roll_check
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.checks import AVERAGE, EASY, HARD
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import Skill
from fracas.games.starwars.state import (
    SHIELDS_ANGLED,
    TREATED,
    Fighter,
    Strain,
    can_strain,
    threshold,
    unboosted_shields,
)
from fracas.games.starwars.terms import ENGAGED, HULL, SYSTEM, Seat, Zone
from fracas.games.starwars.traits.crew import BoostedShields
from fracas.games.starwars.turn import why_no_action

_MECHANICS = Skill("Mechanics")


class CrewAction(CombatantAction):
    """Something that can be done only aboard a vehicle."""

    def completed(self, fight: Fight[Sheet]) -> Self:
        if not crew.vehicle_of(fight, fight.combatants[self.who]):
            raise InvalidInput(f"{self.who} is not aboard a vehicle. Board one with `take-seat` first.")
        return self

    def vehicle(self, fight: Fight[Sheet]) -> Fighter:
        return crew.platform_of(fight, self.who)


def why_no_system_strain(vehicle: Fighter) -> str | None:
    return None if can_strain(vehicle) else f"{vehicle.name} cannot choose to suffer system strain."


class TakeSeat(Maneuver):
    """Take a seat in an engaged vehicle, or change seats in one."""

    id = "take-seat"

    seat: Seat = Seat.GUNNER
    vehicle: Who | None = None
    """By default the one that it is aboard."""

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return False

    def completed(self, fight: Fight[Sheet]) -> Self:
        vehicle = fight.combatants[self.vehicle] if self.vehicle else crew.platform_of(fight, self.who)
        if not vehicle.sheet.vehicle or fight.combatants[self.who].sheet.vehicle:
            raise InvalidInput("only a character takes a seat, in a vehicle. Name one.", field="vehicle")
        return self.model_copy(update={"vehicle": vehicle.name})

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        vehicle = fight.combatants[self.vehicle or self.who]
        if vehicle.side != fighter.side or crew.is_wrecked(vehicle):
            return f"{vehicle.name} is {'a wreck' if vehicle.side == fighter.side else 'on another side'}."
        if crew.vehicle_of(fight, fighter) is not vehicle:
            if fight.distance(self.who, vehicle.name) != ENGAGED:
                return f"{self.who} is not engaged with {vehicle.name}. Move there first."
        elif fighter.has(self.seat):
            return f"{self.who} is in that seat already."
        pilot = self.seat is Seat.PILOT and crew.pilot_of(fight, vehicle.name)
        return f"{pilot.name} is the pilot, and must change seats first." if pilot else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        template = "{who} takes the {seat}'s seat in {vehicle}."
        chance.say(template, who=self.who, seat=self.seat.value, vehicle=self.vehicle)
        seated = fighter.after(Cure("cover"), Cure("prone"), *crew.seat_in(self.vehicle or "", self.seat))
        return crew.update_crews(fight.put(seated), chance)


class LeaveSeat(CrewAction, Maneuver):
    """Get out of a vehicle."""

    id = "leave-seat"

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return False

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        vehicle = self.vehicle(fight).name
        chance.say("{who} gets out of {vehicle}.", who=self.who, vehicle=vehicle)
        fight = fight.apply(self.who, *map(Cure, crew.SEATS)).spaced(self.who, [vehicle], ENGAGED)
        return crew.update_crews(fight, chance)


class DamageControl(CrewAction, CheckAction):
    """Remove 1 system strain with Mechanics, or once in a fight 1 hull trauma per success."""

    id = "damage-control"

    hull: bool = False
    """Repair the hull, in place of system strain."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        vehicle = self.vehicle(fight)
        if self.hull and vehicle.values[TREATED]:
            return f"The hull of {vehicle.name} has already had its one repair in this encounter."
        if not vehicle.harm[HULL if self.hull else SYSTEM]:
            lacking = "hull trauma" if self.hull else "system strain. To repair its hull, set `hull`"
            return f"{vehicle.name} has no {lacking}."
        return why_no_action(fight.combatants[self.who])

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        vehicle, track = self.vehicle(fight), HULL if self.hull else SYSTEM
        taken, limit = vehicle.harm[track], threshold(vehicle, track)
        difficulty = HARD if taken > limit else AVERAGE if 2 * taken >= limit else EASY
        task = [DiceChange("The damage", difficulty=difficulty)]
        fight, result = roll_check(fight, self.who, _MECHANICS, task, self.destiny, chance)
        passed = result.success > 0
        verb = "repairs" if passed else "fails to repair"
        chance.say("{who} {verb} {vehicle}.", who=self.who, verb=verb, vehicle=vehicle.name)
        if self.hull:
            fight = fight.apply(vehicle.name, SetValue(TREATED, 1))
        mended = max(0, result.success) if self.hull else int(passed)
        return Outcome(fight.apply(vehicle.name, Heal(track, mended)), passed)


class BoostShields(CrewAction, CheckAction):
    """Add 1 defense to a zone until the next turn, with a Hard Mechanics check and 1 system strain."""

    id = "boost-shields"

    zone: Zone = Zone.FORE

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        return why_no_action(fight.combatants[self.who]) or why_no_system_strain(self.vehicle(fight))

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = [DiceChange("Hard", difficulty=HARD)]
        fight, result = roll_check(fight, self.who, _MECHANICS, task, self.destiny, chance)
        if result.success <= 0:
            chance.say("{who} fails to boost the shields.", who=self.who)
            return Outcome(fight, False)
        chance.say("{who} boosts the {zone} shields.", who=self.who, zone=self.zone.value)
        vehicle, lasts = self.vehicle(fight).name, counted(result.success, "round")
        chance.note(
            "Boost Shields", "defense +1 for {lasts}, for 1 system strain", shows=vehicle, lasts=lasts
        )
        # time/granted_conditions.py ends it in that round, as the named one starts their turn.
        ends = When(fight.time + result.success, Phase.ROUND_END)
        boost = Condition(BoostedShields.name, ends, detail=f"{self.zone}, by {self.who}")
        return Outcome(fight.apply(vehicle, Strain(1), Inflict(boost)), True)


class AngleDeflectors(CrewAction, Maneuver):
    """Move 1 point of a vehicle's defense to another zone."""

    id = "angle-deflectors"

    from_zone: Zone = Zone.AFT
    to_zone: Zone = Zone.FORE

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        vehicle = self.vehicle(fight)
        if self.from_zone is self.to_zone:
            return "Name two different zones."
        unboosted = unboosted_shields(vehicle, self.from_zone)
        return None if unboosted else f"{vehicle.name} has no {self.from_zone} defense to move."

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} angles the deflectors to {zone}.", who=self.who, zone=self.to_zone.value)
        moved = AddValue(SHIELDS_ANGLED + self.from_zone, -1), AddValue(SHIELDS_ANGLED + self.to_zone)
        return fight.apply(self.vehicle(fight).name, *moved)

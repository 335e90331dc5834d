"""Who is aboard which vehicle. A seat is a condition whose detail names the vehicle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Effect, Inflict, SetValue
from fracas.core.errors import InvalidInput, in_field, located
from fracas.core.fight import Fight
from fracas.core.names import match, name_key
from fracas.games.starwars.state import SPEED, Fighter, InflictUnreported, defeated, harm_left, top_speed
from fracas.games.starwars.terms import ENGAGED, HULL, SHORT, Seat

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

CREWED, STRANDED, ADRIFT = "crewed", "stranded", "adrift"
SEATS = frozenset(seat.value for seat in Seat)


def seat_in(vehicle: str, seat: Seat) -> list[Effect]:
    return [*map(Cure, SEATS), InflictUnreported(Condition(seat.value, detail=vehicle))]


def in_starting_seat(fighter: Fighter) -> Fighter:
    """In the seat that its sheet gives, unless it has one already."""
    sheet = fighter.sheet
    if not sheet.aboard or _has_seat(fighter):
        return fighter
    return fighter.after(*seat_in(sheet.aboard, sheet.seat or Seat.GUNNER))


def vehicle_of(fight: Fight[Sheet], fighter: Fighter) -> Fighter | None:
    """The vehicle that it is aboard."""
    for condition in fighter.conditions:
        if condition.name in SEATS:
            found = fight.combatants.get(condition.detail) or _spelt_otherwise(fight, condition.detail)
            return found if found and found.sheet.vehicle else None
    return None


def _spelt_otherwise(fight: Fight[Sheet], name: str) -> Fighter | None:
    return next((each for each in fight.combatants.values() if name_key(each.name) == name_key(name)), None)


def platform_of(fight: Fight[Sheet], who: str) -> Fighter:
    """What has its place in the fight: the vehicle that it is aboard, or else itself."""
    fighter = fight.combatants[who]
    return (fighter.conditions and vehicle_of(fight, fighter)) or fighter


def distance_to_touch(fight: Fight[Sheet], one: str, other: str) -> int:
    """Those who are aboard one vehicle count as engaged, for helping each other."""
    together = platform_of(fight, one) is platform_of(fight, other)
    return ENGAGED if together else int(fight.distance(one, other))


def holder_of(fight: Fight[Sheet], who: str, weapon: str | None) -> Fighter:
    """Whose weapon it is: that of the vehicle that it is aboard, or else its own."""
    fighter = fight.combatants[who]
    vehicle = fighter.conditions and vehicle_of(fight, fighter)
    return vehicle if vehicle and weapon in vehicle.sheet.weapons_by_name else fighter


def crews(fight: Fight[Sheet]) -> dict[str, list[Fighter]]:
    """Each crew, by its vehicle's name."""
    found: dict[str, list[Fighter]] = {}
    for each in map(fight.combatants.__getitem__, fight.names_where(_has_seat)):
        if vehicle := vehicle_of(fight, each):
            found.setdefault(vehicle.name, []).append(each)
    return found


def _has_seat(fighter: Fighter) -> bool:
    return bool(fighter.conditions) and any(each.name in SEATS for each in fighter.conditions)


def pilot_of(fight: Fight[Sheet], vehicle: str) -> Fighter | None:
    pilots = (each for each in crews(fight).get(vehicle, ()) if each.has(Seat.PILOT))
    return next((each for each in pilots if not defeated(each)), None)


def next_turn_of(fight: Fight[Sheet], fighter: Fighter) -> int:
    """The round of its next turn. A vehicle with a crew counts its pilot's turns."""
    if fighter.sheet.vehicle and fighter.has(CREWED):
        fighter = pilot_of(fight, fighter.name) or fighter
    return fight.time + (fighter.name not in fight.turn.waiting)


def yet_to_act(fight: Fight[Sheet]) -> tuple[str, ...]:
    """Those who have not had a turn in this round, and the vehicles of such pilots."""
    vehicles = (name for name in crews(fight) if next_turn_of(fight, fight.combatants[name]) == fight.time)
    return (*fight.turn.waiting, *vehicles)


def speed(vehicle: Fighter) -> int:
    return max(0, min(vehicle.values[SPEED], top_speed(vehicle)))


def is_wrecked(vehicle: Fighter) -> bool:
    """One that is only over its system strain threshold is not, since its crew can mend that."""
    return vehicle.has("destroyed") or vehicle.has("dead") or harm_left(vehicle, HULL) < 0


def check_seats(fight: Fight[Sheet]) -> None:
    vehicles = [name for name, each in fight.combatants.items() if each.sheet.vehicle]
    pilots: dict[str, str] = {}
    for name, each in fight.combatants.items():
        if not each.sheet.aboard:
            continue
        with located(name), in_field("aboard"):
            vehicle = fight.combatants[match("vehicle", each.sheet.aboard, vehicles)]
            if vehicle.side != each.side:
                raise InvalidInput(f"{vehicle.name} is on another side. Give both the same `side`.")
            if each.sheet.seat is Seat.PILOT and pilots.setdefault(vehicle.name, name) != name:
                raise InvalidInput(f"{pilots[vehicle.name]} is the pilot already. Give one another `seat`.")


def update_crews(fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
    """Bring each vehicle and its crew into line: who takes turns, who is out, and where the crew is."""
    aboard = crews(fight)
    for name, each in fight.combatants.items():
        if name in aboard:
            fight = _with_crew(fight, each, aboard[name], chance)
        elif each.conditions and each.has(CREWED):
            order = (*fight.order, name) if fight.order and name not in fight.order else fight.order
            fight = fight.apply(name, Cure(CREWED), Cure(ADRIFT))._replace(order=order)
        elif each.conditions and not vehicle_of(fight, each):
            if _has_seat(each):
                chance.note("Crew", "{who} is on foot, since its vehicle is gone", shows=(), who=name)
            fight = fight.apply(name, Cure(STRANDED), *map(Cure, SEATS))
    if not aboard:
        return fight

    def without_vehicles(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in aboard)

    who, acted, slots, waiting = fight.turn
    fight = fight.with_turn(who, acted, without_vehicles(slots), without_vehicles(waiting))
    return _with_crews_in_place(fight._replace(order=without_vehicles(fight.order)), aboard)


def _with_crew(fight: Fight[Sheet], vehicle: Fighter, crew: list[Fighter], chance: Chance) -> Fight[Sheet]:
    name, sheet, wrecked = vehicle.name, vehicle.sheet, is_wrecked(vehicle)
    if not vehicle.has(CREWED):
        starting = sheet.speed if sheet.starting_speed is None else sheet.starting_speed
        fight = fight.apply(name, InflictUnreported(Condition(CREWED)), SetValue(SPEED, starting))
    for member in crew:
        if not wrecked:
            fight = fight.apply(member.name, Cure(STRANDED))
        elif vehicle.has("dead") and not member.has("dead"):
            fight = fight.apply(member.name, Inflict(Condition("dead")))
        elif not member.has(STRANDED):
            chance.ruling("Crew", "the game master says whether {who} gets out", shows=(), who=member.name)
            fight = fight.apply(member.name, Inflict(Condition(STRANDED)))
    if wrecked or not all(defeated(fight.combatants[each.name]) for each in crew):
        return fight.apply(name, Cure(ADRIFT))
    return fight if vehicle.has(ADRIFT) else fight.apply(name, Inflict(Condition(ADRIFT)))


def _with_crews_in_place(fight: Fight[Sheet], aboard: dict[str, list[Fighter]]) -> Fight[Sheet]:
    """Those aboard are as far from everyone as their vehicle is, and are engaged with nobody outside it."""
    places = {name: name for name in fight.combatants}
    places |= {member.name: vehicle for vehicle, crew in aboard.items() for member in crew}
    for vehicle, crew in aboard.items():
        for other, place in places.items():
            if place != vehicle:
                apart = max(SHORT, fight.distance(vehicle, place))
                if moved := [each.name for each in crew if fight.distance(each.name, other) != apart]:
                    fight = fight.spaced(other, moved, apart)
    return fight

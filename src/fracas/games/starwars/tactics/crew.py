"""What a simulated member of a crew does, by its seat."""

from collections.abc import Iterator

from fracas.core.actions import Action
from fracas.core.fight import Fight
from fracas.games.starwars import crew
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.actions.care import Escape
from fracas.games.starwars.actions.crew import BoostShields, DamageControl, TakeSeat
from fracas.games.starwars.actions.gear import PrepareWeapon, Reload
from fracas.games.starwars.actions.piloting import (
    Accelerate,
    EvasiveManeuvers,
    Fly,
    GainTheAdvantage,
    PunchIt,
)
from fracas.games.starwars.actions.stances import Assist
from fracas.games.starwars.attack.declaration import times_fired
from fracas.games.starwars.ranges import reach
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import ASSISTED, Fighter, defeated, shields, threshold, top_speed
from fracas.games.starwars.tactics.support import before_attacking, first_legal
from fracas.games.starwars.terms import HULL, SYSTEM, Seat, Zone
from fracas.games.starwars.traits.crew import BoostedShields, advantage_over
from fracas.games.starwars.turn import has_free_maneuver
from fracas.games.starwars.weapons import readiness

_HULL_WORTH_REPAIRING = 3


def crew_action(fight: Fight[Sheet], attack: Attack, member: Fighter, vehicle: Fighter) -> Action | None:
    action = first_legal(fight, _candidates(fight, attack, member, vehicle))
    return before_attacking(fight, attack, member) if action is attack else action


def _candidates(fight: Fight[Sheet], attack: Attack, member: Fighter, vehicle: Fighter) -> Iterator[Action]:
    """What it would like to do, the most wanted first. Some may be illegal."""
    who, free, is_engineer = member.name, has_free_maneuver(member), member.has(Seat.ENGINEER)
    if defeated(vehicle) or (is_engineer and _is_strained(vehicle)):
        yield DamageControl(who=who)
    if member.has(Seat.PILOT):
        yield from _flying(fight, attack, member, vehicle)
    elif free and _is_too_far(fight, attack, vehicle) and not crew.pilot_of(fight, vehicle.name):
        yield TakeSeat(who=who, seat=Seat.PILOT, vehicle=vehicle.name)
    if is_engineer and vehicle.harm[HULL] >= _HULL_WORTH_REPAIRING:
        yield DamageControl(who=who, hull=True)
    if attack.weapon and (member.has(Seat.GUNNER) or _has_spare_weapon(fight, vehicle)):
        if free:
            empty = readiness.must_reload(vehicle, attack.weapon_in(fight))
            yield (Reload if empty else PrepareWeapon)(who=who, weapon=attack.weapon)
        yield attack
    yield from _without_a_shot(fight, attack, member, vehicle)


def _without_a_shot(
    fight: Fight[Sheet], attack: Attack, member: Fighter, vehicle: Fighter
) -> Iterator[Action]:
    who, target = member.name, fight.combatants[attack.targets[0]]
    others = [each for each in crew.crews(fight)[vehicle.name] if each is not member and not defeated(each)]
    if has_free_maneuver(member) and attack.weapon and not _is_too_far(fight, attack, vehicle):
        gunners = sorted(
            (each for each in others if each.has(Seat.GUNNER)), key=lambda it: it.values[ASSISTED]
        )
        yield from (Assist(who=who, ally=each.name) for each in gunners)
    if member.has(Seat.PILOT) and target.sheet.vehicle and not advantage_over(vehicle, target.name):
        yield GainTheAdvantage(who=who, target=target.name)
    # The hull can be repaired only once, so that is left to an engineer if there is one.
    if vehicle.harm[HULL] >= _HULL_WORTH_REPAIRING and not any(each.has(Seat.ENGINEER) for each in others):
        yield DamageControl(who=who, hull=True)
    unboosted = shields(vehicle, Zone.FORE) and not vehicle.has(BoostedShields.name)
    if not _is_strained(vehicle) and (member.has(Seat.ENGINEER) or unboosted):
        yield BoostShields(who=who)
    yield DamageControl(who=who)


def _is_strained(vehicle: Fighter) -> bool:
    return 2 * vehicle.harm[SYSTEM] >= threshold(vehicle, SYSTEM)


def _flying(fight: Fight[Sheet], attack: Attack, pilot: Fighter, vehicle: Fighter) -> Iterator[Action]:
    who, speed, free = pilot.name, crew.speed(vehicle), has_free_maneuver(pilot)
    too_far = _is_too_far(fight, attack, vehicle)
    if too_far and vehicle.has("tractored"):
        yield Escape(who=who)
    if not free:
        if too_far and not _is_strained(vehicle):
            yield Fly(who=who, toward=attack.targets[0], use_action=True)
        return
    if too_far:
        if speed < min(2, top_speed(vehicle)):
            yield from [] if vehicle.harm[SYSTEM] else [PunchIt(who=who)]
            yield Accelerate(who=who)
        yield Fly(who=who, toward=attack.targets[0])
    if 2 * vehicle.harm[HULL] >= threshold(vehicle, HULL):
        yield EvasiveManeuvers(who=who)
    yield Accelerate(who=who)


def _is_too_far(fight: Fight[Sheet], attack: Attack, vehicle: Fighter) -> bool:
    if not attack.weapon:
        return False
    return attack.distance(fight, attack.targets[0]) > reach(attack.weapon_in(fight), vehicle.sheet, False)


def _has_spare_weapon(fight: Fight[Sheet], vehicle: Fighter) -> bool:
    """Whether more weapons have yet to fire in this round than gunners have yet to act."""
    members = crew.crews(fight)[vehicle.name]
    waiting = [each for each in members if each.name in fight.turn.waiting and not defeated(each)]
    ready = (each for each in vehicle.sheet.weapons if not readiness.why_not_ready(vehicle, each))
    unfired = sum(not times_fired(vehicle, each.name) for each in ready)
    return unfired > sum(each.has(Seat.GUNNER) for each in waiting)

"""How a simulated fighter keeps out of the areas that stay on the map."""

from collections.abc import Iterable, Iterator
from math import dist

from fracas.core.actions import Action
from fracas.core.combatant import Point
from fracas.games.gurps.actions.maneuver import AllOutDefense
from fracas.games.gurps.actions.movement import Move, Step
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.map.ground import EAST, heading, turned
from fracas.games.gurps.map.nearby import near
from fracas.games.gurps.map.persistent import areas_on_map, point_of_entry
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, defeated, move_allowance, position, step
from fracas.games.gurps.tactics.estimates import area_worth

AVOIDS_AREAS = "avoids_areas"
"""1 for a simulated fighter, if any weapon in the fight leaves an area."""
_ANGLES = (0, 30, -30, 60, -60, 90, -90, 135, -135, 180)
_MOST_YARDS_SEARCHED = 20
_YARDS_APART = 0.5
_SLIGHT = 0.1
"""It runs through an area that is worth no more than this share of its HP, if there is no way round."""


def avoiding_areas(fight: GurpsFight, who: GurpsCombatant, plans: Iterable[Action]) -> Iterator[Action]:
    """It first leaves any area that can hurt it. It then goes round one in its way, or through it."""
    dangers, start = _dangers(fight, who, 0), position(who)
    if inside := [area for area in dangers if area.covers(start)]:
        yield from _ways_out(fight, who, inside[0], dangers)
    for plan in plans:
        if not dangers or inside:
            yield plan
        elif isinstance(plan, Attack):
            if _is_clear(start, position(plan.declared(fight).attacker), dangers):
                yield plan
        elif not isinstance(plan, Move) or _is_clear(start, plan.destination(fight, who), dangers):
            yield plan
        elif plan.toward and not isinstance(plan, Step):
            yield from _detours(fight, who, position(fight.combatants[plan.toward]), dangers)
            end, serious = plan.destination(fight, who), _dangers(fight, who, _SLIGHT * who.sheet.hp)
            if _is_clear(start, end, serious) and not any(area.covers(end) for area in dangers):
                yield plan
            yield AllOutDefense(who=who.name)


def _dangers(fight: GurpsFight, who: GurpsCombatant, worth: float) -> list[LandedArea]:
    """The areas that are worth more than that against it."""
    found = []
    for area in areas_on_map(fight):
        landed = None if who.name in area.spared else area.landed(fight)
        if landed and area_worth(fight.combatants[area.maker].sheet, area.weapon, who.sheet) > worth:
            found.append(landed)
    return found


def _is_clear(start: Point, end: Point, dangers: list[LandedArea]) -> bool:
    return start == end or not any(point_of_entry(area, (start, end)) for area in dangers)


def _ways_out(
    fight: GurpsFight, who: GurpsCombatant, area: LandedArea, dangers: list[LandedArea]
) -> Iterator[Action]:
    """The nearest clear place, or if none is within a move, straight away from the centre."""
    ground, start, most = fight.setting.ground, position(who), move_allowance(who)
    away = heading(area.origin, start) or EAST
    for yards in range(1, min(most, _MOST_YARDS_SEARCHED) + 1):
        for angle in _ANGLES:
            to = ground.walk(start, turned(away, angle), yards)
            if not any(each.covers(to) for each in dangers) and not _is_taken(fight, to):
                if yards <= step(who):
                    yield Step.model_construct(who=who.name, to=to)
                yield Move.model_construct(who=who.name, to=to)
                return
    if most:
        yield Move.model_construct(who=who.name, to=ground.walk(start, away, most))


def _is_taken(fight: GurpsFight, place: Point) -> bool:
    return not all(map(defeated, near(fight, place, _YARDS_APART)))


def _detours(
    fight: GurpsFight, who: GurpsCombatant, goal: Point, dangers: list[LandedArea]
) -> Iterator[Action]:
    """The clear move that ends nearest to the goal, if any ends nearer than it is."""
    ground, start, most = fight.setting.ground, position(who), move_allowance(who)
    line = heading(start, goal) or EAST
    ends = [ground.walk(start, turned(line, angle), yards) for angle in _ANGLES for yards in (most, most / 2)]
    for to in sorted(ends, key=lambda end: dist(end, goal)):
        if 1 <= dist(to, goal) < dist(start, goal) and _is_clear(start, to, dangers):
            yield Move.model_construct(who=who.name, to=to)
            return

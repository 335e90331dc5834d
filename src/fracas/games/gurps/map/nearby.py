"""Who is near a place."""

from math import dist

from fracas.core.chance import SILENT, Chance
from fracas.core.combatant import Point
from fracas.games.gurps.map.ground import EPSILON
from fracas.games.gurps.state import NO_PLACE, GurpsCombatant, GurpsFight


def near(fight: GurpsFight, place: Point, yards: float) -> list[GurpsCombatant]:
    """Everyone within that many yards in a straight line, in the fight's order."""
    return SILENT.call(within_yards, fight, place, yards + EPSILON)


def foes_near(fight: GurpsFight, who: GurpsCombatant, yards: float) -> list[GurpsCombatant]:
    """Those of other sides within that many yards, standing or not. The nearest is first."""
    return [each for _, each in sorted(SILENT.call(foes_within_yards, fight, who, yards + EPSILON))]


def within_yards(fight: GurpsFight, place: Point, yards: float, chance: Chance) -> list[GurpsCombatant]:
    return [each for each in fight.combatants.values() if dist(place, each.at or NO_PLACE) <= yards]


def foes_within_yards(
    fight: GurpsFight, who: GurpsCombatant, yards: float, chance: Chance
) -> list[tuple[float, GurpsCombatant]]:
    """Each comes with its distance, in no set order."""
    place, side = who.at or NO_PLACE, who.side
    return [
        (distance, each)
        for each in fight.combatants.values()
        if each.side != side and (distance := dist(place, each.at or NO_PLACE)) <= yards
    ]

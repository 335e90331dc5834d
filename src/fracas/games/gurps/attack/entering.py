"""Walking into, or through, the areas that stay on the map."""

from fracas.core.chance import Chance
from fracas.core.effects import MoveTo
from fracas.games.gurps.attack.area import strike_again
from fracas.games.gurps.map.persistent import areas_on_map, point_of_entry
from fracas.games.gurps.map.routes import Route
from fracas.games.gurps.postures import posture
from fracas.games.gurps.state import GurpsFight, can_act, position
from fracas.games.gurps.weapons.model import WallKind


def walk(fight: GurpsFight, who: str, way: Route, chance: Chance) -> GurpsFight:
    """Each area that the route enters strikes once. Someone who falls or is stunned there goes no further."""
    entries = []
    for area in areas_on_map(fight):
        landed = None if who in area.spared else area.landed(fight)
        if (
            landed
            and landed.profile.weapon.wall is not WallKind.RIGID
            and (entry := point_of_entry(landed, way))
        ):
            entries.append((entry, area.maker, landed))
    before = fight.combatants[who]
    for (_, at), maker, landed in sorted(entries, key=lambda each: each[0]):
        fight = strike_again(fight.apply(who, MoveTo(at)), maker, landed, {who: landed.place_at(at)}, chance)
        walker = fight.combatants[who]
        if not can_act(walker) or posture(walker) is not posture(before) or position(walker) != at:
            chance.say("{who} gets no further.", who=who)
            return fight
    return fight.apply(who, MoveTo(way[-1]))

"""What a simulated fighter does about the areas that its own side has left on the map."""

from collections.abc import Iterator
from math import dist

from fracas.games.gurps.actions.move_area import MoveArea, mobile_areas
from fracas.games.gurps.attack.area import inside
from fracas.games.gurps.map.ground import EAST, heading
from fracas.games.gurps.map.persistent import PersistentArea, areas_on_map
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, defeated, position
from fracas.games.gurps.tactics.estimates import area_worth
from fracas.games.gurps.weapons.profile import WeaponProfile

_MOST_TURNS_OF_CHASE = 2


def already_there(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, target: GurpsCombatant
) -> bool:
    """Whether the target is in such an area of its side's, or the fighter has that spell on the map."""
    for area in areas_on_map(fight) if profile.weapon.duration else ():
        if area.weapon == profile.name and fight.combatants[area.maker].side == who.side:
            landed = area.landed(fight)
            if (profile.weapon.spell and area.maker == who.name) or (
                landed and landed.covers(position(target))
            ):
                return True
    return False


def moves_of_areas(fight: GurpsFight, who: GurpsCombatant) -> Iterator[MoveArea]:
    """It sends a Mobile area that holds no foe after a near one, unless that would catch a friend."""
    ground = fight.setting.ground
    for area, yards in mobile_areas(fight, who.name).items():
        landed, turns = area.landed(fight), min(_MOST_TURNS_OF_CHASE, area.ends - area.next_second + 1)
        if landed is None or _sides_hurt(fight, area) - {who.side}:
            continue
        foes = [position(foe) for foe in fight.foes(who.name) if _can_hurt(fight, area, foe)]
        for goal in sorted(foes, key=lambda at: dist(at, area.centre)):
            away = dist(goal, area.centre)
            if away > landed.shape.reach + turns * yards:
                break
            to = ground.walk(area.centre, heading(area.centre, goal) or EAST, min(yards, away))
            if who.side not in _sides_hurt(fight, area.moved_to(to)):
                yield MoveArea.model_construct(
                    who=who.name, to=to, number=areas_on_map(fight).index(area) + 1
                )


def _sides_hurt(fight: GurpsFight, area: PersistentArea) -> set[str]:
    landed = area.landed(fight)
    caught = (fight.combatants[name] for name, _ in inside(fight, landed, area.maker)) if landed else ()
    return {each.side for each in caught if _can_hurt(fight, area, each)}


def _can_hurt(fight: GurpsFight, area: PersistentArea, who: GurpsCombatant) -> bool:
    maker = fight.combatants[area.maker].sheet
    return who.name not in area.spared and not defeated(who) and area_worth(maker, area.weapon, who.sheet) > 0

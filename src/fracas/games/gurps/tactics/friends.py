"""How a simulated fighter keeps its friends, and itself, out of its own areas."""

from collections.abc import Iterator
from math import dist

from fracas.core.combatant import Point
from fracas.games.gurps.actions.movement import Move
from fracas.games.gurps.attack.action import Attack, out_of_range, too_near
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.area import aimed_area, can_be_caught
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.map.ground import EAST, Ground, heading, turned
from fracas.games.gurps.map.nearby import near
from fracas.games.gurps.state import (
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    move_allowance,
    position,
)
from fracas.games.gurps.weapons.profile import WeaponProfile
from fracas.games.gurps.weapons.shapes import AreaShape, Cone

_YARDS_ASIDE, _YARDS_ASIDE_FOR_A_CONE = (1, 2, 4, 8), (0.5, 1, 2, 4)


def safely(fight: GurpsFight, attack: Attack) -> Attack | None:
    """The attack as it can be made from here, clear of its minimum range and of friends."""
    profile = armed_with(fight.combatants[attack.attacker], attack.weapon)
    if profile is None or not (profile.shape or profile.min_range):
        return attack
    # A spell's area depends on its energy, so the declared weapon is the one that counts.
    declared = attack.declared(fight)
    if too_near(declared):
        return None
    shape = declared.profile.shape
    if shape is None or (profile.weapon.selective and attack.spare is None):
        return attack
    point = _point_sparing_friends(fight, declared, shape)
    if point == declared.point:
        return attack
    if attack.point and attack.targets and SIMULATED in declared.attacker.values:
        # It chose that point before it stepped. To look round the point again could leave the target out.
        return safely(fight, attack.model_copy(update={"point": None}))
    return point and attack.model_copy(update={"point": point, "location": None})


def _point_sparing_friends(fight: GurpsFight, declared: DeclaredAttack, shape: AreaShape) -> Point | None:
    """Its own point, or one a little aside, at which it hurts nobody of the attacker's side if on target."""
    who, profile, aimed = declared.attacker, declared.profile, declared.point
    start, ground = position(who), fight.setting.ground
    area = aimed_area(fight, profile, shape, start, aimed)
    friends = _friends_at_risk(fight, who, area)
    if (caught := next(filter(area.reaches, friends), None)) is None:
        return aimed
    for point in _nearby_points(ground, shape, start, aimed) if shape.aimed else ():
        area = aimed_area(fight, profile, shape, start, point)
        # The friend who was in the way last time is the likeliest to be in it again.
        if area.reaches(caught) or not shape.covers(area.trajectory, aimed):
            continue
        if (other := next(filter(area.reaches, friends), None)) is not None:
            caught = other
        elif not out_of_range(declared._replace(target=None, yards=ground.yards(start, point))):
            return point
    return None


def _friends_at_risk(fight: GurpsFight, who: GurpsCombatant, area: LandedArea) -> list[Point]:
    """The places of those whom the area could hurt, wherever it is aimed near its target."""
    shape, profile = area.shape, area.profile
    return [
        position(each)
        for each in near(fight, area.origin, area.radius + (0 if shape.spares_attacker else shape.reach))
        if each.side == who.side and can_be_caught(each, shape, who.name) and not _is_immune(each, profile)
    ]


def _is_immune(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    """Only a trait counts. Armor that stops the usual hit may not stop a fragment or knockback."""
    traits = who.sheet.character_traits.having["ignores_damage"]
    if not traits or profile.fragmentation or profile.follow_up or profile.linked:
        return False
    afflicts = profile.resistible and profile.resistible.effect
    return not afflicts and any(each.ignores_damage(profile) for each in traits)


def _nearby_points(ground: Ground, shape: AreaShape, start: Point, aimed: Point) -> Iterator[Point]:
    """Only its direction aims a cone, so it is turned to each side until the target would be outside it."""
    line, is_cone = heading(start, aimed) or EAST, isinstance(shape, Cone)
    directions = [turned(line, angle) for angle in ((90, 270) if is_cone else (0, 90, 270, 45, 315, 180))]
    most = shape.spread(round(dist(start, aimed))) / 2 if is_cone else shape.reach
    for yards in _YARDS_ASIDE_FOR_A_CONE if is_cone else _YARDS_ASIDE:
        if yards <= most:
            for direction in directions:
                yield ground.walk(aimed, direction, yards)


def reposition(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, target: str) -> Move:
    """Back out of one's own blast or minimum range, or else circle the target for a clear line."""
    start, goal = position(who), position(fight.combatants[target])
    shape = profile.shape
    backs_away = fight.setting.ground.yards(start, goal) < (profile.min_range or 0) or (
        shape is not None
        and not shape.spares_attacker
        and aimed_area(fight, profile, shape, start, goal).reaches(start)
    )
    direction = turned(heading(start, goal) or EAST, 180 if backs_away else 60)
    # Built unchecked, since a long retreat may pass the limit on coordinates.
    return Move.model_construct(
        who=who.name, to=fight.setting.ground.walk(start, direction, move_allowance(who))
    )

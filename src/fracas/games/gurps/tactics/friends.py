"""How a simulated fighter keeps its friends, and itself, out of its own areas."""

from collections.abc import Iterator

from fracas.core.combatant import Point
from fracas.games.gurps.actions.movement import Move
from fracas.games.gurps.attack.action import Attack, out_of_range, too_near
from fracas.games.gurps.attack.area import aimed_area, can_be_caught
from fracas.games.gurps.map.ground import EAST, heading, turned
from fracas.games.gurps.state import (
    GurpsCombatant,
    GurpsFight,
    armed_with,
    move_allowance,
    position,
)
from fracas.games.gurps.weapons.profile import WeaponProfile
from fracas.games.gurps.weapons.shapes import AreaShape


def safely(fight: GurpsFight, attack: Attack) -> Attack | None:
    """The attack as it can be made from here, clear of its minimum range and of friends."""
    profile = armed_with(fight.combatants[attack.attacker], attack.weapon)
    if profile and not (profile.shape or profile.min_range):
        return attack
    if profile and profile.min_range and too_near(attack.declared(fight)):
        return None
    return _sparing_friends(fight, attack)


def _sparing_friends(fight: GurpsFight, attack: Attack) -> Attack | None:
    """The attack, or one aimed a little aside, that on target hurts nobody of the attacker's side."""
    attacker = fight.combatants[attack.attacker]
    profile = armed_with(attacker, attack.weapon)
    if profile is None or profile.shape is None or (profile.weapon.selective and attack.spare is None):
        return attack
    # A spell's area depends on its energy.
    declared = attack.declared(fight)
    profile, start, aimed = declared.profile, position(attacker), declared.point
    shape = profile.shape
    assert shape
    friends = [
        position(each)
        for each in can_be_caught(fight, shape, attacker.name)
        if each.side == attacker.side and not _is_immune(each, profile)
    ]

    def spares(point: Point) -> bool:
        return not any(map(aimed_area(fight, profile, shape, start, point).reaches, friends))

    if spares(aimed):
        return attack
    for point in _nearby_points(fight, shape, start, aimed) if shape.aimed else ():
        trajectory = aimed_area(fight, profile, shape, start, point).trajectory
        if shape.covers(trajectory, aimed) and spares(point):
            aside = attack.model_copy(update={"point": point, "location": None})
            if not out_of_range(aside.declared(fight)):
                return aside
    return None


def _is_immune(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    """Only a trait counts. Armor that stops the usual hit may not stop a fragment or knockback."""
    if (
        profile.fragmentation
        or profile.follow_up
        or profile.linked
        or (profile.resistible and profile.resistible.effect)
    ):
        return False
    return any(each.ignores_damage(profile) for each in who.sheet.character_traits.having["ignores_damage"])


def _nearby_points(fight: GurpsFight, shape: AreaShape, start: Point, aimed: Point) -> Iterator[Point]:
    line = heading(start, aimed) or EAST
    for yards in (1, 2, 4, 8):
        if yards <= shape.reach:
            for angle in (0, 90, 270, 45, 315, 180):
                yield fight.setting.ground.walk(aimed, turned(line, angle), yards)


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

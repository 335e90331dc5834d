"""How a simulated combatant gets to make an attack."""

from collections.abc import Iterator
from math import floor

from fracas.core.actions import Action
from fracas.core.combatant import Point
from fracas.core.effects import SetValue
from fracas.games.gurps.actions.gear import Ready, Reload
from fracas.games.gurps.actions.maneuver import Aim
from fracas.games.gurps.actions.movement import Move, Step
from fracas.games.gurps.actions.posture import StandUp
from fracas.games.gurps.actions.use import UseTrait
from fracas.games.gurps.attack.action import Attack, out_of_range, too_near
from fracas.games.gurps.attack.area import aimed_area, can_be_caught
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import EAST, heading, turned
from fracas.games.gurps.postures import STANDING, posture
from fracas.games.gurps.state import (
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    held,
    is_ready,
    move_allowance,
    position,
    shots_left,
    step,
)
from fracas.games.gurps.traits.hooks import PRONE
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.profile import WeaponProfile, unusable
from fracas.games.gurps.weapons.shapes import AreaShape


def attack_options(fight: GurpsFight, who: str, target: str) -> list[Attack]:
    """One for each usable weapon and rate of fire, the weapon in hand first.

    One that must catch a friend, or is inside its minimum range, is a last resort.
    """
    attacker = fight.combatants[who]
    in_hand = held(attacker)
    usable = sorted(
        (each for each in attacker.sheet.profiles if not unusable(each)), key=lambda each: each is not in_hand
    )
    harmful = [
        attack
        for profile in usable
        if profile.damage or profile.resistible
        for attack in _at_each_rate(attacker, profile, target)
    ]
    return [safe for attack in harmful if (safe := _safely(fight, attack))] or harmful


def _at_each_rate(attacker: GurpsCombatant, profile: WeaponProfile, target: str) -> Iterator[Attack]:
    attack = Attack(attacker=attacker.name, weapon=profile.name, targets=(target,))
    yield attack
    second, left = profile.weapon.second_rate_of_fire, shots_left(attacker, profile)
    if second and not profile.shape and (left is None or left >= second):
        yield attack.model_copy(update={"shots": second})


def approach(fight: GurpsFight, attack: Attack) -> Action | None:
    """The first thing worth doing that is legal."""
    who = fight.combatants[attack.attacker]
    profile = armed_with(who, attack.weapon)
    if profile is None or unusable(profile) or fight.game.out_of_turn(fight, attack):
        return None
    return next(
        (each for each in _preparations(fight, who, profile, attack) if not each.refusal(fight)), None
    )


def _preparations(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack
) -> Iterator[Action]:
    name = who.name
    has_options = who.sheet.character_traits.uses or profile.enhancements.uses
    if has_options and attack.targets and (use := UseTrait.planned(fight, name, attack.targets[0])):
        yield use
    if not is_ready(who, profile):
        yield Ready(who=name, weapon=profile.name)
    if shots_left(who, profile) == 0:
        yield Reload(who=name, weapon=profile.name)
    short = _yards_short(fight, profile, attack)
    safe = None if short else _safely(fight, attack)
    if (
        safe
        and attack.targets
        and move_allowance(who)
        and _walled_off(fight, who, profile, attack.targets[0])
    ):
        yield Move(who=name, toward=attack.targets[0], within=0)
    if safe and not (profile.melee and who.has(PRONE)):
        yield safe
    if posture(who) is not STANDING:
        yield StandUp(who=name)
    if not attack.targets:
        return
    target = attack.targets[0]
    if short:
        within = _useful_range(fight, profile) or 1
        if short <= step(who):
            yield Step(who=name, toward=target, within=within)
        yield Move(who=name, toward=target, within=within)
    elif safe:
        # In range, but too hard to try: close in, or failing that, aim.
        yield Move(who=name, toward=target) if move_allowance(who) else Aim(who=name, target=target)
    else:
        yield _reposition(fight, who, profile, target)


def _walled_off(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, target: str) -> bool:
    """Whether walls would stop a middling hit. An area is thrown over them."""
    damage, shape = profile.damage, profile.shape
    if damage is None or (shape and not shape.spares_attacker):
        return False
    cover = wall_cover(fight.setting.walls, position(who), position(fight.combatants[target]))
    return cover > 0 and profile.against_dr(cover, Intensity()) >= damage.basic(3 * damage.dice)


def _useful_range(fight: GurpsFight, profile: WeaponProfile) -> float | None:
    shape = profile.shape
    if shape and not shape.aimed:
        return float(fight.setting.ground.covered(shape.reach))
    return None if profile.max_range is None else floor(profile.max_range) or profile.max_range


def _yards_short(fight: GurpsFight, profile: WeaponProfile, attack: Attack) -> float:
    """How much nearer the attacker must get."""
    declared, shape = attack.declared(fight), profile.shape
    start = position(declared.attacker)
    if shape and shape.spares_attacker:
        reaches = aimed_area(fight, profile, shape, start, declared.point).reaches(declared.point)
        reaches = reaches and not out_of_range(declared)
    else:
        reaches = not out_of_range(declared)
    useful = _useful_range(fight, profile)
    return (
        0
        if reaches or useful is None
        else max(0, fight.setting.ground.distance(start, declared.point) - useful)
    )


def _safely(fight: GurpsFight, attack: Attack) -> Attack | None:
    """The attack as it can be made from here, clear of its minimum range and of friends."""
    profile = armed_with(fight.combatants[attack.attacker], attack.weapon)
    if profile and profile.min_range and too_near(attack.declared(fight)):
        return None
    return _sparing_friends(fight, attack)


def _sparing_friends(fight: GurpsFight, attack: Attack) -> Attack | None:
    """The attack, or one aimed a little aside, that on target catches nobody of the attacker's side."""
    attacker = fight.combatants[attack.attacker]
    profile = armed_with(attacker, attack.weapon)
    if profile is None or profile.shape is None:
        return attack
    shape, start, aimed = profile.shape, position(attacker), attack.declared(fight).point
    friends = [
        position(each) for each in can_be_caught(fight, shape, attacker.name) if each.side == attacker.side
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


def _nearby_points(fight: GurpsFight, shape: AreaShape, start: Point, aimed: Point) -> Iterator[Point]:
    line = heading(start, aimed) or EAST
    for yards in (1, 2, 4, 8):
        if yards <= shape.reach:
            for angle in (0, 90, 270, 45, 315, 180):
                yield fight.setting.ground.walk(aimed, turned(line, angle), yards)


def _reposition(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, target: str) -> Move:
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


def leave_retreats_open(fight: GurpsFight) -> GurpsFight:
    """Each fighter whose sheet does not say whether it retreats from a melee attack will decide."""
    everyone = fight.combatants.values()
    if not any(profile.melee for each in everyone for profile in each.sheet.profiles):
        return fight
    return fight.put(*(each.after(SetValue(SIMULATED, 1)) for each in everyone))

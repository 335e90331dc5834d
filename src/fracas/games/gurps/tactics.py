"""How a simulated combatant gets to make an attack."""

from collections.abc import Iterator
from math import floor

from fracas.core.actions import Action
from fracas.core.combatant import Point
from fracas.games.gurps.attack import Attack, out_of_range, too_near, unusable
from fracas.games.gurps.cover import wall_cover
from fracas.games.gurps.ground import EAST, heading, turned
from fracas.games.gurps.maneuvers import Aim, Move, Ready, Reload, StandUp, Step
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.shapes import Footprint
from fracas.games.gurps.spread import aimed_zone, inside
from fracas.games.gurps.state import (
    PRONE,
    Battle,
    Fighter,
    armed_with,
    held,
    is_ready,
    pace,
    shots_left,
    spot,
    step,
)
from fracas.games.gurps.traits import Force


def attack_options(fight: Battle, who: str, target: str) -> list[Attack]:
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


def _at_each_rate(attacker: Fighter, profile: Profile, target: str) -> Iterator[Attack]:
    attack = Attack(attacker=attacker.name, weapon=profile.name, targets=(target,))
    yield attack
    second, left = profile.weapon.second_rate_of_fire, shots_left(attacker, profile)
    if second and not profile.footprint and (left is None or left >= second):
        yield attack.model_copy(update={"shots": second})


def approach(fight: Battle, attack: Attack) -> Action | None:
    """The first thing worth doing that is legal."""
    who = fight.combatants[attack.attacker]
    profile = armed_with(who, attack.weapon)
    if profile is None or unusable(profile) or fight.game.out_of_turn(fight, attack):
        return None
    return next((each for each in _worth_doing(fight, who, profile, attack) if not each.refusal(fight)), None)


def _worth_doing(fight: Battle, who: Fighter, profile: Profile, attack: Attack) -> Iterator[Action]:
    name = who.name
    if not is_ready(who, profile):
        yield Ready(who=name, weapon=profile.name)
    if shots_left(who, profile) == 0:
        yield Reload(who=name, weapon=profile.name)
    short = _yards_short(fight, profile, attack)
    safe = None if short else _safely(fight, attack)
    if safe and attack.targets and pace(who) and _walled_off(fight, who, profile, attack.targets[0]):
        yield Move(who=name, toward=attack.targets[0], within=0)
    if safe and not (profile.melee and who.has(PRONE)):
        yield safe
    if who.has(PRONE):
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
        yield Move(who=name, toward=target) if pace(who) else Aim(who=name, target=target)
    else:
        yield _reposition(fight, who, profile, target)


def _walled_off(fight: Battle, who: Fighter, profile: Profile, target: str) -> bool:
    """Whether walls would stop a middling hit. An area is thrown over them."""
    damage, footprint = profile.damage, profile.footprint
    if damage is None or (footprint and not footprint.spares_attacker):
        return False
    cover = wall_cover(fight.setting.walls, spot(who), spot(fight.combatants[target]))
    return cover > 0 and profile.against_dr(cover, Force()) >= damage.basic(3 * damage.dice)


def _useful_range(fight: Battle, profile: Profile) -> float | None:
    footprint = profile.footprint
    if footprint and not footprint.aimed:
        return float(fight.setting.ground.covered(footprint.reach))
    return None if profile.max_range is None else floor(profile.max_range) or profile.max_range


def _yards_short(fight: Battle, profile: Profile, attack: Attack) -> float:
    """How much nearer the attacker must get."""
    attempt, footprint = attack.attempt(fight), profile.footprint
    start = spot(attempt.attacker)
    if footprint and footprint.spares_attacker:
        reaches = aimed_zone(fight, profile, footprint, start, attempt.point).reaches(attempt.point)
        reaches = reaches and not out_of_range(attempt)
    else:
        reaches = not out_of_range(attempt)
    useful = _useful_range(fight, profile)
    return (
        0
        if reaches or useful is None
        else max(0, fight.setting.ground.distance(start, attempt.point) - useful)
    )


def _safely(fight: Battle, attack: Attack) -> Attack | None:
    """The attack as it can be made from here, clear of its minimum range and of friends."""
    profile = armed_with(fight.combatants[attack.attacker], attack.weapon)
    if profile and profile.min_range and too_near(attack.attempt(fight)):
        return None
    return _sparing_friends(fight, attack)


def _sparing_friends(fight: Battle, attack: Attack) -> Attack | None:
    """The attack, or one aimed a little aside, that on target catches nobody of the attacker's side."""
    attacker = fight.combatants[attack.attacker]
    profile = armed_with(attacker, attack.weapon)
    if profile is None or profile.footprint is None:
        return attack
    footprint, start, aimed = profile.footprint, spot(attacker), attack.attempt(fight).point

    def spares(point: Point) -> bool:
        zone = aimed_zone(fight, profile, footprint, start, point)
        caught = (fight.combatants[name] for name, _ in inside(fight, zone, attacker.name))
        return all(each.side != attacker.side for each in caught)

    if spares(aimed):
        return attack
    for point in _asides(fight, footprint, start, aimed) if footprint.aimed else ():
        shot = aimed_zone(fight, profile, footprint, start, point).shot
        if footprint.covers(shot, aimed) and spares(point):
            aside = attack.model_copy(update={"point": point, "location": None})
            if not out_of_range(aside.attempt(fight)):
                return aside
    return None


def _asides(fight: Battle, footprint: Footprint, start: Point, aimed: Point) -> Iterator[Point]:
    line = heading(start, aimed) or EAST
    for yards in (1, 2, 4, 8):
        if yards <= footprint.reach:
            for angle in (0, 90, 270, 45, 315, 180):
                yield fight.setting.ground.walk(aimed, turned(line, angle), yards)


def _reposition(fight: Battle, who: Fighter, profile: Profile, target: str) -> Move:
    """Back out of one's own blast or minimum range, or else circle the target for a clear line."""
    start, goal = spot(who), spot(fight.combatants[target])
    footprint = profile.footprint
    backs_away = fight.setting.ground.yards(start, goal) < (profile.min_range or 0) or (
        footprint is not None
        and not footprint.spares_attacker
        and aimed_zone(fight, profile, footprint, start, goal).reaches(start)
    )
    direction = turned(heading(start, goal) or EAST, 180 if backs_away else 60)
    # Built unchecked, since a long retreat may pass the limit on coordinates.
    return Move.model_construct(who=who.name, to=fight.setting.ground.walk(start, direction, pace(who)))

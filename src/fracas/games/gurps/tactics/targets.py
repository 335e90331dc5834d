"""When a simulated fighter attacks another foe than the one that its tactic chose."""

from functools import lru_cache
from math import dist

from fracas.core.combatant import Point
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import PLAIN
from fracas.games.gurps.maneuvers import AIM, FEINT, STEPPED, named_counter
from fracas.games.gurps.map.ground import whole_yards
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, defeated, position, shots_left, step
from fracas.games.gurps.tactics.closing import yards_short
from fracas.games.gurps.tactics.surroundings import active_foes_near
from fracas.games.gurps.tactics.weapons import attack_options, can_hurt, harmful_weapons
from fracas.games.gurps.weapons.profile import WeaponProfile

_FAR, _YARDS_SEARCHED_FIRST = 30, 12


def redirected(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack) -> Attack:
    """It keeps to the foe that it has aimed or feinted at, and does not pass over one who is much nearer."""
    if shots_left(who, profile) == 0:
        # It reloads first, whoever the target is.
        return attack
    target = fight.combatants[attack.targets[0]]
    prepared = None if profile.shape else named_counter(who, FEINT if profile.melee else AIM)
    if prepared and prepared[0] != target.name:
        foe = fight.combatants[prepared[0]]
        if not defeated(foe) and can_hurt(who.sheet, profile.name, foe.sheet):
            target, attack = foe, attack.model_copy(update={"targets": (foe.name,), "location": None})
    nearer = _nearer_foe(fight, who, profile, position(target))
    if nearer is None or nearer == target.name or attack.manner != PLAIN:
        return attack
    return next(attack_options(fight, who.name, nearer), attack)


def _nearer_foe(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, goal: Point) -> str | None:
    if (yards := dist(position(who), goal)) > _FAR:
        return _nearest_foe(fight, who, profile, yards / 2)
    short = yards_short(fight, who, profile, goal)
    return foe_at_hand(fight, who) if short and short > _yards_of_step(who) else None


def _nearest_foe(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, most: float) -> str | None:
    """The nearest that the weapon can hurt, within `most` yards."""
    # The search widens by steps, because a wide one is slow in a crowd.
    yards = 0.0
    while yards < most:
        yards = min(most, 2 * yards or _YARDS_SEARCHED_FIRST)
        for foe in active_foes_near(fight, who, yards):
            if can_hurt(who.sheet, profile.name, foe.sheet):
                return foe.name
    return None


def foe_at_hand(fight: GurpsFight, who: GurpsCombatant) -> str | None:
    """The nearest foe that it could hit and hurt on this turn, in melee or with an emanation."""
    weapons, longest = _close_weapons(who.sheet)
    stride = _yards_of_step(who)
    for foe in active_foes_near(fight, who, longest + stride + 0.5) if weapons else ():
        place = position(foe)
        in_reach = (each for each in weapons if yards_short(fight, who, each, place) <= stride)
        hurts = any(can_hurt(who.sheet, each.name, foe.sheet) for each in in_reach)
        if hurts and not fight.setting.ground.separated(position(who), place):
            return foe.name
    return None


@lru_cache(maxsize=1024)
def _close_weapons(sheet: Sheet) -> tuple[list[WeaponProfile], float]:
    """Its melee weapons and emanations, and the yards that the longest of them reaches."""
    weapons = [each for each in harmful_weapons(sheet) if each.melee or (each.shape and not each.shape.aimed)]
    reaches = (each.shape.reach if each.shape else whole_yards(each.max_range or 1) for each in weapons)
    return weapons, max(reaches, default=0)


def _yards_of_step(who: GurpsCombatant) -> int:
    return 0 if STEPPED in who.values else step(who)

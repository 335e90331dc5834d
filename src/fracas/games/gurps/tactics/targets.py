"""When a simulated fighter attacks another foe than the one that its tactic chose."""

from math import dist

from fracas.core.combatant import Point
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import PLAIN
from fracas.games.gurps.maneuvers import AIM, FEINT, STEPPED, named_counter
from fracas.games.gurps.map.ground import whole_yards
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, defeated, position, step
from fracas.games.gurps.tactics.closing import yards_short
from fracas.games.gurps.tactics.surroundings import YARDS_OF_A_CHARGE, active_foes_near
from fracas.games.gurps.tactics.weapons import attack_options, can_hurt, harmful_weapons
from fracas.games.gurps.weapons.profile import WeaponProfile

_FAR = 2 * YARDS_OF_A_CHARGE


def redirected(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack) -> Attack:
    """It keeps to the foe that it has aimed or feinted at, and does not pass over one who is much nearer."""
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
    if dist(position(who), goal) > _FAR:
        for foe in active_foes_near(fight, who, YARDS_OF_A_CHARGE):
            if can_hurt(who.sheet, profile.name, foe.sheet):
                return foe.name
        return None
    short = yards_short(fight, who, profile, goal)
    return foe_at_hand(fight, who) if short and short > _yards_of_step(who) else None


def foe_at_hand(fight: GurpsFight, who: GurpsCombatant) -> str | None:
    """The nearest foe that it could hit and hurt in melee on this turn."""
    ground, start = fight.setting.ground, position(who)
    reaches = [
        (whole_yards(each.max_range or 1), each.name) for each in harmful_weapons(who.sheet) if each.melee
    ]
    if not reaches:
        return None
    stride = _yards_of_step(who)
    for foe in active_foes_near(fight, who, max(reaches)[0] + stride + 0.5):
        yards = ground.yards(start, position(foe)) - stride
        hurts = any(yards <= reach and can_hurt(who.sheet, name, foe.sheet) for reach, name in reaches)
        if hurts and not ground.blocked(start, position(foe)):
            return foe.name
    return None


def _yards_of_step(who: GurpsCombatant) -> int:
    return 0 if STEPPED in who.values else step(who)

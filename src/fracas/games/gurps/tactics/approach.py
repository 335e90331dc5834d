"""How a simulated combatant gets to make an attack."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from math import dist, floor

from fracas.core.actions import Action
from fracas.core.effects import SetValue
from fracas.games.gurps.actions.gear import Ready, Reload
from fracas.games.gurps.actions.maneuver import Aim, AllOutDefense
from fracas.games.gurps.actions.movement import Move, Step
from fracas.games.gurps.actions.posture import StandUp
from fracas.games.gurps.actions.use import UseTrait
from fracas.games.gurps.attack.action import Attack, out_of_range
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.area import aimed_area
from fracas.games.gurps.attack.manner import PLAIN, AllOut
from fracas.games.gurps.maneuvers import ATTACKS_LEFT, STEPPED
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import EPSILON
from fracas.games.gurps.postures import STANDING, Posture, posture
from fracas.games.gurps.state import (
    BROKEN,
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    can_act,
    is_ready,
    move_allowance,
    parries,
    position,
    shots_left,
    step,
)
from fracas.games.gurps.tactics.friends import reposition, safely
from fracas.games.gurps.tactics.hazards import AVOIDS_AREAS, avoiding_areas
from fracas.games.gurps.tactics.options import refined
from fracas.games.gurps.tactics.own_areas import moves_of_areas
from fracas.games.gurps.tactics.spells import casting_turns, next_casting
from fracas.games.gurps.tactics.weapons import attack_options, can_hurt, in_melee
from fracas.games.gurps.traits.groups import conditions_of
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.profile import WeaponProfile, unusable


def prepare_simulation(fight: GurpsFight) -> GurpsFight:
    """Each fighter will make the choices that its sheet leaves open."""
    everyone = fight.combatants.values()
    lingers = any(weapon.duration for each in everyone for weapon in each.sheet.weapons)
    return fight.put(
        *(each.after(SetValue(SIMULATED, 1), SetValue(AVOIDS_AREAS, lingers)) for each in everyone)
    )


def turn_is_spent(fight: GurpsFight) -> bool:
    who = fight.turn.who
    return who is None or (fight.turn.acted and ATTACKS_LEFT not in fight.combatants[who].values)


def approach(fight: GurpsFight, attack: Attack) -> Action | None:
    """The first thing worth doing that is legal."""
    who = fight.combatants[attack.attacker]
    profile = armed_with(who, attack.weapon)
    if profile is None or unusable(profile) or not can_act(who) or fight.game.out_of_turn(fight, attack):
        return None
    plans = (
        _extra_attacks(fight, attack) if ATTACKS_LEFT in who.values else _plans(fight, who, profile, attack)
    )
    if AVOIDS_AREAS in who.values:
        # A fighter with a foe at hand has more pressing work than to concentrate.
        if who.due and not in_melee(fight, who, who):
            plans = chain(moves_of_areas(fight, who), plans)
        plans = avoiding_areas(fight, who, plans)
    for each in plans:
        if not each.refusal(fight):
            return each
    return None


@lru_cache(maxsize=4096)
def _action(kind: type[Action], **fields: object) -> Action:
    """The same few actions are taken in every fight, and to check their fields takes time."""
    return kind(**fields)


def _plans(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack
) -> Iterator[Action]:
    if casting_turns(who, profile, attack.energy) is None or BROKEN + profile.handling.item in who.values:
        return
    yield from _preparations(fight, who, profile, attack)
    name, simulated = who.name, SIMULATED in who.values
    declared = attack.declared(fight)
    short = _yards_short(fight, declared)
    safe = None if short else safely(fight, attack)
    target = attack.targets[0] if attack.targets else None
    if (
        safe
        and target
        and fight.setting.walls
        and _walled_off(fight, who, profile, target)
        and move_allowance(who)
    ):
        yield _action(Move, who=name, toward=target, within=0)
    if safe:
        if simulated and safe.location is None and safe.manner == PLAIN:
            yield refined(fight, safe, declared)
        yield safe
    if posture(who) is not STANDING:
        yield _action(StandUp, who=name)
    if target is None:
        return
    if short:
        yield from _closing(fight, declared, attack, short)
    elif safe:
        # In range, but too hard to try: close in, or failing that, aim.
        yield _action(Move, who=name, toward=target) if move_allowance(who) else Aim(who=name, target=target)
    else:
        yield reposition(fight, who, profile, target)
    if simulated and STEPPED in who.values:
        yield AllOutDefense(who=name)


def _preparations(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack
) -> Iterator[Action]:
    name, now = who.name, posture(who)
    has_options = who.sheet.character_traits.uses or profile.enhancements.uses
    if has_options and attack.targets and (use := UseTrait.planned(fight, name, attack.targets[0])):
        yield use
    # To rise from kneeling takes only the step, and a melee is not fought from the ground.
    if now is not STANDING and (now is Posture.KNEELING or profile.melee):
        yield _action(StandUp, who=name)
    if casting := next_casting(fight, who, profile, attack):
        yield casting
    if not is_ready(who, profile):
        yield Ready(who=name, weapon=profile.name)
    if shots_left(who, profile) == 0:
        yield _action(Reload, who=name, weapon=profile.name)


def _closing(fight: GurpsFight, declared: DeclaredAttack, attack: Attack, short: float) -> Iterator[Action]:
    who, profile, target = declared.attacker, declared.profile, attack.targets[0]
    within = _useful_range(fight, profile) or 1
    charges = SIMULATED in who.values and profile.melee and not profile.shape and attack.manner == PLAIN
    within_a_step = short <= step(who)
    out_of_reach = not within_a_step or STEPPED in who.values
    if charges and out_of_reach and (foe := _foe_at_hand(fight, who, profile)) and foe != target:
        yield from _plans(
            fight, who, profile, attack.model_copy(update={"targets": (foe,), "location": None})
        )
        return
    if charges and who.conditions and conditions_of(who).all_out_only:
        yield attack.model_copy(update={"all_out": AllOut.DETERMINED})
    if within_a_step:
        yield _action(Step, who=who.name, toward=target, within=within)
    elif (
        charges
        and short <= move_allowance(who)
        and all(score <= who.sheet.dodge for score, _ in parries(who))
    ):
        # Move and Attack costs only the parry, which this fighter can spare.
        yield attack.model_copy(update={"move_and_attack": True})
    yield _action(Move, who=who.name, toward=target, within=within)


def _foe_at_hand(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile) -> str | None:
    """The nearest foe that it could hit and hurt on this turn, so that it does not run past one."""
    ground, start = fight.setting.ground, position(who)
    most = (profile.max_range or 1) + (0 if STEPPED in who.values else step(who))
    near = [
        (dist(start, position(each)), each.name)
        for each in fight.combatants.values()
        if each.side != who.side
        and dist(start, position(each)) <= most + EPSILON
        and can_act(each)
        and can_hurt(who.sheet, profile.name, each.sheet)
        and not ground.blocked(start, position(each))
    ]
    return min(near)[1] if near else None


def _extra_attacks(fight: GurpsFight, attack: Attack) -> Iterator[Action]:
    """With the best weapon that has not attacked, and failing that with the off hand."""
    if not attack.targets:
        return
    options = attack_options(fight, attack.attacker, attack.targets[0])
    for each in (*options, *(each.model_copy(update={"off_hand": True}) for each in options)):
        if not each.refusal(fight):
            yield refined(fight, each, each.declared(fight))
            yield each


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


def _yards_short(fight: GurpsFight, declared: DeclaredAttack) -> float:
    """How much nearer the attacker must get."""
    profile, shape = declared.profile, declared.profile.shape
    start = position(declared.attacker)
    if shape and shape.spares_attacker:
        reaches = aimed_area(fight, profile, shape, start, declared.point).reaches(declared.point)
        reaches = reaches and not out_of_range(declared)
    else:
        reaches = not out_of_range(declared)
    if reaches or (useful := _useful_range(fight, profile)) is None:
        return 0
    return max(0, fight.setting.ground.distance(start, declared.point) - useful)

"""Which weapon a simulated fighter prefers against one foe."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.readiness import spent
from fracas.games.gurps.attack.spells import energy_for, is_missile, most_energy
from fracas.games.gurps.limbs import LEG, SHIELD_ARM, WEAPON_ARM, has_lost
from fracas.games.gurps.maneuvers import CONCENTRATE
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import (
    BROKEN,
    RELOADING,
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    can_act,
    held,
    is_ready,
    move,
    move_allowance,
    position,
    shots_left,
    step,
    uses_off_hand,
)
from fracas.games.gurps.success_rolls import range_penalty
from fracas.games.gurps.tactics.estimates import figures, hit_worth
from fracas.games.gurps.tactics.friends import safely
from fracas.games.gurps.tactics.hazards import AVOIDS_AREAS
from fracas.games.gurps.tactics.options import best_blow
from fracas.games.gurps.tactics.own_areas import already_there
from fracas.games.gurps.tactics.spells import casting_turns, chosen_energy
from fracas.games.gurps.traits.control import Uncontrollable
from fracas.games.gurps.weapons.profile import WeaponProfile, unusable

_TURNS_AHEAD = 5
"""A weapon is judged by what it could do in this many turns."""
_YARDS_OF_MELEE, _YARDS_OF_A_CHARGE = 2.5, 15
_AREA_HITS = 0.8
"""The hits that an area is taken to make, after misses, dives and further victims."""


def attack_options(fight: GurpsFight, who: str, target: str) -> list[Attack]:
    """One for each usable weapon and rate of fire. The best comes first, or unsimulated the one in hand.

    One that must catch a friend, or is inside its minimum range, is a last resort.
    """
    attacker = fight.combatants[who]
    profiles = _harmful(attacker.sheet)
    if SIMULATED in attacker.values:
        profiles = _best_first(fight, attacker, fight.combatants[target])
    elif len(profiles) > 1:
        in_hand = held(attacker)
        profiles = sorted(profiles, key=lambda each: each is not in_hand)
    if not profiles and AVOIDS_AREAS in attacker.values:
        # A weapon that is spent may still have an area to move.
        profiles = [each for each in _harmful(attacker.sheet) if each.weapon.mobile and spent(attacker, each)]
    attacks = [attack for profile in profiles for attack in _at_each_rate(attacker, profile, target)]
    return [safe for attack in attacks if (safe := safely(fight, attack))] or attacks


@lru_cache(maxsize=1024)
def _harmful(sheet: Sheet) -> list[WeaponProfile]:
    return [each for each in sheet.profiles if not unusable(each) and (each.damage or each.resistible)]


@lru_cache(maxsize=8192)
def _plain_attack(who: str, weapon: str, target: str) -> Attack:
    return Attack(attacker=who, weapon=weapon, targets=(target,))


def _at_each_rate(attacker: GurpsCombatant, profile: WeaponProfile, target: str) -> Iterator[Attack]:
    attack = _plain_attack(attacker.name, profile.name, target)
    energy = chosen_energy(attacker, profile) if SIMULATED in attacker.values else None
    yield attack.model_copy(update={"energy": energy}) if energy else attack
    if (second := profile.weapon.second_rate_of_fire) and not profile.shape:
        left = shots_left(attacker, profile)
        if left is None or left >= second:
            yield attack.model_copy(update={"shots": second})


def _best_first(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant) -> list[WeaponProfile]:
    """It gives none if it cannot hurt that foe, but could hurt another."""
    left = [each for each in _harmful(who.sheet) if _is_available(who, each)]
    if AVOIDS_AREAS in who.values:
        left = [
            each for each in left if not (each.weapon.duration and already_there(fight, who, each, target))
        ]
    able = [each for each in left if can_hurt(who.sheet, each.name, target.sheet)]
    if not able:
        others = fight.foes(who.name)
        return (
            [] if any(can_hurt(who.sheet, each.name, foe.sheet) for foe in others for each in left) else left
        )
    if len(able) == 1:
        return able
    yards = fight.setting.ground.yards(position(who), position(target))
    able.sort(key=lambda each: -_promise(who, each, target.sheet, yards))
    if _needs_room(who, able[0]) and in_melee(fight, who, target if able[0].shape else who):
        able.sort(key=lambda each: _needs_room(who, each))
    return able


def _needs_room(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    """A bow that is not ready and a spell that is not begun need time. A blast needs a clear target too."""
    if profile.weapon.spell:
        begun = who.values[CONCENTRATE + profile.name]
        return bool((profile.shape or not begun) and casting_turns(who, profile))
    return not profile.melee and (not is_ready(who, profile) or shots_left(who, profile) == 0)


def in_melee(fight: GurpsFight, who: GurpsCombatant, one: GurpsCombatant) -> bool:
    """Whether `one` has a foe at hand. A target counts as having one if the attacker has a friend to send."""
    yards = _YARDS_OF_MELEE if one is who else _YARDS_OF_A_CHARGE
    return any(
        each.side != one.side
        and each is not who
        and dist(position(each), position(one)) <= yards
        and can_act(each)
        for each in fight.combatants.values()
    )


def _is_available(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    if profile.enhancements.classes and profile.has(Uncontrollable):
        return False
    if BROKEN + profile.handling.item in who.values or casting_turns(who, profile) is None:
        return False
    return not (
        who.conditions
        and has_lost(who, SHIELD_ARM)
        and has_lost(who, WEAPON_ARM)
        and uses_off_hand(who, profile)
    )


@lru_cache(maxsize=16384)
def can_hurt(attacker: Sheet, weapon: str, target: Sheet) -> bool:
    return _usual_worth(figures(attacker).sheet, weapon, figures(target).sheet, 0) > 0


@lru_cache(maxsize=16384)
def _usual_worth(attacker: Sheet, weapon: str, target: Sheet, penalty: int) -> float:
    """What one attack is worth against the target's best defense, once the attacker has aimed."""
    profile = attacker.profiles_by_name[weapon]
    if profile.shape:
        fragments = profile.fragmentation is not None
        return _AREA_HITS * max(hit_worth(attacker, weapon, target, target.body.trunk), fragments)
    defenses = [target.dodge, (target.block or 0) * profile.blockable]
    if profile.melee:
        defenses += [score for score, _ in target.parries]
    skill = (profile.weapon.skill or 0) + target.sm + min(0, penalty + profile.weapon.acc)
    shots = min(profile.weapon.rate_of_fire, 3)
    return shots * best_blow(attacker, weapon, target, max(skill, 3), max(defenses)).worth


def _promise(who: GurpsCombatant, profile: WeaponProfile, target: Sheet, yards: int) -> float:
    """What the weapon could do in the next few turns, after any readying, reloading and walking."""
    weapon, shape = profile.weapon, profile.shape
    reach = shape.reach if shape and not shape.aimed else profile.max_range or yards
    penalty = 0 if profile.melee else range_penalty(int(min(yards, reach)))
    if who.conditions and uses_off_hand(who, profile):
        penalty -= 4
    worth = _usual_worth(figures(who.sheet).sheet, profile.name, figures(target).sheet, penalty)
    delay: float = not is_ready(who, profile)
    if yards > reach + 1:
        delay += max(0, yards - reach - step(who)) / max(
            1, move_allowance(who) if has_lost(who, LEG) else move(who)
        )
    if shots_left(who, profile) == 0:
        delay += weapon.reload - who.values[RELOADING + profile.name]
    if weapon.spell:
        energy = energy_for(who, profile, chosen_energy(who, profile))
        share = energy / most_energy(who.sheet, profile) if is_missile(profile) else 1
        return worth * share * _TURNS_AHEAD / (1 + delay + (casting_turns(who, profile, energy) or 0))
    turns = max(_TURNS_AHEAD - delay, 1 / (1 + delay))
    # The first shot is ready, and each further one waits for a reload.
    return worth * (min(turns, 1 + (turns - 1) / (1 + weapon.reload)) if weapon.shots == 1 else turns)

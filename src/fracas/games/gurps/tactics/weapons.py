"""Which weapon a simulated fighter prefers against one foe."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.chance import SILENT, Chance
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import Manner
from fracas.games.gurps.attack.readiness import spent
from fracas.games.gurps.attack.spells import energy_for, is_missile, most_energy
from fracas.games.gurps.limbs import LEG, has_lost, has_no_hand
from fracas.games.gurps.maneuvers import CONCENTRATE, concentrating
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import (
    BROKEN,
    RELOADING,
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    held,
    is_ready,
    lacks_an_arm_for,
    move,
    move_allowance,
    position,
    shots_left,
    step,
    uses_off_hand,
)
from fracas.games.gurps.success_rolls import LEAST_SKILL, range_penalty, total
from fracas.games.gurps.tactics.closing import longest_range, yards_short
from fracas.games.gurps.tactics.estimates import first_alike, hit_worth
from fracas.games.gurps.tactics.friends import safely
from fracas.games.gurps.tactics.hazards import AVOIDS_AREAS
from fracas.games.gurps.tactics.options import best_blow
from fracas.games.gurps.tactics.own_areas import already_there
from fracas.games.gurps.tactics.spells import casting_turns, chosen_energy
from fracas.games.gurps.tactics.surroundings import friend_could_charge, in_melee
from fracas.games.gurps.traits.control import Uncontrollable
from fracas.games.gurps.weapons.profile import WeaponProfile, unusable

_TURNS_AHEAD = 5
"""A weapon is judged by what it could do in this many turns."""
_MOST_HITS_OF_A_BURST = 3
_AREA_HITS = 0.8
"""The hits that an area is taken to make, after misses, dives and further victims."""


def attack_options(fight: GurpsFight, who: str, target: str) -> Iterator[Attack]:
    """One for each usable weapon and rate of fire. The first is the best, or in play the one in hand.

    One that must catch a friend, or is inside its minimum range, is a last resort.
    """
    attacker, foe = fight.combatants[who], fight.combatants[target]
    simulated = SIMULATED in attacker.values
    weapons, first = weapons_best_first(fight, attacker, foe), None
    for profile in weapons:
        # Only the best weapon is worth the turn that it takes to ready.
        if simulated and first and not is_ready(attacker, profile):
            continue
        must_check = (profile.shape or profile.min_range) and not (
            simulated and _is_for_later(fight, attacker, profile, foe)
        )
        for attack in attacks_with(attacker, profile, target):
            if safe := safely(fight, attack) if must_check else attack:
                first = profile
                yield safe
    if first is None:
        for profile in weapons:
            yield from attacks_with(attacker, profile, target)


def _is_for_later(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, foe: GurpsCombatant
) -> bool:
    """Friends will have moved by the time that it has reloaded, or has come into range."""
    return shots_left(who, profile) == 0 or yards_short(fight, who, profile, position(foe)) > step(who)


def weapons_best_first(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant) -> list[WeaponProfile]:
    """A simulated fighter has none if it cannot hurt that foe, but could hurt another."""
    if SIMULATED not in who.values:
        in_hand = held(who)
        return sorted(harmful_weapons(who.sheet), key=lambda each: each is not in_hand)
    yards = fight.setting.ground.yards(position(who), position(target))
    names = SILENT.call(ranked_weapons, who, target.sheet, yards)
    weapons = list(map(who.sheet.profiles_by_name.__getitem__, names))
    if AVOIDS_AREAS in who.values:
        weapons = [each for each in weapons if not already_there(fight, who, each, target)]
    if len(weapons) > 1:
        return _given_the_time(fight, who, target, weapons)
    return weapons or _last_resorts(fight, who, target)


def ranked_weapons(who: GurpsCombatant, target: Sheet, yards: int, chance: Chance) -> tuple[str, ...]:
    """The names of those that it can use and that can hurt the target, best first."""
    weapons = [
        each
        for each in harmful_weapons(who.sheet)
        if _is_available(who, each) and can_hurt(who.sheet, each.name, target)
    ]
    if len(weapons) > 1:
        weapons.sort(key=lambda each: -_worth_of_next_turns(who, each, target, yards))
    return tuple(each.name for each in weapons)


def _given_the_time(
    fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant, weapons: list[WeaponProfile]
) -> list[WeaponProfile]:
    """It leaves out what takes time that the fighter does not have. It finishes a spell that it has begun."""
    slow = [each for each in weapons if not each.melee and _takes_time(who, each)]
    if slow and in_melee(fight, who):
        return [each for each in weapons if each not in slow] or weapons
    blasts = [each for each in slow if each.shape and each.weapon.spell]
    if blasts and friend_could_charge(fight, who, target):
        weapons = [each for each in weapons if each not in blasts] or weapons
    if subject := concentrating(who):
        return [each for each in weapons if each.name == subject[0]] or weapons
    return weapons


def _takes_time(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    """Whether a ranged weapon must be readied or loaded, or a spell must be begun."""
    if profile.weapon.spell:
        return not who.values[CONCENTRATE + profile.name] and bool(casting_turns(who, profile))
    return not is_ready(who, profile) or shots_left(who, profile) == 0


def _last_resorts(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant) -> list[WeaponProfile]:
    """One who can hurt nobody hopes for a critical hit. A weapon that is spent may have an area to move."""
    weapons = harmful_weapons(who.sheet)
    left = [
        each for each in weapons if _is_available(who, each) and not already_there(fight, who, each, target)
    ]
    foes = (fight.combatants[name] for name in fight.foe_names(who.name))
    if not left or any(can_hurt(who.sheet, each.name, foe.sheet) for foe in foes for each in left):
        return [each for each in weapons if each.weapon.mobile and spent(who, each)]
    return left


@lru_cache(maxsize=1024)
def harmful_weapons(sheet: Sheet) -> list[WeaponProfile]:
    return [each for each in sheet.profiles if not unusable(each) and (each.damage or each.resistible)]


def attacks_with(who: GurpsCombatant, profile: WeaponProfile, target: str) -> list[Attack]:
    """A plain attack at each of the weapon's rates of fire."""
    energy = chosen_energy(who, profile) if profile.weapon.spell and SIMULATED in who.values else None
    attacks = [_attack(who.name, profile.name, target, energy, None)]
    if (second := profile.weapon.second_rate_of_fire) and not profile.shape:
        left = shots_left(who, profile)
        if left is None or left >= second:
            attacks.append(_attack(who.name, profile.name, target, None, second))
    return attacks


@lru_cache(maxsize=8192)
def _attack(who: str, weapon: str, target: str, energy: int | None, shots: int | None) -> Attack:
    """Equal attacks are one object, which is quicker to find in a cache."""
    return Attack(attacker=who, weapon=weapon, targets=(target,), energy=energy, shots=shots)


def _is_available(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    if profile.enhancements.classes and profile.has(Uncontrollable):
        return False
    if BROKEN + profile.handling.item in who.values or casting_turns(who, profile) is None:
        return False
    return not (
        who.conditions
        and has_no_hand(who)
        and (profile.weapon.needs_a_hand or lacks_an_arm_for(who, profile))
    )


@lru_cache(maxsize=16384)
def can_hurt(attacker: Sheet, weapon: str, target: Sheet) -> bool:
    return _usual_worth(first_alike(attacker), weapon, first_alike(target), 0) > 0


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
    shots = min(profile.weapon.rate_of_fire, _MOST_HITS_OF_A_BURST)
    return shots * best_blow(attacker, weapon, target, max(skill, LEAST_SKILL), max(defenses)).worth


def _worth_of_next_turns(who: GurpsCombatant, profile: WeaponProfile, target: Sheet, yards: int) -> float:
    """What the weapon could do in the next few turns, after any readying, reloading and walking."""
    weapon, shape = profile.weapon, profile.shape
    reach = shape.reach if shape and not shape.aimed else longest_range(who, profile) or yards
    penalty = 0 if profile.melee else range_penalty(int(min(yards, reach)))
    if who.conditions and uses_off_hand(who, profile):
        penalty += total(Manner(off_hand=True).to_hit(who, profile))
    worth = _usual_worth(first_alike(who.sheet), profile.name, first_alike(target), penalty)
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

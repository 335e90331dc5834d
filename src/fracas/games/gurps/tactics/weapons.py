"""Which weapon a simulated fighter prefers against one foe."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from fracas.core.chance import SILENT, Chance
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import Manner
from fracas.games.gurps.attack.readiness import spent
from fracas.games.gurps.attack.spells import energy_for, is_missile, most_energy
from fracas.games.gurps.limbs import LEG, SHIELD_ARM, WEAPON_ARM, has_lost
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

Attacks = tuple[tuple[WeaponProfile, Attack], ...]
"""Each attack comes with its weapon."""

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
    options, first = attacks_best_first(fight, attacker, foe), None
    for profile, attack in options:
        # Only the best weapon is worth the turn that it takes to ready.
        if simulated and first not in (None, profile) and not is_ready(attacker, profile):
            continue
        must_check = (profile.shape or profile.min_range) and not (
            simulated and _is_for_later(fight, attacker, profile, foe)
        )
        if safe := safely(fight, attack) if must_check else attack:
            first = first or profile
            yield safe
    if first is None:
        yield from (attack for _, attack in options)


def _is_for_later(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, foe: GurpsCombatant
) -> bool:
    """Friends will have moved by the time that it has reloaded, or has come into range."""
    return shots_left(who, profile) == 0 or yards_short(fight, who, profile, position(foe)) > step(who)


def attacks_best_first(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant) -> Attacks:
    """A simulated fighter has none if it cannot hurt that foe, but could hurt another."""
    if SIMULATED not in who.values:
        in_hand = held(who)
        return _attacks(who, sorted(harmful_weapons(who.sheet), key=lambda each: each is not in_hand), target)
    yards = fight.setting.ground.yards(position(who), position(target))
    able = SILENT.call(promising_attacks, who, target, yards)
    if AVOIDS_AREAS in who.values:
        able = tuple(each for each in able if not already_there(fight, who, each[0], target))
    if len(able) > 1:
        return _given_the_time(fight, who, target, able)
    return able or _last_resorts(fight, who, target)


def promising_attacks(who: GurpsCombatant, target: GurpsCombatant, yards: int, chance: Chance) -> Attacks:
    """Those that it can make and that can hurt the target, best first."""
    able = [
        each
        for each in harmful_weapons(who.sheet)
        if _is_available(who, each) and can_hurt(who.sheet, each.name, target.sheet)
    ]
    if len(able) > 1:
        able.sort(key=lambda each: -_worth_of_next_turns(who, each, target.sheet, yards))
    return _attacks(who, able, target)


def _given_the_time(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant, able: Attacks) -> Attacks:
    """It leaves out what takes time that the fighter does not have. It finishes a spell that it has begun."""
    slow = {profile for profile, _ in able if not profile.melee and _takes_time(who, profile)}
    if slow and in_melee(fight, who):
        return _without(able, slow)
    blasts = {profile for profile in slow if profile.shape and profile.weapon.spell}
    if blasts and friend_could_charge(fight, who, target):
        able = _without(able, blasts)
    if subject := concentrating(who):
        return tuple(each for each in able if each[0].name == subject[0]) or able
    return able


def _without(attacks: Attacks, weapons: set[WeaponProfile]) -> Attacks:
    """It keeps them all if that would leave none."""
    return tuple(each for each in attacks if each[0] not in weapons) or attacks


def _takes_time(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    """Whether a ranged weapon must be readied or loaded, or a spell must be begun."""
    if profile.weapon.spell:
        return not who.values[CONCENTRATE + profile.name] and bool(casting_turns(who, profile))
    return not is_ready(who, profile) or shots_left(who, profile) == 0


def _last_resorts(fight: GurpsFight, who: GurpsCombatant, target: GurpsCombatant) -> Attacks:
    """One who can hurt nobody hopes for a critical hit. A weapon that is spent may have an area to move."""
    weapons = harmful_weapons(who.sheet)
    left = [
        each for each in weapons if _is_available(who, each) and not already_there(fight, who, each, target)
    ]
    foes = (fight.combatants[name] for name in fight.foe_names(who.name))
    if not left or any(can_hurt(who.sheet, each.name, foe.sheet) for foe in foes for each in left):
        left = [each for each in weapons if each.weapon.mobile and spent(who, each)]
    return _attacks(who, left, target)


@lru_cache(maxsize=1024)
def harmful_weapons(sheet: Sheet) -> list[WeaponProfile]:
    return [each for each in sheet.profiles if not unusable(each) and (each.damage or each.resistible)]


def _attacks(who: GurpsCombatant, weapons: Iterable[WeaponProfile], target: GurpsCombatant) -> Attacks:
    return tuple((each, attack) for each in weapons for attack in _at_each_rate(who, each, target.name))


def _at_each_rate(attacker: GurpsCombatant, profile: WeaponProfile, target: str) -> Iterator[Attack]:
    energy = chosen_energy(attacker, profile) if SIMULATED in attacker.values else None
    yield _attack(attacker.name, profile.name, target, energy, None)
    if (second := profile.weapon.second_rate_of_fire) and not profile.shape:
        left = shots_left(attacker, profile)
        if left is None or left >= second:
            yield _attack(attacker.name, profile.name, target, None, second)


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
        and has_lost(who, SHIELD_ARM)
        and has_lost(who, WEAPON_ARM)
        and uses_off_hand(who, profile)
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

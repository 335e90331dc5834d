"""Casting a missile or an area spell: its energy, its time, the roll and the cost in FP."""

from math import ceil, floor

from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.wording import counted, possessive
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.injury import harm_without_attack
from fracas.games.gurps.attributes import attribute_modifiers
from fracas.games.gurps.maneuvers import CONCENTRATE, named_counter, without_counters
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import FP, GurpsCombatant, fp_left
from fracas.games.gurps.success_rolls import (
    THREE_DICE,
    Terms,
    critical_failure,
    critical_success,
    margin,
    total,
    working,
)
from fracas.games.gurps.traits.hooks import CharacterTrait
from fracas.games.gurps.traits.listed import read_trait
from fracas.games.gurps.weapons.model import SpellKind
from fracas.games.gurps.weapons.profile import WeaponProfile

MISSILE = "missile:"
"""Followed by the spell's name. It is the energy of the missile in the caster's hand."""
ENERGY = "energy:"
"""Followed by the spell's name. It is the energy that a casting under way is to have."""

_MOST_SECONDS = 3


def is_missile(profile: WeaponProfile) -> bool:
    return profile.weapon.spell is SpellKind.MISSILE


def spell_skill(profile: WeaponProfile) -> int:
    weapon = profile.weapon
    return (weapon.skill or 0) if weapon.spell_skill is None else weapon.spell_skill


def magery(sheet: Sheet, profile: WeaponProfile) -> int:
    """A caster with no Magery still puts in 1 energy a second."""
    if profile.weapon.magery:
        return profile.weapon.magery
    included = (read_trait(text, CharacterTrait, sheet.known_traits).trait for text in sheet.included_traits)
    traits = (*sheet.character_traits.all, *included)
    return max((each.rank for each in traits if each and each.name == "Magery"), default=1) or 1


def most_energy(sheet: Sheet, profile: WeaponProfile) -> int:
    """The most that a missile can hold and have a use for."""
    most, cost = _MOST_SECONDS * magery(sheet, profile), int(profile.weapon.cost)
    return most - most % cost


def energy_for(who: GurpsCombatant, profile: WeaponProfile, asked: int | None = None) -> int:
    """By default it is that of the casting under way, or else one second's worth or the stated radius."""
    weapon, name = profile.weapon, profile.name
    under_way = who.values[ENERGY + name] if who.values[CONCENTRATE + name] else 0
    if chosen := who.values[MISSILE + name] or asked or under_way:
        return chosen
    if not is_missile(profile):
        return ceil(weapon.cost * (weapon.area or 1))
    return int(weapon.cost) * max(1, magery(who.sheet, profile) // int(weapon.cost))


def casting_seconds(sheet: Sheet, profile: WeaponProfile, energy: int) -> int:
    if is_missile(profile):
        return ceil(energy / magery(sheet, profile))
    skill, seconds = spell_skill(profile), profile.weapon.casting_time
    halvings = max(0, (skill - 15) // 5)
    return 2 * seconds if skill < 10 else -(-seconds >> halvings)


def seconds_to_go(who: GurpsCombatant, profile: WeaponProfile, energy: int) -> int:
    """The turns of `cast` still needed before the attack, which is an area spell's last second."""
    if who.values[MISSILE + profile.name]:
        return 0
    needed = casting_seconds(who.sheet, profile, energy) - (not is_missile(profile))
    return max(0, needed - who.values[CONCENTRATE + profile.name])


def fp_cost(skill: int, energy: int) -> int:
    """Skill 15 with the spell takes 1 off, and each further 5 takes 1 more."""
    return max(0, energy - max(0, (skill - 10) // 5))


def cannot_cast(who: GurpsCombatant, profile: WeaponProfile, energy: int) -> str | None:
    name, cost = profile.name, profile.weapon.cost
    if held := named_counter(who, MISSILE):
        return f"{who.name} holds {held[0]}, and must throw it before casting again."
    if is_missile(profile):
        most = most_energy(who.sheet, profile)
        if energy > most:
            level = magery(who.sheet, profile)
            return f"{name} can take {most} energy at most, in three seconds at Magery {level}."
        if energy % cost:
            return f"{name} takes its energy {cost:g} at a time. Give a multiple of that."
    elif energy < cost:
        return f"{name} costs {cost:g} for each yard of radius. Give at least that."
    if (due := fp_cost(spell_skill(profile), energy)) > max(0, fp_left(who)):
        return f"{name} would cost {due} FP, and {who.name} has {fp_left(who)}. Use less energy."
    return None


def not_cast(who: GurpsCombatant, profile: WeaponProfile, asked: int | None) -> str | None:
    """Why the spell cannot be attacked with now, if it cannot."""
    if held := who.values[MISSILE + profile.name]:
        return (
            f"{profile.name} was cast with {held} energy. Leave energy out."
            if asked and asked != held
            else None
        )
    energy = energy_for(who, profile, asked)
    if reason := cannot_cast(who, profile, energy):
        return reason
    if seconds := seconds_to_go(who, profile, energy):
        return f"{profile.name} needs {counted(seconds, 'more second')} of casting. Cast it first."
    return None


def casting_terms(who: GurpsCombatant, profile: WeaponProfile, *others: tuple[int, str]) -> Terms:
    return [(spell_skill(profile), "skill"), *others, *attribute_modifiers(who, "IQ")]


def area_spell_terms(declared: DeclaredAttack) -> Terms:
    """It is at -1 for each yard to the nearest edge."""
    shape = declared.profile.shape
    yards = max(0, declared.yards - floor(shape.reach)) if shape and shape.aimed else 0
    return casting_terms(
        declared.attacker, declared.profile, (-yards, "range"), (declared.modifier, "modifier")
    )


def release_spell(
    who: GurpsCombatant, declared: DeclaredAttack, chance: Chance
) -> tuple[GurpsCombatant, bool]:
    """The caster as the spell leaves its hand, and whether it does. It is rolled for, if it has not been."""
    profile = declared.profile
    if who.values[MISSILE + profile.name]:
        return without_counters(who, MISSILE), True
    terms = casting_terms(who, profile) if is_missile(profile) else area_spell_terms(declared)
    return roll_spell(who, who.sheet.profiles_by_name[profile.name], profile.energy, terms, chance)


def roll_spell(
    who: GurpsCombatant, profile: WeaponProfile, energy: int, terms: Terms, chance: Chance
) -> tuple[GurpsCombatant, bool]:
    """The caster after paying, and whether the spell works."""
    skill, cost = total(terms), fp_cost(spell_skill(profile), energy)

    def result(roll: int) -> tuple[bool, int]:
        if margin(roll, skill) >= 0:
            return True, 0 if critical_success(roll, skill) else cost
        return False, cost if critical_failure(roll, skill) else min(cost, 1)

    if chance.explaining:
        seconds = counted(casting_seconds(who.sheet, profile, energy), "second")
        text = "{weapon} takes {seconds} and {energy} energy, which costs {cost} FP"
        chance.note("Spell", text, who.name, weapon=profile.name, seconds=seconds, energy=energy, cost=cost)
    chance.purpose("spell", "To cast {weapon}", weapon=profile.name)
    roll = chance.roll("spell", THREE_DICE, result, by=who.name)
    works, paid = result(roll)
    if chance.explaining:
        _explain(who.name, profile.with_energy(energy), terms, roll, paid, chance)
    who = without_counters(who, (CONCENTRATE, ENERGY))
    return harm_without_attack(who, FP, paid, chance) if paid else who, works


def _explain(who: str, profile: WeaponProfile, terms: Terms, roll: int, paid: int, chance: Chance) -> None:
    works = margin(roll, total(terms)) >= 0
    text = "{working}, and {roll} {result}, for {paid} FP"
    result = "succeeds" if works else "fails"
    chance.note("Casting", text, who, working=working(terms), roll=roll, result=result, paid=paid)
    if not works:
        chance.say("{whose} {weapon} fails.", whose=possessive(who), weapon=profile.name)
    elif is_missile(profile):
        chance.say(
            "{who} casts {weapon}, for {damage}.", who=who, weapon=profile.name, damage=str(profile.damage)
        )
    if critical_failure(roll, total(terms)):
        chance.ruling("Critical failure", "what else goes wrong is the game master's to say", ())


def with_casting_done(who: GurpsCombatant, profile: WeaponProfile, asked: int | None) -> GurpsCombatant:
    """For an attack outside a fight: the time has been spent, and the roll is still to be made."""
    seconds = seconds_to_go(who, profile, energy_for(who, profile, asked))
    return who.after(SetValue(CONCENTRATE + profile.name, seconds))

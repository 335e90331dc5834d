"""From a hit to its wounds: the damage roll, DR, the wounding modifier and the roll to resist."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Source
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.dice import D6
from fracas.games.gurps.attack.explain import explain_damage, explain_dr
from fracas.games.gurps.attack.hit import FRAGMENT, CrippledPart, Injury, KnockdownRoll, LandedHit, Wound
from fracas.games.gurps.attack.victim_traits import (
    effective_dr,
    injury_multiplier,
    is_immune,
    natural_dr,
    reduced_injury,
)
from fracas.games.gurps.attack.wounding import (
    EXTREMITIES,
    KNOCKDOWN_PENALTIES,
    LIMBS,
    SENSITIVE,
    part_struck,
    skull_dr,
    with_skull_dr,
    wounding_modifier,
)
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.success_rolls import succeeds, total, working
from fracas.games.gurps.traits.hooks import condition_class
from fracas.games.gurps.weapons.damage_line import DamageLine, DamageType
from fracas.games.gurps.weapons.enhancements import InternalExplosion, Resistible


class Strike(NamedTuple):
    injury: Injury
    passed: int | None
    """The damage that passed DR. It is None if there was no damage, or the victim avoids it."""
    resisted: bool


def strike(hit: LandedHit, chance: Chance) -> Strike:
    """The hit's own damage, and its own roll to resist."""
    dr = _protection(hit, chance)
    damage, resistible = hit.profile.damage, hit.profile.resistible
    traits = hit.victim.character_traits
    if traits.classes or not hit.modifiers.can_stun:
        damage = None if damage and is_immune(hit, "ignores_damage", chance) else damage
        resistible = None if resistible and is_immune(hit, "ignores_effect", chance) else resistible
    # DR meets the damage, so it does not also help the roll that avoids it.
    if (damage or resistible) and (roll := hit.profile.roll_against_damage) and resists(hit, roll, 0, chance):
        return Strike(Injury(), None, True)
    if damage and hit.modifiers.damage:
        damage = damage._replace(adds=damage.adds + total(hit.modifiers.damage))
    if damage and hit.critical:
        damage = damage._replace(times=damage.times * hit.critical.times)
    injury, passed = _wound(hit, damage, dr, chance) if damage else (Injury(), None)
    rolls_after = not hit.profile.roll_against_damage
    resisted = resistible is not None and rolls_after and resists(hit, resistible, dr, chance)
    if resistible and resistible.effect and not resisted:
        condition = resistible.condition(hit.intensity, hit.victim.known_traits)
        source = Source(hit.attacker, hit.profile.name)
        injury = injury.plus(Injury(afflictions=(GiveCondition(condition, hit.next_turn, source),)))
    return Strike(injury, passed, resisted)


def _protection(hit: LandedHit, chance: Chance) -> int:
    sheet, profile = hit.victim, hit.profile
    armor = [sheet.body.dr(location, profile.damage_type) for location in hit.locations]
    if hit.chinks or "skull" in hit.locations[0]:
        armor[0] = _at_location(hit, armor[0], chance)
    if sheet.character_traits.having["natural_dr"]:
        armor = [
            max(0, each + natural_dr(hit, at, chance)) for at, each in zip(hit.locations, armor, strict=True)
        ]
    if hit.modifiers.dr:
        armor = [max(0, each + total(hit.modifiers.dr)) for each in armor]
    worn = -(-sum(armor) // len(armor))  # The average rounds up.
    total_dr = worn + (hit.all_cover if hit.screens else hit.cover)
    dr = profile.against_dr(total_dr, hit.intensity)
    if chance.explaining and (profile.damage or profile.resistible) and (total_dr or dr or hit.modifiers.dr):
        explain_dr(hit, armor, worn, total_dr, chance)
    dr = dr if dr == total_dr else effective_dr(hit, dr, total_dr, chance)
    return hit.critical.against_dr(dr) if hit.critical else dr


def _at_location(hit: LandedHit, listed: int, chance: Chance) -> int:
    """A chink halves DR, except the skull's own."""
    sheet, location = hit.victim, hit.locations[0]
    whole = with_skull_dr(sheet, location, listed)
    worn = max(0, whole - skull_dr(sheet, location))
    if not (hit.chinks and worn):
        return whole
    chance.note("Chink", "{who}: DR {dr} is halved", sheet.name, who=sheet.name, dr=worn)
    return whole - worn + worn // 2


def _wound(hit: LandedHit, damage: DamageLine, dr: int, chance: Chance) -> tuple[Injury, int]:
    """The injury, and the damage that passed DR."""
    sheet, location = hit.victim, hit.locations[0]
    rolled = _roll_damage(hit, damage, dr, chance) if damage.dice else 0
    basic = hit.intensity.applied_to(damage.basic(rolled))
    part = part_struck(sheet, location)
    modifier, traits = wounding_modifier(sheet, hit.profile, part), sheet.character_traits
    if damage.internal and hit.profile.has(InternalExplosion):
        modifier = InternalExplosion.wounding_modifier(part)
    if basic > dr and traits.having["injury_multiplier"]:
        modifier *= injury_multiplier(hit, chance)
    injury = max(1, (basic - dr) * modifier.numerator // modifier.denominator) if basic > dr else 0
    if chance.explaining:
        explain_damage(hit, damage, damage.basic(rolled), dr, modifier, injury, chance)
    for trait in () if injury else traits.having["blunt_trauma"]:
        if injury := trait.blunt_trauma(Wound(hit, basic, dr)):
            chance.note(
                trait.name, "{who} takes {hp} HP of blunt trauma", hit.dr_owners, who=sheet.name, hp=injury
            )
            injury = reduced_injury(hit, injury, chance)
            break
    for trait in traits.having["injury"]:
        if (changed := trait.injury(injury, hit)) != injury:
            text = "{who} takes only {most}" if changed < injury else "{who} takes {most}"
            chance.note(trait.name, text, hit.dr_owners, who=sheet.name, most=changed)
            injury = changed
    if damage.type is DamageType.FATIGUE:
        return Injury(fp=injury), max(0, basic - dr)
    crippled: tuple[CrippledPart, ...] = ()
    if hit.modifiers.can_cripple:
        injury, crippled = _cripple(sheet, location, part, injury, chance)
    knockback = basic * damage.knockback // max(sheet.st + traits.knockback_st - 2, 1)
    knockdowns = _knockdowns(hit, part, injury, bool(crippled)) if hit.modifiers.can_stun else ()
    result = Injury(injury, 0, knockdowns, knockback, (), crippled)
    for trait in traits.having["after_wound"]:
        result = trait.after_wound(result, Wound(hit, basic, dr), chance)
    return result, max(0, basic - dr)


def _knockdowns(hit: LandedHit, part: str, injury: int, crippled: bool) -> tuple[KnockdownRoll, ...]:
    """The roll against knockdown that one injury calls for. Only a major wound has its location's penalty."""
    if 2 * injury > hit.victim.hp or (injury and hit.critical and hit.critical.major):
        return (KnockdownRoll(True, KNOCKDOWN_PENALTIES.get(part, 0), hit.modifiers.knockdown),)
    shocking = part in SENSITIVE and injury >= hit.victim.hp_per_shock
    return (KnockdownRoll(False, 0, hit.modifiers.knockdown),) if crippled or shocking else ()


def _roll_damage(hit: LandedHit, damage: DamageLine, dr: int, chance: Chance) -> int:
    if hit.critical and hit.critical.maximum:
        return 6 * damage.dice
    # Every roll that DR stops has the same result, unless it causes knockback or a trait reads it.
    stopped = 0 if damage.knockback or hit.victim.character_traits.reads_stopped_damage else dr

    def effective(rolled: int) -> int:
        return max(hit.intensity.applied_to(damage.basic(rolled)), stopped)

    name = f"{hit.roll}:{hit.victim.name}"
    if chance.explaining:
        source = "a fragment" if hit.roll == FRAGMENT else hit.profile.name
        chance.purpose(name, "Damage to {who} from {source}", who=hit.victim.name, source=source)
    return chance.roll(name, D6(damage.dice), effective, by=hit.attacker)


def _cripple(
    sheet: Sheet, location: str, part: str, injury: int, chance: Chance
) -> tuple[int, tuple[CrippledPart, ...]]:
    """The injury that counts, and the location if it is crippled. A limb loses any injury beyond that."""
    if part not in LIMBS and part not in EXTREMITIES:
        return injury, (CrippledPart(location),) if part == "eye" and 10 * injury > sheet.hp else ()
    enough = sheet.hp // (2 if part in LIMBS else 3) + 1
    if injury < enough:
        return injury, ()
    text = "{who}: {hp} HP cripple the {location}, and any more is lost"
    chance.note("Crippling", text, sheet.name, who=sheet.name, hp=enough, location=location)
    return enough, (CrippledPart(location, injury >= 2 * enough),)


def resists(hit: LandedHit, resistible: Resistible, dr: int, chance: Chance) -> bool:
    who = hit.victim.name
    terms = [
        (hit.victim.ht, "HT"),
        (resistible.ht_modifier, "for the attack"),
        (dr, "DR"),
        (hit.intensity.resistance_bonus, "for distance"),
        *hit.modifiers.resist,
    ]
    chance.purpose(f"resist:{who}", "HT to resist {weapon}", weapon=hit.profile.name)
    made = succeeds(f"resist:{who}", total(terms), chance, by=who)
    result = "resists" if made else "fails"
    chance.note(
        "Resist",
        "{who}: {working}, and {result}",
        hit.dr_owners,
        who=who,
        working=working(terms),
        result=result,
    )
    if resistible.effect and not made and chance.explaining:
        condition_class(hit.victim.known_traits, resistible.effect)(Condition(resistible.effect)).explain(
            who, chance
        )
    return made

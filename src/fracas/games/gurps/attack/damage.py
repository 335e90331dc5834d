"""From a hit to its wounds: the damage roll, DR, the wounding modifier and the roll to resist."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.dice import D6
from fracas.games.gurps.attack.explain import explain_damage, explain_dr
from fracas.games.gurps.attack.hit import FRAGMENT, Injury, KnockdownRoll, LandedHit
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.conditions import trait_of
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.success_rolls import succeeds, total, working
from fracas.games.gurps.traits.injury_tolerance import EXTREMITIES, LIMBS
from fracas.games.gurps.weapons.damage_line import DamageLine, DamageType
from fracas.games.gurps.weapons.enhancements import Resistible


def resolve_hit(hit: LandedHit, chance: Chance) -> Injury:
    dr = _protection(hit, chance)
    damage = hit.profile.damage
    wounds = _wound(hit, damage, dr, chance) if damage else Injury()
    resistible = hit.profile.resistible
    if resistible and not _resists(hit, resistible, dr, chance):
        return wounds._replace(affliction=resistible.condition(hit.intensity))
    return wounds


def _protection(hit: LandedHit, chance: Chance) -> int:
    sheet, profile = hit.victim, hit.profile
    armor = [sheet.body.dr(location, profile.damage_type) for location in hit.locations]
    worn = -(-sum(armor) // len(armor))
    total_dr = worn + hit.cover + sum(dr for _, dr in hit.screens) if hit.screens else worn + hit.cover
    dr = profile.against_dr(total_dr, hit.intensity)
    if chance.explaining and (profile.damage or profile.resistible) and (total_dr or dr):
        explain_dr(hit, armor, worn, total_dr, chance)
    return dr


def _wound(hit: LandedHit, damage: DamageLine, dr: int, chance: Chance) -> Injury:
    sheet, location = hit.victim, hit.locations[0]
    rolled = _roll_damage(hit, damage, dr, chance) if damage.dice else 0
    basic = hit.intensity.applied_to(damage.basic(rolled))
    modifier = sheet.physique.wounding(damage.type, kind_of(location))
    injury = max(1, (basic - dr) * modifier.numerator // modifier.denominator) if basic > dr else 0
    if chance.explaining:
        explain_damage(hit, damage, damage.basic(rolled), dr, modifier, injury, chance)
    most = None if hit.large_area else sheet.physique.most_from_one_hit(damage.type)
    if most is not None and injury > most:
        injury = most
        chance.note(sheet.physique.name, "{who} takes only {most}", sheet.name, who=sheet.name, most=most)
    if damage.type is DamageType.FATIGUE:
        return Injury(fp=injury)
    injury, crippled = _cripple(sheet, location, injury, chance)
    knockback = basic * damage.knockback // max(sheet.st - 2, 1)
    return Injury(injury, 0, _knockdowns(sheet, location, injury, bool(crippled)), knockback, None, crippled)


def _knockdowns(sheet: Sheet, location: str, injury: int, crippled: bool) -> tuple[KnockdownRoll, ...]:
    """The roll against knockdown that one injury calls for. Only a major wound has its location's penalty."""
    part = kind_of(location)
    if 2 * injury > sheet.hp:
        return (KnockdownRoll(True, sheet.physique.knockdown_penalty(part)),)
    shocking = sheet.physique.is_sensitive(part) and injury >= sheet.hp_per_shock
    return (KnockdownRoll(False),) if crippled or shocking else ()


def _roll_damage(hit: LandedHit, damage: DamageLine, dr: int, chance: Chance) -> int:
    # All that DR stops is alike, unless it knocks back.
    stopped = 0 if damage.knockback else dr

    def felt(rolled: int) -> int:
        return max(hit.intensity.applied_to(damage.basic(rolled)), stopped)

    name = f"{hit.roll}:{hit.victim.name}"
    if chance.explaining:
        source = "a fragment" if hit.roll == FRAGMENT else hit.profile.name
        chance.purpose(name, "Damage to {who} from {source}", who=hit.victim.name, source=source)
    return chance.roll(name, D6(damage.dice), felt, by=hit.attacker)


def _cripple(sheet: Sheet, location: str, injury: int, chance: Chance) -> tuple[int, tuple[str, ...]]:
    part = kind_of(location)
    enough = sheet.hp // (2 if part in LIMBS else 3) + 1
    if injury < enough or part not in (*LIMBS, *EXTREMITIES):
        return injury, ()
    text = "{who}: {hp} HP cripple the {location}, and any more is lost. Say what it can no longer do"
    chance.ruling("Crippling", text, sheet.name, who=sheet.name, hp=enough, location=location)
    return enough, (location,)


def _resists(hit: LandedHit, resistible: Resistible, dr: int, chance: Chance) -> bool:
    who = hit.victim.name
    terms = [
        (hit.victim.ht, "HT"),
        (resistible.modifier, "for the attack"),
        (dr, "DR"),
        (hit.intensity.resistance_bonus, "for distance"),
    ]
    chance.purpose(f"resist:{who}", "HT to resist {weapon}", weapon=hit.profile.name)
    resists = succeeds(f"resist:{who}", total(terms), chance, by=who)
    result = "resists" if resists else "fails"
    chance.note(
        "Resist",
        "{who}: {working}, and {result}",
        hit.dr_owners,
        who=who,
        working=working(terms),
        result=result,
    )
    if not resists and chance.explaining:
        trait_of(resistible.effect)(Condition(resistible.effect)).explain(who, chance)
    return resists

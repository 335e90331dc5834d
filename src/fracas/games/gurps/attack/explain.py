"""The steps that explain an attack."""

from collections.abc import Iterable
from fractions import Fraction

from fracas.core.chance import Chance
from fracas.core.wording import Term, listed
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.hit import LandedHit
from fracas.games.gurps.success_rolls import critical_failure, margin, total, working
from fracas.games.gurps.weapons.damage_line import LEFT_TO_GM, DamageLine, DamageType


def explain_roll(declared: DeclaredAttack, roll: int, chance: Chance, *, on_table: bool = False) -> None:
    if not chance.explaining:
        return
    terms, who, damage = declared.terms(), declared.attacker.name, declared.profile.damage
    by = margin(roll, total(terms))
    result = f"makes it by {by}" if by >= 0 else f"misses by {-by}"
    text = "{working}, and {roll} {result}"
    shows: tuple[str, ...] = (who,)
    if declared.target and declared.target_modifies():
        chance.note("Skill", "{working}", who, working=declared.own_working())
        shows = (who, declared.target.name)
    chance.note("To hit", text, shows, working=working(terms), skill=total(terms), roll=roll, result=result)
    if critical_failure(roll, total(terms) - declared.bonus_without_criticals) and not on_table:
        chance.ruling("Critical miss", "any mishap beyond the miss is the game master's to say", ())
    for modifier in damage.modifiers if damage else ():
        if modifier in LEFT_TO_GM:
            chance.ruling(LEFT_TO_GM[modifier], "its side effects are the game master's to say", ())


def explain_dr(hit: LandedHit, armor: list[int], worn: int, total_dr: int, chance: Chance) -> None:
    """The DR from a screening body has steps of its own, since it reveals that body's HP."""
    who, profile = hit.victim.name, hit.profile
    rule = "Large-area DR" if len(armor) > 1 else "DR"
    text = " and ".join(f"{location} {each}" for location, each in zip(hit.locations, armor, strict=True))
    if hit.modifiers.dr:
        text += f" ({_with(hit.modifiers.dr)})"
    text += f" average {worn}" * (len(armor) > 1) + f", + {hit.cover} cover" * bool(hit.cover)
    if hit.screens:
        own = worn + hit.cover
        chance.note(rule, "{who}: {working}", who, who=who, working=text, dr=own)
        chance.note("Cover", "{who} is screened by {screens}", (), who=who, screens=listed(hit.dr_owners[1:]))
        bodies = "".join(f" + {dr} for {name}" for name, dr in hit.screens)
        rule, text = "DR with cover", f"{own}{bodies} = {total_dr}"
    for trait in profile.modifiers:
        if (changed := trait.against_dr(total_dr, hit.intensity)) != total_dr:
            text += f", {changed} after {trait.name}"
    dr = profile.against_dr(total_dr, hit.intensity)
    chance.note(rule, "{who}: {working}", hit.dr_owners, who=who, working=text, dr=dr)


def explain_damage(
    hit: LandedHit,
    damage: DamageLine,
    basic: int,
    dr: int,
    modifier: Fraction | int,
    injury: int,
    chance: Chance,
) -> None:
    who, intensity = hit.victim.name, hit.intensity
    left = intensity.applied_to(basic)
    text = f"{basic} from {damage._replace(fragments=None)}"
    text += f" ({_with(hit.modifiers.damage)})" if hit.modifiers.damage else ""
    text += ", halved at 1/2D" * intensity.halved
    text += f", divided by {round(intensity.divisor, 2):g}" * (intensity.divisor != 1)
    text += f" = {left}" * (left != basic)
    chance.note("Damage", "{who}: {working}", hit.attacker, who=who, working=text, damage=left)
    text = f"{left} - {dr} DR" if dr else str(left)
    if modifier != 1 and injury:
        text = f"{f'({text})' if dr else text} x {float(modifier):.3g} {damage.type}"
    where = f" to the {hit.locations[0]}" * (hit.locations[0] != hit.victim.body.trunk)
    unit = "FP" if damage.type is DamageType.FATIGUE else "HP"
    text = f"{text} = " * (text != str(injury)) + f"{injury} {unit}{where}"
    chance.note("Injury", "{who}: {working}", hit.dr_owners, who=who, working=text, injury=injury)


def _with(terms: Iterable[Term]) -> str:
    return "with " + listed(f"{amount:+} {why}" for amount, why in terms)

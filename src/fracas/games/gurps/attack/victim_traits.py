"""Asks a victim's traits about one hit, and explains their answers."""

from fractions import Fraction
from typing import Literal

from fracas.core.chance import Chance
from fracas.games.gurps.attack.hit import LandedHit
from fracas.games.gurps.state import STUNNED


def is_immune(hit: LandedHit, hook: Literal["ignores_damage", "ignores_effect"], chance: Chance) -> bool:
    who, weapon = hit.victim.name, hit.profile
    for trait in hit.victim.character_traits.having[hook]:
        if getattr(trait, hook)(weapon):
            text = "{who} is immune to the {part} of {weapon}"
            chance.note(
                trait.name, text, who, who=who, part=hook.removeprefix("ignores_"), weapon=weapon.name
            )
            return True
    stuns = hook == "ignores_effect" and weapon.resistible and weapon.resistible.effect == STUNNED
    if stuns and not hit.modifiers.can_stun:
        chance.ignore("Resist", "{who} cannot be stunned", who, who=who)
        return True
    return False


def natural_dr(hit: LandedHit, location: str, chance: Chance) -> int:
    sheet, added = hit.victim, 0
    for trait in sheet.character_traits.having["natural_dr"]:
        if dr := trait.natural_dr(sheet, location, hit.profile):
            text = "{who}: {dr} DR on the {location} against {weapon}"
            values = {"dr": f"{dr:+}", "location": location, "weapon": hit.profile.name}
            chance.note(trait.name, text, sheet.name, who=sheet.name, **values)
            added += dr
    return added


def effective_dr(hit: LandedHit, usual: int, full: int, chance: Chance) -> int:
    for trait in hit.victim.character_traits.having["effective_dr"]:
        if (dr := trait.effective_dr(usual, full, hit)) != usual:
            text = "{who}: DR {dr} counts, and not {usual}"
            chance.note(trait.name, text, hit.dr_owners, who=hit.victim.name, dr=dr, usual=usual)
            usual = dr
    return usual


def reduced_injury(hit: LandedHit, injury: int, chance: Chance) -> int:
    """Damage Reduction divides any injury, but a Vulnerability multiplies only what passes DR."""
    traits, who = hit.victim.character_traits.having["injury_multiplier"], hit.victim.name
    lower = [(factor, each.name) for each in traits if (factor := each.injury_multiplier(hit.profile)) < 1]
    if not lower:
        return injury
    factor, name = max(lower)
    chance.note(name, "{who} takes x{factor} of that", who, who=who, factor=str(factor))
    return max(1, int(injury * factor))


def injury_multiplier(hit: LandedHit, chance: Chance) -> Fraction | int:
    """Of several traits with one name, such as two Vulnerabilities, the one that multiplies most counts."""
    who = hit.victim.name
    by_name: dict[str, Fraction | int] = {}
    for trait in hit.victim.character_traits.having["injury_multiplier"]:
        if (factor := trait.injury_multiplier(hit.profile)) != 1:
            by_name[trait.name] = max(factor, by_name.get(trait.name, 0))
    product: Fraction | int = 1
    for name, factor in by_name.items():
        chance.note(name, "{who} takes x{factor} of what passes DR", who, who=who, factor=str(factor))
        product *= factor
    return product

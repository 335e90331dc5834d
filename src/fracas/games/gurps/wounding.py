"""From a hit to its wounds: the damage roll, DR, the wounding modifier and the roll to resist."""

from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.dice import D6
from fracas.core.wording import listed
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.conditions import trait_of
from fracas.games.gurps.damage import Damage, DamageType
from fracas.games.gurps.physique import EXTREMITIES, LIMBS
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import succeeds, total, working
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.traits import Force, Resistible

FRAGMENT = "fragment"
"""The name of the roll for a fragment's damage."""


class Knockdown(NamedTuple):
    """A roll against knockdown that an injury calls for."""

    major_wound: bool
    modifier: int = 0


class Fall(IntEnum):
    """What comes of a roll against knockdown, from best to worst."""

    NONE = 0
    STUNNED = 1
    UNCONSCIOUS = 2


class Wounds(NamedTuple):
    """What one or more hits come to, before the victim rolls to bear them."""

    hp: int = 0
    fp: int = 0
    knockdowns: tuple[Knockdown, ...] = ()
    """The rolls against knockdown that are still to be made."""
    knockback: int = 0
    affliction: Condition | None = None
    crippled: tuple[str, ...] = ()
    fall: Fall = Fall.NONE
    """The worst result of the rolls against knockdown that have been made."""

    @property
    def harmless(self) -> bool:
        return not (self.hp or self.fp or self.affliction)

    def plus(self, other: "Wounds") -> "Wounds":
        # Exact odds add up some hundred thousand of these, and names and the usual constructor cost double.
        hp, fp, rolls, push, effect, limbs, fall = self
        hp2, fp2, rolls2, push2, effect2, limbs2, fall2 = other
        fall = fall if fall > fall2 else fall2
        sums = hp + hp2, fp + fp2, rolls + rolls2, push + push2, effect or effect2, limbs + limbs2, fall
        return tuple.__new__(Wounds, sums)


class Hit(NamedTuple):
    """One hit. It holds nothing of the map or of the victim's state, so like hits are worked out once."""

    attacker: str
    victim: Sheet
    profile: Profile
    force: Force
    cover: int
    locations: tuple[str, ...]
    """The one that is struck, or the two whose DR is averaged, the torso first."""
    large_area: bool = False
    roll: str = "damage"
    screens: tuple[tuple[str, int], ...] = ()
    """The name and the DR of each body in the way. `cover` is that of walls alone."""

    @property
    def dr_owners(self) -> tuple[str, ...]:
        """Whose numbers the total DR gives away."""
        return self.victim.name, *(name for name, _ in self.screens)


def land(hit: Hit, chance: Chance) -> Wounds:
    dr = _protection(hit, chance)
    damage = hit.profile.damage
    wounds = _wound(hit, damage, dr, chance) if damage else Wounds()
    resistible = hit.profile.resistible
    if resistible and not _resists(hit, resistible, dr, chance):
        return wounds._replace(affliction=resistible.condition(hit.force))
    return wounds


def _protection(hit: Hit, chance: Chance) -> int:
    sheet, profile = hit.victim, hit.profile
    armor = [sheet.body.dr(location, profile.damage_type) for location in hit.locations]
    worn = -(-sum(armor) // len(armor))
    total_dr = worn + hit.cover + sum(dr for _, dr in hit.screens) if hit.screens else worn + hit.cover
    dr = profile.against_dr(total_dr, hit.force)
    if chance.explaining and (profile.damage or profile.resistible) and (total_dr or dr):
        _explain_dr(hit, armor, worn, total_dr, chance)
    return dr


def _explain_dr(hit: Hit, armor: list[int], worn: int, total_dr: int, chance: Chance) -> None:
    """A body's worth as cover has steps of its own, since it gives away that body's HP."""
    who, profile = hit.victim.name, hit.profile
    rule = "Large-area DR" if len(armor) > 1 else "DR"
    text = " and ".join(f"{location} {each}" for location, each in zip(hit.locations, armor, strict=True))
    text += f" average {worn}" * (len(armor) > 1) + f", + {hit.cover} cover" * bool(hit.cover)
    if hit.screens:
        own = worn + hit.cover
        chance.note(rule, "{who}: {working}", who, who=who, working=text, dr=own)
        chance.note("Cover", "{who} is screened by {screens}", (), who=who, screens=listed(hit.dr_owners[1:]))
        bodies = "".join(f" + {dr} for {name}" for name, dr in hit.screens)
        rule, text = "DR with cover", f"{own}{bodies} = {total_dr}"
    for trait in profile.modifiers:
        if (changed := trait.against_dr(total_dr, hit.force)) != total_dr:
            text += f", {changed} after {trait.name}"
    dr = profile.against_dr(total_dr, hit.force)
    chance.note(rule, "{who}: {working}", hit.dr_owners, who=who, working=text, dr=dr)


def _wound(hit: Hit, damage: Damage, dr: int, chance: Chance) -> Wounds:
    sheet, location = hit.victim, hit.locations[0]
    rolled = _roll_damage(hit, damage, dr, chance) if damage.dice else 0
    basic = hit.force.lessen(damage.basic(rolled))
    modifier = sheet.physique.wounding(damage.type, kind_of(location))
    injury = max(1, (basic - dr) * modifier.numerator // modifier.denominator) if basic > dr else 0
    if chance.explaining:
        _explain(hit, damage, damage.basic(rolled), dr, modifier, injury, chance)
    most = None if hit.large_area else sheet.physique.most_from_one_hit(damage.type)
    if most is not None and injury > most:
        injury = most
        chance.note(sheet.physique.name, "{who} takes only {most}", sheet.name, who=sheet.name, most=most)
    if damage.type is DamageType.FATIGUE:
        return Wounds(fp=injury)
    injury, crippled = _cripple(sheet, location, injury, chance)
    knockback = basic * damage.knockback // max(sheet.st - 2, 1)
    return Wounds(injury, 0, _knockdowns(sheet, location, injury, bool(crippled)), knockback, None, crippled)


def _knockdowns(sheet: Sheet, location: str, injury: int, crippled: bool) -> tuple[Knockdown, ...]:
    """The roll against knockdown that one injury calls for. Only a major wound has its location's penalty."""
    part = kind_of(location)
    if 2 * injury > sheet.hp:
        return (Knockdown(True, sheet.physique.knockdown_penalty(part)),)
    shocking = sheet.physique.is_sensitive(part) and injury >= sheet.hp_per_shock
    return (Knockdown(False),) if crippled or shocking else ()


def _roll_damage(hit: Hit, damage: Damage, dr: int, chance: Chance) -> int:
    # All that DR stops is alike, unless it knocks back.
    stopped = 0 if damage.knockback else dr

    def felt(rolled: int) -> int:
        return max(hit.force.lessen(damage.basic(rolled)), stopped)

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


def _resists(hit: Hit, resistible: Resistible, dr: int, chance: Chance) -> bool:
    who = hit.victim.name
    terms = [
        (hit.victim.ht, "HT"),
        (resistible.modifier, "for the attack"),
        (dr, "DR"),
        (hit.force.resistance_bonus, "for distance"),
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


def _explain(
    hit: Hit, damage: Damage, basic: int, dr: int, modifier: Fraction | int, injury: int, chance: Chance
) -> None:
    who, force = hit.victim.name, hit.force
    left = force.lessen(basic)
    text = f"{basic} from {damage._replace(fragments=None)}" + ", halved at 1/2D" * force.halved
    text += f", divided by {round(force.divisor, 2):g}" * (force.divisor != 1)
    text += f" = {left}" * (left != basic)
    chance.note("Damage", "{who}: {working}", hit.attacker, who=who, working=text, damage=left)
    text = f"{left} - {dr} DR" if dr else str(left)
    if modifier != 1 and injury:
        text = f"{f'({text})' if dr else text} x {float(modifier):.3g} {damage.type}"
    where = f" to the {hit.locations[0]}" * (hit.locations[0] != hit.victim.body.trunk)
    unit = "FP" if damage.type is DamageType.FATIGUE else "HP"
    text = f"{text} = " * (text != str(injury)) + f"{injury} {unit}{where}"
    chance.note("Injury", "{who}: {working}", hit.dr_owners, who=who, working=text, injury=injury)

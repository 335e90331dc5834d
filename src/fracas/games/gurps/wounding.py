"""From a hit to its wounds: the damage roll, DR, the wounding modifier and the roll to resist."""

from fractions import Fraction
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.dice import D6
from fracas.core.wording import spoken
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.damage import Damage, DamageType
from fracas.games.gurps.physique import EXTREMITIES, LIMBS
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import succeeds, total, working
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import DEFEATS, STUNNED
from fracas.games.gurps.traits import Force, Resistible


class Wounds(NamedTuple):
    """What one or more hits come to, before the victim rolls to bear them."""

    hp: int = 0
    fp: int = 0
    major: int = 0
    """How many are major wounds."""
    knockback: int = 0
    affliction: Condition | None = None
    crippled: tuple[str, ...] = ()

    @property
    def harmless(self) -> bool:
        return not (self.hp or self.fp or self.affliction)

    def plus(self, other: "Wounds") -> "Wounds":
        # Exact odds add up some hundred thousand of these, and names and the usual constructor cost double.
        hp, fp, major, push, effect, limbs = self
        hp2, fp2, major2, push2, effect2, limbs2 = other
        sums = hp + hp2, fp + fp2, major + major2, push + push2, effect or effect2, limbs + limbs2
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
    dr = profile.against_dr(worn + hit.cover, hit.force)
    if chance.explaining and (profile.damage or profile.resistible) and (worn or hit.cover or dr):
        text = " and ".join(f"{location} {each}" for location, each in zip(hit.locations, armor, strict=True))
        text += f" average {worn}" * (len(armor) > 1) + f", + {hit.cover} cover" * bool(hit.cover)
        for trait in profile.modifiers:
            if (changed := trait.against_dr(worn + hit.cover, hit.force)) != worn + hit.cover:
                text += f", {changed} after {trait.name}"
        rule = "Large-area DR" if len(armor) > 1 else "DR"
        chance.note(rule, "{who}: {working}", sheet.name, who=sheet.name, working=text, dr=dr)
    return dr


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
    return Wounds(injury, 0, int(2 * injury > sheet.hp), knockback, None, crippled)


def _roll_damage(hit: Hit, damage: Damage, dr: int, chance: Chance) -> int:
    # All that DR stops is alike, unless it knocks back.
    stopped = 0 if damage.knockback else dr

    def felt(rolled: int) -> int:
        return max(hit.force.lessen(damage.basic(rolled)), stopped)

    return chance.roll(f"{hit.roll}:{hit.victim.name}", D6(damage.dice), felt, by=hit.attacker)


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
    resists = succeeds(f"resist:{who}", total(terms), chance, by=who)
    result = "resists" if resists else "fails"
    chance.note(
        "Resist", "{who}: {working}, and {result}", who, who=who, working=working(terms), result=result
    )
    if not resists and resistible.effect not in (STUNNED, *DEFEATS):
        text = "what {effect} does to {who}, and for how long, is the game master's to say"
        chance.ruling("Affliction", text, (), who=who, effect=spoken(resistible.effect))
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
    chance.note("Injury", "{who}: {working}", who, who=who, working=text, injury=injury)

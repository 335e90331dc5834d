"""The roll to hit: what is aimed at what, and at what skill."""

from typing import NamedTuple

from fracas.core.combatant import Point, Source
from fracas.games.gurps.state import PRONE, SHOCK, GurpsCombatant, attack_modifiers
from fracas.games.gurps.success_rolls import Terms, range_penalty, total, working
from fracas.games.gurps.weapons.profile import WeaponProfile

_SIZE = "SM"


class DeclaredAttack(NamedTuple):
    """An attack as it is declared, with every default filled in."""

    attacker: GurpsCombatant
    profile: WeaponProfile
    target: GurpsCombatant | None
    """None where it is aimed at a point."""
    point: Point
    yards: int
    seconds_aimed: int
    shots: int
    location: str | None
    modifier: int

    @property
    def source(self) -> Source:
        return Source(self.attacker.name, self.profile.name)

    def terms(self) -> Terms:
        attacker, profile, target = self.attacker, self.profile, self.target
        terms = [(profile.weapon.skill or 0, "skill")]
        if profile.melee:
            terms.append((-4 * attacker.has(PRONE), "lying down"))
        else:
            terms.append((range_penalty(self.yards), "range"))
            if self.seconds_aimed:
                terms.append((profile.weapon.acc + min(self.seconds_aimed, 3) - 1, "aim"))
        if profile.shape:
            terms.append((profile.shape.spot_bonus, "for aiming at a spot"))
        elif target:
            terms += [(target.sheet.sm, _SIZE), (profile.fire.bonus(self.shots), "rapid fire")]
            if self.location:
                terms.append((target.sheet.body.penalties[self.location], self.location))
        return [
            *terms,
            *attack_modifiers(attacker),
            (-attacker.values[SHOCK], "shock"),
            (self.modifier, "modifier"),
        ]

    def own_working(self) -> str:
        """The skill to hit as the attacker's player may see it, which is without the target's SM."""
        terms = self.terms()
        own = [term for term in terms if term[1] != _SIZE]
        return working(own) + (", before the target's size" if total(own) != total(terms) else "")


def only_location(declared: DeclaredAttack, victim: GurpsCombatant) -> str | None:
    """The only part of the victim that is inside, if the attack or its sheet names one."""
    if declared.location and declared.target and declared.target.name == victim.name:
        return declared.location
    return victim.sheet.exposed[0] if len(victim.sheet.exposed) == 1 else None

"""The roll to hit: what is aimed at what, and at what skill."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point, Source
from fracas.games.gurps.damage import LEFT_TO_REFEREE
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import Terms, critical_failure, margin, range_penalty, total, working
from fracas.games.gurps.state import PRONE, SHOCK, Fighter, attack_modifiers

_SIZE = "SM"


class Attempt(NamedTuple):
    """An attack as it is declared, with every default filled in."""

    attacker: Fighter
    profile: Profile
    target: Fighter | None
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
        if profile.footprint:
            terms.append((profile.footprint.spot_bonus, "for aiming at a spot"))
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


def explain_roll(attempt: Attempt, roll: int, chance: Chance) -> None:
    if not chance.explaining:
        return
    terms, who, damage = attempt.terms(), attempt.attacker.name, attempt.profile.damage
    by = margin(roll, total(terms))
    result = f"makes it by {by}" if by >= 0 else f"misses by {-by}"
    text = "{working}, and {roll} {result}"
    shows: tuple[str, ...] = (who,)
    if attempt.target and attempt.target.sheet.sm and not attempt.profile.footprint:
        chance.note("Skill", "{working}", who, working=attempt.own_working())
        shows = (who, attempt.target.name)
    chance.note("To hit", text, shows, working=working(terms), skill=total(terms), roll=roll, result=result)
    if critical_failure(roll, total(terms)):
        chance.ruling("Critical miss", "any mishap beyond the miss is the game master's to say", ())
    for modifier in damage.modifiers if damage else ():
        if modifier in LEFT_TO_REFEREE:
            chance.ruling(LEFT_TO_REFEREE[modifier], "its side effects are the game master's to say", ())

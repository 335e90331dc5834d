"""An attack as it is declared, and its skill to hit."""

from typing import NamedTuple

from fracas.core.combatant import Point, Source
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.games.gurps.attack.manner import MOST_SKILL_WHILE_MOVING, PLAIN, TELEGRAPHIC_BONUS, Manner
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.limbs import EYE, has_lost
from fracas.games.gurps.maneuvers import EVALUATE, MOST_SECONDS_AIMED, SHOCK
from fracas.games.gurps.postures import LOW_TARGET
from fracas.games.gurps.state import GurpsCombatant, upright
from fracas.games.gurps.success_rolls import Terms, range_penalty, total, working
from fracas.games.gurps.traits.groups import attack_modifiers, modifiers
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.weapons.profile import WeaponProfile

RANDOM = "random"
"""The `location` of an attack that strikes wherever the table says."""
CHINK_IN_TORSO, CHINK_ELSEWHERE = -8, -10
NEEDS_A_POINT = ("vitals", "eye")
"""Only a weapon that has a point can be aimed at these."""


class DeclaredAttack(NamedTuple):
    """An attack as it is declared, with every default filled in."""

    attacker: GurpsCombatant
    profile: WeaponProfile
    target: GurpsCombatant | None
    """This is None if the attack is aimed at a point."""
    point: Point
    yards: int
    seconds_aimed: int
    shots: int
    location: str | None
    modifier: int
    target_has_acted: bool
    used: TraitSet = NO_TRAITS
    """The options that the attacker has chosen for it."""
    manner: Manner = PLAIN
    darkness: int = 0
    """The size of the penalty for darkness, before the attacker's senses."""

    @property
    def bonus_without_criticals(self) -> int:
        return TELEGRAPHIC_BONUS if self.manner.telegraphic else 0

    @property
    def source(self) -> Source:
        return Source(self.attacker.name, self.profile.name)

    @property
    def aimed_location(self) -> str | None:
        """The hit location of a single blow or shot, which is the torso by default. An area has none."""
        return (
            None if self.profile.shape or not self.target else self.location or self.target.sheet.body.trunk
        )

    @property
    def situation(self) -> Situation:
        return Situation(
            self.attacker, self.target, self.profile, self.yards, self.aimed_location, self.target_has_acted
        )

    def terms(self, *, with_target: bool = True) -> Terms:
        """The skill to hit. The attacker's player sees it without the target's figures."""
        attacker, profile, target, situation = self.attacker, self.profile, self.target, self.situation
        manner, values = self.manner, attacker.values
        terms = [(profile.weapon.skill or 0, "skill")]
        if not profile.melee:
            terms.append((range_penalty(self.yards), "range"))
            if self.seconds_aimed and not manner.move_and_attack:
                terms += [
                    (profile.weapon.acc + min(self.seconds_aimed, MOST_SECONDS_AIMED) - 1, "aim"),
                    (manner.braced, "braced"),
                ]
        if profile.shape:
            terms.append((profile.shape.spot_bonus, "for aiming at a spot"))
        elif target:
            if with_target:
                terms += [(target.sheet.sm, "SM"), *modifiers("skill_against", target, situation)]
            terms += self._aimed_terms(target)
        if manner != PLAIN:
            terms += manner.to_hit(attacker, profile)
        if attacker.sheet.character_traits.has_one_eye or (attacker.conditions and has_lost(attacker, EYE)):
            terms.append((-1 if profile.melee or self.seconds_aimed else -3, "for one eye"))
        if self.darkness:
            terms.append(
                (attacker.sheet.character_traits.darkness_penalty(-self.darkness, situation), "darkness")
            )
        terms += attack_modifiers("skill", attacker, situation, self.used)
        terms += [(-values[SHOCK], "shock"), (self.modifier, "modifier")]
        if manner.move_and_attack and profile.melee and total(terms) > MOST_SKILL_WHILE_MOVING:
            terms.append((MOST_SKILL_WHILE_MOVING - total(terms), "for the limit on Move and Attack"))
        return terms

    def feint_terms(self) -> Terms:
        """A feint is not aimed at any location, and has none of the attack's options."""
        manner = Manner(off_hand=self.manner.off_hand)
        return self._replace(manner=manner, location=None).terms(with_target=False)

    def _aimed_terms(self, target: GurpsCombatant) -> Terms:
        profile, location, body = self.profile, self.location, target.sheet.body
        on_trunk = location in (None, RANDOM, body.trunk)
        terms = []
        if self.manner.chinks:
            terms.append((CHINK_IN_TORSO if on_trunk else CHINK_ELSEWHERE, "for a chink in the armor"))
        elif location and location != RANDOM:
            terms.append((target.sheet.targets.get(location, 0), location))
        if profile.melee:
            if not self.manner.telegraphic:
                terms.append((self.attacker.values[EVALUATE + target.name], "for Evaluate"))
            return terms
        is_low = target.conditions and not upright(target)
        if is_low and (on_trunk or kind_of(location or "") in ("groin", "leg")):
            terms.append((LOW_TARGET, "for a low target"))
        return [(profile.fire.bonus(self.shots), "rapid fire"), *terms]

    def target_modifies(self) -> bool:
        """Whether the skill to hit gives away any figure of the target's."""
        return working(self.terms()) != working(self.terms(with_target=False))

    def own_working(self) -> str:
        """The skill to hit, as the attacker's player may see it."""
        hidden = "size" if self.target and self.target.sheet.sm else "traits"
        return (
            working(self.terms(with_target=False))
            + f", before the target's {hidden}" * self.target_modifies()
        )


def only_location(declared: DeclaredAttack, victim: GurpsCombatant) -> str | None:
    """The only part of the victim that is inside an area, if the attack or its sheet names one."""
    if declared.location not in (None, RANDOM) and declared.target and declared.target.name == victim.name:
        return declared.location
    return victim.sheet.exposed[0] if len(victim.sheet.exposed) == 1 else None

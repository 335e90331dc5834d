"""An attack as it is declared, and its skill to hit."""

from typing import NamedTuple

from fracas.core.combatant import Point, Source
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.games.gurps.state import SHOCK, GurpsCombatant
from fracas.games.gurps.success_rolls import Terms, range_penalty, working
from fracas.games.gurps.traits.groups import attack_modifiers, modifiers
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.weapons.profile import WeaponProfile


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
        terms = [(profile.weapon.skill or 0, "skill")]
        if not profile.melee:
            terms.append((range_penalty(self.yards), "range"))
            if self.seconds_aimed:
                terms.append((profile.weapon.acc + min(self.seconds_aimed, 3) - 1, "aim"))
        if profile.shape:
            terms.append((profile.shape.spot_bonus, "for aiming at a spot"))
        elif target:
            if with_target:
                terms += [(target.sheet.sm, "SM"), *modifiers("skill_against", target, situation)]
            terms.append((profile.fire.bonus(self.shots), "rapid fire"))
            if self.location:
                terms.append((target.sheet.body.penalties[self.location], self.location))
        terms += attack_modifiers("skill", attacker, situation, self.used)
        return [*terms, (-attacker.values[SHOCK], "shock"), (self.modifier, "modifier")]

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
    if declared.location and declared.target and declared.target.name == victim.name:
        return declared.location
    return victim.sheet.exposed[0] if len(victim.sheet.exposed) == 1 else None

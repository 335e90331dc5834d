"""Injury Tolerance: bodies that are not flesh and blood."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from fracas.core.traits import ANY_RANK, Status
from fracas.games.gurps.body import TORSO
from fracas.games.gurps.traits.attack_kinds import is_blood_agent, limits_in
from fracas.games.gurps.traits.hooks import CharacterTrait
from fracas.games.gurps.weapons.damage_line import PHYSICAL, DamageType

if TYPE_CHECKING:
    from fracas.games.gurps.attack.hit import LandedHit
    from fracas.games.gurps.weapons.profile import WeaponProfile

_WEAK_SPOTS = ("skull", "eye", "face", "neck", "vitals", "groin")
_ORGANS = ("blood", "brain", "eyes", "head", "neck", "vitals")


class InjuryTolerance(CharacterTrait):
    kind = "injury tolerance"

    divisors: ClassVar[Mapping[str, int]] = {}
    """What it divides the damage of some types by, in place of their wounding modifiers."""
    has_weak_spots: ClassVar[bool] = True

    def counts_as(self, part: str) -> str:
        return TORSO if part in _WEAK_SPOTS and not self.has_weak_spots else part

    def wounding_modifier(self, usual: Fraction | int, damage_type: DamageType) -> Fraction | int:
        return min(usual, Fraction(1, self.divisors[damage_type])) if damage_type in self.divisors else usual


class Unliving(InjuryTolerance):
    """Takes x1 from imp and pi++, 1/2 from pi+, 1/3 from pi and 1/5 from pi-. As cover it is HP / 2 + DR."""

    name = "Unliving"
    divisors = {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5}

    def as_cover(self, usual: int, hp: int, dr: int) -> int:
        return min(usual, hp // 2 + dr)


class Homogeneous(InjuryTolerance):
    """Takes 1/2 from imp and pi++, 1/3 from pi+, 1/5 from pi and 1/10 from pi-, and has no weak spots.

    As cover it is HP / 4 + DR.
    """

    name = "Homogeneous"
    has_weak_spots = False
    divisors = {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10}

    def as_cover(self, usual: int, hp: int, dr: int) -> int:
        return min(usual, hp // 4 + dr)


class Diffuse(InjuryTolerance):
    """Takes normal injury from areas, cones and explosions. Any other hit does 2 HP at most, or 1 if it
    pierces or impales. It has no weak spots, cannot be crippled, and is no cover.
    """

    name = "Diffuse"
    has_weak_spots = False

    def injury(self, usual: int, hit: "LandedHit") -> int:
        damage_type = hit.profile.damage_type
        return usual if hit.large_area else min(usual, 1 if damage_type and damage_type.pierces else 2)

    def as_cover(self, usual: int, hp: int, dr: int) -> int:
        return 0

    def can_be_crippled(self, hp_left: int) -> bool:
        return False


class NoVitals(InjuryTolerance):
    """A hit on its vitals or groin counts as one on the torso."""

    name = "No Vitals"

    def counts_as(self, part: str) -> str:
        return TORSO if part in ("vitals", "groin") else part


class NoBrain(InjuryTolerance):
    """A hit on its skull or an eye counts as one on the face."""

    name = "No Brain"

    def counts_as(self, part: str) -> str:
        return "face" if part in ("skull", "eye") else part


class NoHead(NoBrain):
    """It has no skull or face to hit, and no brain."""

    name = "No Head"
    lacks = ("skull", "face")


class NoNeck(InjuryTolerance):
    """It has no neck to hit."""

    name = "No Neck"
    lacks = ("neck",)


class NoEyes(InjuryTolerance):
    """It has no eyes to hit or to blind."""

    name = "No Eyes"
    lacks = ("eye",)

    def ignores_effect(self, weapon: "WeaponProfile") -> bool:
        return bool(weapon.resistible and weapon.resistible.effect == "blinded")


class NoBlood(InjuryTolerance):
    """It is immune to a weapon with Blood Agent. Nobody bleeds in Fracas."""

    name = "No Blood"

    def ignores_damage(self, weapon: "WeaponProfile") -> bool:
        return is_blood_agent(weapon) and weapon.damage_type not in PHYSICAL

    def ignores_effect(self, weapon: "WeaponProfile") -> bool:
        return is_blood_agent(weapon)


class DamageReduction(InjuryTolerance):
    """Divides injury by its rank, which is at least 2. A hit that passes DR still does 1 HP."""

    name = "Damage Reduction"
    spellings = (
        "Injury Reduction",
        "Injury Tolerance (Damage Reduction)",
        "Injury Tolerance: Damage Reduction",
    )
    legal_ranks = ANY_RANK
    usual_rank = 2
    detail_hint = "its divisor, or a kind of attack"

    def shortfall(self) -> tuple[Status, str] | None:
        return limits_in(self.detail).shortfall()

    def injury_multiplier(self, weapon: "WeaponProfile") -> Fraction | int:
        if (limits := limits_in(self.detail)).named and not limits.cover(weapon):
            return 1
        written = re.search(r"\b[0-9]{1,3}\b", self.detail)
        return Fraction(1, max(int(written[0]) if written else self.rank, 2))


class SeveralTolerances(InjuryTolerance):
    """Stands for the traits in its brackets: `Injury Tolerance (No Blood, No Vitals)`."""

    name = "Injury Tolerance"
    detail_hint = "its kinds"
    only_groups = True

    def includes(self) -> Iterable[str]:
        kinds = [each.strip() for each in re.split(r"[,;]| and | or ", self.detail) if each.strip()]
        # Stat blocks shorten "No Brain, No Vitals" to "No Brain or Vitals".
        return [f"No {each}" if each.lower() in _ORGANS else each for each in kinds]

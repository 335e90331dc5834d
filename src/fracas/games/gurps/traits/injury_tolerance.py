"""Injury Tolerance: bodies that are not flesh and blood."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from fracas.games.gurps.body import TORSO
from fracas.games.gurps.traits.hooks import CharacterTrait
from fracas.games.gurps.weapons.damage_line import DamageType

if TYPE_CHECKING:
    from fracas.games.gurps.attack.hit import LandedHit

_WEAK_SPOTS = ("skull", "eye", "face", "neck", "vitals", "groin")


def _spellings(name: str) -> tuple[str, ...]:
    return f"Injury Tolerance ({name})", f"Injury Tolerance: {name}"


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
    spellings = _spellings(name)
    divisors = {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5}

    def as_cover(self, usual: int, hp: int, dr: int) -> int:
        return min(usual, hp // 2 + dr)


class Homogeneous(InjuryTolerance):
    """Takes 1/2 from imp and pi++, 1/3 from pi+, 1/5 from pi and 1/10 from pi-, and has no weak spots.

    As cover it is HP / 4 + DR.
    """

    name = "Homogeneous"
    spellings = _spellings(name)
    has_weak_spots = False
    divisors = {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10}

    def as_cover(self, usual: int, hp: int, dr: int) -> int:
        return min(usual, hp // 4 + dr)


class Diffuse(InjuryTolerance):
    """Takes normal injury from areas, cones and explosions. Any other hit does 2 HP at most, or 1 if it
    pierces or impales. It has no weak spots, and is no cover.
    """

    name = "Diffuse"
    spellings = _spellings(name)
    has_weak_spots = False

    def injury(self, usual: int, hit: "LandedHit") -> int:
        damage_type = hit.profile.damage_type
        return usual if hit.large_area else min(usual, 1 if damage_type and damage_type.pierces else 2)

    def as_cover(self, usual: int, hp: int, dr: int) -> int:
        return 0

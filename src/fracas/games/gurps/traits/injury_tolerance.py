"""Traits of a victim: what its body makes of damage, and how it bears pain."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from fracas.core.spec import LenientEnum
from fracas.core.traits import Trait
from fracas.games.gurps.weapons.damage_line import DamageType

_WOUNDING: Mapping[str, Fraction | int] = {
    "pi-": Fraction(1, 2),
    "cut": Fraction(3, 2),
    "pi+": Fraction(3, 2),
    "imp": 2,
    "pi++": 2,
}
LIMBS = ("arm", "leg", "wing")
EXTREMITIES = ("hand", "foot", "fin", "tail")
_KNOCKDOWN_PENALTIES = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "groin": -5}
_SENSITIVE = ("skull", "eye", "face", "vitals")


class Tolerance(LenientEnum):
    LIVING = "living"
    UNLIVING = "unliving"
    HOMOGENEOUS = "homogeneous"
    DIFFUSE = "diffuse"


class Physique(Trait):
    """Flesh and blood. Each Injury Tolerance says how it differs."""

    name = "Living"
    kind = "injury tolerance"
    fits_weapon = False
    tolerated: ClassVar[Mapping[str, Fraction | int]] = {}
    """Wounding modifiers that replace the usual ones."""
    has_weak_spots: ClassVar[bool] = True

    def wounding(self, damage: DamageType, part: str) -> Fraction | int:
        if self.has_weak_spots and (weak_spot := self.weak_spot(damage, part)):
            return weak_spot
        modifier = self.tolerated.get(damage) or _WOUNDING.get(damage, 1)
        return 1 if part in (*LIMBS, *EXTREMITIES) and damage.pierces and modifier > 1 else modifier

    def weak_spot(self, damage: DamageType, part: str) -> Fraction | int | None:
        match part:
            case "skull" | "eye" if damage not in (DamageType.TOXIC, DamageType.FATIGUE):
                return 4
            case "vitals" if damage.pierces:
                return 3
            case "neck" if damage is DamageType.CUTTING:
                return 2
        return None

    def knockdown_penalty(self, part: str) -> int:
        """For a major wound there."""
        return _KNOCKDOWN_PENALTIES.get(part, 0) if self.has_weak_spots else 0

    def is_sensitive(self, part: str) -> bool:
        """Whether any injury there that is enough for shock calls for a roll against knockdown."""
        return self.has_weak_spots and part in _SENSITIVE

    def most_from_one_hit(self, damage: DamageType) -> int | None:
        """A cap on the injury from a blow, a shot or a fragment."""
        return None

    def as_cover(self, hp: int, dr: int) -> int:
        return hp + 2 * dr


class Unliving(Physique):
    """Takes x1 from imp and pi++, 1/2 from pi+, 1/3 from pi and 1/5 from pi-. As cover it is HP / 2 + DR."""

    name = "Unliving"
    tolerated = {
        "imp": 1,
        "pi++": 1,
        "pi+": Fraction(1, 2),
        "pi": Fraction(1, 3),
        "pi-": Fraction(1, 5),
    }

    def as_cover(self, hp: int, dr: int) -> int:
        return hp // 2 + dr


class Homogeneous(Physique):
    """Takes 1/2 from imp and pi++, 1/3 from pi+, 1/5 from pi and 1/10 from pi-, and has no weak spots.

    As cover it is HP / 4 + DR.
    """

    name = "Homogeneous"
    has_weak_spots = False
    tolerated = {
        kind: Fraction(1, parts)
        for kind, parts in {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10}.items()
    }

    def as_cover(self, hp: int, dr: int) -> int:
        return hp // 4 + dr


class Diffuse(Physique):
    """Takes normal injury from areas, cones and explosions. Any other hit does 2 HP at most, or 1 if it
    pierces or impales. It has no weak spots, and is no cover.
    """

    name = "Diffuse"
    has_weak_spots = False

    def most_from_one_hit(self, damage: DamageType) -> int:
        return 1 if damage.pierces else 2

    def as_cover(self, hp: int, dr: int) -> int:
        return 0


PHYSIQUES = {
    Tolerance.LIVING: Physique(),
    Tolerance.UNLIVING: Unliving(),
    Tolerance.HOMOGENEOUS: Homogeneous(),
    Tolerance.DIFFUSE: Diffuse(),
}


class Nerve(Trait):
    """An ordinary tolerance of pain."""

    kind = "advantage"
    fits_weapon = False
    feels_shock: ClassVar[bool] = True
    knockdown_bonus: ClassVar[int] = 0


class HighPainThreshold(Nerve):
    """Suffers no shock, and rolls at +3 against knockdown."""

    name = "High Pain Threshold"
    feels_shock = False
    knockdown_bonus = 3

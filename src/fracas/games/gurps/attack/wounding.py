"""What a damage type and a hit location make of the damage that passes DR."""

from collections.abc import Mapping
from fractions import Fraction

from fracas.games.gurps.body import TORSO, kind_of
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.profile import WeaponProfile

_WOUNDING: Mapping[str, Fraction | int] = {
    "pi-": Fraction(1, 2),
    "cut": Fraction(3, 2),
    "pi+": Fraction(3, 2),
    "imp": 2,
    "pi++": 2,
}
_SKULL_DR = 2
LIMBS = ("arm", "leg", "wing")
EXTREMITIES = ("hand", "foot", "fin", "tail")
KNOCKDOWN_PENALTIES = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "groin": -5}
"""For a major wound there."""
SENSITIVE = ("skull", "eye", "face", "vitals")
"""The parts where any injury that is enough for shock calls for a roll against knockdown."""


def part_struck(sheet: Sheet, location: str) -> str:
    """The part of the body that the location counts as for this victim."""
    part = kind_of(location)
    if location in sheet.body.missing:
        return TORSO
    for trait in sheet.character_traits.having["counts_as"]:
        part = trait.counts_as(part)
    return part


def skull_dr(sheet: Sheet, location: str) -> int:
    return _SKULL_DR if part_struck(sheet, location) == "skull" else 0


def with_skull_dr(sheet: Sheet, location: str, listed: int) -> int:
    """A sheet that lists the skull has counted the skull's own DR already."""
    return listed if location in sheet.body.armor else listed + skull_dr(sheet, location)


def wounding_modifier(sheet: Sheet, weapon: WeaponProfile, part: str) -> Fraction | int:
    damage_type = weapon.damage_type
    assert damage_type
    match part:
        case "skull" | "eye" if damage_type not in (DamageType.TOXIC, DamageType.FATIGUE):
            return 4
        case "vitals" if weapon.has_point:
            return 3 if damage_type.pierces else 2
        case "face" | "neck" if damage_type is DamageType.CORROSION:
            return Fraction(3, 2)
        case "neck" if damage_type is DamageType.CRUSHING:
            return Fraction(3, 2)
        case "neck" if damage_type is DamageType.CUTTING:
            return 2
    modifier = _WOUNDING.get(damage_type, 1)
    for trait in sheet.character_traits.having["wounding_modifier"]:
        modifier = trait.wounding_modifier(modifier, damage_type)
    return 1 if part in (*LIMBS, *EXTREMITIES) and damage_type.pierces and modifier > 1 else modifier

"""How a melee weapon parries, and how it is parried."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from fracas.games.gurps.traits.hooks import Enhancement
from fracas.games.gurps.weapons.damage_line import PHYSICAL, DamageType, parse_damage

if TYPE_CHECKING:
    from fracas.games.gurps.weapons.profile import WeaponProfile

_USUALLY_SWUNG = (DamageType.CRUSHING, DamageType.CUTTING)
_WITH_AN_ARM = re.compile(r"\b(?:punch|fist|claw|talon)", re.IGNORECASE)
_WITHOUT_AN_ARM = re.compile(r"\b(?:bite|kick|hind)", re.IGNORECASE)


class Handling(NamedTuple):
    item: str
    """What is dropped, broken or used to parry: the weapon's item, or else the weapon itself."""
    by_muscle: bool = False
    """Whether it is a melee weapon whose damage comes from ST."""
    swung: bool = False
    unarmed: bool = False
    bare_handed: bool = False
    """Whether it parries swung weapons at -3."""
    uses_an_arm: bool = False
    """Whether it is a fist or a claw."""
    unbalanced: bool = False
    fencing: bool = False
    flail: bool = False
    retreat_bonus: int = 1


class HandlingTrait(Enhancement):
    kind = "weapon trait"
    changes: ClassVar[Mapping[str, Any]]
    """The fields of `Handling` that it sets."""


class Unbalanced(HandlingTrait):
    """The U of Parry. It cannot parry between an attack with it and its wielder's next turn."""

    name = "Unbalanced"
    changes = {"unbalanced": True}


class Fencing(HandlingTrait):
    """The F of Parry. Further parries are at -2 each, a retreat gives +3, and it cannot parry a flail."""

    name = "Fencing"
    changes = {"fencing": True, "retreat_bonus": 3}


class Flail(HandlingTrait):
    """It is parried at -4 and blocked at -2."""

    name = "Flail"
    changes = {"flail": True}


class Swung(HandlingTrait):
    """Its damage, though given in dice, is a swing from ST."""

    name = "Swung"
    changes = {"by_muscle": True, "swung": True}


class Thrust(HandlingTrait):
    """Its damage, though given in dice, is a thrust from ST."""

    name = "Thrust"
    changes = {"by_muscle": True, "swung": False}


class Boxing(HandlingTrait):
    """An unarmed attack whose Parry has +3 from a retreat."""

    name = "Boxing"
    changes = {"unarmed": True, "swung": False, "bare_handed": True, "retreat_bonus": 3}


class Karate(HandlingTrait):
    """An unarmed attack whose Parry has +3 from a retreat, and no penalty against swung weapons."""

    name = "Karate"
    spellings = ("Judo",)
    changes = {"unarmed": True, "swung": False, "bare_handed": False, "retreat_bonus": 3}


class Striker(HandlingTrait):
    """A part of the body that parries as a weapon does."""

    name = "Striker"
    changes = {"bare_handed": False}


def handling_of(profile: WeaponProfile) -> Handling:
    """An innate melee weapon is unarmed. Where damage is given in dice, its type says if it is swung."""
    weapon, damage_type = profile.weapon, profile.damage_type
    found = Handling(weapon.item or weapon.name)
    if weapon.reach is None:
        return found
    muscle = parse_damage(weapon.damage).muscle if weapon.damage else ""
    looks_swung = damage_type in _USUALLY_SWUNG and not weapon.innate and "(thrust" not in weapon.name.lower()
    found = found._replace(
        by_muscle=bool(muscle) or damage_type in PHYSICAL,
        swung=muscle == "sw" if muscle else looks_swung,
        unarmed=weapon.innate,
        bare_handed=weapon.innate,
        uses_an_arm=bool(
            weapon.innate and _WITH_AN_ARM.search(weapon.name) and not _WITHOUT_AN_ARM.search(weapon.name)
        ),
    )
    for trait in profile.enhancements.classes:
        if isinstance(trait, HandlingTrait):
            found = found._replace(**trait.changes)
    return found

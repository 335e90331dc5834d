"""Which weapons of a catalogue a character could wield, and at what level."""

import re

from fracas.core.catalogue import CatalogueItem
from fracas.core.spec import Data
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.weapons.card import read_weapon, table_of
from fracas.games.gurps.weapons.defaults import best_level
from fracas.games.gurps.weapons.model import Weapon


def catalogue_item(given: str | Data, wielder: Sheet) -> CatalogueItem:
    weapon, why_not = read_weapon(given), ""
    own_skills = [each for each in weapon.defaults if not re.search("[+-] ?[0-9]+$", each)]
    if weapon.skill is None and not weapon.emanation:
        if own_skills and wielder.skills:
            is_trained = best_level(own_skills, wielder.skills) is not None
            level = best_level(weapon.defaults, wielder.skills)
        else:
            level = _level_with_alike(weapon, wielder)
            is_trained = level is not None
        why_not = "" if is_trained else "for a skill that it lacks"
        # Where all weapons are asked for, one with no level at all is tried at the wielder's best.
        level = level or max((each.skill or 0 for each in wielder.weapons), default=0)
        given = table_of(weapon) | {"skill": level} if level else given
    if (weapon.min_st or 0) > wielder.st:
        why_not = "needing more ST"
    skill = next(iter(own_skills), None)
    price = int(weapon.price) if weapon.price and weapon.price.is_integer() else weapon.price
    return CatalogueItem(given, why_not, skill, price, None, weapon.weight, weapon.tech_level)


def _level_with_alike(weapon: Weapon, wielder: Sheet) -> int | None:
    """Where the skills are not named, its level with its own melee or ranged weapons stands in."""
    alike = (each for each in wielder.weapons if (each.reach is None) == (weapon.reach is None))
    return max((each.skill for each in alike if each.skill), default=None)

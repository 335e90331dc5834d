"""Which weapons of a catalogue a character or a vehicle could wield."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from fracas.core.catalogue import CatalogueItem
from fracas.core.combatant import Combatant
from fracas.core.spec import Data
from fracas.games.starwars import skills
from fracas.games.starwars.terms import Scale
from fracas.games.starwars.traits.passive import Cumbersome
from fracas.games.starwars.weapons.model import Weapon

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

_CARRIED_BESIDES_BRAWN = 5
_AMMUNITION = re.compile(r"torpedo|rocket", re.IGNORECASE)
_LAUNCHER = re.compile(r"launcher|tube|rack|rifle|pistol|gun", re.IGNORECASE)


def catalogue_item(given: str | Data, wielder: Sheet) -> CatalogueItem:
    weapon = Weapon.of(given)
    why_not = _why_not_mounted(weapon, wielder) if wielder.vehicle else _why_not_carried(weapon, wielder)
    figures = weapon.price, weapon.rarity, weapon.modded.encumbrance
    return CatalogueItem(given, why_not, weapon.used_with.name, *figures)


def _is_for_vehicles(weapon: Weapon) -> bool:
    return weapon.own_scale is Scale.PLANETARY or weapon.min_silhouette is not None


def _why_not_mounted(weapon: Weapon, vehicle: Sheet) -> str:
    # A weapon that states no scale takes its wielder's.
    if not _is_for_vehicles(weapon) and (weapon.encumbrance or weapon.used_with.name != skills.GUNNERY):
        return "not for vehicles"
    return "for larger vehicles" if (weapon.min_silhouette or 0) > vehicle.silhouette else ""


def _why_not_carried(weapon: Weapon, wielder: Sheet) -> str:
    skill = weapon.used_with.name
    if _is_for_vehicles(weapon):
        return "for vehicles"
    if skill not in skills.COMBAT:
        return "used with no combat skill"
    if (weapon.modded.encumbrance or 0) > _CARRIED_BESIDES_BRAWN + wielder.brawn:
        return "too heavy to carry"
    if _is_too_hard_to_handle(weapon, wielder):
        return "too Cumbersome or Unwieldy"
    if _lacks_launcher(weapon, wielder):
        return "needing a launcher"
    if any(each.used_with.name == skill for each in wielder.weapons):
        return ""
    is_trained = skill in wielder.training and (wielder.minion or wielder.training[skill][1])
    return "for Lightsaber, which it lacks" if skill == skills.LIGHTSABER and not is_trained else ""


def _lacks_launcher(weapon: Weapon, wielder: Sheet) -> bool:
    """A catalogue lists ammunition as weapons. A missile has no weight, and only a name tells the rest."""
    if weapon.used_with.name == skills.GUNNERY:
        is_missile = weapon.has_blast and not weapon.encumbrance
        return is_missile and not any(each.used_with.name == skills.GUNNERY for each in wielder.weapons)
    kind = _AMMUNITION.search(weapon.name)
    if not kind or _LAUNCHER.search(weapon.name):
        return False
    return not any(kind[0].lower() in each.name.lower() for each in wielder.weapons)


def _is_too_hard_to_handle(weapon: Weapon, wielder: Sheet) -> bool:
    fighter = Combatant(wielder.name, "", wielder)
    for quality in weapon.traits:
        for other in weapon.traits:
            quality = other.changes(quality)
        if isinstance(quality, Cumbersome) and quality.on_check(fighter):
            return True
    return False

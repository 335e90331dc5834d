"""Which weapons of a catalogue a character could wield. A weapon's price is its cost in points."""

from fracas.core.catalogue import CatalogueItem
from fracas.core.spec import Data
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.weapons.model import read_weapon


def catalogue_item(given: str | Data, wielder: BesmSheet) -> CatalogueItem:
    weapon = read_weapon(given)
    barred = next((trait.name for trait in weapon.traits if trait.never_usable(wielder)), None)
    return CatalogueItem(given, f"ruled out by {barred}" if barred else "", price=weapon.design.points)

"""A game says what a weapon from a catalogue would be to one wielder."""

from typing import NamedTuple

from fracas.core.spec import Data


class CatalogueItem(NamedTuple):
    """A figure is None where the catalogue does not give it."""

    entry: str | Data
    """The weapon, with whatever only its wielder can add, such as a skill level."""
    why_not_wielded: str = ""
    """If the wielder could not use it, this says why. It follows a number: "12 for vehicles"."""
    skill: str | None = None
    price: float | None = None
    rarity: int | None = None
    encumbrance: float | None = None
    tech_level: int | None = None

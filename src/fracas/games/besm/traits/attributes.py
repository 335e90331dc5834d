"""A character's Attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.games.besm.traits.hooks import Attribute

if TYPE_CHECKING:
    from fracas.games.besm.weapons.model import Weapon


class Incorporeal(Attribute):
    """Only Multidimensional and Psychic weapons affect it."""

    name = "Incorporeal"

    def immunity(self, weapon: Weapon) -> str | None:
        return None if weapon.affects_incorporeal else "the attack passes through"

"""A Tag says what a weapon is. It is not in the book, which leaves that to a description."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fracas.games.besm.traits.hooks import WeaponTrait

if TYPE_CHECKING:
    from fracas.games.besm.weapons.design import Design


class Tag(WeaponTrait):
    """Says what the weapon is, for an Achilles Heel or a class of weapon: "Tag: silver". It costs nothing."""

    name = "Tag"
    kind = "tag"
    sign = -1
    strict_ranks = True
    repeats = True
    detail_hint = "what the weapon is"

    def faults(self, design: Design) -> Iterator[str]:
        if not self.detail:
            yield 'Tag must say what the weapon is, as in "Tag: silver".'

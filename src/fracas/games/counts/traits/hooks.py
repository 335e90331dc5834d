"""The registry of traits, and the hooks by which a trait has its say."""

from dataclasses import dataclass

from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Trait
from fracas.games.counts.distance import ARMS_REACH

REGISTRY = TraitRegistry("fracas.games.counts.traits", "fracas.games.counts.conditions")


class PlayRule(Trait):
    """A named rule that holds for everyone, such as Rush."""

    registry = REGISTRY
    fits_weapon = False


@dataclass(frozen=True)
class Property(Trait):
    registry = REGISTRY
    kind = "weapon property"

    def farthest(self) -> int:
        """The farthest distance at which it lets a melee weapon strike."""
        return ARMS_REACH

    def meets_a_charge(self, band: int) -> bool:
        """Whether it strikes first against a target who is closing in from that distance."""
        return False

    def is_crowded(self, band: int) -> bool:
        """Whether, with its target at that distance, it lets the target's handier weapon strike first."""
        return False

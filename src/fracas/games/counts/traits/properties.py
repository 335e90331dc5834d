"""Weapon properties. The chapter names one."""

from dataclasses import dataclass

from fracas.games.counts.distance import ARMS_REACH, SPEARS_REACH
from fracas.games.counts.traits.hooks import Property


@dataclass(frozen=True)
class Reach(Property):
    """Strikes at Spear's Reach as well as Arm's Reach. On a shared Count it goes before everything else if
    its target is closing in, and after the blow of a target at Arm's Reach with a shorter melee weapon."""

    name = "Reach"

    def farthest(self) -> int:
        return SPEARS_REACH

    def meets_a_charge(self, band: int) -> bool:
        return band >= SPEARS_REACH

    def is_crowded(self, band: int) -> bool:
        return band == ARMS_REACH

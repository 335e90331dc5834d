"""One hit, and what hits come to."""

from enum import IntEnum
from typing import NamedTuple

from fracas.core.combatant import Condition
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.profile import WeaponProfile

FRAGMENT = "fragment"
"""The name of the roll for a fragment's damage."""


class LandedHit(NamedTuple):
    """One hit. It holds nothing of the map or of the victim's state, so like hits are worked out once."""

    attacker: str
    victim: Sheet
    profile: WeaponProfile
    intensity: Intensity
    cover: int
    locations: tuple[str, ...]
    """The one that is struck, or the two whose DR is averaged, the torso first."""
    large_area: bool = False
    roll: str = "damage"
    screens: tuple[tuple[str, int], ...] = ()
    """The name and the DR of each body in the way. `cover` is that of walls alone."""

    @property
    def dr_owners(self) -> tuple[str, ...]:
        """Whose numbers the total DR gives away."""
        return self.victim.name, *(name for name, _ in self.screens)


class KnockdownRoll(NamedTuple):
    """A roll against knockdown that an injury calls for."""

    major_wound: bool
    modifier: int = 0


class KnockdownResult(IntEnum):
    """What comes of a roll against knockdown, from best to worst."""

    NONE = 0
    STUNNED = 1
    UNCONSCIOUS = 2


class Injury(NamedTuple):
    """What one or more hits come to, before the victim rolls to bear them."""

    hp: int = 0
    fp: int = 0
    knockdowns: tuple[KnockdownRoll, ...] = ()
    """The rolls against knockdown that are still to be made."""
    knockback: int = 0
    affliction: Condition | None = None
    crippled: tuple[str, ...] = ()
    fall: KnockdownResult = KnockdownResult.NONE
    """The worst result of the rolls against knockdown that have been made."""

    @property
    def harmless(self) -> bool:
        return not (self.hp or self.fp or self.affliction)

    def plus(self, other: "Injury") -> "Injury":
        # Exact odds add up some hundred thousand of these, and names and the usual constructor cost double.
        hp, fp, rolls, push, effect, limbs, fall = self
        hp2, fp2, rolls2, push2, effect2, limbs2, fall2 = other
        fall = fall if fall > fall2 else fall2
        sums = hp + hp2, fp + fp2, rolls + rolls2, push + push2, effect or effect2, limbs + limbs2, fall
        return tuple.__new__(Injury, sums)

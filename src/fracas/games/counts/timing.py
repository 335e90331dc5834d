"""How an attacker spends time: Effort, Rush, Take Care and Careful Aim."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from fracas.core.traits import Trait
from fracas.games.counts.weapons import Weapon

MELEE_SHIFT = 2
RANGED_RUSH = 1
LEAST_RUSHED_EFFORT = 2


class Timing(NamedTuple):
    effort: int
    """The Effort first chosen, which is the Weapon Damage."""
    shift: int = 0
    aim: int = 0

    @property
    def counts(self) -> int:
        return max(0, self.effort + self.shift) + self.aim

    @property
    def bonus(self) -> int:
        """What it adds to Offense."""
        return self.shift + self.aim


class Tempo(Trait, ABC):
    """A way to trade time for Offense, point for point."""

    kind = "attack option"
    fits_weapon = False

    @abstractmethod
    def amount(self, timing: Timing) -> int:
        """What it adds to both the Counts and the Offense."""

    @abstractmethod
    def forbids(self, timing: Timing, weapon: Weapon, prowess: int) -> str | None:
        """Why it cannot be used so, if it cannot. Asked only when it is used."""


class Rush(Tempo):
    """Strike sooner, at 1 less Offense for each Count saved: up to 2 in melee and 1 at range, and never down
    to less than 2 Effort. Weapon Damage stays as first chosen."""

    name = "Rush"

    def amount(self, timing: Timing) -> int:
        return min(timing.shift, 0)

    def forbids(self, timing: Timing, weapon: Weapon, prowess: int) -> str | None:
        most = RANGED_RUSH if weapon.ranged else MELEE_SHIFT
        if -timing.shift > most:
            return f"A {weapon.type} attack can Rush by {most} at most. Use a shift of -{most}."
        if (left := timing.effort + timing.shift) < LEAST_RUSHED_EFFORT:
            return (
                f"A Rush cannot take Effort below {LEAST_RUSHED_EFFORT}, and this one leaves {left}. "
                "Use a smaller shift."
            )
        return None


class TakeCare(Tempo):
    """Strike later in melee, at 1 more Offense for each extra Count, up to 2, even past the weapon's Effort
    range. Weapon Damage stays as first chosen."""

    name = "Take Care"

    def amount(self, timing: Timing) -> int:
        return max(timing.shift, 0)

    def forbids(self, timing: Timing, weapon: Weapon, prowess: int) -> str | None:
        if weapon.ranged:
            return "Take Care is for melee attacks. With a ranged weapon, use aim in place of a shift."
        if timing.shift > MELEE_SHIFT:
            return f"Take Care can shift an attack by {MELEE_SHIFT} at most. Use a shift of {MELEE_SHIFT}."
        return None


class CarefulAim(Tempo):
    """Once a ranged weapon is ready, each further Count adds 1 to Offense, up to the shooter's Prowess."""

    name = "Careful Aim"

    def amount(self, timing: Timing) -> int:
        return timing.aim

    def forbids(self, timing: Timing, weapon: Weapon, prowess: int) -> str | None:
        if not weapon.ranged:
            return "Careful Aim is for ranged weapons. In melee, Take Care with a shift in place of aim."
        if timing.aim > prowess:
            return f"Careful Aim cannot pass the shooter's Prowess of {prowess}, and this is {timing.aim}."
        return None


TEMPOS = (Rush(), TakeCare(), CarefulAim())


def timing_refusal(timing: Timing, weapon: Weapon, prowess: int) -> str | None:
    if timing.effort not in weapon.efforts:
        return (
            f"Effort {timing.effort} is outside the Effort range of the {weapon.name}, "
            f"which is {weapon.efforts_text}. Choose an Effort within it."
        )
    for tempo in TEMPOS:
        if tempo.amount(timing) and (reason := tempo.forbids(timing, weapon, prowess)):
            return reason
    return None


def legal_timings(weapon: Weapon, prowess: int) -> Iterator[Timing]:
    aims = range(prowess + 1 if weapon.ranged else 1)
    for timing in map(Timing._make, product(weapon.efforts, range(-MELEE_SHIFT, MELEE_SHIFT + 1), aims)):
        if not timing_refusal(timing, weapon, prowess):
            yield timing

"""How an attacker spends time: Effort, Rush, Take Care and Careful Aim."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import product
from typing import ClassVar

from fracas.core.actions import PricedOption
from fracas.core.trait_registry import TraitRegistry
from fracas.core.wording import counted
from fracas.games.counts.state import AttackTiming
from fracas.games.counts.traits.hooks import REGISTRY, PlayRule
from fracas.games.counts.weapons.model import Weapon

MELEE_SHIFT = 2
RANGED_RUSH = 1
LEAST_RUSHED_EFFORT = 2


class TimingOption(PlayRule, ABC):
    """A way to trade time for Offense, point for point."""

    kind = "attack option"
    order: ClassVar[int] = 0
    """Options are checked and explained in this order, lowest first."""

    @abstractmethod
    def amount(self, timing: AttackTiming) -> int:
        """What it adds to both the Counts and the Offense."""

    @abstractmethod
    def forbids(self, timing: AttackTiming, weapon: Weapon, prowess: int) -> str | None:
        """Why this timing is illegal, if it is. Only an option that the timing uses is asked."""


class Rush(TimingOption):
    """Strike sooner, at 1 less Offense for each Count saved: up to 2 in melee and 1 at range, and never down
    to less than 2 Effort. Weapon Damage stays as first chosen."""

    name = "Rush"

    def amount(self, timing: AttackTiming) -> int:
        return min(timing.shift, 0)

    def forbids(self, timing: AttackTiming, weapon: Weapon, prowess: int) -> str | None:
        most = RANGED_RUSH if weapon.ranged else MELEE_SHIFT
        if -timing.shift > most:
            return f"A {weapon.type} attack can Rush by {most} at most. Use a shift of -{most}."
        if (left := timing.effort + timing.shift) < LEAST_RUSHED_EFFORT:
            return (
                f"A Rush cannot take Effort below {LEAST_RUSHED_EFFORT}, and this one leaves {left}. "
                "Use a smaller shift."
            )
        return None


class TakeCare(TimingOption):
    """Strike later in melee, at 1 more Offense for each extra Count, up to 2, even past the weapon's Effort
    range. Weapon Damage stays as first chosen."""

    name = "Take Care"

    def amount(self, timing: AttackTiming) -> int:
        return max(timing.shift, 0)

    def forbids(self, timing: AttackTiming, weapon: Weapon, prowess: int) -> str | None:
        if weapon.ranged:
            return "Take Care is for melee attacks. With a ranged weapon, use aim in place of a shift."
        if timing.shift > MELEE_SHIFT:
            return f"Take Care can shift an attack by {MELEE_SHIFT} at most. Use a shift of {MELEE_SHIFT}."
        return None


class CarefulAim(TimingOption):
    """Once a ranged weapon is ready, each further Count adds 1 to Offense, up to the shooter's Prowess."""

    name = "Careful Aim"
    order = 1

    def amount(self, timing: AttackTiming) -> int:
        return timing.aim

    def forbids(self, timing: AttackTiming, weapon: Weapon, prowess: int) -> str | None:
        if not weapon.ranged:
            return "Careful Aim is for ranged weapons. In melee, Take Care with a shift in place of aim."
        if timing.aim > prowess:
            return f"Careful Aim cannot pass the shooter's Prowess of {prowess}, and this is {timing.aim}."
        return None


def timing_options() -> list[TimingOption]:
    return REGISTRY.derived(_in_order)


def _in_order(registry: TraitRegistry) -> list[TimingOption]:
    options = [each() for each in registry.of(TimingOption).values()]  # type: ignore[type-abstract]
    return sorted(options, key=lambda option: option.order)


def timing_refusal(timing: AttackTiming, weapon: Weapon, prowess: int) -> str | None:
    if timing.effort not in weapon.efforts:
        return (
            f"Effort {timing.effort} is outside the Effort range of the {weapon.name}, "
            f"which is {weapon.efforts_text}. Choose an Effort within it."
        )
    for option in timing_options():
        if option.amount(timing) and (reason := option.forbids(timing, weapon, prowess)):
            return reason
    return None


def shift_options(timing: AttackTiming, weapon: Weapon, prowess: int) -> Iterator[PricedOption]:
    """Yield each Rush and Take Care that is legal with that Effort."""
    for shift in range(-MELEE_SHIFT, MELEE_SHIFT + 1):
        if shift and not timing_refusal(AttackTiming(timing.effort, shift), weapon, prowess):
            name, when = (Rush.name, "sooner") if shift < 0 else (TakeCare.name, "later")
            price = f"{shift:+} Offense, {counted(abs(shift), 'Count')} {when}"
            yield PricedOption("shift", shift, f"{name} {abs(shift)}", price)


def legal_timings(weapon: Weapon, prowess: int) -> Iterator[AttackTiming]:
    aims = range(prowess + 1 if weapon.ranged else 1)
    for timing in map(
        AttackTiming._make, product(weapon.efforts, range(-MELEE_SHIFT, MELEE_SHIFT + 1), aims)
    ):
        if not timing_refusal(timing, weapon, prowess):
            yield timing

"""The traits that a weapon's own fields stand for. Those that give it a shape are in shapes.py."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from fracas.core.combatant import Condition
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import ANY_RANK, TraitUse
from fracas.games.gurps.map.ground import EPSILON
from fracas.games.gurps.traits.hooks import WeaponTrait
from fracas.games.gurps.weapons.damage_line import DamageLine


class Intensity(NamedTuple):
    """What is left of an attack where a victim stands."""

    halved: bool = False
    """Whether it has come as far as its 1/2D range."""
    divisor: float = 1
    resistance_divisor: float = 0
    """The divisor of a resisted attack, which helps the roll and leaves the damage alone."""
    direct: bool = True
    """Whether its armor divisor counts."""

    def applied_to(self, damage: int) -> int:
        return int((damage // 2 if self.halved else damage) / self.divisor + EPSILON)

    @property
    def resistance_bonus(self) -> int:
        return 3 * self.halved + int(self.resistance_divisor + EPSILON)


@dataclass(frozen=True)
class Dissipation(WeaponTrait):
    """Damage is divided by a cone's width, or by the yards from an area's centre. A resisted attack keeps
    its damage, and the divisor is added to the roll to resist.
    """

    name = "Dissipation"
    kind = "limitation"

    resisted: bool

    def weaken(self, intensity: Intensity, yards: int, spread: float) -> Intensity:
        if self.resisted:
            return intensity._replace(resistance_divisor=spread)
        return intensity._replace(divisor=intensity.divisor * max(spread, 1))


@dataclass(frozen=True)
class ArmorDivisor(WeaponTrait):
    """DR is divided by it, rounding down. One below 1 multiplies DR, and turns DR 0 into 1."""

    name = "Armor Divisor"
    legal_ranks = ANY_RANK
    conflicts = ("Ignores DR",)

    divisor: Fraction

    def against_dr(self, dr: int, intensity: Intensity) -> int:
        if not intensity.direct:
            return dr
        return dr // self.divisor if dr else int(self.divisor < 1)

    def use(self) -> TraitUse:
        whole = self.divisor.denominator == 1
        return (
            TraitUse(self.name, int(self.divisor))
            if whole
            else TraitUse(self.name, None, f"{float(self.divisor):g}")
        )


class IgnoresDR(WeaponTrait):
    """Armor and cover count for nothing, as against gas."""

    name = "Ignores DR"
    conflicts = ("Armor Divisor",)

    def against_dr(self, dr: int, intensity: Intensity) -> int:
        return 0


class InternalExplosion(WeaponTrait):
    """It goes off inside its victim. DR does not count, and the injury is x3, or x4 in the head."""

    name = "Internal Explosion"
    conflicts = ("Explosion", "Ignores DR", "Armor Divisor")

    def against_dr(self, dr: int, intensity: Intensity) -> int:
        return 0

    @staticmethod
    def wounding_modifier(part: str) -> int:
        return 4 if part in ("skull", "eye", "face") else 3


@dataclass(frozen=True)
class Resistible(WeaponTrait):
    """The victim rolls HT + DR, less the rank, or suffers the effect. Any damage is taken either way,
    unless the weapon has `resistible`.
    """

    name = "Resistible"
    spellings = ("Affliction",)
    kind = "limitation"
    legal_ranks = range(ANY_RANK.stop)
    left_to_gm = "How long an effect other than stunning lasts, and what an unlisted one does."

    ht_modifier: int
    effect: str
    """This is empty if the roll only avoids damage."""

    def condition(self, intensity: Intensity, registry: TraitRegistry) -> Condition:
        """Its value is the penalty to recover from it: the roll to resist again, without DR."""
        if registry.condition(self.effect).legal_ranks:
            # Such a condition would read the penalty as its rank.
            return Condition(self.effect)
        return Condition(self.effect, value=-self.ht_modifier - intensity.resistance_bonus)

    def use(self) -> TraitUse:
        return TraitUse(self.name, max(0, -self.ht_modifier))


@dataclass(frozen=True)
class Fragmentation(WeaponTrait):
    """Fragments fly 5 yards for each of their dice. They attack everyone at skill 15, less range, and hit
    a random location once, and once more for each 3 of margin.
    """

    name = "Fragmentation"
    legal_ranks = range(1, 13)
    conflicts = ("Cone",)

    damage: DamageLine

    @property
    def reach(self) -> int:
        return 5 * self.damage.dice * self.damage.times

    def use(self) -> TraitUse:
        return TraitUse(self.name, self.damage.dice)


@dataclass(frozen=True)
class RapidFire(WeaponTrait):
    """Five shots or more add to skill, and each full Recoil of margin is one more hit."""

    name = "Rapid Fire"
    legal_ranks = ANY_RANK
    left_to_gm = "Spraying several targets, and further shots from an area weapon."

    rate: int = 1
    projectiles: int = 1
    recoil: int = 1

    def bonus(self, shots: int) -> int:
        fired = shots * self.projectiles
        if fired >= 25:
            return 4 + (fired // 25).bit_length()
        return min((fired - 1) // 4, 4)

    def hits(self, shots: int, margin: int) -> int:
        return 0 if margin < 0 else min(1 + margin // self.recoil, shots * self.projectiles)

    def use(self) -> TraitUse:
        return TraitUse(self.name, self.rate)

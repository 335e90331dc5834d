"""The registry of traits, and the hooks by which a trait has its say in an attack."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.conditions import ConditionTrait
from fracas.core.effects import Effect
from fracas.core.errors import InvalidInput
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Trait
from fracas.games.counts.distance import ARMS_REACH

if TYPE_CHECKING:
    from fracas.games.counts.sheet import CountsCombatant, DefensiveManeuver
    from fracas.games.counts.state import AttackTiming
    from fracas.games.counts.weapons.model import Weapon

REGISTRY = TraitRegistry("fracas.games.counts.traits", "fracas.games.counts.conditions")

OFFENSE, DAMAGE, PROTECTION_IGNORED = ATTACKER_MODIFIERS = "offense", "damage", "protection_ignored"
DEFENSE, PROTECTION = TARGET_MODIFIERS = "defense", "protection"


class AttackSituation(NamedTuple):
    """What a trait can look at. A trait that is used by itself has no timing or maneuver.

    A stat block knows only the target.
    """

    attacker: CountsCombatant | None
    target: CountsCombatant | None
    weapon: Weapon | None
    band: int | None
    """How far apart the two are."""
    timing: AttackTiming | None = None
    maneuver: DefensiveManeuver | None = None


class PlayRule(Trait):
    """A named rule that holds for everyone, such as Rush."""

    registry = REGISTRY
    fits_weapon = False


@dataclass(frozen=True)
class CountsCondition(ConditionTrait):
    registry = REGISTRY

    def modifiers(self, situation: AttackSituation) -> Mapping[str, int]:
        """What it adds to its holder's figures, by the names that homebrew uses."""
        return {}


@dataclass(frozen=True)
class Property(Trait):
    registry = REGISTRY
    kind = "weapon property"

    rank: int = 0
    """It is 0 for a property that has no ranks."""

    def __init_subclass__(cls) -> None:
        # Homebrew would be listed as replacing that rule, which no property can do.
        if cls.definition and REGISTRY.find(PlayRule, cls.name):
            raise InvalidInput(f'"{cls.name}" is a rule of the game. Give the property another name.')
        super().__init_subclass__()

    def __str__(self) -> str:
        return f"{self.name} {self.rank}" if self.rank else self.name

    def modifiers(self, situation: AttackSituation) -> Mapping[str, int]:
        """What it adds to attacks with its weapon, or to its wielder's defense while that is in hand."""
        return {}

    def on_hit(self, situation: AttackSituation, count: int) -> Iterable[Effect]:
        """What a hit on that Count does to the target, even if it causes no Pain."""
        return ()

    def farthest(self) -> int:
        """The farthest distance at which it lets a melee weapon strike."""
        return ARMS_REACH

    def meets_a_charge(self, band: int) -> bool:
        """Whether it strikes first against a target who is closing in from that distance."""
        return False

    def is_crowded(self, band: int) -> bool:
        """Whether, with its target at that distance, it lets the target's handier weapon strike first."""
        return False

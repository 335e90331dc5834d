"""What an item quality can do. Each hook is a step of an attack, and by default does nothing."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from fracas.core.effects import Effect
from fracas.core.traits import Trait

if TYPE_CHECKING:
    from fracas.games.starwars.attack.shot import Shot, Strike, Target
    from fracas.games.starwars.criticals.model import Moment
    from fracas.games.starwars.dice import DiceChange
    from fracas.games.starwars.setting import Rules
    from fracas.games.starwars.sheet import Sheet
    from fracas.games.starwars.state import Fighter
    from fracas.games.starwars.weapons.model import Weapon

USUAL_PRICE = 2
TRIUMPH_ONLY = 10**6
"""A price that no amount of Advantage meets."""
UNLIMITED = 10**6


class Offer(NamedTuple):
    """Something that a roll's symbols can buy."""

    price: int
    does: str
    most: int = 1


@dataclass(frozen=True)
class Quality(Trait):
    kind = "passive quality"

    fits_armor: ClassVar[bool] = False
    fits_gear: ClassVar[bool] = False
    mode: ClassVar[str] = ""
    """The attack field that it allows: `auto_fire` or `stun`."""
    forces_mode: ClassVar[bool] = False
    stops_sunder: ClassVar[bool] = False
    stops_piercing: ClassVar[bool] = False
    stuns: ClassVar[bool] = False
    spoofable: ClassVar[bool] = False

    rating: int = 0

    def __str__(self) -> str:
        return f"{self.name} {self.rating}" if self.legal_ranks else self.name

    # Held or worn

    def melee_defense(self) -> int:
        return 0

    def ranged_defense(self) -> int:
        return 0

    def on_armor(self, armor: Protection) -> Protection:
        return armor

    # Before the roll

    def magazine(self) -> int | None:
        """The attacks between reloads."""
        return None

    def preparations(self) -> int:
        return 0

    def on_check(self, wielder: Fighter) -> DiceChange | None:
        """What it does to any check that uses the weapon, an attack or not."""
        return None

    def on_attack(self, auto_fire: bool) -> DiceChange | None:
        return None

    def on_fire(self, weapon: Weapon, now: int) -> Iterable[Effect]:
        """What firing does to the wielder, hit or miss."""
        return ()

    # Damage

    def base_damage(self) -> int:
        return 0

    def soak_ignored(self) -> int:
        return 0

    def track(self, usual: str | None, victim: Sheet, stun: bool) -> str | None:
        """Where the damage goes. With None it does nothing to this victim."""
        return usual

    def critical_bonus(self, victim: Sheet, rules: Rules) -> int:
        return 0

    def on_hit(self, strike: Strike, target: Target) -> Iterable[Effect]:
        return ()


@dataclass(frozen=True)
class ActiveQuality(Quality):
    """A quality that does nothing until Advantage or a Triumph is spent on it."""

    kind = "active quality"

    purchase: ClassVar[str]
    """Its name in a spending plan."""
    breaks_items: ClassVar[bool] = False
    extra_hit: ClassVar[bool] = False
    spreads: ClassVar[bool] = False
    """Whether its extra hits may go to other targets."""

    def offer(self, shot: Shot) -> Offer | None:
        """What it offers on a hit."""
        return None

    def offer_on_miss(self, shot: Shot) -> Offer | None:
        return None

    def blast_damage(self) -> int:
        """The damage that it does to those around the target."""
        return 0

    def burn_rounds(self) -> int:
        """On how many later turns it does the weapon's base damage again."""
        return 0

    def on_trigger(self, strike: Strike, target: Target, victim: Fighter, moment: Moment) -> Iterable[Effect]:
        return ()


class Protection(NamedTuple):
    """A suit of armor's figures."""

    soak: int
    defense: int
    encumbrance: int

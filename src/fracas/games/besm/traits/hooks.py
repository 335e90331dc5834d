"""What an enhancement or limiter can do, in the order that an attack asks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from fracas.core.chance import Chance
from fracas.core.effects import Effect
from fracas.core.fight import Fight
from fracas.core.spec import LenientEnum
from fracas.core.traits import Trait, TraitUse
from fracas.games.besm.blow import UNSCALED, Blow, Hit, Protection, Shot, Upshot
from fracas.games.besm.stats import Fighter

if TYPE_CHECKING:
    from fracas.games.besm.attack import LoneAttack
    from fracas.games.besm.design import Design
    from fracas.games.besm.sheet import Character
    from fracas.games.besm.weapon import Weapon


def ranks(lowest: int, highest: int | None = None) -> range:
    return range(lowest, (highest or lowest) + 1)


class Mode(LenientEnum):
    """How a weapon is fired."""

    USUAL = "usual"
    SPRAY = "spray"
    SINGLE_SHOT = "single_shot"


class Lack(NamedTuple):
    """Why a weapon cannot be used just now."""

    reason: str
    remedy: str | None = None
    """The id of the action that mends it."""


class Use(NamedTuple):
    """A weapon, and the one who carries it."""

    weapon: Weapon
    owner: Fighter
    fight: Fight


@dataclass(frozen=True)
class WeaponTrait(Trait):
    ranks: int
    detail: str = ""

    sign: ClassVar[int]
    """What each rank does to the effective Level."""
    strict_ranks: ClassVar[bool] = False
    """Whether a rank outside the table is an error, not a warning."""
    repeats: ClassVar[bool] = False
    """Whether one weapon can have it several times, with different details."""
    needs: ClassVar[tuple[str, ...]] = ()
    """It is only assigned together with one of these."""
    unusual_with: ClassVar[tuple[str, ...]] = ()
    usual_on_items: ClassVar[bool] = False
    allows: ClassVar[tuple[str, ...]] = ()
    """The fields of an attack that need this trait."""
    affects_incorporeal: ClassVar[bool] = False

    def __str__(self) -> str:
        return self.name if self.ranks == 1 or not self.legal_ranks else f"{self.name} {self.ranks}"

    def use(self) -> TraitUse:
        return TraitUse(self.name, self.ranks if self.legal_ranks else None, self.detail)

    # Building the weapon

    @classmethod
    def lowest_rank(cls) -> int:
        return cls.legal_ranks[0] if cls.legal_ranks else 0

    @classmethod
    def read_detail(cls, text: str) -> str:
        return text

    def faults(self, design: Design) -> Iterable[str]:
        return ()

    def oddities(self, design: Design) -> Iterable[str]:
        return ()

    def points(self, points: int) -> int:
        return points

    def kit_warnings(self, weapon: Weapon, kit: Sequence[Weapon]) -> Iterable[str]:
        """What is odd about it among its owner's weapons. Raises what is illegal."""
        return ()

    def figures(self) -> Iterable[tuple[str, str]]:
        """What its rank comes to, for the builder: `("range", "100 m")`."""
        return ()

    # Making the attack

    def in_mode(self, mode: Mode) -> Iterable[WeaponTrait]:
        """What takes its place when the weapon is fired in that way."""
        return (self,)

    def reach(self) -> float:
        """How far off a target can be, in metres."""
        return 0

    def extra_targets(self) -> float:
        return 0

    def lack(self, use: Use) -> Lack | None:
        return None

    def refusal(self, use: Use, attack: LoneAttack) -> str | None:
        return None

    def on_use(self, use: Use, chance: Chance) -> Iterable[Effect]:
        """What using the weapon does to its owner."""
        return ()

    def card_text(self, use: Use) -> str | None:
        return None

    def counters(self, weapon: Weapon) -> Iterable[tuple[str, str]]:
        """The key of each value that it keeps on the weapon's owner, and what that counts."""
        return ()

    def bars_superstrength(self) -> bool:
        return False

    def splash(self, attack: LoneAttack, damage: int) -> Iterable[tuple[str, int]]:
        """Who else takes plain damage, hit or miss, and how much."""
        return ()

    def endangers(self, bystander: Fighter, blow: Blow, target: int, chance: Chance) -> Iterable[Effect]:
        """What it does to one who is only standing near. `target` is the Target Number to keep clear."""
        return ()

    def delay(self) -> int:
        """Rounds between firing and arriving."""
        return 0

    # The attack and defence rolls

    def skips_attack_roll(self, weapon: Weapon) -> bool:
        return False

    def accuracy(self) -> int:
        """Its edge on every attack roll."""
        return 0

    def attack_edge(self, attack: LoneAttack, target: Fighter, chance: Chance) -> int:
        """An edge that depends on the attack. It explains itself."""
        return 0

    def jams_on(self) -> int:
        """The highest natural roll that jams it."""
        return 0

    def defence_edge(self) -> int:
        return 0

    def extra_hits(self, margin: int) -> int:
        return 0

    def near_miss(self, target: Fighter) -> int:
        """The widest miss after which `on_near_miss` is called."""
        return 0

    def on_near_miss(self, shot: Shot, chance: Chance) -> Iterable[Effect]:
        return ()

    def avoided(self, victim: Fighter, chance: Chance) -> bool:
        """Whether the victim gets clear of an attack that would have hit."""
        return False

    # Damage

    def spares(self, blow: Blow, victim: Fighter) -> str | None:
        """Why it does nothing to this victim, if so."""
        return None

    def doubles(self, victim: Fighter) -> bool:
        return False

    def ward(self, weapon: Weapon, sheet: Character) -> tuple[str, int] | None:
        """The Attribute and rating that it faces in place of Force Field and Armour."""
        return None

    def adjust(self, rated: Protection, sheet: Character) -> Protection:
        """What it adds to each rating. A cut is negative."""
        return Protection(0, 0)

    def resistance_bonus(self, sheet: Character) -> int | None:
        """What a victim adds to resistance rolls in place of Immutable's bonus."""
        return None

    def potency(self, hit: Hit, chance: Chance) -> int:
        return UNSCALED

    def wound_tag(self) -> str | None:
        """How the harm that it does heals."""
        return None

    # Other effects

    def losses(self, hit: Hit, chance: Chance) -> Iterable[tuple[str, int]]:
        """Harm on tracks other than Health."""
        return ()

    def on_hit(self, hit: Hit, chance: Chance) -> Iterable[Effect]:
        """Its special effect on the victim, which a slow poison repeats."""
        return ()

    def after_hit(self, hit: Hit, upshot: Upshot, chance: Chance) -> Iterable[Effect]:
        return ()

    def returns(self, hit: Hit, upshot: Upshot, chance: Chance) -> Iterable[Effect]:
        """What the hit does to the attacker."""
        return ()


SIDE_EFFECTS = (
    WeaponTrait.potency,
    WeaponTrait.losses,
    WeaponTrait.on_hit,
    WeaponTrait.after_hit,
    WeaponTrait.returns,
)
"""The hooks that run once the damage past protection is known."""


class Enhancement(WeaponTrait):
    kind = "enhancement"
    sign = -1
    strict_ranks = True
    legal_ranks = ranks(1)


class Limiter(WeaponTrait):
    kind = "limiter"
    sign = +1
    legal_ranks = ranks(1)

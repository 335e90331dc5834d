"""One hit, and the injury that hits cause."""

from enum import IntEnum
from typing import Literal, NamedTuple

from fracas.core.combatant import When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.wording import Term
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.traits.cyclic import StartCycles
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.profile import WeaponProfile

FRAGMENT = "fragment"
"""The name of the roll for a fragment's damage."""


class HitModifiers(NamedTuple):
    """What traits and conditions add to the rolls and figures of one hit."""

    damage: tuple[Term, ...] = ()
    dr: tuple[Term, ...] = ()
    resist: tuple[Term, ...] = ()
    knockdown: tuple[Term, ...] = ()
    can_cripple: bool = True
    can_stun: bool = True
    ht_rolls: tuple[Term, ...] = ()
    """Those of any other HT roll."""
    side_effect: "HitModifiers | None" = None
    """This and the next two are for the other parts of the hit. With None, a part has these same ones."""
    follow_up: "HitModifiers | None" = None
    linked: "HitModifiers | None" = None


class CriticalDamage(NamedTuple):
    """What a critical hit does to the damage roll and to DR. A contact explosion is also at its maximum."""

    times: int = 1
    maximum: bool = False
    dr: Literal["full", "half down", "half up", "none"] = "full"
    major: bool = False
    """Whether any injury is a major wound."""

    def against_dr(self, dr: int) -> int:
        return {"full": dr, "half down": dr // 2, "half up": (dr + 1) // 2, "none": 0}[self.dr]


class LandedHit(NamedTuple):
    """One hit. It holds nothing of the map or of the victim's state, so equal hits are worked out once."""

    attacker: str
    victim: Sheet
    profile: WeaponProfile
    intensity: Intensity
    cover: int
    locations: tuple[str, ...]
    """The location struck, or the two whose DR is averaged, the torso first. With none, it is rolled."""
    modifiers: HitModifiers
    next_turn: When
    """The start of the victim's next turn, from which a condition's harm is scheduled."""
    large_area: bool = False
    roll: str = "damage"
    """The name of its damage roll."""
    screens: tuple[tuple[str, int], ...] = ()
    """The name and the DR of each body in the way. `cover` is that of walls alone."""
    critical: CriticalDamage | None = None
    chinks: bool = False
    """Whether it strikes a chink in the armor."""

    @property
    def all_cover(self) -> int:
        """The DR of the walls and the bodies in the way."""
        return self.cover + sum(dr for _, dr in self.screens)

    @property
    def dr_owners(self) -> tuple[str, ...]:
        """The victim and the bodies that screen it. A step that shows the total DR reveals their figures."""
        return self.victim.name, *(name for name, _ in self.screens)


class Wound(NamedTuple):
    """One hit once its damage is rolled."""

    hit: LandedHit
    basic: int
    """The damage before DR."""
    dr: int


class KnockdownRoll(NamedTuple):
    """A roll against knockdown that an injury calls for."""

    major_wound: bool
    modifier: int = 0
    """The hit location's penalty."""
    other_modifiers: tuple[Term, ...] = ()


class KnockdownResult(IntEnum):
    """What comes of a roll against knockdown, from best to worst."""

    NONE = 0
    STUNNED = 1
    UNCONSCIOUS = 2


class CrippledPart(NamedTuple):
    location: str
    severed: bool = False


class Injury(NamedTuple):
    """The total effect of one or more hits, before it is applied to the victim."""

    hp: int = 0
    fp: int = 0
    knockdowns: tuple[KnockdownRoll, ...] = ()
    """The rolls against knockdown that are still to be made."""
    knockback: int = 0
    afflictions: tuple[GiveCondition | StartCycles, ...] = ()
    crippled: tuple[CrippledPart, ...] = ()
    worst_knockdown: KnockdownResult = KnockdownResult.NONE
    """The worst result of the rolls against knockdown that have been made."""
    counters: tuple[tuple[str, int], ...] = ()
    """What the victim's traits add to its counters, sorted by key."""

    def counting(self, key: str, amount: int) -> "Injury":
        return self._replace(counters=_added(self.counters, ((key, amount),))) if amount else self

    def counted(self, key: str) -> int:
        return dict(self.counters).get(key, 0)

    @property
    def harmless(self) -> bool:
        return not (self.hp or self.fp or self.afflictions)

    def plus(self, other: "Injury") -> "Injury":
        # Exact odds add up very many of these. Reading fields by name would take twice as long.
        hp, fp, rolls, yards, effects, limbs, worst, counters = self
        hp2, fp2, rolls2, yards2, effects2, limbs2, worst2, counters2 = other
        if effects2:
            effects = tuple(dict.fromkeys(effects + effects2))
        if counters2:
            counters = _added(counters, counters2)
        worst = worst if worst > worst2 else worst2
        return tuple.__new__(
            Injury,
            (hp + hp2, fp + fp2, rolls + rolls2, yards + yards2, effects, limbs + limbs2, worst, counters),
        )


def _added(
    one: tuple[tuple[str, int], ...], other: tuple[tuple[str, int], ...]
) -> tuple[tuple[str, int], ...]:
    totals = dict(one)
    for key, amount in other:
        totals[key] = totals.get(key, 0) + amount
    return tuple(sorted(totals.items()))

"""A weapon, and the chapter's table of types and scales."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from pydantic import Field

from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.names import name_key
from fracas.core.spec import LenientEnum, Rank
from fracas.games.counts.distance import ARMS_REACH, FLIGHT
from fracas.games.counts.traits.hooks import Property


class WeaponType(LenientEnum):
    MELEE = "melee"
    RANGED = "ranged"


class Scale(LenientEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    QUICK = "quick"
    TYPICAL = "typical"
    LENGTHY = "lengthy"
    EXTENDED = "extended"

    @classmethod
    def _missing_(cls, value: object) -> "Scale | None":
        return cls.EXTENDED if name_key(str(value)) == "complex" else super()._missing_(value)

    @property
    def type(self) -> WeaponType:
        return WeaponType.MELEE if self in (Scale.SMALL, Scale.MEDIUM, Scale.LARGE) else WeaponType.RANGED


EFFORT_RANGES = {
    Scale.SMALL: (1, 2),
    Scale.MEDIUM: (2, 4),
    Scale.LARGE: (3, 6),
    Scale.QUICK: (2, 2),
    Scale.TYPICAL: (4, 4),
    Scale.LENGTHY: (6, 6),
    Scale.EXTENDED: (10, 10),
}
EXAMPLES = {
    **dict.fromkeys(("dagger", "club", "shortsword", "punch"), Scale.SMALL),
    **dict.fromkeys(("sword", "handaxe", "staff", "spear", "grappling", "throw"), Scale.MEDIUM),
    **dict.fromkeys(("polearm", "battle axe", "two-handed sword"), Scale.LARGE),
    "thrown weapon": Scale.QUICK,
    **dict.fromkeys(("sling", "bow"), Scale.TYPICAL),
    "crossbow": Scale.LENGTHY,
    "heavy crossbow": Scale.EXTENDED,
}


@dataclass(frozen=True)
class Weapon:
    name: str
    type: WeaponType
    scale: Scale | None
    efforts: range
    properties: tuple[Property, ...] = ()
    notes: tuple[str, ...] = ()
    written_properties: tuple[tuple[str, Property | None], ...] = field(default=(), compare=False)
    """Each property as it was spelt. One that Fracas does not know has None."""

    def __hash__(self) -> int:
        # Odds hash a weapon often, and it may have many properties.
        return hash(self.name)

    @cached_property
    def only_modifies(self) -> bool:
        """Whether none of its properties is an option, or does anything on a hit."""
        data = any(each.use or each.inflicts for each, _ in self.data_traits.traits)
        return not data and all(type(each).on_hit is Property.on_hit for each in self.coded_properties)

    @cached_property
    def data_traits(self) -> TraitSet:
        return TraitSet.of((each, each.rank) for each in self.properties)

    @cached_property
    def coded_properties(self) -> tuple[Property, ...]:
        """The properties that are Python classes, and so have hooks of their own."""
        return tuple(each for each in self.properties if not each.definition)

    @cached_property
    def usable_alone(self) -> bool:
        """Whether it has a property that is used as an Action of its own."""
        return any(each.use in each.vocabulary.timings for each, _ in self.data_traits.traits)

    @property
    def unknown_properties(self) -> list[str]:
        return [written for written, known in self.written_properties if known is None]

    @property
    def ranged(self) -> bool:
        return self.type is WeaponType.RANGED

    @cached_property
    def has_reach(self) -> bool:
        return not self.ranged and self.farthest > ARMS_REACH

    @cached_property
    def farthest(self) -> int:
        """The farthest distance at which it strikes."""
        if self.ranged:
            return FLIGHT
        return max((each.farthest() for each in self.coded_properties), default=ARMS_REACH)

    @property
    def efforts_text(self) -> str:
        low, high = self.efforts[0], self.efforts[-1]
        return str(low) if low == high else f"{low}-{high}"


Effort = Annotated[Rank, Field(ge=1)]


UNARMED = tuple(
    Weapon(name, WeaponType.MELEE, EXAMPLES[name], range(low, high + 1))
    for name in ("punch", "grappling", "throw")
    for low, high in [EFFORT_RANGES[EXAMPLES[name]]]
)
"""The attacks that anyone can make. The first is that of empty hands."""

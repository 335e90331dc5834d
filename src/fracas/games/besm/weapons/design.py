"""Building a weapon: what it costs, what it comes to, and whether the rules allow it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from fracas.core.names import name_key
from fracas.core.wording import listed
from fracas.games.besm.traits.afflictions import Flare
from fracas.games.besm.traits.hooks import REGISTRY, WeaponTrait
from fracas.games.besm.traits.unique import Unique, UniqueLimiter
from fracas.games.besm.weapons.useless import useless_warnings

POINTS_PER_LEVEL = 2
LOWEST_LEVEL = -1


@dataclass(frozen=True)
class Design:
    """A weapon as it is written down, legal or not."""

    name: str
    level: int
    """The Level bought."""
    traits: tuple[WeaponTrait, ...] = ()
    remarks: tuple[str, ...] = field(default=(), compare=False)
    """What was odd about the way it was written."""

    @cached_property
    def effective_level(self) -> int:
        return self.level + sum(trait.levels() for trait in self.traits)

    @property
    def does_damage(self) -> bool:
        """Level 0 deals only the ACV, which a Linked weapon does not get."""
        return self.effective_level >= (1 if any(trait.follows_master for trait in self.traits) else 0)

    @property
    def points(self) -> int:
        points = POINTS_PER_LEVEL * self.level
        for trait in self.traits:
            points = trait.points(points)
        return points

    @property
    def item_cost(self) -> int:
        return self.points // 2

    @property
    def enhancements(self) -> list[WeaponTrait]:
        return [trait for trait in self.traits if trait.sign < 0]

    @property
    def limiters(self) -> list[WeaponTrait]:
        return [trait for trait in self.traits if trait.sign > 0]

    def has(self, kind: type[WeaponTrait]) -> bool:
        return any(type(trait) is kind for trait in self.traits)

    @cached_property
    def line(self) -> str:
        """The stat line in the book's form. Reading it gives this design again."""
        lists = "; ".join(
            ", ".join(map(printed, part)) for part in (self.enhancements, self.limiters) if part
        )
        return f"Weapon Level {self.level} {_quoted(self.name)}" + (f" ({lists})" if lists else "")

    @cached_property
    def faults(self) -> tuple[str, ...]:
        """Each rule that it breaks."""
        faults = [fault for trait in self.traits for fault in self._faults(trait)]
        if self.effective_level < LOWEST_LEVEL:
            faults.append(
                f"Its effective Level is {self.effective_level}, and below -1 is illegal. Raise it to Level "
                f"{self.level + LOWEST_LEVEL - self.effective_level}, drop an enhancement or add a limiter."
            )
        return tuple(dict.fromkeys(faults))

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """What the book advises against yet allows, and what is paid for in vain."""
        warnings = (warning for trait in self.traits for warning in self._warnings(trait))
        return *self.remarks, *warnings, *useless_warnings(self)

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(trait.name for trait in self.traits)

    def _faults(self, trait: WeaponTrait) -> Iterator[str]:
        if trait.strict_ranks and (stray := _stray_rank(trait)):
            yield stray
        for other in filter(self._names.__contains__, trait.conflicts):
            yield f"{trait.name} may not be combined with {other}. Drop one of them."
        if trait.needs and self._names.isdisjoint(trait.needs):
            needed = listed(trait.needs, "or")
            yield f"{trait.name} is only assigned together with {needed}. Add that, or drop {trait.name}."
        if not trait.repeats and sum(type(other) is type(trait) for other in self.traits) > 1:
            yield f"{trait.name} is given twice, with different details. Keep one."
        yield from trait.faults(self)

    def _warnings(self, trait: WeaponTrait) -> Iterator[str]:
        if not trait.strict_ranks and (stray := _stray_rank(trait)):
            yield stray
        for other in filter(self._names.__contains__, trait.unusual_with):
            yield f"{trait.name} is not usually combined with {other}."
        yield from trait.warnings(self)


def merged(traits: Iterable[WeaponTrait]) -> tuple[WeaponTrait, ...]:
    """Enhancements before limiters, and a trait that is assigned again as one of a higher rank."""
    found: dict[tuple[str, str], WeaponTrait] = {}
    for trait in traits:
        key = trait.name, name_key(trait.detail)
        found[key] = (
            replace(found[key], ranks=found[key].ranks + trait.ranks, written="") if key in found else trait
        )
    return tuple(sorted(found.values(), key=lambda trait: trait.sign))


def printed(trait: WeaponTrait) -> str:
    """One trait as a stat line has it."""
    head = f"{Unique.name} +{trait.ranks}" if isinstance(trait, UniqueLimiter) else str(trait)
    detail = trait.detail
    if not detail:
        return head
    if re.search(r'[,;:()"\\]|[\d.]$', detail):
        return f"{head}: {_quoted(detail)}"
    if isinstance(trait, Flare):
        return f"{trait.name}: {detail}{head.removeprefix(trait.name)}"
    return f"{head}: {detail}"


def _stray_rank(trait: WeaponTrait) -> str | None:
    if trait.ranks in (trait.legal_ranks or (0,)):
        return None
    allowed = f"rank {trait.ranks_text()}" if trait.legal_ranks else "no rank"
    table = "the book's table" if type(trait) in REGISTRY.all() else "its homebrew's ranks"
    return f"{trait.name} {trait.ranks} is outside {table}: {trait.name} takes {allowed}."


def _quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'

"""The enhancements and limiters from which a weapon may be built for a given fight."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any

from fracas.core.combatant import Combatant
from fracas.core.data_traits.definition import Among, Definition
from fracas.core.names import name_key
from fracas.core.traits import ANY_RANK
from fracas.games.besm.distances import MELEE
from fracas.games.besm.modifiers import ARMOUR, ATTACK_MODIFIERS, ATTACK_TYPES
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.traits.accuracy import Flexible, Indirect
from fracas.games.besm.traits.afflictions import Drain, Flare
from fracas.games.besm.traits.attributes import ForceField
from fracas.games.besm.traits.damage import Targetted
from fracas.games.besm.traits.defects import AchillesHeel
from fracas.games.besm.traits.delivery import Linked, Trap
from fracas.games.besm.traits.details import kinds_in
from fracas.games.besm.traits.hooks import Enhancement, WeaponTrait, overrides
from fracas.games.besm.traits.tag import Tag
from fracas.games.besm.traits.vocabulary import WEAPON_HAS, WEAPON_IS
from fracas.games.besm.weapons.design import POINTS_PER_LEVEL, Design, merged
from fracas.games.besm.weapons.model import Weapon

Build = tuple[WeaponTrait | None, ...]
"""What fills each slot of a `DesignSpace`."""

ONLY_IF_ASKED = (Flexible, Indirect, Linked, Targetted, Trap)
"""These suit some other way of attacking, or need the game master's word on whom they are for."""

_DETAILS: dict[type[WeaponTrait], tuple[str, ...]] = {Drain: ("Body", "Mind", "Soul"), Flare: ("Sight",)}

_Hooks = set[Callable[..., Any]]
_NEVER_ADD_HARM: _Hooks = {
    WeaponTrait.faults,
    WeaponTrait.warnings,
    WeaponTrait.owner_warnings,
    WeaponTrait.figures,
    WeaponTrait.card_text,
    WeaponTrait.why_unusable,
    WeaponTrait.refusal,
    WeaponTrait.on_use,
    WeaponTrait.bars_superstrength,
    WeaponTrait.immunity,
    WeaponTrait.endangers,
    WeaponTrait.check_bonus,
    WeaponTrait.never_usable,
}
_ACT_LATER: _Hooks = {
    WeaponTrait.near_miss,
    WeaponTrait.on_near_miss,
    WeaponTrait.losses,
    WeaponTrait.on_hit,
    WeaponTrait.after_hit,
    WeaponTrait.returns,
    WeaponTrait.wound_tag,
}
_BEAT_PROTECTION: _Hooks = {WeaponTrait.protection_change, WeaponTrait.bypass}
_CATCH_OTHERS: _Hooks = {WeaponTrait.extra_targets, WeaponTrait.radius}


@dataclass(frozen=True)
class Matchup:
    """What decides whether an enhancement can add any harm."""

    wielder: BesmSheet
    foes: Sequence[BesmSheet]
    distance: float
    turns: int
    together: bool

    def useful(self, kind: type[WeaponTrait]) -> bool:
        """A hook that is not known to be idle here counts as useful, so a new one is never missed."""
        if name_key(kind.name) in self.tested_traits | self.rewarded_kinds:
            return True
        if kind.definition:
            return self._data_is_useful(kind.definition)
        idle = set(_NEVER_ADD_HARM)
        idle |= set() if self.turns > 1 else _ACT_LATER
        idle |= set() if self.protection else _BEAT_PROTECTION
        idle |= set() if self.distance > MELEE or self._type_matters else {WeaponTrait.reach}
        idle |= set() if self.together else _CATCH_OTHERS
        hooks = (hook for name, hook in vars(WeaponTrait).items() if callable(hook) and name[0] != "_")
        return (
            any(overrides(kind, hook) for hook in hooks if hook not in idle)
            or (kind.allows_superstrength and self.wielder.superstrength > 0)
            or (kind.affects_incorporeal and any(foe.is_incorporeal for foe in self.foes))
        )

    def _data_is_useful(self, definition: Definition) -> bool:
        changed = {name for clause in definition.clauses for name in clause.modifiers}
        return not changed.isdisjoint(ATTACK_MODIFIERS) or bool(definition.inflicts and self.turns > 1)

    @cached_property
    def tested_traits(self) -> frozenset[str]:
        """The keys of the enhancements that some data trait tests for, which may add harm through it."""
        definitions = filter(None, (each.definition for each in self.wielder.known_traits.all()))
        asked = (clause.when.get(WEAPON_HAS) for each in definitions for clause in each.clauses)
        return frozenset(w for each in asked if isinstance(each, Among) for w in each.wanted | each.barred)

    @cached_property
    def rewarded_kinds(self) -> frozenset[str]:
        """The kinds of weapon that a foe's Achilles Heel or the wielder's Attributes name."""
        heels = (heel for foe in self.foes for heel in foe.traits_of(AchillesHeel))
        clauses = (clause for each in self.wielder.data_traits.traits for clause in each.definition.clauses)
        asked = (clause.when.get(WEAPON_IS) for clause in clauses)
        return frozenset[str]().union(
            *(kinds_in(heel.detail) for heel in heels),
            *(each.wanted for each in asked if isinstance(each, Among)),
        )

    @property
    def _type_matters(self) -> bool:
        """Whether a ranged attack may do better than a melee one, even within arm's reach."""
        return bool(self.rewarded_kinds) or any(sheet.modifiers for sheet in (self.wielder, *self.foes))

    def tags(self) -> list[Tag]:
        """A Tag is free, so none stands in for an enhancement or a type of attack."""
        known, kinds = self.wielder.known_traits, sorted(self.rewarded_kinds.difference(ATTACK_TYPES))
        return [Tag(0, kind) for kind in kinds if not known.find(WeaponTrait, kind)]

    @property
    def protection(self) -> int:
        return max(
            max(foe.armour_rating + _most_added_armour(foe), ForceField.rating_per_level * foe.force_field)
            for foe in self.foes
        )

    def ranks(self, kind: type[WeaponTrait], limiter_ranks: int, points: int) -> Sequence[int]:
        """A rank past the one that does all that can be done here only costs damage."""
        legal = kind.legal_ranks
        if kind.definition:
            return legal[: points // POINTS_PER_LEVEL + limiter_ranks]
        if overrides(kind, WeaponTrait.reach):
            factor = self.wielder.range_factor if kind.gives_range else 1
            return [rank for rank in legal if factor * kind(rank).reach() >= self.distance][:1]
        if overrides(kind, WeaponTrait.extra_targets):
            others = len(self.foes) - 1 if self.together else 0
            return legal[: 1 + sum(kind(rank).extra_targets() < others for rank in legal)]
        if legal != ANY_RANK:
            return legal
        if overrides(kind, WeaponTrait.protection_change):
            return legal[: ceil(self.protection / 10) + limiter_ranks]
        return legal[: max(1, self.turns - 1) if overrides(kind, WeaponTrait.after_hit) else 1]


def _acts_later(trait: WeaponTrait) -> bool:
    if trait.definition:
        return bool(trait.definition.inflicts)
    return any(overrides(type(trait), hook) for hook in _ACT_LATER)


def _most_added_armour(foe: BesmSheet) -> int:
    """The most that its data traits can add to its Armour Rating, whatever their tests."""
    owner = Combatant(foe.name, "", foe)
    return sum(
        max(0, clause.modifiers[ARMOUR].value(rank, owner))
        for definition, rank in foe.all_data_traits
        for clause in definition.clauses
        if ARMOUR in clause.modifiers
    )


class DesignSpace:
    """A slot for each trait that may be taken, holding its possible ranks."""

    def __init__(
        self, asked: Design, points: int, barred: Sequence[type[WeaponTrait]], matchup: Matchup
    ) -> None:
        """`asked` has the enhancements that must be there, and the limiters at the most that is accepted."""
        self._name, self._points, self._matchup = asked.name, points, matchup
        self._required = tuple(asked.enhancements)
        left_out = {*barred, *ONLY_IF_ASKED, *map(type, self._required)}
        limiter_ranks = sum(each.levels() for each in asked.limiters)
        self._limiters = [
            (*(replace(each, ranks=rank) for rank in each.legal_ranks if rank < each.ranks), each)
            for each in asked.limiters
        ]
        self.slots = self._limiters + [
            slot
            for kind in sorted(
                matchup.wielder.known_traits.of(WeaponTrait).values(),
                key=lambda kind: not overrides(kind, WeaponTrait.reach),
            )
            if issubclass(kind, Enhancement) and kind not in left_out and matchup.useful(kind)
            for detail in _DETAILS.get(kind, ("",))
            if (slot := tuple(kind(rank, detail) for rank in matchup.ranks(kind, limiter_ranks, points)))
        ]
        if Tag not in barred:
            self.slots += [(tag,) for tag in matchup.tags() if tag not in self._required]
        self._reach_settled = len(self._limiters) + sum(
            overrides(type(slot[0]), WeaponTrait.reach) for slot in self.slots
        )

    def design(self, build: Build) -> Design:
        """At the highest Level that the points buy."""
        traits = merged((*self._required, *filter(None, build)))
        # A trait may halve the price, and the halving rounds down.
        level = self._points // POINTS_PER_LEVEL
        if Design(self._name, self._points, traits).points <= self._points:
            level = self._points
        return Design(self._name, level, traits)

    def can_hurt(self, build: Build) -> bool:
        design = self.design(build)
        return design.effective_level >= 0 and not design.faults

    def _reaches(self, build: Build) -> bool:
        return self._matchup.wielder.reach_with(Weapon(self.design(build))) >= self._matchup.distance

    def every_build(self) -> Iterator[Build]:
        """Limiters come first and reach next, so a build that is too dear or too short stays so."""

        def grown(build: Build) -> Iterator[Build]:
            if len(build) > len(self._limiters) and build[-1] and self.design(build).effective_level < 0:
                return
            if len(build) == self._reach_settled and not self._reaches(build):
                return
            if len(build) == len(self.slots):
                yield build
                return
            for trait in (None, *self.slots[len(build)]):
                yield from grown((*build, trait))

        return filter(self.can_hurt, grown(()))

    def starts(self) -> Iterator[Build]:
        """With no limiter and with every one, each bare and with any one trait more."""
        bare: Build = (None,) * len(self.slots)
        limited = (*(slot[-1] for slot in self._limiters), *bare[len(self._limiters) :])
        builds = (build for start in (bare, limited) for build in (start, *self._changes(start)))
        return filter(self.can_hurt, builds)

    def neighbours(self, build: Build) -> Iterator[Build]:
        """With one slot changed, or one trait given up and another slot changed."""
        dropped = (self._with(build, index, None) for index, trait in enumerate(build) if trait)
        return filter(self.can_hurt, (near for base in (build, *dropped) for near in self._changes(base)))

    def with_a_later_effect(self, build: Build) -> Iterator[Build]:
        """The neighbours that gain a trait which may act after the hit."""
        return (
            near
            for near in self.neighbours(build)
            if any(_acts_later(trait) for trait in near if trait and trait not in build)
        )

    def build_with(self, traits: Collection[WeaponTrait | None]) -> Build:
        """The build of this space that has those traits, which another space may have chosen."""
        return tuple(next((trait for trait in slot if trait in traits), None) for slot in self.slots)

    def _changes(self, build: Build) -> Iterator[Build]:
        for index, slot in enumerate(self.slots):
            yield from (self._with(build, index, trait) for trait in (None, *slot) if trait != build[index])

    @staticmethod
    def _with(build: Build, index: int, trait: WeaponTrait | None) -> Build:
        return *build[:index], trait, *build[index + 1 :]

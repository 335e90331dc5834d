"""A legal weapon, with what its traits add up to worked out once."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, TypeVar

from fracas.core.effects import Effect
from fracas.core.errors import InvalidInput, located
from fracas.core.names import name_key, truncate
from fracas.core.spec import Name, Rank, Spec, reading_with
from fracas.core.trait_registry import TraitRegistry
from fracas.core.wording import Term
from fracas.games.besm.distances import MELEE
from fracas.games.besm.modifiers import ACV, BARE_HANDED, DAMAGE, DAMAGE_MULTIPLIER, IN_MELEE, RANGED
from fracas.games.besm.traits.damage import NonPenetrating
from fracas.games.besm.traits.hooks import (
    REGISTRY,
    SIDE_EFFECTS,
    FiringMode,
    TraitsByHook,
    WeaponTrait,
    data_traits_of,
)
from fracas.games.besm.traits.lasting_harm import Stun
from fracas.games.besm.traits.tag import Tag
from fracas.games.besm.weapons.design import Design, merged
from fracas.games.besm.weapons.statline import UNNAMED, read_columns, read_line

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet

T = TypeVar("T", bound=WeaponTrait)

BASE_MULTIPLIER = 5
UNARMED = "Unarmed"


class WeaponTable(Spec):
    """A weapon given by its parts."""

    name: Name = UNNAMED
    level: Rank
    """The Level bought."""
    enhancements: tuple[str, ...] = ()
    """A list, or one text with commas: "Autofire 3, Range 4"."""
    limiters: tuple[str, ...] = ()
    """A list, or one text with commas: "Ammo, Hands"."""
    item: bool | None = None
    """Whether it is an Item, and not a power of its owner's."""
    notes: tuple[str, ...] = ()
    """Anything else worth remembering. No rule reads it."""


class Weapon:
    """Compares by identity, which keeps states cheap to hash. Compare `design` for sameness."""

    def __init__(
        self,
        design: Design,
        mode: FiringMode = FiringMode.USUAL,
        item: bool | None = None,
        notes: tuple[str, ...] = (),
        *,
        is_unarmed: bool = False,
    ) -> None:
        self.design = design
        self.name = design.name
        self.mode = mode
        self.item = item
        self.notes = notes
        self.traits = merged(fired for trait in design.traits for fired in trait.in_mode(mode))
        self.traits_with = TraitsByHook(self.traits)
        self._by_type = {type(trait): trait for trait in reversed(self.traits)}
        self.data_traits = data_traits_of(self.traits)
        self._by_mode = {mode: self}
        self.is_unarmed = is_unarmed
        self.is_linked = any(trait.follows_master for trait in self.traits)
        self.inconspicuous = any(trait.conceals_attacker for trait in self.traits)
        self.trap = next((trait for trait in self.traits if trait.lies_in_wait), None)

    def __repr__(self) -> str:
        return f"<{self.design.line}>"

    def find(self, kind: type[T]) -> T | None:
        return self._by_type.get(kind)  # type: ignore[return-value]

    def fired(self, mode: FiringMode) -> Weapon:
        """The same weapon in that mode."""
        if mode not in self._by_mode:
            self._by_mode[mode] = Weapon(self.design, mode)
        return self._by_mode[mode]

    @cached_property
    def fired_line(self) -> str:
        """The stat line with the traits of its firing mode, such as Spreading in place of Autofire."""
        return replace(self.design, traits=self.traits).line

    def made_ready(self) -> list[Effect]:
        return [effect for trait in self.traits for effect in trait.made_ready(self)]

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        misplaced = (trait for trait in self.traits if trait.usual_on_items and self.item is False)
        return *self.design.warnings, *(f"{trait.name} is normally only for Items." for trait in misplaced)

    @cached_property
    def is_aimed(self) -> bool:
        """Whether it can be turned on a thing at will. The others wait for a victim, or for their master."""
        return all(trait.can_be_aimed for trait in self.traits)

    @cached_property
    def reach(self) -> float:
        """Metres to the farthest target. An Area with no Range is centred on its user."""
        own_area = 0 if self.gives_range else self.radius
        return max(MELEE, own_area, *(trait.reach() for trait in self.traits))

    @cached_property
    def radius(self) -> float:
        return max((trait.radius() for trait in self.traits), default=0)

    @cached_property
    def ranged(self) -> bool:
        return any(trait.gives_range and trait.ranks for trait in self.traits)

    @cached_property
    def gives_range(self) -> bool:
        """Unlike `ranged`, this holds for the book's weapons that have Range 0."""
        return any(trait.gives_range for trait in self.traits)

    @cached_property
    def strikes_first(self) -> bool:
        return any(trait.strikes_first for trait in self.traits)

    @cached_property
    def trait_keys(self) -> frozenset[str]:
        """The name and the other spellings of each of its traits, as a data trait's test compares them."""
        return frozenset(name_key(name) for trait in self.traits for name in (trait.name, *trait.spellings))

    @cached_property
    def attack_types(self) -> frozenset[str]:
        return frozenset(
            [IN_MELEE, BARE_HANDED] if self.is_unarmed else [RANGED if self.ranged else IN_MELEE]
        )

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The keys of all that it is. "Silver long sword" is silver, a sword and one of the long swords."""
        words = re.findall(r"\w+", self.name)
        phrases = [" ".join(words[start : start + n]) for start in range(len(words)) for n in (1, 2, 3)]
        tags = (trait.detail for trait in self.traits if isinstance(trait, Tag))
        stems = {name_key(each).removesuffix("s") for each in (self.name, *phrases, *tags)}
        named = {stem + ending for stem in stems for ending in ("", "s")}
        return self.attack_types | self.trait_keys | named

    @cached_property
    def leaves_on_owner(self) -> frozenset[str]:
        return frozenset(kind for trait in self.traits for kind in trait.leaves_on_owner)

    @cached_property
    def most_targets(self) -> float:
        return 1 + sum(trait.extra_targets() for trait in self.traits)

    @cached_property
    def picks_targets(self) -> bool:
        return any(trait.picks_targets for trait in self.traits)

    @cached_property
    def refusing_traits(self) -> tuple[WeaponTrait, ...]:
        """The traits that may refuse an attack, whichever mode it is fired in."""
        return self.fired(FiringMode.USUAL).traits_with[WeaponTrait.refusal]

    @cached_property
    def allows(self) -> dict[str, WeaponTrait]:
        """The special fields of an attack that it can take, each with the trait that allows it."""
        return {option: trait for trait in self.design.traits for option in trait.allows}

    @cached_property
    def delay(self) -> int:
        return sum(trait.delay() for trait in self.traits)

    @cached_property
    def energy_cost(self) -> int:
        return sum(trait.energy_cost() for trait in self.traits)

    @cached_property
    def needs_attack_roll(self) -> bool:
        return not any(trait.skips_attack_roll(self) for trait in self.traits)

    @cached_property
    def accuracy(self) -> int:
        return sum(trait.accuracy() for trait in self.traits)

    @cached_property
    def jams_on(self) -> int:
        return max((trait.jams_on() for trait in self.traits), default=0)

    @cached_property
    def affects_incorporeal(self) -> bool:
        return any(trait.affects_incorporeal for trait in self.traits)

    @cached_property
    def wound_tags(self) -> frozenset[str]:
        return frozenset(filter(None, (trait.wound_tag() for trait in self.traits)))

    @cached_property
    def only_wounds(self) -> bool:
        """Whether a hit takes Health that heals as usual, and does nothing else. Most weapons do."""
        return not (self.wound_tags or any(self.traits_with[hook] for hook in SIDE_EFFECTS))

    @cached_property
    def superstrength_bar(self) -> WeaponTrait | None:
        """The trait that keeps Superstrength out of its damage, if one does."""
        bars = (trait for trait in self.traits if trait.bars_superstrength())
        return None if any(trait.allows_superstrength for trait in self.traits) else next(bars, None)

    def multiplier(self, sheet: BesmSheet) -> int:
        if self.is_linked:
            return BASE_MULTIPLIER
        # Unarmed, Superstrength is a part of `bonus` instead.
        strength = 0 if self.superstrength_bar or self.is_unarmed else sheet.superstrength
        return BASE_MULTIPLIER + sheet.massive_damage + strength

    def bonus(self, sheet: BesmSheet, attack_value: int) -> int:
        if self.is_unarmed:
            return attack_value + 5 * sheet.superstrength
        return 0 if self.is_linked else attack_value

    def damage(self, sheet: BesmSheet, attack_value: int) -> int:
        level = self.design.effective_level
        return level * self.multiplier(sheet) + self.bonus(sheet, attack_value) if level >= 0 else 0

    def added_damage(self, terms_of: Callable[[str], list[Term]]) -> list[Term]:
        """What data traits add to its damage, given what they add to each modifier."""
        level = self.design.effective_level
        if level < 0:
            return []
        multiplied = [(level * amount, trait) for amount, trait in terms_of(DAMAGE_MULTIPLIER)]
        return [*([] if self.is_linked else terms_of(ACV)), *multiplied, *terms_of(DAMAGE)]

    def damage_text(self, sheet: BesmSheet, attack_value: int) -> str:
        level = self.design.effective_level
        if level < 0:
            return "none, at effective Level -1"
        bonus = self.bonus(sheet, attack_value)
        added = f" + {attack_value} ACV" if bonus else ""
        if bonus > attack_value:
            added += f" + {bonus - attack_value} Superstrength"
        return f"Level {level} x {self.multiplier(sheet)}{added} = {self.damage(sheet, attack_value)}"

    def resistance_bonus(self, sheet: BesmSheet) -> int:
        """What a victim with that sheet adds to its resistance rolls."""
        for trait in self.traits_with[WeaponTrait.resistance_bonus]:
            if (bonus := trait.resistance_bonus(sheet)) is not None:
                return bonus
        return 2 * sheet.immutable


def read_weapon(entry: object) -> Weapon:
    """A scenario's stat line or table. Refuses a weapon that the rules forbid."""
    if isinstance(entry, str):
        with located(f'weapon "{truncate(entry)}"'):
            weapon = _weapon_of_line(REGISTRY.in_force(), entry)
    elif isinstance(entry, Mapping):
        table = WeaponTable.read(entry)
        with located(f'weapon "{truncate(table.name)}"'):
            lists = ", ".join(table.enhancements), ", ".join(table.limiters)
            weapon = Weapon(read_columns(table.name, table.level, *lists), item=table.item, notes=table.notes)
    else:
        raise InvalidInput(f'a weapon is a stat line or a table, not "{truncate(entry)}".')
    if weapon.design.faults:
        raise InvalidInput(" ".join(weapon.design.faults), f'weapon "{truncate(weapon.name)}"')
    return weapon


@lru_cache(maxsize=1024)
def _weapon_of_line(registry: TraitRegistry, line: str) -> Weapon:
    """All who carry the same weapon share one object, and so share what is worked out about it."""
    with reading_with(registry):
        return Weapon(read_line(line))


def unarmed(sheet: BesmSheet) -> Weapon:
    """Bare hands. Homebrew may have replaced either of their traits."""
    kinds = (sheet.known_traits.of(WeaponTrait).get(each.name) for each in (Stun, NonPenetrating))
    design = Design(UNARMED, 0, tuple(kind(1) for kind in kinds if kind))
    for trait in sheet.traits:
        design = trait.unarmed(design)
    return Weapon(design, is_unarmed=True)

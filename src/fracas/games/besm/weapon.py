"""A legal weapon, with what its traits add up to worked out once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from fracas.core.errors import InvalidInput, located
from fracas.core.names import truncate
from fracas.core.spec import Name, Rank, Spec
from fracas.games.besm.design import Design, merged
from fracas.games.besm.statline import UNNAMED, read_columns, read_line
from fracas.games.besm.traits import NEEDS
from fracas.games.besm.traits.accuracy import Inconspicuous
from fracas.games.besm.traits.delivery import Ingest, Linked, Trap
from fracas.games.besm.traits.extent import MELEE, Area, Range, Targets, metres
from fracas.games.besm.traits.hooks import SIDE_EFFECTS, Mode, WeaponTrait
from fracas.games.besm.traits.potency import Muscle

if TYPE_CHECKING:
    from fracas.games.besm.sheet import Character

T = TypeVar("T", bound=WeaponTrait)

BASE_MULTIPLIER = 5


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


class _Overriders(dict[Callable[..., Any], tuple[WeaponTrait, ...]]):
    """For each hook, the traits that override it. Most hooks have none, and cost nothing."""

    def __init__(self, traits: tuple[WeaponTrait, ...]) -> None:
        self._traits = traits

    def __missing__(self, hook: Callable[..., Any]) -> tuple[WeaponTrait, ...]:
        self[hook] = tuple(each for each in self._traits if getattr(type(each), hook.__name__) is not hook)
        return self[hook]


class Weapon:
    """Compares by identity, which keeps states cheap to hash. Compare `design` for sameness."""

    def __init__(
        self, design: Design, mode: Mode = Mode.USUAL, item: bool | None = None, notes: tuple[str, ...] = ()
    ) -> None:
        self.design = design
        self.name = design.name
        self.mode = mode
        self.item = item
        self.notes = notes
        self.traits = merged(fired for trait in design.traits for fired in trait.in_mode(mode))
        self.having = _Overriders(self.traits)
        self._by_type = {type(trait): trait for trait in reversed(self.traits)}
        self.is_linked = Linked in self._by_type
        self.is_trap = Trap in self._by_type
        self.inconspicuous = Inconspicuous in self._by_type

    def __repr__(self) -> str:
        return f"<{self.design.line}>"

    def find(self, kind: type[T]) -> T | None:
        return self._by_type.get(kind)  # type: ignore[return-value]

    def fired(self, mode: Mode) -> Weapon:
        return self if mode is self.mode else remembered(self.design.line, mode)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        misplaced = (trait for trait in self.traits if trait.usual_on_items and self.item is False)
        return *self.design.warnings, *(f"{trait.name} is normally only for Items." for trait in misplaced)

    @cached_property
    def is_aimed(self) -> bool:
        """Whether it can be turned on a thing at will. The others wait for a victim, or for their master."""
        return not (self.is_linked or self.is_trap or self.find(Ingest))

    @cached_property
    def reach(self) -> float:
        """Metres to the farthest target. An Area with no Range is centred on its user."""
        own_area = 0 if self.find(Range) else self.radius
        return max(MELEE, own_area, *(trait.reach() for trait in self.traits))

    @cached_property
    def radius(self) -> float:
        area = self.find(Area)
        return metres(area.ranks) if area else 0

    @cached_property
    def ranged(self) -> bool:
        ranged = self.find(Range)
        return bool(ranged and ranged.ranks)

    @cached_property
    def most_targets(self) -> float:
        return 1 + sum(trait.extra_targets() for trait in self.traits)

    @cached_property
    def picks_targets(self) -> bool:
        """Whether each target is aimed at, not merely caught near the first."""
        return self.find(Targets) is not None

    @cached_property
    def refusing(self) -> tuple[WeaponTrait, ...]:
        """The traits that may refuse an attack, whichever mode it is fired in."""
        return self.fired(Mode.USUAL).having[WeaponTrait.refusal]

    @cached_property
    def allows(self) -> frozenset[str]:
        return frozenset(option for trait in self.design.traits for option in trait.allows)

    @cached_property
    def disallows(self) -> frozenset[str]:
        return frozenset(NEEDS) - self.allows

    @cached_property
    def delay(self) -> int:
        return sum(trait.delay() for trait in self.traits)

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
        return not (self.wound_tags or any(self.having[hook] for hook in SIDE_EFFECTS))

    @cached_property
    def superstrength_bar(self) -> WeaponTrait | None:
        """The trait that keeps Superstrength out of its damage, if one does."""
        bars = (trait for trait in self.traits if trait.bars_superstrength())
        return None if self.find(Muscle) else next(bars, None)

    def multiplier(self, sheet: Character) -> int:
        if self.is_linked:
            return BASE_MULTIPLIER
        return BASE_MULTIPLIER + sheet.massive_damage + (0 if self.superstrength_bar else sheet.superstrength)

    def bonus(self, sheet: Character, attack_value: int) -> int:
        if self is UNARMED:
            return attack_value + 5 * sheet.superstrength
        return 0 if self.is_linked else attack_value

    def damage(self, sheet: Character, attack_value: int) -> int:
        level = self.design.effective_level
        return level * self.multiplier(sheet) + self.bonus(sheet, attack_value) if level >= 0 else 0

    def damage_text(self, sheet: Character, attack_value: int) -> str:
        level = self.design.effective_level
        if level < 0:
            return "none, at effective Level -1"
        bonus = self.bonus(sheet, attack_value)
        added = f" + {attack_value} ACV" if bonus else ""
        if bonus > attack_value:
            added += f" + {bonus - attack_value} Superstrength"
        return f"Level {level} x {self.multiplier(sheet)}{added} = {self.damage(sheet, attack_value)}"

    def resistance_bonus(self, sheet: Character) -> int:
        """What a victim with that sheet adds to its resistance rolls."""
        for trait in self.having[WeaponTrait.resistance_bonus]:
            if (bonus := trait.resistance_bonus(sheet)) is not None:
                return bonus
        return 2 * sheet.immutable


def read_weapon(entry: object) -> Weapon:
    """A scenario's stat line or table. Refuses a weapon that the rules forbid."""
    if isinstance(entry, str):
        with located(f'weapon "{truncate(entry)}"'):
            weapon = Weapon(read_line(entry))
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
def remembered(line: str, mode: str = Mode.USUAL) -> Weapon:
    """The weapon behind something that a fight has saved."""
    return Weapon(read_line(line), Mode(mode))


UNARMED = Weapon(read_line('Weapon Level 0 "Unarmed" (Stun; Non-Penetrating)'))

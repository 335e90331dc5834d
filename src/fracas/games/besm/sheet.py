"""A character as the scenario gives it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import filterfalse
from typing import Annotated, Self, TypeVar

from pydantic import Field, PlainValidator, model_validator

from fracas.core.actions import Who
from fracas.core.combatant import Sheet
from fracas.core.data_traits.definition import Among, Ranked
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.vocabulary import REACTION
from fracas.core.errors import AmbiguousInput, InvalidInput, located
from fracas.core.names import look_up, name_key, nearest, truncate, unknown
from fracas.core.spec import Amount, Length, Name, Rank, reading_with
from fracas.games.besm.attribute_lines import TraitEntry, read_entry, with_techniques
from fracas.games.besm.modifiers import ACV, DAMAGE_MULTIPLIER, DCV, DEFENCE_MODIFIERS
from fracas.games.besm.state import BODY, ENERGY, HEALTH, MIND, SOUL
from fracas.games.besm.traits.attributes import (
    Armour,
    ExtraActions,
    FieldAttribute,
    Healing,
    Incorporeal,
    Mulligan,
    Regeneration,
    Size,
    Superspeed,
)
from fracas.games.besm.traits.details import character_data_traits
from fracas.games.besm.traits.hooks import (
    Attribute,
    BesmCondition,
    CharacterTrait,
    Defect,
    TraitsByHook,
    WeaponTrait,
)
from fracas.games.besm.traits.techniques import ExtendedRange, Reflection
from fracas.games.besm.traits.vocabulary import WEAPON_HAS
from fracas.games.besm.weapons.model import Weapon, WeaponTable, read_weapon, unarmed

T = TypeVar("T", bound=CharacterTrait)

WeaponEntry = Annotated[Weapon, PlainValidator(read_weapon, json_schema_input_type=str | WeaponTable)]
AttributeEntry = Annotated[
    TraitEntry, PlainValidator(partial(read_entry, Attribute), json_schema_input_type=str)
]
DefectEntry = Annotated[TraitEntry, PlainValidator(partial(read_entry, Defect), json_schema_input_type=str)]


def _is_size_or_strength(trait: Ranked) -> bool:
    definition = trait.definition
    multiplies = any(DAMAGE_MULTIPLIER in clause.modifiers for clause in definition.clauses)
    return multiplies or definition.name in (Size.name, "Awkward Size")


class BesmSheet(Sheet):
    weapons: tuple[WeaponEntry, ...] = ()
    """Stat lines or tables. The first is in hand. Everyone can also attack Unarmed."""
    body: Rank = 4
    """The Body Stat."""
    mind: Rank = 4
    """The Mind Stat."""
    soul: Rank = 4
    """The Soul Stat."""
    attack_mastery: Rank = 0
    """Adds to the Attack Combat Value."""
    defence_mastery: Rank = 0
    """Adds to the Defence Combat Value."""
    tough: Rank = 0
    """10 more Health a level."""
    massive_damage: Rank = 0
    """Adds to the Damage Multiplier."""
    superstrength: Rank = 0
    """Adds to the Damage Multiplier where the weapon allows it, or 5 damage a level unarmed."""
    attributes: tuple[AttributeEntry, ...] = ()
    """Attributes and Techniques, each with its Level: "Regeneration 2". An unknown one is a reminder."""
    defects: tuple[DefectEntry, ...] = ()
    """Defects, each with its rank: "Inept Attack 1". One that is not known is a reminder."""
    armour_rating: Amount = 0
    """The damage that Armour stops: 5 for each level of it."""
    hide_rating: Amount = 0
    """How much of armour_rating is thick skin, which does not stop Contact."""
    force_field: Rank = 0
    """Levels. Each stops 10 damage."""
    immutable: Rank = 0
    """+2 a level on resistance rolls, and a rating of 10 a level against Insidious."""
    mind_shield: Rank = 0
    """Against Psychic: +2 a level on resistance rolls, and a rating of 5 a level."""
    incorporeal: bool = False
    """Only Multidimensional and Psychic weapons affect it."""
    living: bool = True
    """Toxic weapons affect only the living."""
    precaution: bool = False
    """It has a gas mask or the like, which stops Toxic 2."""
    tags: tuple[Name, ...] = ()
    """What it is, for Targetted and Exclusive: "dragon", "evil"."""
    undetectable: tuple[Name, ...] = ()
    """The senses of Homing weapons that cannot find it."""
    sensory_block: tuple[Name, ...] = ()
    """The senses of Homing weapons that it jams."""
    free_hands: Rank = 2
    """A weapon with Hands needs 2."""
    aboard: Who | None = None
    """The combatant that it rides in, whose Helper weapons it can fire."""
    prepared: tuple[Name, ...] = ()
    """Its weapons with Activation that are ready when the fight begins."""
    speed: Length | None = None
    """Metres that it moves in a round. By default 3 x Body."""
    acv: Rank | None = Field(None, title="ACV")
    """The Attack Combat Value, in place of the formula."""
    dcv: Rank | None = Field(None, title="DCV")
    """The Defence Combat Value, in place of the formula."""
    health: Annotated[Amount, Field(ge=1)] | None = None
    """Full Health, in place of the formula."""
    energy: Amount | None = None
    """Full Energy, in place of the formula."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names: set[str] = set()
        for weapon in self.weapons:
            if name_key(weapon.name) in names:
                raise AmbiguousInput(
                    f'two weapons are named "{truncate(weapon.name)}". Give each its own name.'
                )
            names.add(name_key(weapon.name))
        given = [(type(each), name_key(each.detail)) for each in self.traits if not each.repeats]
        for kind, _ in (pair for pair, count in Counter(given).items() if count > 1):
            raise AmbiguousInput(f"{kind.name} is listed twice. List it once, with all of its ranks.")
        self._fill_fields()
        if self.hide_rating > self.armour_rating:
            raise InvalidInput(
                "`hide_rating` is a part of `armour_rating`, so it cannot be more. Raise that."
            )
        # Each of these raises an error for what is illegal.
        list(self.warnings())
        list(self.prepared_weapons())
        return self

    def _fill_fields(self) -> None:
        """Copy each Attribute that is also a field to that field, unless the sheet gives the field."""
        for field, value in self._listed_fields.items():
            if not getattr(self, field):
                # The model is frozen, but nothing has read it yet.
                vars(self)[field] = value

    @cached_property
    def _listed_fields(self) -> Counter[str]:
        found = Counter[str]()
        for trait in self.traits_of(FieldAttribute):
            found[trait.field] += trait.field_value
        return found

    def warnings(self) -> Iterator[str]:
        for weapon in self.weapons:
            with located(f'weapon "{truncate(weapon.name)}"'):
                among_others = [
                    text for trait in weapon.traits for text in trait.owner_warnings(weapon, self.weapons)
                ]
            yield from (f"{weapon.name}: {text}" for text in (*weapon.warnings, *among_others))
        for entry in self.entries:
            if not entry.trait and (
                meant := nearest(entry.name, self.known_traits.of(CharacterTrait), likeness=85)
            ):
                yield f'"{truncate(entry.written)}" is only a reminder. Did you mean "{meant}"?'
        for field, value in self._listed_fields.items():
            if (given := getattr(self, field)) != value:
                yield f"`{field}` is {given}, but `attributes` makes it {value}. Only the {given} counts."
        yield from self._misspelt_tests()

    def _misspelt_tests(self) -> Iterator[str]:
        """The words of `weapon_has` may be homebrew too, so they are checked here and not as it is read."""
        for definition, _ in self.all_data_traits:
            asked = (clause.when.get(WEAPON_HAS) for clause in definition.clauses)
            for word in sorted(
                w for each in asked if isinstance(each, Among) for w in each.wanted | each.barred
            ):
                if not self.known_traits.find(WeaponTrait, word):
                    cause = unknown("enhancement or limiter", word, self.known_traits.of(WeaponTrait)).cause
                    yield f"{definition.name} tests `weapon_has` for an {cause}"

    def prepared_weapons(self) -> Iterable[Weapon]:
        return (look_up("weapon to prepare", name, self.by_name) for name in self.prepared)

    @cached_property
    def entries(self) -> tuple[TraitEntry, ...]:
        """Its Attributes and Defects as they were written. The field `incorporeal` is one of them."""
        with reading_with(self.known_traits):
            listed = *(each for entry in self.attributes for each in with_techniques(entry)), *self.defects
        kind = self.known_traits.of(CharacterTrait).get(Incorporeal.name)
        if self.incorporeal and kind and not any(type(each.trait) is kind for each in listed):
            return *listed, TraitEntry(kind.name, kind.name, kind())
        return listed

    @cached_property
    def traits(self) -> tuple[CharacterTrait, ...]:
        return tuple(each.trait for each in self.entries if each.trait)

    def traits_of(self, kind: type[T]) -> list[T]:
        return [each for each in self.traits if isinstance(each, kind)]

    def level_of(self, kind: type[CharacterTrait]) -> int:
        return sum(each.ranks for each in self.traits_of(kind))

    def _bonus(self, field: str) -> int:
        return sum(each.bonus() for each in self.traits if each.part_of == field)

    @cached_property
    def extra_actions(self) -> int:
        return self.level_of(ExtraActions)

    @cached_property
    def rerolls(self) -> int:
        return 2 * self.level_of(Mulligan)

    @cached_property
    def heals(self) -> bool:
        return bool(self.traits_of(Healing))

    @cached_property
    def reflects(self) -> bool:
        return bool(self.traits_of(Reflection))

    @cached_property
    def regeneration(self) -> tuple[tuple[str, int], ...]:
        """Each track that it regenerates, and the points a round."""
        return tuple((each.track, 5 * each.ranks) for each in self.traits_of(Regeneration))

    @cached_property
    def fixed_speed(self) -> float | None:
        """The metres that it moves in a round, unless they come from its Body."""
        speeds = (each.metres_a_round for each in self.traits_of(Superspeed))
        return max(speeds, default=None) if self.speed is None else self.speed

    @cached_property
    def range_factor(self) -> int:
        return 2 if self.traits_of(ExtendedRange) else 1

    def reach_with(self, weapon: Weapon) -> float:
        return weapon.reach * self.range_factor if weapon.ranged else weapon.reach

    @cached_property
    def armour_has_gap(self) -> bool:
        return any(each.has_gap for each in self.traits_of(Armour))

    @cached_property
    def data_traits(self) -> TraitSet:
        return character_data_traits(self.traits)

    @cached_property
    def traits_as_vehicle(self) -> TraitSet:
        """The data traits that count when a passenger fires one of its weapons."""
        return TraitSet(filter(_is_size_or_strength, self.data_traits.traits))

    @cached_property
    def traits_as_passenger(self) -> TraitSet:
        """The data traits that count when it fires a vehicle's weapon."""
        return TraitSet(filterfalse(_is_size_or_strength, self.data_traits.traits))

    @cached_property
    def all_data_traits(self) -> tuple[Ranked, ...]:
        return *self.data_traits.traits, *(
            each for weapon in self.weapons for each in weapon.data_traits.traits
        )

    @cached_property
    def modifiers(self) -> frozenset[str]:
        """Those that some data trait of its own or of its weapons can change."""
        clauses = (clause for each in self.all_data_traits for clause in each.definition.clauses)
        return frozenset(name for clause in clauses for name in clause.modifiers)

    @cached_property
    def has_defensive_traits(self) -> bool:
        reacts = any(each.definition.use == REACTION for each in self.all_data_traits)
        return reacts or not self.modifiers.isdisjoint(DEFENCE_MODIFIERS)

    @cached_property
    def has_usable_traits(self) -> bool:
        return any(each.definition.use for each in self.all_data_traits)

    @cached_property
    def is_incorporeal(self) -> bool:
        return any(isinstance(each, Incorporeal) for each in self.traits)

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The keys of its name and its tags. A tag is there with and without a final s."""
        tags = (*self.tags, "incorporeal") if self.is_incorporeal else self.tags
        stems = (name_key(tag).removesuffix("s") for tag in tags)
        return frozenset([name_key(self.name), *(stem + ending for stem in stems for ending in ("", "s"))])

    @cached_property
    def traits_with(self) -> TraitsByHook[CharacterTrait]:
        return TraitsByHook(self.traits)

    @cached_property
    def condition_traits(self) -> Mapping[str, type[BesmCondition]]:
        return self.known_traits.of(BesmCondition)

    @cached_property
    def unarmed(self) -> Weapon:
        return unarmed(self)

    @cached_property
    def full(self) -> dict[str, int]:
        """The undamaged amount on each track."""
        health = max(0, 5 * (self.body + self.soul) + 10 * self.tough + self._bonus(HEALTH))
        energy = 5 * (self.mind + self.soul) + self._bonus(ENERGY)
        return {
            HEALTH: health if self.health is None else self.health,
            ENERGY: energy if self.energy is None else self.energy,
            BODY: self.body,
            MIND: self.mind,
            SOUL: self.soul,
        }

    @cached_property
    def combat_value(self) -> int:
        return (self.body + self.mind + self.soul) // 3

    @cached_property
    def attack_value(self) -> int:
        return (
            max(0, self.combat_value + self.attack_mastery + self._bonus(ACV))
            if self.acv is None
            else self.acv
        )

    @cached_property
    def defence_value(self) -> int:
        return (
            max(0, self.combat_value + self.defence_mastery + self._bonus(DCV))
            if self.dcv is None
            else self.dcv
        )

    @cached_property
    def by_name(self) -> dict[str, Weapon]:
        return {weapon.name: weapon for weapon in self.weapons}

    @cached_property
    def linked(self) -> dict[str, list[Weapon]]:
        """The Linked weapons of each master, by its name."""
        found: dict[str, list[Weapon]] = {}
        for weapon in self.weapons:
            for master in filter(None, (trait.master(weapon, self.weapons) for trait in weapon.traits)):
                found.setdefault(master.name, []).append(weapon)
        return found

    @cached_property
    def unseen_weapons(self) -> frozenset[str]:
        """The names of its Inconspicuous weapons, and of those that strike with them."""
        found = [weapon for weapon in self.weapons if weapon.inconspicuous and not weapon.is_linked]
        for weapon in found:
            found += self.linked.get(weapon.name, ())
        return frozenset(weapon.name for weapon in found)

    @cached_property
    def owns_reach(self) -> bool:
        return any(weapon.strikes_first for weapon in self.weapons)

    @cached_property
    def auras(self) -> tuple[Weapon, ...]:
        return tuple(
            weapon for weapon in self.weapons if any(trait.strikes_on_touch for trait in weapon.traits)
        )

    def is_a(self, kind: str) -> bool:
        """Whether that is its name or one of its tags. "dragons" covers a "dragon"."""
        return name_key(kind) in self.kinds

    def hides_from(self, sense: str) -> bool:
        return name_key(sense) in map(name_key, self.undetectable)

    def blocks(self, sense: str) -> bool:
        return name_key(sense) in map(name_key, self.sensory_block)

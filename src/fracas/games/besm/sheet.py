"""A character as the scenario gives it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, PlainValidator, model_validator

from fracas.core.actions import Who
from fracas.core.combatant import Sheet
from fracas.core.errors import AmbiguousInput, InvalidInput, located
from fracas.core.names import look_up, name_key, truncate
from fracas.core.spec import Amount, Length, Name, Rank
from fracas.games.besm.state import BODY, ENERGY, HEALTH, MIND, SOUL
from fracas.games.besm.traits.attributes import Incorporeal
from fracas.games.besm.traits.hooks import BesmCondition, CharacterTrait, TraitsByHook
from fracas.games.besm.weapons.model import Weapon, WeaponTable, read_weapon, unarmed

WeaponEntry = Annotated[Weapon, PlainValidator(read_weapon, json_schema_input_type=str | WeaponTable)]


class Character(Sheet):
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
        if self.hide_rating > self.armour_rating:
            raise InvalidInput(
                "`hide_rating` is a part of `armour_rating`, so it cannot be more. Raise that."
            )
        # Each of these raises an error for what is illegal.
        list(self.warnings())
        list(self.prepared_weapons())
        return self

    def warnings(self) -> Iterator[str]:
        for weapon in self.weapons:
            with located(f'weapon "{truncate(weapon.name)}"'):
                among_others = [
                    text for trait in weapon.traits for text in trait.owner_warnings(weapon, self.weapons)
                ]
            yield from (f"{weapon.name}: {text}" for text in (*weapon.warnings, *among_others))

    def prepared_weapons(self) -> Iterable[Weapon]:
        return (look_up("weapon to prepare", name, self.by_name) for name in self.prepared)

    @cached_property
    def traits(self) -> tuple[CharacterTrait, ...]:
        """Its Attributes and Defects."""
        return (Incorporeal(),) if self.incorporeal else ()

    @cached_property
    def traits_with(self) -> TraitsByHook[CharacterTrait]:
        return TraitsByHook(self.traits)

    @cached_property
    def condition_traits(self) -> Mapping[str, type[BesmCondition]]:
        return self.known_traits.of(BesmCondition)

    @cached_property
    def unarmed(self) -> Weapon:
        return unarmed(self.known_traits)

    @cached_property
    def full(self) -> dict[str, int]:
        """The undamaged amount on each track."""
        health = 5 * (self.body + self.soul) + 10 * self.tough
        return {
            HEALTH: health if self.health is None else self.health,
            ENERGY: 5 * (self.mind + self.soul) if self.energy is None else self.energy,
            BODY: self.body,
            MIND: self.mind,
            SOUL: self.soul,
        }

    @cached_property
    def combat_value(self) -> int:
        return (self.body + self.mind + self.soul) // 3

    @cached_property
    def attack_value(self) -> int:
        return self.combat_value + self.attack_mastery if self.acv is None else self.acv

    @cached_property
    def defence_value(self) -> int:
        return self.combat_value + self.defence_mastery if self.dcv is None else self.dcv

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
        kinds = (*self.tags, "incorporeal") if self.incorporeal else self.tags
        wanted = name_key(kind)
        return wanted == name_key(self.name) or any(
            wanted.removesuffix("s") == name_key(each).removesuffix("s") for each in kinds
        )

    def hides_from(self, sense: str) -> bool:
        return name_key(sense) in map(name_key, self.undetectable)

    def blocks(self, sense: str) -> bool:
        return name_key(sense) in map(name_key, self.sensory_block)

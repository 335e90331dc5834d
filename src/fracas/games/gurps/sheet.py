"""A combatant as a scenario gives it."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from fracas.core import combatant
from fracas.core.errors import AmbiguousInput, InvalidInput, Message
from fracas.core.names import clean_text, name_key, nearest, truncate
from fracas.core.spec import Amount, Coordinate, Length, LenientEnum, Modifier, Name, Rank
from fracas.games.gurps.body import PENALTIES, Armor, Body, HitLocation, Location, build_body, kind_of
from fracas.games.gurps.traits.groups import CharacterTraits
from fracas.games.gurps.traits.hooks import CharacterTrait
from fracas.games.gurps.traits.listed import ListedTrait, bare_name, included_rank, read_trait, with_ranks
from fracas.games.gurps.weapons.defaults import best_level
from fracas.games.gurps.weapons.model import Weapon, table_from_line
from fracas.games.gurps.weapons.profile import WeaponProfile, profile_of

_USUALLY_IN_DODGE = ("Combat Reflexes", "Enhanced Dodge")
"""A published Dodge counts these."""


def _pair(value: object) -> object:
    """A command line or a form gives a place as "3, 4"."""
    text = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    pair = re.split(r"[ ,;]+", clean_text(text).strip("[]() ")) if isinstance(text, str) else value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise InvalidInput(f'"{truncate(text)}" is not a place. Give yards east and north, as [8, -2].')
    return pair


_East = Annotated[Coordinate, Field(title="east")]
_North = Annotated[Coordinate, Field(title="north")]
Place = Annotated[tuple[_East, _North], BeforeValidator(_pair)]


class Tolerance(LenientEnum):
    LIVING = "living"
    UNLIVING = "unliving"
    HOMOGENEOUS = "homogeneous"
    DIFFUSE = "diffuse"


class Defense(LenientEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    NONE = "none"


class Sheet(combatant.Sheet):
    weapons: tuple[
        Annotated[Weapon, BeforeValidator(table_from_line, json_schema_input_type=str | Weapon)], ...
    ] = ()
    """Stat lines or tables. The first is in hand."""
    at: Place | None = None
    """Yards east and yards north."""
    st: Rank = 10
    dx: Rank = 10
    """It breaks ties in Basic Speed, and resists a feint."""
    iq: Rank = 10
    will: Rank | None = None
    """By default, IQ."""
    per: Rank | None = None
    """Perception. By default, IQ."""
    ht: Rank = 10
    hp: Annotated[Amount, Field(ge=1)] = 10
    """Full hit points."""
    fp: Amount | None = None
    """Full fatigue points. By default, HT."""
    injury: Amount = 0
    """Hit points already lost."""
    basic_speed: Length = 5
    """Sets the order of turns."""
    move: Rank | None = None
    """Yards a second. By default, Basic Speed rounded down."""
    dodge: Rank = 8
    parry: Rank | None = None
    """Parry. By default 3 + half the skill of the best ready melee weapon."""
    shield: Rank | None = None
    """Shield skill, which gives a Block of 3 + half of it."""
    block: Rank | None = None
    """Block, where it is not what `shield` gives."""
    db: Rank = 0
    """Its shield's Defense Bonus."""
    db_included: bool = False
    """Whether its Dodge, Parry and Block already count that bonus."""
    skills: dict[Name, Rank] = Field(default_factory=dict)
    """Levels by name, for plain rolls and for a weapon's `defaults`."""
    male: bool = True
    """Whether a crushing blow to the groin doubles its shock."""
    sm: Modifier = 0
    """Size Modifier."""
    dr: Armor = 0
    """One number for everywhere, or one for each location, which may differ by damage type."""
    hit_locations: tuple[HitLocation, ...] = ()
    """Its own hit location table. By default, the humanoid one."""
    exposed: tuple[Location, ...] = ()
    """The only locations that an area or a cone can touch. By default, all that `dr` lists."""
    traits: tuple[Name, ...] = ()
    """Advantages and other traits, each with any rank: "Tough Hide 2". An unknown name is a reminder."""
    included_traits: tuple[Name, ...] = ()
    """Traits that the other figures already count. None of them is applied again."""
    tolerance: Tolerance = Tolerance.LIVING
    """Injury Tolerance."""
    high_pain_threshold: bool = False
    """No shock, and +3 against knockdown."""
    flying: bool = False
    """Misses against it scatter further."""
    underwater: bool = False
    """Misses against it scatter further."""
    dives: bool | None = None
    """Whether it tries Dodge and Drop. Left out, it does when the step would help."""
    retreats: bool | None = None
    """Whether it retreats from a melee attack, and out of an area that one step would clear."""
    defense: Defense | None = None
    """The active defense that it prefers. Left out, its best."""

    @model_validator(mode="after")
    def _weapons_differ(self) -> Self:
        names = [name_key(weapon.name) for weapon in self.weapons]
        if len(set(names)) < len(names):
            raise AmbiguousInput("two weapons have the same name, or none. Name each one.", field="weapons")
        return self

    @model_validator(mode="after")
    def _ranks_are_legal(self) -> Self:
        if self.traits:
            _ = self.listed_traits
        return self

    @cached_property
    def full_fp(self) -> int:
        return self.ht if self.fp is None else self.fp

    def attribute(self, name: str) -> int:
        """Will and Per are by default IQ."""
        level: int | None = getattr(self, name.lower())
        return self.iq if level is None else level

    def dr_at(self, location: str, weapon: WeaponProfile) -> int:
        """What `dr` gives there against that weapon, and what traits such as Damage Resistance add."""
        dr = self.body.dr(location, weapon.damage_type)
        for trait in self.character_traits.having["natural_dr"]:
            dr += trait.natural_dr(self, location, weapon)
        return max(0, dr)

    @cached_property
    def hp_per_shock(self) -> int:
        return max(1, self.hp // 10)

    @cached_property
    def body(self) -> Body:
        return build_body(self.dr, self.hit_locations, self.character_traits.lacks)

    @cached_property
    def has_shield(self) -> bool:
        return bool(self.shield or self.block or self.db)

    @cached_property
    def targets(self) -> dict[str, int]:
        """The locations that can be aimed at, and the modifier to hit each."""
        body = self.body
        found = {name: penalty for name, penalty in body.penalties.items() if name not in body.missing}
        if self.has_shield:
            found |= {f"shield {part}": 2 * found[part] for part in ("arm", "hand") if part in found}
        return found

    @cached_property
    def parries(self) -> tuple[tuple[int, WeaponProfile], ...]:
        """Each weapon that can parry, and its score."""
        return tuple(
            (3 + weapon.skill // 2 + weapon.parry if self.parry is None else self.parry, profile)
            for weapon, profile in ((each.weapon, each) for each in self.profiles)
            if weapon.reach is not None and weapon.skill and weapon.parry != "no"
        )

    @cached_property
    def listed_traits(self) -> tuple[ListedTrait[CharacterTrait], ...]:
        """Its `traits`, and those that a field of their own stands for."""
        by_field = {
            self.tolerance.capitalize(): self.tolerance is not Tolerance.LIVING,
            "High Pain Threshold": self.high_pain_threshold,
            "Flying": self.flying,
            "Underwater": self.underwater,
        }
        entries = [read_trait(text, CharacterTrait, self.known_traits) for text in self.traits]
        named = {trait.name for each in entries for trait in each.traits()}
        more = (name for name, has in by_field.items() if has and name not in named)
        return *entries, *(read_trait(name, CharacterTrait, self.known_traits) for name in more)

    @cached_property
    def character_traits(self) -> CharacterTraits:
        return CharacterTraits(with_ranks(self.listed_traits))

    @cached_property
    def trait_keys(self) -> frozenset[str]:
        """The names of all its traits, known or not, for another trait to test."""
        texts = (*(each.text for each in self.listed_traits), *self.included_traits)
        names = (*texts, *map(bare_name, texts), *(each.name for each in self.character_traits.all))
        return frozenset(map(name_key, names))

    @cached_property
    def has_extra_arms(self) -> bool:
        return name_key("Extra Arms") in self.trait_keys

    @cached_property
    def profiles(self) -> tuple[WeaponProfile, ...]:
        """Each of its weapons, as they are in its hands."""
        return tuple(map(self.profile_with, self.weapons))

    def profile_with(self, weapon: Weapon) -> WeaponProfile:
        """A weapon from a list lacks the bonuses that the sheet's own weapons already count."""
        striking_st = self.character_traits.striking_st
        if weapon.defaults:
            striking_st += included_rank(self.included_traits, "Striking ST")
        if weapon.skill is None and weapon.defaults and (level := best_level(weapon.defaults, self.skills)):
            weapon = weapon.model_copy(update={"skill": level, "parry": self._parry_with(weapon)})
        return profile_of(weapon, self.st, striking_st)

    def _parry_with(self, weapon: Weapon) -> int | str:
        if weapon.parry == "no":
            return "no"
        reflexes = included_rank(self.included_traits, "Combat Reflexes")
        return weapon.parry + reflexes + self.db * self.db_included

    @cached_property
    def profiles_by_name(self) -> dict[str, WeaponProfile]:
        return {each.name: each for each in self.profiles}

    def warnings(self) -> Iterator[str]:
        if self.at is None:
            yield Message("has no place on the map, and is lined up with its side.", typed="Add at = [x, y].")
        if "hp" not in self.model_fields_set and self.st != self.hp:
            yield f"has ST {self.st} but the usual {self.hp} HP. Give its HP to say which is meant."
        own = [row.name for row in self.hit_locations]
        for location in (*self.body.armor, *self.exposed):
            if location not in (*own, self.body.trunk) and kind_of(location) not in PENALTIES:
                meant = nearest(location, [*own, *PENALTIES])
                yield f'"{location}" is not a usual location.' + (
                    f' Did you mean "{meant}"?' if meant else ""
                )
        if self.body.trunk not in self.body.armor:
            yield f"its DR table has no {self.body.trunk}, which is taken as DR 0."
        for weapon in self.weapons:
            yield from (f"{weapon.name}: {warning}" for warning in weapon.warnings())
        yield from self._trait_warnings()
        for profile in self.profiles:
            if profile.lacks_skill and (profile.damage or profile.resistible):
                yield f"{profile.name} has no skill, and so is never used. Give the wielder's level with it."

    def _trait_warnings(self) -> Iterator[str]:
        for trait in self.character_traits.having["warning"]:
            if warning := trait.warning(self):
                yield f"{trait.name} {warning}"
        for trait in self.character_traits.all if "dodge" in self.model_fields_set else ():
            if trait.name in _USUALLY_IN_DODGE:
                yield (
                    f"{trait.name} is added to its Dodge of {self.dodge}. "
                    "If that counts it already, move it to included_traits."
                )
        # An entry with a detail, such as limited DR, is not the one that the figures include.
        plain = (text for text in self.traits if not re.search(r"[(:\[]", text))
        if twice := set(map(bare_name, plain)) & set(map(bare_name, self.included_traits)):
            applied = twice & {each.name for each in self.character_traits.all}
            yield from (
                f"{name} is both a trait and included, and so may count twice." for name in sorted(applied)
            )

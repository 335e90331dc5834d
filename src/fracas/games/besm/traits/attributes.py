"""The Attributes that have logic of their own. The others are in `attributes.toml`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from fracas.core.data_traits.definition import Among, Clause, Is
from fracas.core.names import name_key
from fracas.core.traits import ANY_RANK, Status
from fracas.games.besm.durations import HOUR
from fracas.games.besm.modifiers import ACV, DCV, RANGED, SPEED
from fracas.games.besm.state import ENERGY, FALLEN, HEALTH, INCAPACITATED, PARALYSED, TANGLED
from fracas.games.besm.traits.details import clause, kinds_in, one_of
from fracas.games.besm.traits.hooks import Attribute, ranks
from fracas.games.besm.traits.vocabulary import TESTS

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.weapons.model import Weapon

_AT_RANGE = {TESTS["attack_type"]: one_of([RANGED])}
_RATING = re.compile(r"(?:ar|(?:armou?r )?rating):? ?([0-9]{0,6})", re.IGNORECASE)


class Incorporeal(Attribute):
    """Only Multidimensional and Psychic weapons affect it."""

    name = "Incorporeal"

    def immunity(self, weapon: Weapon) -> str | None:
        return None if weapon.affects_incorporeal else "the attack passes through"


class LevelledAttribute(Attribute):
    legal_ranks = ANY_RANK


class FieldAttribute(LevelledAttribute):
    """An Attribute that a sheet may give as a field instead. The rules read only the field."""

    field: ClassVar[str]

    @property
    def field_value(self) -> int:
        return self.ranks


class AttackMastery(FieldAttribute):
    """+1 Attack Combat Value a Level."""

    name = "Attack Mastery"
    field = "attack_mastery"
    part_of = ACV


class DefenceMastery(FieldAttribute):
    """+1 Defence Combat Value a Level."""

    name = "Defence Mastery"
    field = "defence_mastery"
    part_of = DCV


class Tough(FieldAttribute):
    """10 more Health a Level."""

    name = "Tough"
    field = "tough"
    part_of = HEALTH


class MassiveDamage(FieldAttribute):
    """+1 Damage Multiplier a Level."""

    name = "Massive Damage"
    field = "massive_damage"


class Superstrength(FieldAttribute):
    """+1 Damage Multiplier a Level where the weapon allows it, or 5 more damage a Level unarmed."""

    name = "Superstrength"
    field = "superstrength"


class _Protection(FieldAttribute):
    rating_per_level: ClassVar[int]

    @property
    def rating(self) -> int:
        # The number of "Armour (AR 10)" is the rating itself.
        found = _RATING.fullmatch(self.detail)
        return self.ranks if found and not found[1] else self.rating_per_level * self.ranks

    def left_out(self) -> str:
        if not (found := _RATING.fullmatch(self.detail)):
            return super().left_out()
        written, counted = int(found[1] or self.rating), self._counted_rating
        return "" if written == counted else f"The rating of {written}. Its Level gives {counted}."

    @property
    def _counted_rating(self) -> int:
        return self.rating


class Armour(_Protection):
    """Stops 5 damage a Level. "Armour 2: Gap" lets a called shot reduce or bypass it."""

    name = "Armour"
    field = "armour_rating"
    rating_per_level = 5

    @property
    def field_value(self) -> int:
        return self.rating

    @property
    def has_gap(self) -> bool:
        return "gap" in self.detail.lower()

    def left_out(self) -> str:
        return "" if name_key(self.detail) == "gap" else super().left_out()


class ForceField(_Protection):
    """Stops 10 damage a Level, and loses a Level to each hit that exceeds that."""

    name = "Force Field"
    field = "force_field"
    rating_per_level = 10

    @property
    def field_value(self) -> int:
        return self.rating // self.rating_per_level

    @property
    def _counted_rating(self) -> int:
        return self.rating_per_level * self.field_value


class Immutable(FieldAttribute):
    """+2 a Level on resistance rolls, and stops 10 Insidious damage a Level."""

    name = "Immutable"
    field = "immutable"


class MindShield(FieldAttribute):
    """Against Psychic, it gives +2 a Level on resistance rolls and stops 5 damage a Level."""

    name = "Mind Shield"
    field = "mind_shield"


class Energised(LevelledAttribute):
    """10 more Energy a Level."""

    name = "Energised"
    spellings = ("Energized",)
    part_of = ENERGY

    def bonus(self) -> int:
        return 10 * self.ranks


class ExtraActions(LevelledAttribute):
    """One more action in each turn a Level. A turn's melee attacks share one target, unless the foes
    stand within 2 m of each other."""

    name = "Extra Actions"
    spellings = ("Extra Action",)
    # The simulator takes a turn of 100 actions for a fault.
    legal_ranks = ranks(1, 50)


class Healing(LevelledAttribute):
    """The action `healing` restores up to 5 Health a Level by touch, to each target in an hour or a fight."""

    name = "Healing"


class Mulligan(LevelledAttribute):
    """Two rerolls a Level in each session, keeping the better result. They are offered on attack and
    defence rolls."""

    name = "Mulligan"
    status = Status.PARTIAL
    not_applied = "Rerolls of other rolls."


class Regeneration(LevelledAttribute):
    """Restores 5 Health a Level as each round starts, even while it is down. "Regeneration 2: Energy"
    restores Energy instead."""

    name = "Regeneration"
    detail_hint = "Health or Energy"

    @property
    def track(self) -> str:
        return ENERGY if ENERGY in self.detail.lower() else HEALTH

    def left_out(self) -> str:
        is_plain = name_key(self.detail).removesuffix("points") in ("", HEALTH, ENERGY)
        return "" if is_plain else f'Any limit that "{self.detail}" puts on it.'


class Superspeed(Attribute):
    """Moves at 100, 300, 1,000, 3,000, 10,000 or 30,000 kph. It gives no actions and no Initiative."""

    name = "Superspeed"
    legal_ranks = ranks(1, 6)
    part_of = SPEED

    @property
    def metres_a_round(self) -> int:
        return (100, 300, 1_000, 3_000, 10_000, 30_000)[self.ranks - 1] * 1000 // HOUR


class RangedDefence(LevelledAttribute):
    """+2 DCV a Level against ranged attacks. Personal needs its owner free to move. "Movement, mecha"
    needs that tag, since a vehicle and its pilot are one combatant."""

    name = "Ranged Defence"
    detail_hint = "Personal, or Movement and a kind of vehicle"

    @property
    def vehicles(self) -> frozenset[str] | None:
        """The kinds that it is for steering, or None if it is Personal."""
        if kinds_in(self.detail) <= {"personal", "all"}:
            return None
        return kinds_in(re.sub(r"(?i)\bmovement\b\W*", "", self.detail).strip("() "))

    def clauses(self) -> Iterator[Clause]:
        if self.vehicles is None:
            is_free = Among(frozenset(), frozenset([TANGLED, FALLEN, INCAPACITATED, PARALYSED]))
            yield clause({**_AT_RANGE, TESTS["owner_has"]: is_free}, dcv=2 * self.ranks)
        elif self.vehicles:
            yield clause({**_AT_RANGE, TESTS["target_is"]: one_of(self.vehicles)}, dcv=2 * self.ranks)

    def why_never_applies(self, sheet: BesmSheet) -> str | None:
        if self.vehicles is None or self.vehicles & sheet.kinds:
            return None
        return 'It needs a vehicle that is among its `tags`, as in "Ranged Defence 1: Movement, mecha".'


class Size(Attribute):
    """Each rank above 0 gives +10 strength damage, +10 Armour, and -2 ACV and DCV at range. Each rank
    below gives -10 strength damage, 10 more damage from each hit, and +2 ACV and DCV at range."""

    name = "Size"
    spellings = ("Size Rank",)
    legal_ranks = range(-10, 11)
    detail_hint = "the name of the rank"

    @classmethod
    def ranks_text(cls) -> str:
        return f"{cls.legal_ranks[0]} to {cls.legal_ranks[-1]}"

    def clauses(self) -> Iterator[Clause]:
        size = self.ranks
        yield clause({TESTS["uses_strength"]: Is(True)}, damage=10 * size)
        yield clause(_AT_RANGE, acv=-2 * size, dcv=-2 * size)
        yield clause({}, armour=10 * size) if size > 0 else clause({}, damage_taken=-10 * size)

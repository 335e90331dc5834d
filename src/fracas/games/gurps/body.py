"""Hit locations, and the DR of each."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate, unknown
from fracas.core.spec import Amount, Modifier, Name, Spec
from fracas.games.gurps.weapons.damage_line import DamageType

TORSO = "torso"
ALL = "all"
PENALTIES = {
    TORSO: 0,
    "arm": -2,
    "leg": -2,
    "wing": -2,
    "tail": -3,
    "groin": -3,
    "vitals": -3,
    "hand": -4,
    "foot": -4,
    "fin": -4,
    "face": -5,
    "neck": -5,
    "skull": -7,
    "eye": -9,
}
_OTHER_NAMES = {f"{kind}s": kind for kind in PENALTIES} | {"feet": "foot", "brain": "skull"}


def location_id(name: str) -> str:
    words = clean_text(name).lower().replace("_", " ").replace("-", " ").split()
    return " ".join(_OTHER_NAMES.get(word, word) for word in words)


@lru_cache(maxsize=256)
def kind_of(location: str) -> str:
    """What sort of part it is: a left arm and `arm 1 2` are arms, and a foreleg is a leg."""
    last = location.rstrip("0123456789* ").rpartition(" ")[2] or location
    return "leg" if last in ("foreleg", "midleg", "hindleg", "forelegs", "hindlegs") else last


def without_side(location: str, known: Collection[str]) -> str:
    """For a body that does not tell left from right. Its arm is the weapon arm, which the left is not."""
    side, _, part = location.partition(" ")
    if side == "left" and part in ("arm", "hand"):
        return f"shield {part}" if f"shield {part}" in known else location
    return part if side in ("left", "right", "weapon") and part in known else location


def _rolls(text: str) -> Sequence[int]:
    found = re.fullmatch(r"(\d\d?)(?: ?- ?(\d\d?))?", clean_text(text))
    rolls = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not rolls or rolls[0] < 3 or rolls[-1] > 18:
        raise InvalidInput(f'"{truncate(text)}" cannot come up on 3d. Write it as "5" or "9-10".')
    return rolls


def _by_type(value: object) -> object:
    """DR as a table of damage types, with `all` for the rest."""
    if not isinstance(value, Mapping):
        return {ALL: value}
    table = {}
    for key, dr in value.items():
        kind = ALL if str(key).strip().lower() == ALL else DamageType.named(str(key))
        if kind is None:
            raise unknown("damage type", str(key), [ALL, *DamageType])
        table[str(kind)] = dr
    return table


Location = Annotated[Name, AfterValidator(location_id), Field(examples=list(PENALTIES))]
Protection = Annotated[
    dict[str, Amount], BeforeValidator(_by_type, json_schema_input_type=Amount | dict[str, Amount])
]
Armor = Annotated[
    Amount | dict[Location, Protection],
    BeforeValidator(lambda value: value or 0),
]


class HitLocation(Spec):
    """A row of a hit location table."""

    name: Location
    roll: Annotated[str, AfterValidator(lambda text: text if _rolls(text) else None)] | None = None
    """Where 3d strikes it: "5" or "9-10". Left out, it is never struck at random."""
    penalty: Modifier | None = None
    """The modifier to hit it. By default the book's."""


_HUMANOID = (
    *["skull"] * 2,
    "face",
    *["leg"] * 2,
    "arm",
    *[TORSO] * 2,
    "groin",
    "arm",
    *["leg"] * 2,
    "hand",
    "foot",
    *["neck"] * 2,
)


@dataclass(frozen=True, eq=False)
class Body:
    trunk: str
    """The torso, or what stands for it in a body that has none."""
    table: tuple[str, ...]
    """The location struck by each roll from 3 to 18."""
    penalties: Mapping[str, int]
    """Every location, and the modifier to hit it."""
    armor: Mapping[str, Mapping[str, int]]
    missing: frozenset[str] = frozenset()
    """The locations of its table that it does not have. Nothing strikes them."""

    def struck(self, roll: int) -> str:
        return self.table[roll - 3]

    def dr(self, location: str, against: DamageType | None) -> int:
        armor = self.armor
        protection = armor.get(location) or armor.get(kind_of(location)) or armor.get(self.trunk, {})
        return protection.get(against or ALL, protection.get(ALL, 0))


def build_body(
    dr: int | Mapping[str, Mapping[str, int]], rows: Sequence[HitLocation], lacks: Collection[str] = ()
) -> Body:
    listed = {} if isinstance(dr, int) else dr
    by_roll = {roll: row.name for row in rows if row.roll for roll in _rolls(row.roll)}
    names = [row.name for row in rows] or [*_HUMANOID, "eye", "vitals"]
    trunk = _trunk([*listed, *names] if rows or not listed else list(listed), list(by_roll.values()))
    penalties = {name: PENALTIES.get(kind_of(name), 0) for name in (trunk, *names, *listed)}
    penalties |= {row.name: row.penalty for row in rows if row.penalty is not None}
    table = tuple(by_roll.get(roll, trunk) for roll in range(3, 19)) if rows else _HUMANOID
    missing = frozenset(name for name in penalties if kind_of(name) in lacks and name != trunk)
    table = tuple(trunk if name in missing else name for name in table)
    return Body(trunk, table, penalties, {trunk: {ALL: dr}} if isinstance(dr, int) else dr, missing)


def _trunk(names: list[str], rolled: list[str]) -> str:
    usual = next((name for name in (TORSO, "body", "chest") if name in names), None)
    return usual or max(rolled, key=rolled.count, default=TORSO)

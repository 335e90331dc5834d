"""A trait and a weapon as any tool's file gives them. Each reader fills these in, and the rest is shared."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas.core.names import clean_text
from fracas.formats.fields import key_of


class Modifier(NamedTuple):
    name: str
    notes: str = ""
    levels: int | None = None

    @property
    def text(self) -> str:
        return f"{self.name}, {self.notes}" if self.notes else self.name


def find(modifiers: list[Modifier], *names: str) -> Modifier | None:
    """The first whose name starts with one of those keys."""
    return next((each for each in modifiers if key_of(each.name).startswith(names)), None)


def leading_number(text: str) -> int | None:
    """The 13 of a Parry of `13U`."""
    found = re.match(r"[+-]?[0-9]{1,6}", clean_text(text))
    return int(found[0]) if found else None


@dataclass
class TraitRecord:
    name: str
    level: str = ""
    notes: str = ""
    modifiers: list[Modifier] = field(default_factory=list)
    counted: bool | None = None
    """Whether the tool has added its bonuses to the figures. It is None if the file does not say."""
    only_bonuses: bool = False
    """Whether those bonuses, or its weapons, are all that it does in a fight."""
    dr: int | None = None
    """What the tool has added for it to the torso's DR against every attack, if the file says."""
    dr_covers_eyes: bool = False
    self_control: int | None = None
    is_quirk: bool = False
    modifiers_include_notes: bool = False
    """Whether the tool joins the two, so that a modifier may only describe the trait."""


class Spell(NamedTuple):
    level: int | None
    kind: str
    """Its class, such as Missile."""
    cost: str
    time: str
    duration: str


@dataclass
class WeaponRecord:
    """One way to attack with a weapon, with its figures as the book's tables print them."""

    name: str
    usage: str = ""
    notes: str = ""
    usage_notes: str = ""
    modifiers: list[Modifier] = field(default_factory=list)
    level: int | None = None
    skill: str = ""
    """The name of the skill that gives that level."""
    defaults: list[str] = field(default_factory=list)
    """The skills that it can be used with, each with any penalty: `Flail-4`."""
    damage: str = ""
    muscle: str = ""
    """`sw` or `thr`, where calculated damage comes from ST."""
    ranged: bool = False
    accuracy: str = ""
    range: str = ""
    rate_of_fire: str = ""
    shots: str = ""
    recoil: str = ""
    bulk: str = ""
    reach: str = ""
    parry: str = ""
    """The table's modifier, such as `0U`."""
    parry_score: str = ""
    """The wielder's whole Parry with it."""
    spell: Spell | None = None

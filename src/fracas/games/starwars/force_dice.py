"""The Force die."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from fracas.core import limits
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate

PIPS = re.compile(r"(?:([0-9]{1,3}) *)?(light|dark)\b")


class Pips(NamedTuple):
    light: int = 0
    dark: int = 0

    @staticmethod
    def named_in(text: str) -> "Pips":
        """Count the pips that a text names, such as "2 light, 1 dark"."""
        found = PIPS.findall(clean_text(text).lower())
        return Pips(*(sum(int(n or 1) for n, word in found if word == side) for side in Pips._fields))

    def __str__(self) -> str:
        return ", ".join(f"{count} {side}" for side, count in zip(self._fields, self, strict=True) if count)


_FACES = (*[Pips(dark=1)] * 6, Pips(dark=2), *[Pips(light=1)] * 2, *[Pips(light=2)] * 3)


@dataclass(frozen=True)
class ForceDice(Dice[Pips]):
    count: int

    def __post_init__(self) -> None:
        limits.NARRATIVE_DICE.check(self.count)

    @property
    def label(self) -> str:
        return f"{self.count} Force"

    @property
    def keys(self) -> tuple[str, ...]:
        return Pips._fields

    def distribution(self) -> Distribution[Pips]:
        return _distribution(self.count)

    def throw(self, generator: Random) -> str:
        return str(self.draw(generator))

    def draw(self, generator: Random) -> Pips:
        faces = [generator.choice(_FACES) for _ in range(self.count)]
        return Pips(sum(face.light for face in faces), sum(face.dark for face in faces))

    def read(self, text: str) -> Pips:
        pips = Pips.named_in(text)
        if re.sub(r"[\s,;+]|and", "", PIPS.sub("", clean_text(text).lower())):
            raise InvalidInput(f'cannot read "{truncate(text)}". Write it as "2 light, 1 dark".')
        if pips not in self.distribution().weights:
            raise InvalidInput(
                f'"{truncate(text)}" cannot come up on {self.label}. A Force die shows 1 or 2 pips.'
            )
        return pips


@lru_cache(maxsize=32)
def _distribution(count: int) -> Distribution[Pips]:
    total, die = Distribution.certain(Pips()), Distribution(dict(Counter(_FACES)))
    for _ in range(count):
        total = total.combined(die, lambda one, other: Pips(one.light + other.light, one.dark + other.dark))
    return total

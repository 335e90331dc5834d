"""The results of Cast Lots. The chapter gives no method, so a house rule gives each result a weight."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from random import Random
from typing import Literal

from fracas.core import limits
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution
from fracas.core.errors import InvalidInput, Message
from fracas.core.names import clean_text, name_key, truncate

Lot = int | Literal["hit", "miss"]
"""A shift in Accuracy, or an attack decided outright."""
_WORDS: dict[str, Lot] = {"hit": "hit", "miss": "miss", "none": 0}


def read_lot(text: str) -> Lot:
    if name_key(text) in _WORDS:
        return _WORDS[name_key(text)]
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", number := clean_text(text)):
        raise InvalidInput(f'"{truncate(text)}" is no result of Cast Lots. Give a whole number, hit or miss.')
    limits.RANK.check(abs(int(number)))
    return int(number)


def lot_text(lot: Lot) -> str:
    return f"{lot:+d}" if isinstance(lot, int) and lot else str(lot)


@dataclass(frozen=True, slots=True)
class Lots(Dice[Lot]):
    """A table's own results, each with its weight."""

    weights: tuple[tuple[Lot, int], ...]

    @classmethod
    def from_weights(cls, table: Mapping[str, float]) -> "Lots":
        shares = [(read_lot(result), Fraction(str(weight))) for result, weight in table.items() if weight]
        if not shares:
            fix = 'Write, say, { "-2" = 1, "0" = 4, "2" = 1 }.'
            raise InvalidInput(Message("no result has any weight.", typed=fix, on_page="Give one a weight."))
        scale = lcm(*(share.denominator for _, share in shares))
        whole = Distribution.of((lot, int(share * scale)) for lot, share in shares)
        return cls(tuple(whole.weights.items()))

    @property
    def label(self) -> str:
        return "the house table of lots"

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(lot_text(lot) for lot, _ in self.weights)

    def distribution(self) -> Distribution[Lot]:
        return Distribution(dict(self.weights))

    def throw(self, generator: Random) -> str:
        return lot_text(self.draw(generator))

    def read(self, text: str) -> Lot:
        lot = read_lot(text)
        if lot not in dict(self.weights):
            results = truncate(", ".join(self.keys))
            raise InvalidInput(f'"{truncate(text)}" is not on {self.label}. Give one of: {results}.')
        return lot

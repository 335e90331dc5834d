"""Cast Lots. The chapter names it and gives no method, so it is the table's answer or its house rule."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from random import Random
from typing import Literal

from fracas.core import limits
from fracas.core.chance import Chance
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution
from fracas.core.errors import InvalidInput, Message
from fracas.core.names import clean_text, name_key, truncate
from fracas.core.steps import Decision, Option
from fracas.core.traits import Trait
from fracas.core.wording import possessive

Lot = int | Literal["hit", "miss"]
"""A shift in Accuracy, or an attack decided outright."""
_WORDS: dict[str, Lot] = {"hit": "hit", "miss": "miss", "none": 0}


class CastLots(Trait):
    """Fate may step in on any attack: a number shifts its Accuracy, and hit or miss decides it outright."""

    name = "Cast Lots"
    kind = "house rule"
    left_to_gm = "How lots are cast. Enter a result as `lots`, or weigh the results in a house rule."
    fits_weapon = False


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
    def weighing(cls, table: Mapping[str, float]) -> "Lots":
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


def cast_lots(lots: Lots | None, who: str, chance: Chance) -> Lot:
    """Without a house table there is nothing to roll, but the table may still say what fate did."""
    name = f"lots:{who}"
    no_fate: Lot = 0
    lot = chance.roll(name, lots, by=who) if lots else chance.decide(name, no_fate, lambda: _ask(who), by=who)
    if chance.explaining:
        _explain(lot, lots, who, chance)
    return lot


def _ask(who: str) -> Decision[Lot]:
    options: list[Option[Lot]] = [
        Option("none", "Fate does not step in", 0),
        Option("hit", "The attack lands outright", "hit"),
        Option("miss", "The attack misses outright", "miss"),
    ]
    # At a prompt a bare number picks an option, so a shift needs its sign.
    prompt = (
        f"Cast Lots for {possessive(who)} attack, by your house rule. "
        "To shift Accuracy, type a sign too: +2 or -1"
    )
    return Decision(prompt, options, read_lot)


def _explain(lot: Lot, lots: Lots | None, who: str, chance: Chance) -> None:
    if lot == 0 and not lots:
        template = "fate does not step in, with no house rule for lots"
    elif lot == 0:
        template = "by house rule, fate does not step in"
    elif isinstance(lot, int):
        template = "by house rule, fate shifts Accuracy by {lot}"
    else:
        template = "by house rule, fate makes it a {lot} outright"
    chance.ruling(CastLots.name, template, shows=who if lots or lot else (), lot=lot_text(lot))

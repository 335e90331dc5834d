"""A pool that is rolled with no combatants. It may hold Force dice."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from fracas.core import limits
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate
from fracas.core.plain_roll import PlainRoll
from fracas.games.starwars.dice import Pool, PoolRoll, Symbols


class PlainResult(NamedTuple):
    symbols: Symbols
    light: int
    dark: int


_FORCE_FACES = (*[(0, 1)] * 6, (0, 2), *[(1, 0)] * 2, *[(2, 0)] * 3)
"""The light and the dark pips on each face of the Force die."""
_FORCE_DIE = re.compile(r"([0-9]{0,3}) ?w")
_PIPS = re.compile(r"(?:([0-9]{1,3}) *)?(light|dark)\b")


@dataclass(frozen=True)
class PlainPool(Dice[PlainResult]):
    pool: Pool
    force: int

    @property
    def label(self) -> str:
        dice = [str(self.pool)] if self.pool.letters else []
        return ", ".join([*dice, f"{self.force} Force"] if self.force else dice)

    @property
    def keys(self) -> tuple[str, ...]:
        *symbols, blank = PoolRoll(self.pool).keys
        return *symbols, *(("light", "dark") if self.force else (blank,))

    def distribution(self) -> Distribution[PlainResult]:
        pips = self._pips()
        rolls = PoolRoll(self.pool).distribution()
        return rolls.then(lambda symbols: pips.map(lambda each: PlainResult(symbols, *each)))

    def throw(self, generator: Random) -> str:
        symbols = PoolRoll(self.pool).throw(generator)
        faces = [generator.choice(_FORCE_FACES) for _ in range(self.force)]
        pips = _pips_text(sum(light for light, _ in faces), sum(dark for _, dark in faces))
        return ", ".join(filter(None, ["" if pips and symbols == "blank" else symbols, pips]))

    def read(self, text: str) -> PlainResult:
        written = clean_text(text).lower()
        light, dark = (
            sum(int(n or 1) for n, word in _PIPS.findall(written) if word == side)
            for side in ("light", "dark")
        )
        if (light, dark) not in self._pips().weights:
            raise InvalidInput(
                f'"{truncate(text)}" cannot come up on {self.label}. A Force die shows 1 or 2 pips.'
            )
        rest = _PIPS.sub("", written).strip(" ,") if self.force else text
        return PlainResult(PoolRoll(self.pool).read(rest or "blank"), light, dark)

    def _pips(self) -> Distribution[tuple[int, int]]:
        total, die = Distribution.certain((0, 0)), Distribution(dict(Counter(_FORCE_FACES)))
        for _ in range(self.force):
            total = total.combined(die, lambda one, other: (one[0] + other[0], one[1] + other[1]))
        return total


def plain_roll(text: str) -> PlainRoll[PlainResult]:
    written = clean_text(text).lower()
    force = sum(int(count or 1) for count in _FORCE_DIE.findall(written))
    rest = _FORCE_DIE.sub("", written).strip(" ,")
    try:
        pool = Pool.read(rest) if rest or not force else Pool()
    except InvalidInput as error:
        raise InvalidInput(f"{error.cause} The Force die is w.") from None
    limits.NARRATIVE_DICE.check(len(pool.letters) + force)
    if not pool.letters and not force:
        raise InvalidInput(f'"{truncate(text)}" has no dice. Write a letter for each, as in "yygppw".')
    dice = PlainPool(pool, force)
    return PlainRoll(dice, dice.label, partial(_figures, dice), partial(_sentence, dice))


def _figures(dice: PlainPool, result: PlainResult) -> dict[str, int | bool]:
    successes, advantage, triumph, despair = result.symbols
    symbols = {
        "success": successes > 0,
        "successes": successes,
        "advantage": advantage,
        "triumph": triumph,
        "despair": despair,
    }
    return (symbols if dice.pool.letters else {}) | (
        {"light": result.light, "dark": result.dark} if dice.force else {}
    )


def _sentence(dice: PlainPool, result: PlainResult) -> str:
    check = f"{'Success' if result.symbols.success > 0 else 'Failure'}: {result.symbols}."
    pips = f"The Force: {_pips_text(result.light, result.dark)}."
    return " ".join([check] * bool(dice.pool.letters) + [pips] * bool(dice.force))


def _pips_text(light: int, dark: int) -> str:
    return ", ".join(f"{count} {side}" for count, side in ((light, "light"), (dark, "dark")) if count)

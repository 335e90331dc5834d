"""A pool that is rolled with no combatants. It may hold Force dice."""

import re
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
from fracas.games.starwars.force_dice import PIPS, ForceDice, Pips


class PlainResult(NamedTuple):
    symbols: Symbols
    light: int
    dark: int


_FORCE_DIE = re.compile(r"([0-9]{0,3}) ?w")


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
        pips = ForceDice(self.force).distribution()
        rolls = PoolRoll(self.pool).distribution()
        return rolls.then(lambda symbols: pips.map(lambda each: PlainResult(symbols, *each)))

    def throw(self, generator: Random) -> str:
        symbols = PoolRoll(self.pool).throw(generator)
        pips = ForceDice(self.force).throw(generator)
        return ", ".join(filter(None, ["" if pips and symbols == "blank" else symbols, pips]))

    def read(self, text: str) -> PlainResult:
        written = clean_text(text).lower()
        pips = Pips.named_in(text)
        if pips not in ForceDice(self.force).distribution().weights:
            raise InvalidInput(
                f'"{truncate(text)}" cannot come up on {self.label}. A Force die shows 1 or 2 pips.'
            )
        rest = PIPS.sub("", written).strip(" ,") if self.force else text
        return PlainResult(PoolRoll(self.pool).read(rest or "blank"), *pips)


def read_plain_pool(text: str) -> PlainPool:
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
    return PlainPool(pool, force)


def plain_roll(text: str) -> PlainRoll[PlainResult]:
    dice = read_plain_pool(text)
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
    pips = f"The Force: {Pips(result.light, result.dark)}."
    return " ".join([check] * bool(dice.pool.letters) + [pips] * bool(dice.force))

"""The narrative dice: a pool, what changes it, and the symbols that it shows."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import floor
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fracas.core import limits
from fracas.core.convolution import convolve
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate, unknown

SYMBOLS = ("success", "advantage", "triumph", "failure", "threat", "despair")
_MARKS = "SA!FT?"
_FACES = {
    "y": "- S S SS SS A SA SA SA AA AA !",
    "g": "- S S SS A A SA AA",
    "b": "- - S SA AA A",
    "r": "- F F FF FF T T FT FT TT TT ?",
    "p": "- F FF T T T TT FT",
    "k": "- - F F T T",
}
LETTERS = "".join(_FACES)
Shown = tuple[int, ...]
"""How many of each of `SYMBOLS`, before any cancel."""
_SHOWN = {die: [tuple(map(face.count, _MARKS)) for face in faces.split()] for die, faces in _FACES.items()}


class Symbols(NamedTuple):
    """A result after cancelling. Failure is negative success, and Threat negative Advantage."""

    success: int = 0
    advantage: int = 0
    triumph: int = 0
    despair: int = 0

    @staticmethod
    def net(shown: Shown) -> "Symbols":
        success, advantage, triumph, failure, threat, despair = shown
        return Symbols(success + triumph - failure - despair, advantage - threat, triumph, despair)

    def __str__(self) -> str:
        success, advantage, triumph, despair = self
        return _spelt((success, advantage, triumph, -success, -advantage, despair))


_NET = {die: [Symbols.net(face) for face in faces] for die, faces in _SHOWN.items()}


class DiceChange(NamedTuple):
    """What one rule does to a pool."""

    why: str
    boost: int = 0
    setback: int = 0
    difficulty: int = 0
    upgrade: int = 0
    upgrade_difficulty: int = 0
    downgrade: int = 0
    downgrade_difficulty: int = 0
    advantage: int = 0
    """Automatic Advantage, or if negative Threat."""
    success: int = 0
    """Automatic successes, or if negative failures."""
    triumph: int = 0
    """Automatic Triumphs. Each brings its own success."""

    def __str__(self) -> str:
        parts = zip(self._fields[1:], self[1:], strict=True)
        return f"{self.why}: " + ", ".join(f"{n:+} {what.replace('_', ' ')}" for what, n in parts if n)


class Pool(NamedTuple):
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    advantage: int = 0
    """Automatic Advantage, or if negative Threat."""
    success: int = 0
    """Automatic successes, or if negative failures."""
    triumph: int = 0
    """Automatic Triumphs, whose successes are among those."""

    @staticmethod
    def read(text: str) -> "Pool":
        """From a letter for each die, `yygpp`, or with counts, `2y 1g 2p`."""
        written = clean_text(text).lower().replace(",", "").replace(" ", "")
        if not re.fullmatch(f"(?:[0-9]{{0,3}}[{LETTERS}])+", written):
            raise InvalidInput(
                f'"{truncate(text)}" is not a pool. Write a letter for each die, as in "yygpp": '
                "y proficiency, "
                "g ability, b boost, r challenge, p difficulty, k setback."
            )
        counts: Counter[str] = Counter()
        for count, die in re.findall(r"([0-9]*)(\D)", written):
            counts[die] += int(count or 1)
        limits.NARRATIVE_DICE.check(counts.total())
        return Pool(*(counts[die] for die in LETTERS))

    @property
    def letters(self) -> str:
        y, g, b, r, p, k, _, _, _ = self
        return "y" * y + "g" * g + "b" * b + "r" * r + "p" * p + "k" * k

    def changed(self, changes: Iterable[DiceChange]) -> "Pool":
        """Dice are added first, then upgraded, then downgraded."""
        proficiency, ability, boost, challenge, difficulty, setback, advantage, success, triumph = self
        up = up_difficulty = down = down_difficulty = 0
        for change in changes:
            boost += change.boost
            setback += change.setback
            difficulty += change.difficulty
            advantage += change.advantage
            success += change.success + change.triumph
            triumph += change.triumph
            up += change.upgrade
            up_difficulty += change.upgrade_difficulty
            down += change.downgrade
            down_difficulty += change.downgrade_difficulty
        proficiency, ability = _regraded(proficiency, ability, up, down)
        challenge, difficulty = _regraded(challenge, max(0, difficulty), up_difficulty, down_difficulty)
        boost, setback = max(0, boost), max(0, setback)
        return Pool(proficiency, ability, boost, challenge, difficulty, setback, advantage, success, triumph)

    def __str__(self) -> str:
        dice = zip(self._fields[: len(LETTERS)], self, strict=False)
        return ", ".join(f"{count} {name}" for name, count in dice if count) or "no dice"


def _regraded(large: int, small: int, upgrades: int, downgrades: int) -> tuple[int, int]:
    if not upgrades and not downgrades:
        return large, small
    turned = min(small, upgrades)
    # With no small die left, upgrades take turns to add one and to turn it.
    added, odd = divmod(upgrades - turned, 2)
    large, small = large + turned + added, small - turned + odd
    lowered = min(large, downgrades)
    return large - lowered, small + lowered


@dataclass(frozen=True, slots=True)
class PoolRoll(Dice[Symbols]):
    """A pool, ready to roll."""

    pool: Pool
    counts_threat: bool = True
    """Whether any rule reads Threat or Despair. If none does, `distribution` adds them up as none."""
    _packed: tuple[list[int], ...] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        limits.NARRATIVE_DICE.check(sum(self.pool[: len(LETTERS)]))
        object.__setattr__(self, "_packed", tuple(map(_PACKED.get, self.pool.letters)))

    @property
    def label(self) -> str:
        return str(self.pool)

    @property
    def keys(self) -> tuple[str, ...]:
        return *(symbol for symbol, most in zip(SYMBOLS, _most(self.pool), strict=True) if most), "blank"

    def distribution(self) -> Distribution[Symbols]:
        return _distribution(self)

    def throw(self, generator: Random) -> str:
        faces = [generator.choice(_SHOWN[die]) for die in self.pool.letters]
        return _spelt(tuple(map(sum, zip(*faces, strict=True))))

    def draw(self, generator: Random) -> Symbols:
        pool, random = self.pool, generator.random
        total = pool.success + (pool.advantage + pool.triumph * _PLACE) * _PLACE
        for faces in self._packed:
            total += faces[floor(random() * _SIDES)]
        return _unpacked(total)

    def read(self, text: str) -> Symbols:
        shown = _counted(text)
        # Each symbol is checked alone, since talents and gear add symbols that no face shows.
        for symbol, count, most in zip(SYMBOLS, shown, _most(self.pool), strict=True):
            if count > most:
                raise InvalidInput(
                    f'"{truncate(text)}" cannot come up on {self.label}, which show {most} {symbol} at most. '
                    "Count the symbols before cancelling, and do not count a Triumph as a success too."
                )
        net = Symbols.net(shown)
        pool = self.pool
        return Symbols(
            net.success + pool.success,
            net.advantage + pool.advantage,
            net.triumph + pool.triumph,
            net.despair,
        )


# For the simulator a face is one number, with a place for each symbol, so that a throw is a plain sum.
# Faces are repeated to give every die as many sides.
_PLACE, _SIDES = 1024, 24
_PACKED = {
    die: [
        sum(n * _PLACE**place for place, n in enumerate(face))
        for face in faces
        for _ in range(_SIDES // len(faces))
    ]
    for die, faces in _NET.items()
}


@lru_cache(maxsize=4096)
def _unpacked(total: int) -> Symbols:
    counts = []
    for _ in Symbols._fields:
        total, count = divmod(total + _PLACE // 2, _PLACE)
        counts.append(count - _PLACE // 2)
    return Symbols(*counts)


@lru_cache(maxsize=1024)
def roll_of(pool: Pool, counts_threat: bool) -> PoolRoll:
    return PoolRoll(pool, counts_threat)


def _most(pool: Pool) -> Shown:
    """The most of each symbol that the dice can show."""
    dice = pool.letters
    return tuple(
        sum(max(face[index] for face in _SHOWN[die]) for die in dice) for index in range(len(SYMBOLS))
    )


@lru_cache(maxsize=256)
def _distribution(check: PoolRoll) -> Distribution[Symbols]:
    # The dice that widen the rarest axes go last, so that the array stays small for longest.
    dice = sorted(check.pool.letters, key="kpbgry".index)
    axes = 4 if check.counts_threat else 3
    ways, origin = convolve([[(0,) * axes], *([face[:axes] for face in _NET[die]] for die in dice)])
    lowest = [origin[0] + check.pool.success, origin[1] + check.pool.advantage, check.pool.triumph, 0][:axes]
    if not check.counts_threat:
        for axis in (0, 1):
            ways, lowest[axis] = _floored(ways, axis, lowest[axis])
    cells = np.nonzero(ways)
    columns = [(index + low).tolist() for index, low in zip(cells, lowest, strict=True)]
    return Distribution(dict(zip(map(Symbols, *columns), ways[cells].tolist(), strict=True)))


def _floored(ways: NDArray[Any], axis: int, lowest: int) -> tuple[NDArray[Any], int]:
    """With all that lies below zero on the axis counted as zero."""
    if lowest >= 0:
        return ways, lowest
    return np.add.reduceat(ways, [0, *range(1 - lowest, ways.shape[axis])], axis=axis), 0


def _spelt(shown: Shown) -> str:
    return ", ".join(f"{n} {symbol}" for symbol, n in zip(SYMBOLS, shown, strict=False) if n > 0) or "blank"


_WORDS = (
    {symbol: symbol for symbol in SYMBOLS}
    | {f"{symbol}s": symbol for symbol in SYMBOLS[1:]}
    | {"successes": "success", "s": "success", "a": "advantage", "adv": "advantage", "f": "failure"}
    | {"t": "threat", "blank": "", "blanks": "", "nothing": "", "none": ""}
)


def _counted(text: str) -> Shown:
    terms = re.sub(r"[,;+]|\band\b", " ", clean_text(text).lower()).strip()
    if not re.fullmatch(r"(?:(?:[0-9]{1,3} *+)?[a-z]++ *+)+", terms):
        raise InvalidInput(f'cannot read "{truncate(text)}". Write it as "2 success, 1 threat", or "blank".')
    counts: Counter[str] = Counter()
    for count, word in re.findall(r"([0-9]*) *([a-z]+)", terms):
        if word not in _WORDS:
            raise unknown("symbol", word, (*SYMBOLS, "blank"))
        counts[_WORDS[word]] += int(count or 1)
    return tuple(counts[symbol] for symbol in SYMBOLS)

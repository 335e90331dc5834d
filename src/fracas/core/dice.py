"""Dice can give their exact distribution, be thrown, or read a result that a player typed in."""

import re
from abc import ABC, abstractmethod
from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import floor
from operator import sub
from random import Random
from typing import Any, Generic, TypeVar

from fracas.core import limits
from fracas.core.distribution import Distribution
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate
from fracas.core.wording import counted

R = TypeVar("R")


class Dice(ABC, Generic[R]):
    """Subclasses are frozen and hashable."""

    __slots__ = ()

    @property
    @abstractmethod
    def label(self) -> str:
        """This says which dice to pick up."""

    @property
    def keys(self) -> tuple[str, ...]:
        """A player taps these. `read` takes faces as "3 5 5", and symbols as "2 success, threat"."""
        return ()

    @abstractmethod
    def distribution(self) -> Distribution[R]: ...

    @abstractmethod
    def throw(self, generator: Random) -> str:
        """Return what lands on the table, in a form that `read` takes."""

    @abstractmethod
    def read(self, text: str) -> R:
        """Return the result that `text` describes. Refuse one that these dice cannot show."""

    def draw(self, generator: Random) -> R:
        """Draw a result without its faces, which is quicker for the simulator."""
        results, ceilings = _cumulative(self)
        result: R = results[bisect(ceilings, generator.random())]
        return result


@lru_cache(maxsize=512)
def _cumulative(dice: Dice[Any]) -> tuple[list[Any], list[float]]:
    distribution = dice.distribution()
    ceilings = [weight / distribution.total for weight in accumulate(distribution.weights.values())]
    return list(distribution.weights), ceilings


@dataclass(frozen=True, slots=True)
class D6(Dice[int]):
    """The sum of some six-sided dice. `extra` more are rolled, keeping the best, or if negative the worst."""

    count: int
    extra: int = 0

    def __post_init__(self) -> None:
        limits.SIX_SIDED_DICE.check(self.rolled)

    @property
    def rolled(self) -> int:
        return self.count + abs(self.extra)

    @property
    def label(self) -> str:
        kept = f", keeping the {'best' if self.extra > 0 else 'worst'} {self.count}" if self.extra else ""
        return f"{self.rolled}d6{kept}"

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple("123456")

    def distribution(self) -> Distribution[int]:
        return _d6_totals(self)

    def draw(self, generator: Random) -> int:
        totals, ceilings = _d6_cumulative(self.count, self.extra)
        return totals[bisect(ceilings, generator.random())]

    def throw(self, generator: Random) -> str:
        return " ".join(str(generator.randint(1, 6)) for _ in range(self.rolled))

    def read(self, text: str) -> int:
        numbers = _numbers(text)
        if len(numbers) == self.rolled and all(1 <= face <= 6 for face in numbers):
            return self.kept(numbers)
        if len(numbers) == 1 and self.count <= numbers[0] <= 6 * self.count:
            return numbers[0]
        raise InvalidInput(
            f'"{truncate(text)}" cannot come up on {self.label}. Give {counted(self.rolled, "face")} '
            f"from 1 to 6, or a total from {self.count} to {6 * self.count}."
        )

    def kept(self, faces: list[int]) -> int:
        return sum(sorted(faces, reverse=self.extra > 0)[: self.count])


@lru_cache(maxsize=256)
def _d6_totals(dice: D6) -> Distribution[int]:
    if dice.extra:
        throws = combinations_with_replacement(range(1, 7), dice.rolled)
        return Distribution.of(sorted((dice.kept(list(faces)), _orders(faces)) for faces in throws))
    ways = [1]
    for _ in range(dice.count):
        # With one more die, the ways to each total are the sum of those to the six totals below it.
        running = list(accumulate([0] * 6 + ways + [0] * 5))
        ways = list(map(sub, running[6:], running))
    return Distribution(dict(enumerate(ways, start=dice.count)))


@lru_cache(maxsize=256)
def _d6_cumulative(count: int, extra: int) -> tuple[list[int], list[float]]:
    """Two numbers are quicker to hash than the dice."""
    return _cumulative(D6(count, extra))


def _orders(faces: tuple[int, ...]) -> int:
    """Count the orders in which these sorted faces can fall."""
    ways = run = 1
    for place in range(1, len(faces)):
        run = run + 1 if faces[place] == faces[place - 1] else 1
        ways = ways * (place + 1) // run
    return ways


@dataclass(frozen=True, slots=True)
class Die(Dice[int]):
    """One die numbered from 1, such as a d10 or a d100."""

    sides: int

    @property
    def label(self) -> str:
        return f"d{self.sides}"

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(str(face) for face in range(1, self.sides + 1)) if self.sides <= 20 else ()

    def distribution(self) -> Distribution[int]:
        return Distribution(dict.fromkeys(range(1, self.sides + 1), 1))

    def throw(self, generator: Random) -> str:
        return str(generator.randint(1, self.sides))

    def draw(self, generator: Random) -> int:
        return 1 + floor(generator.random() * self.sides)

    def read(self, text: str) -> int:
        match _numbers(text):
            case [face] if 1 <= face <= self.sides:
                return face
        raise InvalidInput(f'"{truncate(text)}" cannot come up on a {self.label}. Give 1 to {self.sides}.')


def _numbers(text: str) -> list[int]:
    words = re.split(r"[\s,+]+", clean_text(text).strip("[]() "))
    return [int(word) for word in words] if all(re.fullmatch(r"[0-9]{1,6}", word) for word in words) else []

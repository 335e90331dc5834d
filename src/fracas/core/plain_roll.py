"""A roll with no combatants, such as a player calls for between attacks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from fracas.core.dice import Dice

R = TypeVar("R")


@dataclass(frozen=True)
class PlainRoll(Generic[R]):
    dice: Dice[R]
    label: str
    """What is rolled, in words: "3d6 against 14"."""
    figures: Callable[[R], Mapping[str, int | bool]]
    """What a result comes to, by JSON key. `success` is there if the roll can succeed or fail."""
    sentence: Callable[[R], str]
    """The same, as a player would say it: "11 against 14: a success by 3."."""

"""Success rolls, and the table of sizes and ranges."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from fracas.core.chance import Chance
from fracas.core.dice import D6
from fracas.core.wording import Term, added_up

T = TypeVar("T")

THREE_DICE = D6(3)
LEAST_SKILL = 3
_TABLE_YARDS = (2, 3, 5, 7, 10, 15)
"""The first rows of the table. Each further six are ten times as long."""
_LARGEST_SM = 60
"""Wider than any map."""


def margin(roll: int, target: int) -> int:
    """Zero or more is a success. A 3 or 4 always succeeds, and a 17 or 18 always fails."""
    if roll <= 4:
        return max(0, target - roll)
    return min(-1, target - roll) if roll >= 17 else target - roll


def critical_success(roll: int, target: int) -> bool:
    return roll <= 4 or (roll <= 6 and target - roll >= 10)


def critical_failure(roll: int, target: int) -> bool:
    return roll == 18 or (roll == 17 and target <= 15) or (roll > 4 and roll - target >= 10)


def succeeds(name: str, target: int, chance: Chance, *, by: str) -> bool:
    return chance.stage(_succeeds, name, target, by)


def _succeeds(name: str, target: int, by: str, chance: Chance) -> bool:
    return margin(chance.roll(name, THREE_DICE, lambda roll: margin(roll, target) >= 0, by=by), target) >= 0


def range_penalty(yards: int) -> int:
    penalty, scale = 0, 1
    while True:
        for row in _TABLE_YARDS:
            if yards <= row * scale:
                return penalty
            penalty -= 1
        scale *= 10


def body_width(sm: int) -> float:
    """In yards: a third of its length on the size table, and at least 1."""
    if sm <= 0:
        return 1
    tens, row = divmod(min(sm, _LARGEST_SM), len(_TABLE_YARDS))
    return _TABLE_YARDS[row] * 10.0**tens / 3


Terms = list[Term]
"""A score and its modifiers, each with its reason."""


def total(terms: Iterable[Term]) -> int:
    found = 0
    for amount, _ in terms:
        found += amount
    return found


def working(terms: Terms) -> str:
    """As in `16 skill - 4 range = 12`."""
    modified = any(amount for amount, _ in terms[1:])
    return f"{added_up(*terms)} = {total(terms)}" if modified else added_up(*terms)


def by_roll(rows: Mapping[tuple[int, ...], T]) -> dict[int, T]:
    """A table whose rows each list their rolls, with an entry for each roll."""
    return {roll: result for rolls, result in rows.items() for roll in rolls}

"""An amount is a whole number, a name, or a number times a name. Nothing is evaluated."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from fracas.core import limits
from fracas.core.combatant import Combatant
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, match, truncate

RANK = "rank"

Scores = Mapping[str, Callable[[Combatant], int]]
"""The names that an amount may use besides `rank`, each with how it is read from the trait's owner."""

_FORM = re.compile(
    r"(?P<sign>[+-]?) ?(?:(?P<number>[0-9]{1,9})|(?:(?P<times>[0-9]{1,9}) ?[*x] ?)?(?P<name>\w.*))"
)


class Formula(NamedTuple):
    times: int
    name: str = ""
    score: Callable[[Combatant], int] | None = None

    def value(self, rank: int, owner: Combatant) -> int:
        if self.score:
            return self.times * self.score(owner)
        return self.times * rank if self.name else self.times

    def __str__(self) -> str:
        if not self.name:
            return str(self.times)
        return {1: self.name, -1: f"-{self.name}"}.get(self.times, f"{self.times} × {self.name}")


def read_formula(given: int | str, scores: Scores) -> Formula:
    found = _FORM.fullmatch(clean_text(str(given)))
    name = found and found["name"]
    if not found or (name and (name[0].isdigit() or set(name) & set("+*/"))):
        raise InvalidInput(
            f'"{truncate(given)}" is not an amount. Write a whole number, a name, or as in "2 * rank".'
        )
    times = int(found["sign"] + (found["number"] or found["times"] or "1"))
    limits.RANK.check(abs(times))
    if not name:
        return Formula(times)
    name = match("name", name, [RANK, *scores])
    return Formula(times, name, scores.get(name))

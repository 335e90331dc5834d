"""A data trait once it has been read and checked."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from fracas.core.data_traits.amounts import Formula
from fracas.core.data_traits.schema import Period, Recipient
from fracas.core.data_traits.vocabulary import Test, Vocabulary

Formulas = Mapping[str, Formula]


class Among(NamedTuple):
    """A test that needs one of the `wanted` words, if there are any, and none of the `barred`."""

    wanted: frozenset[str]
    barred: frozenset[str]

    def holds(self, fact: Hashable) -> bool:
        words = fact if isinstance(fact, frozenset) else {fact}
        return self.barred.isdisjoint(words) and not (self.wanted and self.wanted.isdisjoint(words))


class Between(NamedTuple):
    least: float
    most: float

    def holds(self, fact: Hashable) -> bool:
        # No bound is below 0, so a negative number, such as the Health of one who is down, counts as 0.
        return isinstance(fact, int | float) and self.least <= max(fact, 0) <= self.most


class Is(NamedTuple):
    flag: bool

    def holds(self, fact: Hashable) -> bool:
        return bool(fact) == self.flag


Requirements = Mapping[Test, Among | Between | Is]
"""A row's `when`: what each test must find."""


class Clause(NamedTuple):
    when: Requirements
    modifiers: Formulas


class Infliction(NamedTuple):
    condition: str
    lasts: Formula | None
    value: Formula
    on: Recipient


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    vocabulary: Vocabulary
    clauses: tuple[Clause, ...]
    """The first clause's `when` also decides whether the trait can be used, and whether it inflicts."""
    price: int | None
    inflicts: Infliction | None
    use: str | None
    cost: Formulas
    per: Period | None
    times: Formula
    any_rank: bool
    planned: bool
    harm: Formulas
    each_turn: Formulas

    @property
    def when(self) -> Requirements:
        return self.clauses[0].when


class Ranked(NamedTuple):
    """A data trait as one owner has it."""

    definition: Definition
    rank: int

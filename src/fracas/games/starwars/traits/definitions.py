"""Lets a talent that is a class be offered, paid for and counted as one that is a row is."""

from fracas.core.data_traits.amounts import RANK, Formula
from fracas.core.data_traits.definition import Clause, Definition, Infliction, Requirements
from fracas.core.data_traits.schema import Period
from fracas.games.starwars.traits.vocabulary import VOCABULARY

PER_RANK = Formula(1, RANK)


def define(
    name: str,
    use: str | None,
    *,
    strain: Formula | None = None,
    once_a_round: bool = False,
    planned: bool = False,
    when: Requirements | None = None,
    price: int | None = None,
    inflicts: Infliction | None = None,
) -> Definition:
    """A talent that costs strain per rank may be used at a lower rank."""
    return Definition(
        name=name,
        vocabulary=VOCABULARY,
        clauses=(Clause(when or {}, {}),),
        price=price,
        inflicts=inflicts,
        use=use,
        cost={"strain": strain} if strain else {},
        per=Period.ROUND if once_a_round else None,
        times=Formula(1),
        any_rank=strain == PER_RANK,
        planned=planned,
        harm={},
        each_turn={},
    )

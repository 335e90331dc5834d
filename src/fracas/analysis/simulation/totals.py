"""Many fights added up. All are whole numbers, so the sums do not depend on how the work was shared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.melee import Blame, Ending, Melee, generator_for
from fracas.analysis.workers import Workers

Z = 1.96
"""Margins of error are those of 95% confidence."""


class Estimate(NamedTuple):
    value: float
    margin: float | None
    """None where one sample is all that there is to go by."""


def mean_of(total: float, squares: float, count: int) -> Estimate:
    if count < 2:
        return Estimate(float(total), None)
    variance = max(0.0, squares - total**2 / count) / (count - 1)
    return Estimate(total / count, Z * sqrt(variance / count))


def margin_of(share: Fraction, count: int) -> float:
    """To the far end of Wilson's interval, which is honest about a share of 0 or 1."""
    widening = Z**2 / count
    centre = (share + widening / 2) / (1 + widening)
    return abs(centre - share) + Z * sqrt((share * (1 - share) + widening / 4) / count) / (1 + widening)


@dataclass
class Totals:
    fights: int = 0
    attacks: int = 0
    diceless: bool = False
    """Whether the first fight left nothing to chance, so that every other would be the same."""
    endings: Counter[Ending] = field(default_factory=Counter)
    first: dict[Ending, int] = field(default_factory=dict)
    """The number of the first fight to end in each way."""
    down: Counter[str] = field(default_factory=Counter)
    harm: Counter[Blame] = field(default_factory=Counter)
    harm_squared: Counter[Blame] = field(default_factory=Counter)

    def __add__(self, later: "Totals") -> "Totals":
        return Totals(
            self.fights + later.fights,
            self.attacks + later.attacks,
            self.diceless or later.diceless,
            self.endings + later.endings,
            later.first | self.first,
            self.down + later.down,
            self.harm + later.harm,
            self.harm_squared + later.harm_squared,
        )


@dataclass(frozen=True)
class Fights:
    """The work that goes to a worker."""

    arena: Arena

    def __call__(self, numbers: Sequence[int]) -> Totals:
        arena, totals = self.arena, Totals(len(numbers))
        for number in numbers:
            melee = Melee(arena, number)
            ending = melee.play()
            totals.endings[ending] += 1
            totals.first.setdefault(ending, number)
            totals.attacks += sum(melee.targeted.values())
            totals.down.update(arena.sides.keys() - melee.standing.keys())
            for key, harm in melee.ledger.harm.items():
                blame = Blame(*key)
                totals.harm[blame] += harm
                totals.harm_squared[blame] += harm * harm
            if number == 1:
                totals.diceless = melee.generator.getstate() == generator_for(arena.seed, 1).getstate()
        return totals


def play_fights(arena: Arena, fights: int, workers: Workers) -> Totals:
    totals = Totals()

    def gather(more: Totals) -> None:
        nonlocal totals
        totals += more

    numbers = range(1, fights + 1)
    workers.run(Fights(arena), numbers[:1], gather)
    if not totals.diceless:
        workers.run(Fights(arena), numbers[1:], gather)
    return totals

"""Adds up many fights. The sums are whole numbers, so they do not depend on how the work was shared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.simulated_fight import Ending, HarmSource, SimulatedFight, generator_for
from fracas.analysis.workers import Workers

Z = 1.96
"""Margins of error are those of 95% confidence."""


class Estimate(NamedTuple):
    value: float
    margin: float | None
    """The margin is None if there is only one sample."""


def mean_of(total: float, squares: float, count: int) -> Estimate:
    if count < 2:
        return Estimate(float(total), None)
    variance = max(0.0, squares - total**2 / count) / (count - 1)
    return Estimate(total / count, Z * sqrt(variance / count))


def margin_of(share: Fraction, count: int) -> float:
    """Return the distance to the far end of Wilson's interval, which stays valid for a share of 0 or 1."""
    widening = Z**2 / count
    centre = (share + widening / 2) / (1 + widening)
    return abs(centre - share) + Z * sqrt((share * (1 - share) + widening / 4) / count) / (1 + widening)


@dataclass
class Totals:
    fights: int = 0
    attacks: int = 0
    diceless: bool = False
    """This is true if the first fight used no chance, so that every other fight would be the same."""
    endings: Counter[Ending] = field(default_factory=Counter)
    first: dict[Ending, int] = field(default_factory=dict)
    """This holds the number of the first fight that ended in each way."""
    down: Counter[str] = field(default_factory=Counter)
    harm: Counter[HarmSource] = field(default_factory=Counter)
    harm_squared: Counter[HarmSource] = field(default_factory=Counter)
    had_turn: set[str] = field(default_factory=set)
    """These combatants had a turn in some fight, while a foe still stood."""
    attacked: set[str] = field(default_factory=set)
    """These combatants made an attack in some fight."""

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
            self.had_turn | later.had_turn,
            self.attacked | later.attacked,
        )


@dataclass(frozen=True)
class FightBatch:
    """A worker calls this with the numbers of the fights that it is to play."""

    setup: SimulationSetup

    def __call__(self, numbers: Sequence[int]) -> Totals:
        setup, totals = self.setup, Totals(len(numbers))
        for number in numbers:
            simulated = SimulatedFight(setup, number)
            ending = simulated.play()
            totals.endings[ending] += 1
            totals.first.setdefault(ending, number)
            totals.attacks += sum(simulated.targeted.values())
            totals.had_turn |= simulated.had_turn
            totals.attacked |= simulated.attacked
            totals.down.update(setup.sides.keys() - simulated.standing.keys())
            for key, harm in simulated.recorder.harm.items():
                harm_source = HarmSource(*key)
                totals.harm[harm_source] += harm
                totals.harm_squared[harm_source] += harm * harm
            if number == 1:
                totals.diceless = simulated.generator.getstate() == generator_for(setup.seed, 1).getstate()
        return totals


def play_fights(setup: SimulationSetup, fights: int, workers: Workers) -> Totals:
    totals = Totals()

    def gather(more: Totals) -> None:
        nonlocal totals
        totals += more

    numbers = range(1, fights + 1)
    workers.run(FightBatch(setup), numbers[:1], gather)
    if not totals.diceless:
        workers.run(FightBatch(setup), numbers[1:], gather)
    return totals

"""Adds up many fights. The sums are whole numbers, so they do not depend on how the work was shared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, inf, sqrt
from typing import NamedTuple

from fracas.analysis.simulation.harm_recorder import HarmSource
from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.simulated_fight import Ending, SimulatedFight, generator_for
from fracas.analysis.workers import Workers

Z = 1.96
"""Margins of error are those of 95% confidence."""
DEAD = "dead"
"""A game that has death calls its condition this."""

_FIRST_FIGHTS = 100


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


def fights_for_margin(share: Fraction | float, margin: float) -> int:
    """Return about how many fights give that share that margin."""
    nearer_half = min(share, 1 - share) + margin
    variance = min(0.5, nearer_half) * (1 - min(0.5, nearer_half))
    return ceil(Z**2 * variance / margin**2)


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
    fled: Counter[str] = field(default_factory=Counter)
    party_down: int = 0
    """In this many fights at least one of the party went down."""
    party_dead: int = 0
    """This many fights ended with at least one of the party dead."""
    party_harm: Counter[str] = field(default_factory=Counter)
    """This is the harm that the party was left with on each track, up to each member's limit."""

    def share(self, count: int) -> Fraction:
        return Fraction(count, self.fights or 1)

    def wins(self, side: str | None) -> Fraction:
        """With None, this is the share of draws."""
        return self.share(sum(n for ending, n in self.endings.items() if ending.winner == side))

    def margin(self, share: Fraction) -> float:
        if not self.fights:
            return 1.0
        return 0.0 if self.diceless else margin_of(share, self.fights)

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
            self.fled + later.fled,
            self.party_down + later.party_down,
            self.party_dead + later.party_dead,
            self.party_harm + later.party_harm,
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
            for name in simulated.down:
                totals.down[name] += 1
            for side in simulated.fled:
                totals.fled[side] += 1
            _add_cost_to_party(totals, simulated)
            for key, harm in simulated.recorder.harm_by_source(setup.sides).items():
                harm_source = HarmSource(*key)
                totals.harm[harm_source] += harm
                totals.harm_squared[harm_source] += harm * harm
            # A fight is a cycle of references, so its records would otherwise wait for the collector.
            simulated.recorder.records.clear()
            if number == 1:
                totals.diceless = simulated.generator.getstate() == generator_for(setup.seed, 1).getstate()
        return totals


def _add_cost_to_party(totals: Totals, simulated: SimulatedFight) -> None:
    setup, combatants = simulated.setup, simulated.fight.combatants
    fallen = setup.party_members & simulated.went_down
    totals.party_down += bool(fallen)
    totals.party_dead += any(combatants[name].has(DEAD) for name in fallen)
    for name in setup.party_members:
        before, after = setup.opening.combatants[name], combatants[name]
        if after.harm is not before.harm:
            for track, taken, limit in simulated.fight.game.gauges(after):
                more = min(taken, inf if limit is None else limit) - before.harm[track]
                totals.party_harm[track] += int(max(0, more))


def play_fights(setup: SimulationSetup, fights: int, workers: Workers, within: float | None = None) -> Totals:
    """Play that many fights, or with `within` only until every side's share has that margin."""
    totals = Totals()

    def gather(more: Totals) -> None:
        nonlocal totals
        totals += more

    def play_up_to(last: int) -> None:
        workers.run(FightBatch(setup), range(totals.fights + 1, min(last, fights) + 1), gather)

    play_up_to(1)
    while totals.fights < fights and not totals.diceless and not workers.stopped:
        if within is None:
            play_up_to(fights)
            continue
        widest = max(map(totals.wins, {None, *setup.sides.values()}), key=lambda share: share * (1 - share))
        if totals.fights >= _FIRST_FIGHTS and totals.margin(widest) <= within:
            break
        # An early share is rough, so the fights at most double before it is looked at again.
        needed = min(fights_for_margin(widest, within), 2 * totals.fights)
        play_up_to(max(needed, totals.fights + 10, _FIRST_FIGHTS))
    return totals

"""Whole fights, played many times: who wins, how soon, and at what cost."""

from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from threading import Event
from typing import Any

from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.simulated_fight import HarmSource
from fracas.analysis.simulation.tactics import TACTICS, Tactics, assign, name_of
from fracas.analysis.simulation.totals import Estimate, Totals, margin_of, mean_of, play_fights
from fracas.analysis.workers import Progress, Workers
from fracas.core import limits
from fracas.core.display import Listing
from fracas.core.errors import InvalidInput, located
from fracas.core.rounds import RoundsGame
from fracas.core.scenario import Scenario
from fracas.service.arguments import require_count, seed_or_new
from fracas.service.check import why_cannot_attack
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.studies import simulation_text
from fracas.service.studies.charts import Chart
from fracas.service.studies.findings import AnalysisResult

ROUND_LIMIT = 100
TICK_LIMIT = 1_000


@dataclass(frozen=True, repr=False)
class SimulationResult(AnalysisResult):
    seed: int
    limit: int
    """The last round, or Count, before a fight is called a draw."""
    tactics: Mapping[str, str]
    """The name of each combatant's tactic."""
    _totals: Totals

    @property
    def fights(self) -> int:
        """How many were played."""
        return self._totals.fights

    @property
    def diceless(self) -> bool:
        """Whether nothing was left to chance, so that one fight was enough."""
        return self._totals.diceless

    @cached_property
    def wins(self) -> Mapping[str, Fraction]:
        """Each side's share of the fights."""
        won: Counter[str | None] = Counter()
        for ending, count in self._totals.endings.items():
            won[ending.winner] += count
        return {each.side: self._share(won[each.side]) for each in self.scenario.opening.combatants.values()}

    @property
    def draws(self) -> Fraction:
        """The share that reached the limit, or left nobody standing."""
        return self._share(sum(n for ending, n in self._totals.endings.items() if ending.winner is None))

    @property
    def timed_out(self) -> Fraction:
        """The share that reached the limit."""
        return self._share(sum(n for ending, n in self._totals.endings.items() if ending.timed_out))

    @cached_property
    def lengths(self) -> Mapping[int, Fraction]:
        """The share that lasted each number of rounds or Counts, shortest first."""
        lasted: Counter[int] = Counter()
        for ending, count in self._totals.endings.items():
            lasted[ending.length] += count
        return {length: self._share(lasted[length]) for length in sorted(lasted)}

    @property
    def length(self) -> Estimate:
        """The mean length, and its margin of error."""
        total, squares = (
            sum(e.length**power * n for e, n in self._totals.endings.items()) for power in (1, 2)
        )
        return self._mean(total, squares)

    @property
    def down(self) -> Mapping[str, Fraction]:
        """Each combatant's chance of being down at the end."""
        return {name: self._share(self._totals.down[name]) for name in self.scenario.opening.combatants}

    @property
    def harm(self) -> Mapping[HarmSource, Estimate]:
        """The mean harm in one fight by wielder, weapon, track and whether to friends; most first."""
        harm, squares = self._totals.harm, self._totals.harm_squared
        ranked = sorted(harm, key=lambda harm_source: (harm_source.friendly, -harm[harm_source], harm_source))
        return {harm_source: self._mean(harm[harm_source], squares[harm_source]) for harm_source in ranked}

    @cached_property
    def idle(self) -> Mapping[str, str]:
        """Each combatant who made no attack in any of the fights, with the cause."""
        names = self.scenario.opening.combatants if self.fights else ()
        return {name: self._why_idle(name) for name in names if name not in self._totals.attacked}

    @property
    def caveats(self) -> tuple[str, ...]:
        return tuple(f"{name} never attacked: {cause}" for name, cause in self.idle.items())

    def margin(self, share: Fraction) -> float:
        """The 95% margin of error of any of its shares."""
        if not self.fights:
            return 1.0
        return 0.0 if self.diceless else margin_of(share, self.fights)

    @property
    def examples(self) -> Mapping[str, int]:
        """The numbers of some fights worth replaying."""
        return simulation_text.examples(self._totals.first)

    @property
    def summary(self) -> str:
        return simulation_text.summary(self)

    @cached_property
    def listings(self) -> tuple[Listing, ...]:
        return simulation_text.listings(self)

    @property
    def charts(self) -> tuple[Chart, ...]:
        return simulation_text.charts(self) if self.fights else ()

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(simulation_text.notes(self))

    def _why_idle(self, name: str) -> str:
        if cause := why_cannot_attack(self.scenario.opening, name):
            return cause
        if name not in self._totals.had_turn:
            down = self.down[name] == 1
            return (
                f"{'it was always down' if down else 'it was down, or the fight was over,'} before its turn."
            )
        if self.tactics[name] not in TACTICS:
            return "its tactic chose no attack that it could make in time."
        end = "it went down" if self.down[name] == 1 else "the fight ended"
        return f"it was never in reach of a foe, with a weapon ready, before {end}."

    def _mean(self, total: int, squares: int) -> Estimate:
        return Estimate(float(total), 0.0) if self.diceless else mean_of(total, squares, self.fights)

    def _share(self, count: int) -> Fraction:
        return Fraction(count, self.fights or 1)

    def _figures(self) -> dict[str, Any]:
        return {
            "fights": self.fights,
            "wins": self.wins,
            "draws": self.draws,
            "timed_out": self.timed_out,
            "length": self.length.value,
            "down": self.down,
            "harm": [
                harm_source._asdict() | {"mean": mean, "margin": margin}
                for harm_source, (mean, margin) in self.harm.items()
            ],
            "margins": {
                "wins": {side: self.margin(share) for side, share in self.wins.items()},
                "draws": self.margin(self.draws),
                "timed_out": self.margin(self.timed_out),
                "length": self.length.margin,
                "down": {name: self.margin(share) for name, share in self.down.items()},
            },
            "lengths": self.lengths,
            "unit": self.scenario.game.tick.lower(),
            "limit": self.limit,
            "seed": self.seed,
            "diceless": self.diceless,
            "tactics": self.tactics,
            "idle": [{"who": who, "cause": cause} for who, cause in self.idle.items()],
            "examples": [{"what": what, "fight": number} for what, number in self.examples.items()],
        }

    def _spreadsheet(self) -> Listing:
        return Listing("figures", "", ("figure", "who", "weapon", "value", "margin"), tuple(self._rows()))

    def _rows(self) -> Iterator[tuple[object, ...]]:
        yield "fights", None, None, self.fights, None
        yield from (("wins", side, None, share, self.margin(share)) for side, share in self.wins.items())
        yield "draws", None, None, self.draws, self.margin(self.draws)
        yield "length", None, None, *self.length
        yield from (("down", name, None, share, self.margin(share)) for name, share in self.down.items())
        for (who, weapon, track, friendly), harm in self.harm.items():
            yield f"{track} to {'friends' if friendly else 'foes'}", who, weapon, *harm


def simulate(
    scenario: ScenarioSource,
    fights: int = 10_000,
    seed: int | None = 1,
    *,
    tactics: Tactics = "focus",
    limit: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> SimulationResult:
    """Play the scenario to its end, `fights` times. One seed gives one answer, whoever does the work.

    `tactics` is "focus", "spread", "nearest", "best" or a function of a `Turn`; or a table of those by side
    or combatant. A fight is a draw after `limit` rounds (100), or Counts (1,000).

    The work goes to `executor`; by default to all cores, once it looks worth them. `progress(done, total)`
    is called in this thread. Setting `cancel`, like Ctrl-C, gives the result so far, marked `partial`.
    """
    setup = arena_for(load(scenario), seed, tactics, limit)
    fights = require_count("fights", fights, limits.SAMPLES)
    with located(setup.scenario.place), Workers(executor, progress, cancel) as workers:
        totals = play_fights(setup, fights, workers)
    names = {name: name_of(tactic) for name, tactic in setup.tactics.items()}
    return SimulationResult(
        workers.noted(setup.scenario), workers.stopped, setup.seed, setup.limit, names, totals
    )


def arena_for(scenario: Scenario, seed: int | None, tactics: Tactics, limit: int | None) -> SimulationSetup:
    if len({each.side for each in scenario.opening.standing()}) < 2:
        raise InvalidInput(
            "a fight needs two sides that are standing. Give each combatant a side.", scenario.place
        )
    if limit is None:
        limit = ROUND_LIMIT if isinstance(scenario.game, RoundsGame) else TICK_LIMIT
    limit = require_count("limit", limit, limits.FIGHT_LENGTH)
    return SimulationSetup(scenario, assign(scenario.opening, tactics), seed_or_new(seed), limit)

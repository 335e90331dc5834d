"""Whole fights, played many times: who wins, how soon, and at what cost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from threading import Event
from typing import Any, NamedTuple

from fracas.analysis.comparison.sweep import Sweep, Value, read_sweep
from fracas.analysis.simulation.harm_recorder import HarmSource
from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.tactics import EVERYONE_ELSE, TACTICS, Tactics, assign, name_of
from fracas.analysis.simulation.totals import DEAD, Estimate, Totals, mean_of, play_fights
from fracas.analysis.simulation.variations import play_other_tactics, swept_scenario
from fracas.analysis.simulation.verdict import party_of, verdict_word
from fracas.analysis.workers import Progress, Workers
from fracas.core import limits
from fracas.core.display import Listing
from fracas.core.errors import InvalidInput, in_field, located
from fracas.core.names import match
from fracas.core.rounds import RoundsGame
from fracas.core.scenario import Scenario
from fracas.service.arguments import Share, require_count, require_share, seed_or_new
from fracas.service.check import turn_takers, why_cannot_attack
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.studies import simulation_text, verdict_text
from fracas.service.studies.charts import Chart
from fracas.service.studies.results import AnalysisResult, KeyFigure

ROUND_LIMIT = 100
TICK_LIMIT = 1_000
USUAL_FIGHTS = 10_000
USUAL_MORALE = 0.5

Morale = bool | Share | Mapping[str, bool | Share] | None
"""The losses at which every side flees, or a table of them by side. True stands for half."""

_FIGHTS_FOR_EACH_TACTIC_FIGHT = 20
_FEWEST_TACTIC_FIGHTS = 50


class Variation(NamedTuple):
    """How the party fared with another tactic, or at one value of a sweep."""

    fights: int
    wins: Fraction
    margin: float
    verdict: str
    someone_down: Fraction

    @classmethod
    def of(cls, totals: Totals, party: str) -> "Variation":
        wins, down = totals.wins(party), totals.share(totals.party_down)
        timed_out = totals.share(sum(n for ending, n in totals.endings.items() if ending.timed_out))
        word = verdict_word(wins, totals.wins(None), timed_out, down)
        return cls(totals.fights, wins, totals.margin(wins), word, down)


@dataclass(frozen=True, repr=False)
class SimulationResult(AnalysisResult):
    seed: int
    limit: int
    """The last round, or Count, before a fight is called a draw."""
    tactics: Mapping[str, str]
    """The name of each combatant's tactic."""
    side: str
    """The side that the verdict is about."""
    morale: Mapping[str, float]
    """The share of its strength that each side loses before it flees. One that is not here never flees."""
    by_tactic: Mapping[str, Variation]
    """How that side fares when everybody uses each tactic. It is empty if no other was tried."""
    by_value: Mapping[Value, Variation]
    """How that side fares at each value of a sweep."""
    _sweep: Sweep | None
    _within: float | None
    _totals: Totals

    @property
    def verdict(self) -> str | None:
        """One word for how hard the fight is for `side`. None if no fight was finished."""
        return Variation.of(self._totals, self.side).verdict if self.fights else None

    @property
    def someone_down(self) -> Fraction:
        """The chance that at least one of `side` goes down, even if only for a while."""
        return self._share(self._totals.party_down)

    @property
    def someone_dies(self) -> Fraction | None:
        """The chance that at least one of `side` is dead at the end. None in a game without death."""
        return self._share(self._totals.party_dead) if DEAD in self.scenario.game.conditions else None

    @property
    def cost(self) -> Mapping[str, float]:
        """The mean harm that `side` is left with on each track, after healing and up to each one's limit."""
        harm, tracks = self._totals.party_harm, self.scenario.game.tracks
        return {track.id: harm[track.id] / self.fights for track in tracks if harm[track.id]}

    @property
    def fled(self) -> Mapping[str, Fraction]:
        """The share in which each side with morale fled."""
        return {side: self._share(self._totals.fled[side]) for side in self.morale}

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
        sides = dict.fromkeys(each.side for each in self.scenario.opening.combatants.values())
        return {side: self._totals.wins(side) for side in sides}

    @property
    def draws(self) -> Fraction:
        """The share that reached the limit, or left nobody standing."""
        return self._totals.wins(None)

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
        names = turn_takers(self.scenario.opening) if self.fights else ()
        return {name: self._why_idle(name) for name in names if name not in self._totals.attacked}

    @property
    def caveats(self) -> tuple[str, ...]:
        return tuple(f"{name} never attacked: {cause}" for name, cause in self.idle.items())

    def margin(self, share: Fraction) -> float:
        """The 95% margin of error of any of its shares."""
        return self._totals.margin(share)

    @property
    def examples(self) -> Mapping[str, int]:
        """The numbers of some fights worth replaying."""
        return simulation_text.examples(self._totals.first)

    @property
    def summary(self) -> str:
        return verdict_text.summary(self)

    @property
    def key_figures(self) -> tuple[KeyFigure, ...]:
        return tuple(verdict_text.key_figures(self)) if self.fights else ()

    @property
    def house_rules(self) -> tuple[str, ...]:
        return *super().house_rules, *verdict_text.morale_rules(self.morale)

    @cached_property
    def listings(self) -> tuple[Listing, ...]:
        return *verdict_text.listings(self), *simulation_text.listings(self)

    @property
    def charts(self) -> tuple[Chart, ...]:
        return (*verdict_text.charts(self), *simulation_text.charts(self)) if self.fights else ()

    @property
    def notes(self) -> tuple[str, ...]:
        return *simulation_text.notes(self), *verdict_text.notes(self)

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
        return self._totals.share(count)

    def _figures(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "side": self.side,
            "someone_down": self.someone_down,
            "someone_dies": self.someone_dies,
            "cost": self.cost,
            "by_tactic": [{"tactic": name, **each._asdict()} for name, each in self.by_tactic.items()],
            "by_value": [{"value": value, **each._asdict()} for value, each in self.by_value.items()],
            "morale": self.morale,
            "fled": self.fled,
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
        for figure, share in (("someone_down", self.someone_down), ("someone_dies", self.someone_dies)):
            if share is not None:
                yield figure, self.side, None, share, self.margin(share)
        yield from ((f"cost in {track}", self.side, None, mean, None) for track, mean in self.cost.items())
        yield from (("fled", side, None, share, self.margin(share)) for side, share in self.fled.items())
        for name, each in self.by_tactic.items():
            yield f"wins with tactic {name}", self.side, None, each.wins, each.margin
        for value, each in self.by_value.items():
            yield f"wins at {value}", self.side, None, each.wins, each.margin


def simulate(
    scenario: ScenarioSource,
    fights: int | None = None,
    seed: int | None = 1,
    *,
    tactics: Tactics = "focus",
    limit: int | None = None,
    side: str | None = None,
    morale: Morale = None,
    within: Share | None = None,
    sweep: str | None = None,
    tactic_fights: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> SimulationResult:
    """Play the whole fight `fights` times (10,000). One seed gives one answer, whoever does the work.

    `tactics` is "focus", "spread", "nearest", "best" or a function of a `Turn`; or a table of those by side
    or combatant. A fight is a draw after `limit` rounds (100), or Counts (1,000).

    The verdict is about `side`. With `morale`, sides flee. With `within`, play stops at that margin of error.
    `sweep` varies a field: "Squad.count=2..6". Each other tactic is tried in `tactic_fights` more fights.

    The work goes to `executor`; by default to all cores, once it looks worth them. `progress(done, total)`
    is called in this thread. Setting `cancel`, like Ctrl-C, gives the result so far, marked `partial`.
    """
    setup = simulation_setup(load(scenario), seed, tactics, limit, side, morale)
    margin = None if within is None else require_share("within", within)
    if fights is None:
        fights = USUAL_FIGHTS if margin is None else limits.SAMPLES.most
    fights = require_count("fights", fights, limits.SAMPLES)
    if tactic_fights is not None and tactic_fights != 0:
        tactic_fights = require_count("tactic_fights", tactic_fights, limits.SAMPLES)
    with in_field("sweep"):
        swept = None if sweep is None else read_sweep(setup.scenario, sweep)
        setups = {
            value: simulation_setup(
                swept_scenario(setup.scenario, swept, value), setup.seed, tactics, limit, setup.party, morale
            )
            for value in (swept.values if swept else ())
            if swept
        }
    if progress and not (swept or tactic_fights):
        progress = _counting_no_further(progress, fights)
    with located(setup.scenario.place), Workers(executor, progress, cancel) as workers:
        totals = play_fights(setup, fights, workers, margin)
        by_value = {value: play_fights(each, fights, workers, margin) for value, each in setups.items()}
        tactic_fights = _usual_tactic_fights(totals) if tactic_fights is None else tactic_fights
        by_tactic = play_other_tactics(setup, totals, tactic_fights, workers)
    return SimulationResult(
        workers.noted(setup.scenario),
        workers.stopped,
        setup.seed,
        setup.limit,
        {name: name_of(tactic) for name, tactic in setup.tactics.items()},
        setup.party,
        setup.morale,
        {name: Variation.of(each, setup.party) for name, each in by_tactic.items()},
        {value: Variation.of(each, setup.party) for value, each in by_value.items() if each.fights},
        swept,
        margin,
        totals,
    )


def _usual_tactic_fights(totals: Totals) -> int:
    """The other tactics must add little to the wait, and too few fights of them would say nothing."""
    fights = totals.fights // _FIGHTS_FOR_EACH_TACTIC_FIGHT
    if totals.diceless:
        return _FEWEST_TACTIC_FIGHTS
    return fights if fights >= _FEWEST_TACTIC_FIGHTS else 0


def _counting_no_further(progress: Progress, fights: int) -> Progress:
    """The total is the number of fights that the caller asked for, without those of the other tactics."""
    return lambda done, total: progress(min(done, fights), min(total, fights))


def simulation_setup(
    scenario: Scenario,
    seed: int | None,
    tactics: Tactics,
    limit: int | None,
    side: str | None = None,
    morale: Morale = None,
) -> SimulationSetup:
    opening = scenario.opening
    if len({each.side for each in opening.standing()}) < 2:
        raise InvalidInput(
            "a fight needs two sides that are standing. Give each combatant a side.", scenario.place
        )
    if limit is None:
        limit = ROUND_LIMIT if isinstance(scenario.game, RoundsGame) else TICK_LIMIT
    limit = require_count("limit", limit, limits.FIGHT_LENGTH)
    party, flee_at = party_of(opening, side), _read_morale(scenario, morale)
    return SimulationSetup(scenario, assign(opening, tactics), seed_or_new(seed), limit, party, flee_at)


def written_morale(entries: Iterable[str]) -> dict[str, str | bool]:
    """Read entries such as "raiders=30%", "raiders" or "30%"."""
    table: dict[str, str | bool] = {}
    for entry in entries:
        side, equals, share = entry.rpartition("=")
        if not equals and any(map(str.isalpha, entry)):
            table[entry] = True
        else:
            table[side.strip() or EVERYONE_ELSE] = share.strip()
    return table


def _read_morale(scenario: Scenario, morale: Morale) -> dict[str, float]:
    sides = list(dict.fromkeys(each.side for each in scenario.opening.combatants.values()))
    table = morale if isinstance(morale, Mapping) else {EVERYONE_ELSE: morale or False}
    with in_field("morale"):
        given = {
            key if key == EVERYONE_ELSE else match("side", str(key), sides): share
            for key, share in table.items()
        }
    shares = {side: given.get(side, given.get(EVERYONE_ELSE, False)) for side in sides}
    return {
        side: USUAL_MORALE if share is True else require_share("morale", share)
        for side, share in shares.items()
        if share is not False
    }

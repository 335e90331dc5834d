"""Weapons or choices side by side, across a sweep if one is asked for."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import inf
from threading import Event
from typing import Any

from fracas.analysis.comparison.catalogue import Filters, Selection, select
from fracas.analysis.comparison.contenders import contenders, own_options_to_list
from fracas.analysis.comparison.sweep import Sweep, Value, read_sweep
from fracas.analysis.comparison.trials import TOO_MUCH_WORK, TrialResult, TrialRunner
from fracas.analysis.workers import Progress, Workers
from fracas.core import limits
from fracas.core.display import Listing
from fracas.core.errors import InvalidInput, TooMuchWork, in_field
from fracas.core.names import match
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.service.arguments import require_count
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.studies import comparison_text
from fracas.service.studies.charts import Chart
from fracas.service.studies.results import AnalysisResult

MEASURES = ("harm", "hit", "defeat", "attacks")
"""What a comparison can rank by: mean harm, the chance to hit or to defeat, or the attacks that takes."""
_MANY_CONTENDERS = 12
"""With more contenders than this, the attacks needed, which are costly, are found for the leaders alone."""
_LEADERS = 5


@dataclass(frozen=True, repr=False)
class ComparisonResult(AnalysisResult):
    by: str
    repeat: int
    _sweep: Sweep | None
    _trials: tuple[TrialResult, ...]
    """Best first, within each value of the sweep."""
    _selection: Selection | None = None

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The main table, best first. Chances are exact."""
        listing = self.listings[0]
        return [dict(zip(listing.columns, row, strict=True)) for row in listing.rows]

    @cached_property
    def leads(self) -> tuple[tuple[Value | None, Value | None, tuple[str, ...]], ...]:
        """The first and last value of each stretch of the sweep, and who leads there. Several may tie."""
        leaders = []
        for value, group in groupby(self._trials, lambda each: each.trial.value):
            usable = [each for each in group if each.measure]
            best = (each.trial.name for each in usable if _score(each, self.by) == _score(usable[0], self.by))
            leaders.append((value, tuple(sorted(best))))
        stretches = [list(run) for _, run in groupby(leaders, lambda each: each[1])]
        return tuple((run[0][0], run[-1][0], run[0][1]) for run in stretches)

    @property
    def summary(self) -> str:
        return comparison_text.summary(self)

    @cached_property
    def listings(self) -> tuple[Listing, ...]:
        return comparison_text.listings(self)

    @property
    def charts(self) -> tuple[Chart, ...]:
        return comparison_text.charts(self)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(comparison_text.notes(self))

    def _figures(self) -> dict[str, Any]:
        sweep = self._sweep and {"of": self._sweep.label, "values": self._sweep.values}
        tables = {listing.key: listing for listing in self.listings}
        figures: dict[str, Any] = tables | {"by": self.by, "repeat": self.repeat, "sweep": sweep}
        if self._selection:
            counts = {"not_wielded": self._selection.not_wielded, "filtered": self._selection.filtered}
            figures["left_out"] = {key: sum(each.values()) for key, each in counts.items()}
        return figures


def compare(
    scenario: ScenarioSource,
    weapons: Sequence[str | Data] = (),
    *,
    catalogue: Sequence[str | Data] = (),
    filters: Data | None = None,
    choices: Sequence[Data] | Mapping[str, Data] = (),
    sweep: str | None = None,
    by: str = "harm",
    repeat: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> ComparisonResult:
    """Make the scenario's attack with each weapon and each choice, and rank them `by` one of `MEASURES`.

    A weapon is a stat line, a table (as `read` gives them) or the name of one that the attacker has.
    A choice is a table of `[attack]` fields; a mapping gives each a name. With neither, it compares
    what the attacker could do with its own weapons. `sweep` tries each at several settings of any one value:
    "soak=0..10", "Hunter.adversary=0..3", "weapon.damage=6..12:2", "range=short,medium,long".

    Of the weapons in `catalogue` it ranks those that the attacker could wield, with their prices. `filters`
    may give `skill`, `max_price`, `max_rarity`, `max_encumbrance`, `max_tech_level` and `all_weapons`.

    `executor`, `progress` and `cancel` are as for `simulate`.
    """
    scenario = load(scenario)
    with in_field("by"):
        by = match("measure", str(by), MEASURES)
    with in_field("sweep"):
        swept = None if sweep is None else read_sweep(scenario, sweep)
    runner = TrialRunner(scenario, swept, require_count("repeat", repeat, limits.REPEATS))
    selection = _selection(scenario, catalogue, filters)
    candidates = contenders(scenario, weapons, choices, selection.items if selection else ())
    values = swept.values if swept else (None,)
    limits.COMPARISONS.check(len(candidates) * len(values))
    trials = [trial._replace(value=value) for value in values for trial in candidates]
    with Workers(executor, progress, cancel) as workers:
        trial_results = _ranked(workers.map(runner.run, trials), "harm" if by == "attacks" else by)
        if trial_results and not workers.stopped and not any(each.measure for each in trial_results):
            trial, note = trial_results[0].trial, trial_results[0].note
            raise (TooMuchWork if note == TOO_MUCH_WORK else InvalidInput)(note, trial.name)
        wanted = [each for each in trial_results if each.measure]
        if not (weapons or choices or selection):
            usable = {each.trial.name for each in trial_results if each.measure or each.note == TOO_MUCH_WORK}
            shown = own_options_to_list(scenario, candidates, usable)
            trial_results = [each for each in trial_results if each.trial.name in shown]
        if by != "attacks" and len(candidates) > _MANY_CONTENDERS:
            wanted = [] if swept else wanted[:_LEADERS]
        attacks = {
            id(old): new
            for old, new in zip(wanted, workers.map(runner.add_attacks_to_defeat, wanted), strict=False)
        }
    trial_results = _ranked([attacks.get(id(each), each) for each in trial_results], by)
    return ComparisonResult(
        workers.noted(scenario), workers.stopped, by, runner.repeat, swept, tuple(trial_results), selection
    )


def _selection(scenario: Scenario, catalogue: Sequence[str | Data], filters: Data | None) -> Selection | None:
    with in_field("filters"):
        wanted = Filters.read(filters or {})
    if isinstance(catalogue, str | Mapping) or not isinstance(catalogue, Sequence):
        raise InvalidInput("should be a list of weapons, such as read(FILE).weapons.", field="catalogue")
    if not catalogue and wanted != Filters():
        raise InvalidInput("a filter picks from a catalogue. Give one, or leave the filter out.")
    return select(scenario, catalogue, wanted) if catalogue else None


def _score(trial_result: TrialResult, by: str) -> Fraction | float:
    """More is better."""
    measure = trial_result.measure
    if measure is None:
        return -inf
    if by == "attacks":
        mean = trial_result.attacks and trial_result.attacks.mean
        return -round(mean, 6) if mean else -inf
    return {"harm": measure.harm, "hit": measure.hit or 0, "defeat": measure.defeat}[by]


def _ranked(trial_results: Sequence[TrialResult], by: str) -> list[TrialResult]:
    def rank(trial_result: TrialResult) -> tuple[Fraction | float, ...]:
        return -_score(trial_result, by), -_score(trial_result, "harm"), -_score(trial_result, "defeat")

    groups = groupby(trial_results, lambda each: each.trial.value)
    return [each for _, group in groups for each in sorted(group, key=rank)]

"""The best choice, and the runners-up. What is chosen depends on the game."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from fractions import Fraction
from threading import Event
from typing import Any

from fracas.analysis.design.goal import Search, goal_for
from fracas.analysis.workers import Progress, Workers
from fracas.core import limits
from fracas.core.display import Listing
from fracas.core.errors import in_field, located
from fracas.core.registry import find_game
from fracas.core.spec import Data, Spec, reading_with
from fracas.service.arguments import require_count
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.studies.charts import Chart, ChartSeries, MapPoint
from fracas.service.studies.results import AnalysisResult
from fracas.service.text import heading

_MOST_BARS = 24


@dataclass(frozen=True, repr=False)
class DesignResult(AnalysisResult):
    top: int
    _search: Search

    @property
    def best(self) -> Mapping[str, Any]:
        """What to write in the scenario: a `weapon`, or under `attack` the fields of `[attack]`."""
        return self._search.best

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The best and the runners-up."""
        ranking = self.listings[0]
        return [dict(zip(ranking.columns, row, strict=True)) for row in ranking.rows]

    @property
    def exhaustive(self) -> bool:
        """Whether nothing better can have been missed."""
        return self._search.exhaustive and not self.partial

    @property
    def tried(self) -> int:
        return self._search.tried

    @property
    def summary(self) -> str:
        if not self._search.ranking.rows:
            return "Stopped before anything was worked out."
        doubt = "" if self.exhaustive else " Not every choice was tried."
        return f"{'Stopped early. ' if self.partial else ''}{self._search.summary}{doubt}"

    @property
    def listings(self) -> tuple[Listing, ...]:
        ranking = self._search.ranking
        return replace(ranking, rows=ranking.rows[: self.top]), *self._search.more

    @property
    def notes(self) -> tuple[str, ...]:
        extent = "exhaustive" if self.exhaustive else "not exhaustive"
        return tuple(filter(None, (f"The search was {extent}: {self.tried:,} tried.", self._search.method)))

    @property
    def charts(self) -> tuple[Chart, ...]:
        ranking, score = self.listings[0], self._search.score
        if not ranking.rows:
            return ()
        rows, label = ranking.rows[:_MOST_BARS], heading(score)
        values = [row[ranking.columns.index(score)] for row in rows]
        names = tuple(str(row[0]) for row in rows)
        series = ChartSeries(label, tuple(map(float, values)))
        bars = Chart("bars", ranking.title, "", label, names, (series,), isinstance(values[0], Fraction))
        return (self._map(label), bars) if self._search.by_point else (bars,)

    def _map(self, label: str) -> Chart:
        fight = self.scenario.opening
        side, sketch = fight.combatants[self.scenario.attack.attacker].side, fight.game.sketch(fight)
        aims = [MapPoint(*point, "aim", value=value) for point, value in self._search.by_point.items()]
        people = [
            MapPoint(*each.at, "friend" if each.side == side else "foe", each.name)
            for each in fight.standing()
            if each.at
        ]
        points = (*aims[1:], *people, replace(aims[0], role="best"))
        return Chart("map", "Where to aim", sketch.unit if sketch else "", label, points=points)

    def _figures(self) -> dict[str, Any]:
        tables = {listing.key: listing for listing in self.listings}
        return tables | {"best": self.best, "exhaustive": self.exhaustive, "tried": self.tried}


def design_goal(game: str) -> type[Spec]:
    """The fields of `design`'s `goal` in that game. Its docstring says what is found, and theirs are help."""
    return goal_for(find_game(game))


def design(
    scenario: ScenarioSource,
    goal: Data | None = None,
    *,
    top: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> DesignResult:
    """Find the best choice for the scenario's attacker, and list the `top` few.

    Each game has its own question, and `fracas design GAME` lists the fields of its `goal`.
    Every field has a default. A game with no question of its own finds its best attack.

    `executor`, `progress` and `cancel` are as for `simulate`. The total may grow as a search goes on.
    """
    scenario = load(scenario)
    if top is not None:
        require_count("top", top, limits.COMPARISONS)
    with in_field("goal"), reading_with(scenario.game.registry):
        wanted = goal_for(scenario.game).read({} if goal is None else goal)
    with located(scenario.place), Workers(executor, progress, cancel) as workers:
        search = wanted.search(scenario, workers)
    return DesignResult(workers.noted(scenario), workers.stopped, top or search.worth_showing, search)

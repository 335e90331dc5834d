"""The changes to an encounter that give one side a chosen chance to win."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

from fracas.analysis.balance.adjustments import Adjustments, adjusted
from fracas.analysis.balance.fights import Scorer
from fracas.analysis.balance.search import TOLERANCE, USUAL_FIGHTS, BalanceSearch
from fracas.analysis.balance.series import Foes
from fracas.analysis.simulation.tactics import Tactics, name_of
from fracas.analysis.simulation.totals import margin_of
from fracas.analysis.workers import Progress, Workers
from fracas.core import limits
from fracas.core.display import Listing
from fracas.core.errors import InvalidInput, in_field, located
from fracas.core.names import truncate
from fracas.core.scenario import Scenario, read_combatant, read_scenario
from fracas.core.wording import counted, listed, percent
from fracas.formats.entries import prefixed
from fracas.service import text
from fracas.service.arguments import Share, require_count, require_share
from fracas.service.json_values import to_json_value
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.statuses import CheckedTrait, not_applied, reminders_of
from fracas.service.studies.bestiary import Bestiary, read_bestiary
from fracas.service.studies.charts import Chart, ChartSeries
from fracas.service.studies.results import AnalysisResult
from fracas.service.studies.simulation import Morale, Variation, simulation_setup
from fracas.service.studies.verdict_text import morale_rules


@dataclass(frozen=True)
class Suggestion:
    """Some changes to an encounter, and how the side fared with them on dice that the search had not used."""

    changes: tuple[str, ...]
    scenario: dict[str, Any] = field(repr=False)
    """The whole changed scenario, which needs no other file."""
    wins: Fraction
    margin: float
    fights: int
    verdict: str
    someone_down: Fraction
    fits: bool
    """Whether it reached the target. One that did not is the nearest that was found."""
    _adjustments: Adjustments = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        result: dict[str, Any] = to_json_value({k: v for k, v in vars(self).items() if not k.startswith("_")})
        return result


@dataclass(frozen=True, repr=False)
class BalanceResult(AnalysisResult):
    side: str
    target: float
    seed: int
    wins: Fraction | None
    """The side's share in the encounter as it stands. None if the search was stopped before it knew."""
    margin: float | None
    fits: bool
    """Whether the encounter is on target as it stands. There are then no suggestions."""
    suggestions: tuple[Suggestion, ...]
    """The smallest change comes first."""
    fights: int
    """How many were played in all."""
    _tried: int
    _too_few_fights: bool
    _how_played: tuple[str, ...]
    _morale: Mapping[str, float]

    @property
    def reached(self) -> bool:
        """Whether the encounter, or a suggestion, is on target."""
        return self.fits or any(each.fits for each in self.suggestions)

    @property
    def summary(self) -> str:
        if self.wins is None:
            return "Stopped before anything was worked out."
        now, target = f"{self.side} wins {_with_margin(self.wins, self.margin)}", f"{self.target * 100:g}%"
        if self.fits:
            unsure = " The margin is wide, so try more fights." if (self.margin or 0) > 2 * TOLERANCE else ""
            return f"The encounter already fits: {now}, and the target is {target}.{unsure}"
        opening = f"{'Stopped early. ' if self.partial else ''}As it stands, {now}."
        if self.reached:
            count = len(self.suggestions)
            if abs(self.wins - self.target) <= TOLERANCE:
                opening += " That may fit already, but the margin is too wide to tell."
            ways = "One way brings" if count == 1 else f"{count} ways bring"
            return f"{opening} {ways} that to about {target}."
        if self.partial:
            return f"{opening} Nothing that gives {target} had been found yet."
        advice = " A search with more fights may find one." if self._too_few_fights else ""
        if not self.suggestions:
            return f"{opening} No change that was tried comes nearer to {target}.{advice}"
        nearest = percent(self.suggestions[0].wins)
        return f"{opening} No change that was tried gives {target}: the nearest gives {nearest}.{advice}"

    @cached_property
    def not_applied(self) -> tuple[CheckedTrait, ...]:
        """It includes the traits of those whom a suggestion brings in from the bestiary."""
        opening = self.scenario.opening
        swaps = (each for one in self.suggestions for each in one._adjustments if each.removed and each.added)
        newcomers = (read_combatant(opening.game, each.added) for each in swaps)
        theirs = (entry for each in newcomers for entry in reminders_of(opening.put(each), each))
        return tuple(dict.fromkeys((*not_applied(opening), *theirs)))

    @property
    def house_rules(self) -> tuple[str, ...]:
        return *super().house_rules, *morale_rules(self._morale)

    @property
    def listings(self) -> tuple[Listing, ...]:
        rows = tuple(
            (number, " ".join(s.changes), s.wins, Fraction(s.margin), s.verdict, s.someone_down, s.fights)
            for number, s in enumerate(self.suggestions, start=1)
        )
        columns = ("number", "changes", "wins", "margin", "verdict", "someone_down", "fights")
        return (Listing("suggestions", "Suggestions", columns, rows),)

    @property
    def charts(self) -> tuple[Chart, ...]:
        if self.wins is None:
            return ()
        bars = [("As it stands", self.wins, self.margin or 0)]
        bars += [(" ".join(each.changes), each.wins, each.margin) for each in self.suggestions]
        names, shares, margins = zip(*bars, strict=True)
        series = ChartSeries("Wins", tuple(map(float, shares)), margins)
        return (Chart("bars", f"How often {self.side} wins", "", "Share of fights", names, (series,), True),)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.margin == 0:
            dice = "No dice are involved, so the side either wins or does not."
        else:
            dice = "Margins are for 95% confidence."
        return (
            f"It tried {counted(self._tried, 'change')} in {self.fights:,} fights, with seed {self.seed}. "
            f"A share within {TOLERANCE * 100:g} points of the target fits. {dice}",
            *self._how_played,
        )

    def outcome_of(self, suggestion: Suggestion) -> str:
        return (
            f"{suggestion.verdict.capitalize()}: {self.side} wins "
            f"{_with_margin(suggestion.wins, suggestion.margin)}, "
            f"and one of them goes down in {percent(suggestion.someone_down)}."
        )

    def write(self, path: str | os.PathLike[str], number: int = 1) -> tuple[str, ...]:
        """Save the suggestion of that number, with the comments and `from` links of the scenario's file.

        A file that is in the way is kept under another name. It returns sentences on what it did.
        """
        from fracas.formats.scenario_edit import save_changed

        if number not in range(1, len(self.suggestions) + 1):
            there = f"there {'is' if len(self.suggestions) == 1 else 'are'} {len(self.suggestions) or 'none'}"
            raise InvalidInput(f"there is no suggestion {truncate(number)} to save: {there}.", str(path))
        chosen = self.suggestions[number - 1]
        copies = {each.added["name"]: each.copied for each in chosen._adjustments if each.copied}
        notes = save_changed(self.scenario, chosen.scenario, copies, Path(path))
        return f"Saved suggestion {number} as {path}.", *notes

    def _figures(self) -> dict[str, Any]:
        keys = ("side", "target", "wins", "margin", "fits", "reached", "fights", "seed")
        return {key: getattr(self, key) for key in keys} | {
            "suggestions": [each.to_dict() for each in self.suggestions]
        }

    def __str__(self) -> str:
        blocks = (
            text.lines(f"{number}. {self.outcome_of(each)}", *(f"   {change}" for change in each.changes))
            for number, each in enumerate(self.suggestions, start=1)
        )
        return text.paragraphs(self._opening(), *blocks, self._printed_notes())


def applied_to(scenario: Scenario, suggestion: Suggestion) -> Scenario:
    """Make the suggestion's changes in a scenario that has the same foes."""
    return read_scenario(adjusted(scenario, suggestion._adjustments))


def _with_margin(share: Fraction, margin: float | None) -> str:
    return percent(share) + (f" ± {percent(margin)}" if margin else "")


def balance(
    scenario: ScenarioSource,
    side: str | None = None,
    win: Share = 0.8,
    seed: int | None = 1,
    *,
    bestiary: Bestiary = (),
    fights: int = USUAL_FIGHTS,
    tactics: Tactics = "focus",
    limit: int | None = None,
    morale: Morale = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> BalanceResult:
    """Find up to three ways to change the foes, so that `side` wins that share of the fights.

    A foe may be swapped for one from `bestiary`. The search plays about `fights` at most, and with fewer
    its margins are wider. The other arguments are as for `simulate`.
    """
    setup = simulation_setup(load(scenario), seed, tactics, limit, side, morale)
    scenario, target = setup.scenario, require_share("win", win)
    fights = require_count("fights", fights, limits.SAMPLES)
    if not setup.party_members:
        raise InvalidInput(f"nobody of {setup.party} is standing. Name another side.", field="side")
    with in_field("bestiary"):
        newcomers, warnings = read_bestiary(scenario, bestiary)
    foes = Foes(scenario, setup.party, newcomers)
    counting = progress and (lambda done, total: progress(done, max(total, fights)))
    with located(scenario.place), Workers(executor, counting, cancel) as workers:
        scorer = Scorer(setup, workers)
        search = BalanceSearch(target, scorer, fights)
        with workers.interruptible():
            search.run(lambda harder: foes.series(harder=harder))

    suggested = {each: read_scenario(adjusted(scenario, each)) for each in search.suggestions}
    warnings += dict.fromkeys(_new_warnings(scenario, suggested.values()))

    def suggestion(adjustments: Adjustments) -> Suggestion:
        played, wins, margin, verdict, down = Variation.of(scorer.totals(adjustments), setup.party)
        changes = tuple(each.sentence for each in adjustments)
        data = to_json_value(suggested[adjustments].to_dict())
        return Suggestion(changes, data, wins, margin, played, verdict, down, search.fits(wins), adjustments)

    start = search.start
    return BalanceResult(
        workers.noted(replace(scenario, import_warnings=(*scenario.import_warnings, *warnings))),
        workers.stopped,
        setup.party,
        target,
        setup.seed,
        start.wins if start else None,
        (0.0 if start.exact else margin_of(start.wins, start.fights)) if start else None,
        search.fits_already,
        tuple(map(suggestion, search.suggestions)),
        search.fights,
        search.tried,
        search.had_too_few_fights,
        tuple(_how_played(setup.tactics.values(), len(newcomers))),
        setup.morale,
    )


def _new_warnings(scenario: Scenario, suggested: Iterable[Scenario]) -> Iterator[str]:
    """A newcomer's sheet may not be read as its writer meant, and a suggestion rests on that reading."""
    given = {warning for each in scenario.opening.combatants.values() for warning in each.sheet.warnings()}
    for each in (combatant for other in suggested for combatant in other.opening.combatants.values()):
        yield from (prefixed(each.name, warning) for warning in each.sheet.warnings() if warning not in given)


def _how_played(tactics: Iterable[Any], newcomers: int) -> Iterator[str]:
    names = listed(dict.fromkeys(map(name_of, tactics)))
    yield f"The fights were played with the tactic {names}. Other tactics may move the chances."
    if newcomers:
        yield (
            f"The bestiary has {counted(newcomers, 'combatant')}. "
            "Only a few that are like a foe in kind and toughness are tried."
        )

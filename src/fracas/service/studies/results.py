"""What the results of all the studies have in common: a sentence, tables and charts."""

import csv
import io
import os
import textwrap
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from fracas.core.display import Listing
from fracas.core.homebrew import house_rules
from fracas.core.scenario import Scenario
from fracas.service import text
from fracas.service.json_values import to_json_value
from fracas.service.statuses import (
    CheckedTrait,
    check_command,
    not_applied,
    not_applied_json,
    not_applied_line,
    not_applied_summary,
)
from fracas.service.studies.charts import Chart

_MOST_ROWS_PRINTED = 40
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


class KeyFigure(NamedTuple):
    """It is shown under a result's first sentence, before any table."""

    label: str
    amount: str
    aside: str = ""


@dataclass(frozen=True, repr=False)
class ScenarioResult(ABC):
    scenario: Scenario

    @property
    @abstractmethod
    def summary(self) -> str: ...

    @property
    def house_rules(self) -> tuple[str, ...]:
        return house_rules(self.scenario.opening)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.scenario.warnings

    @cached_property
    def not_applied(self) -> tuple[CheckedTrait, ...]:
        return not_applied(self.scenario.opening)

    @property
    def caveats(self) -> tuple[str, ...]:
        """Sentences to show right under the summary, besides the one on what was not counted."""
        return ()

    @property
    def small_print(self) -> tuple[str, ...]:
        """All that a reader of the figures alone must be told: in a picture, or beside a CSV."""
        return tuple(filter(None, (not_applied_summary(self.not_applied), *self.caveats, *self.house_rules)))

    def _opening(self) -> str:
        not_counted = not_applied_line(self.not_applied, check_command(self.scenario))
        return text.lines(self.summary, not_counted, *self.caveats)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {text.printable(self.summary)}>"


@dataclass(frozen=True, repr=False)
class AnalysisResult(ScenarioResult):
    partial: bool
    """Whether it was stopped early, and so rests on the work done by then."""

    @property
    @abstractmethod
    def listings(self) -> tuple[Listing, ...]: ...

    @property
    @abstractmethod
    def charts(self) -> tuple[Chart, ...]:
        """The main chart comes first. There are none if nothing was finished."""

    @property
    @abstractmethod
    def notes(self) -> tuple[str, ...]:
        """Short sentences on how it was worked out, to show under the tables."""

    @abstractmethod
    def _figures(self) -> dict[str, Any]:
        """The JSON keys that only this kind of result has."""

    @property
    def key_figures(self) -> tuple[KeyFigure, ...]:
        return ()

    def _spreadsheet(self) -> Listing:
        return self.listings[0]

    def to_dict(self) -> dict[str, Any]:
        result: dict[str, Any] = to_json_value(
            {
                "game": self.scenario.game.id,
                "summary": self.summary,
                "partial": self.partial,
                **self._figures(),
                "notes": self.notes,
                **not_applied_json(self.not_applied),
                "house_rules": self.house_rules,
                "warnings": self.warnings,
            }
        )
        return result

    def to_csv(self) -> str:
        """Its figures as one table."""
        listing, written = self._spreadsheet(), io.StringIO()
        csv.writer(written).writerows(map(_safe_cell, row) for row in (listing.columns, *listing.rows))
        return written.getvalue()

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Save its charts as a picture: .png or .svg."""
        from fracas.service.plots.charts import charts_figure
        from fracas.service.plots.figures import save_figure

        save_figure(charts_figure(self.summary, self.charts, self.small_print), Path(path))

    def __str__(self) -> str:
        tables = (_printed(listing) for listing in self.listings if listing.rows)
        return text.paragraphs(self._opening(), self._lead(), *tables, self._printed_notes())

    def _printed_notes(self) -> str:
        notes = (*self.notes, *self.house_rules)
        return "\n".join(textwrap.fill(note, text.WIDTH, break_on_hyphens=False) for note in notes)

    def _lead(self) -> str:
        """What is printed between the first sentences and the tables."""
        return text.labelled(
            (label, f"{amount} {aside}".strip()) for label, amount, aside in self.key_figures
        )


def _printed(listing: Listing) -> str:
    columns = map(_aligned, zip(*listing.rows, strict=True))
    listing = replace(listing, rows=tuple(zip(*columns, strict=True)))
    more = len(listing.rows) - _MOST_ROWS_PRINTED
    if more <= 5:
        return text.listing(listing)
    first = text.listing(replace(listing, rows=listing.rows[:_MOST_ROWS_PRINTED]))
    return f"{first}\n  … and {more:,} more, which CSV and JSON hold"


def _aligned(column: tuple[object, ...]) -> tuple[object, ...]:
    """With two decimals throughout, if any needs them."""
    if all(value.is_integer() for value in column if isinstance(value, float)):
        return column
    return tuple(
        ("<0.01" if 0 < value < 0.005 else f"{value:z.2f}") if isinstance(value, float) else value
        for value in column
    )


def _safe_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, and a terminal would obey its escapes."""
    if isinstance(value, list | tuple | dict):
        value = text.cell(value)
    if not isinstance(value, str):
        return to_json_value(value)
    guard = "'" if value.lstrip().startswith(_FORMULA_SIGNS) or value.startswith(("\t", "\r")) else ""
    return guard + text.printable(value)

"""The odds of one action: the sentence, the figures, the charts, the tables and the working."""

from fractions import Fraction

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from fracas.core.wording import percent
from fracas.service.pages.odds_view import OddsView
from fracas.service.pages.trait_effects import OddsImpact
from fracas.web.charts import ChanceChart
from fracas.web.messages import worded
from fracas.web.not_applied import not_applied_line
from fracas.web.parts import (
    Figure,
    box,
    figures,
    heading_case,
    listing,
    notice,
    prose,
    text,
    warning_notices,
)
from fracas.web.steps import steps_list

_MOST_CHANGES = 4


def amount_text(amount: Fraction | float) -> str:
    if isinstance(amount, Fraction):
        return percent(amount)
    if isinstance(amount, int):
        return str(amount)
    return "<0.1" if 0 < amount < 0.05 else f"{amount:.1f}"


def arrow(before: Fraction | float, after: Fraction | float) -> str:
    return "▲" if after > before else "▼"


def impact_text(impact: OddsImpact) -> str:
    """The figures that move enough to show. It is empty if none does."""
    changes = [
        f"{arrow(before, after)} {label} {amount_text(before)} → {amount_text(after)}"
        for label, before, after in impact.changes
        if amount_text(before) != amount_text(after)
    ]
    words = "\N{EM SPACE}".join(
        change.replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}") for change in changes[:_MOST_CHANGES]
    )
    return f"If the attack makes the most of it: {words}" if words and impact.best_attack else words


def show_impact(line: TextElement, impact: OddsImpact) -> None:
    words, no_change = impact_text(impact), "Hardly any change" if impact.changes else "No change"
    line.text = words or heading_case(worded(impact.mistake)) or f"{no_change} to this attack's odds."
    line.classes(replace="small effect" if words else "small muted")


class OddsPanel:
    """Made once and shown again and again, so that its charts are not built anew.

    `details` is a place apart for the tables and the working.
    """

    def __init__(self, details: ui.element | None = None) -> None:
        self._charts: dict[str, ChanceChart] = {}
        with box("stack odds") as self.element:
            self._mistake = box()
            with box() as self._answer:
                self._sentence = text("", "sentence").props("role=status")
                self._figures = box()
                self._plots = box()
                self._details = box() if details is None else details

    def show(self, odds: OddsView, pinned: OddsView | None = None) -> None:
        """With `pinned`, each figure and chart is set beside that one's."""
        self._mistake.clear()
        self.element.classes(remove="working")
        for part in (self._answer, self._details):
            part.classes(remove="stale")
        self._sentence.text = odds.summary
        with self._figures.clear():
            not_applied_line(odds.not_applied)
            figures(_figure(label, amount, pinned) for label, amount in odds.headline.items())
            warning_notices(odds.warnings)
        self._plot(odds, pinned)
        with self._details.clear():
            for each in odds.listings:
                listing(each)
            if odds.steps:
                with box("stack tight"):
                    text("The working", tag="h3")
                    steps_list(odds.steps)
            for rule in odds.house_rules:
                notice(prose(rule))

    def wait(self) -> None:
        """Fade the last answer, which no longer holds."""
        self.element.classes("working")
        for part in (self._answer, self._details):
            part.classes("stale")

    def refuse(self, reason: str) -> None:
        self.wait()
        self.element.classes(remove="working")
        with self._mistake.clear():
            notice(reason, "bad")

    def _plot(self, odds: OddsView, pinned: OddsView | None) -> None:
        before = {histogram.id: histogram.chances for histogram in pinned.histograms} if pinned else {}
        # What is certain would be one bar, which says no more than the sentence.
        histograms = [each for each in odds.histograms if len({*each.chances, *before.get(each.id, ())}) > 1]
        for gone in self._charts.keys() - {histogram.id for histogram in histograms}:
            self._charts.pop(gone).element.delete()
        for histogram in histograms:
            if histogram.id not in self._charts:
                with self._plots:
                    self._charts[histogram.id] = ChanceChart()
            series = {"Chance": histogram.chances}
            if histogram.id in before:
                series = {"Now": histogram.chances, "Pinned": before[histogram.id]}
            self._charts[histogram.id].show(histogram.title, series)


def _figure(label: str, amount: Fraction | float, pinned: OddsView | None) -> Figure:
    if pinned is None:
        return Figure(label, amount_text(amount))
    before = pinned.headline.get(label, 0 * amount)
    change = "no change" if amount == before else f"{arrow(before, amount)} from {amount_text(before)}"
    return Figure(label, amount_text(amount), change)

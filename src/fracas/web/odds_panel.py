"""The odds of one action: the sentence, the figures, the charts, the tables and the working."""

from fractions import Fraction

from fracas.core.wording import percent
from fracas.service.odds_view import OddsView
from fracas.web.charts import ChanceChart
from fracas.web.parts import Figure, box, figures, listing, notice, prose, text
from fracas.web.steps import steps_list


def amount_text(amount: Fraction | float) -> str:
    return percent(amount) if isinstance(amount, Fraction) else f"{amount:.1f}"


def change_text(now: Fraction | float, before: Fraction | float) -> str:
    """A change in a chance is in percentage points."""
    change, unit = (100 * float(now - before), " pts") if isinstance(now, Fraction) else (now - before, "")
    if not change:
        return "no change"
    if isinstance(now, int):
        return f"{'▲' if change > 0 else '▼'} {abs(change)}"
    size = f"{abs(change):.1f}" if abs(change) >= 0.05 else "<0.1"
    return f"{'▲' if change > 0 else '▼'} {size}{unit}"


class OddsPanel:
    """Made once and shown again and again, so that its charts are not built anew."""

    def __init__(self) -> None:
        self._charts: dict[str, ChanceChart] = {}
        with box("stack odds") as self.element:
            self._mistake = box()
            with box() as self._answer:
                self._sentence = text("", "sentence").props("role=status")
                self._figures = box()
                self._plots = box()
                self._details = box()

    def show(self, odds: OddsView, pinned: OddsView | None = None) -> None:
        """With `pinned`, each figure and chart is set beside that one's."""
        self._mistake.clear()
        self._answer.classes(remove="stale")
        self._sentence.text = odds.summary
        with self._figures.clear():
            figures(_figure(label, amount, pinned) for label, amount in odds.headline.items())
            for warning in odds.warnings:
                notice(warning, "warn")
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
        self._answer.classes("stale")

    def refuse(self, reason: str) -> None:
        self.wait()
        with self._mistake.clear():
            notice(reason, "bad")

    def _plot(self, odds: OddsView, pinned: OddsView | None) -> None:
        before = {spread.id: spread.chances for spread in pinned.spreads} if pinned else {}
        for gone in self._charts.keys() - {spread.id for spread in odds.spreads}:
            self._charts.pop(gone).element.delete()
        for spread in odds.spreads:
            if spread.id not in self._charts:
                with self._plots:
                    self._charts[spread.id] = ChanceChart()
            series = {"Chance": spread.chances}
            if spread.id in before:
                series = {"Now": spread.chances, "Pinned": before[spread.id]}
            self._charts[spread.id].show(spread.title, series)


def _figure(label: str, amount: Fraction | float, pinned: OddsView | None) -> Figure:
    if pinned is None:
        return Figure(label, amount_text(amount))
    return Figure(label, amount_text(amount), change_text(amount, pinned.headline.get(label, 0)))

"""A short form of an action's odds, shown above its buttons."""

from fracas.core.wording import percent
from fracas.service.fights.preview import Forecast
from fracas.web.not_applied import not_applied_line
from fracas.web.odds_panel import OddsPanel, amount_text
from fracas.web.parts import Figure, badge, box, figures, fold, labelled, text
from fracas.web.table.widgets import Redrawable


class OddsSummary:
    def __init__(self) -> None:
        self._forecast: Forecast | None = None
        self._panel: OddsPanel | None = None
        with labelled(box("stack tight odds-summary", "section"), "Odds") as self._element:
            self._summary = box("stack tight")
            self._not_applied = Redrawable(box())
            self._details = fold("Chart and working")
        assert self._details.parent_slot
        self._fold = self._details.parent_slot.parent.on("toggle", self._draw_details, args=[])
        self._element.visible = False

    def mark_stale(self) -> None:
        self._element.classes("stale")

    def show(self, forecast: Forecast | None, error_text: str = "") -> None:
        self._forecast = forecast
        self._element.classes(remove="stale").visible = bool(forecast or error_text)
        self._fold.visible = forecast is not None
        self._not_applied.show(not_applied_line, forecast.odds.not_applied if forecast else ())
        with self._summary.clear():
            text(forecast.odds.summary if forecast else error_text, "odds-summary-sentence")
            if forecast is None:
                return
            figures(Figure(label, amount_text(amount)) for label, amount in forecast.odds.headline.items())
            if forecast.caught:
                with box("cluster caught"):
                    text("Caught:", "small muted")
                    for name, chance in forecast.caught.items():
                        badge(f"{name} {percent(chance)}", "warn")
        if self._panel:
            self._panel.show(forecast.odds)

    def _draw_details(self) -> None:
        """Charts are slow to draw, so they are made only when the details are opened."""
        if self._panel is None and self._forecast:
            with self._details:
                self._panel = OddsPanel()
            self._panel.show(self._forecast.odds)

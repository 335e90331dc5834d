"""An action's odds, kept short enough to sit above its buttons."""

from fracas.core.wording import percent
from fracas.service.fights.preview import Forecast
from fracas.web.odds_panel import OddsPanel, amount_text
from fracas.web.parts import Figure, badge, box, figures, fold, labelled, text


class Chances:
    def __init__(self) -> None:
        self._forecast: Forecast | None = None
        self._panel: OddsPanel | None = None
        with labelled(box("stack tight chances", "section"), "Odds") as self._element:
            self._brief = box("stack tight")
            self._details = fold("Chart and working")
        assert self._details.parent_slot
        self._fold = self._details.parent_slot.parent.on("toggle", self._unfolded, args=[])
        self._element.visible = False

    def wait(self) -> None:
        self._element.classes("stale")

    def show(self, forecast: Forecast | None, trouble: str = "") -> None:
        self._forecast = forecast
        self._element.classes(remove="stale").visible = bool(forecast or trouble)
        self._fold.visible = forecast is not None
        with self._brief.clear():
            text(forecast.odds.summary if forecast else trouble, "chances-sentence")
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

    def _unfolded(self) -> None:
        """Charts are heavy, so they are not made until they are asked for."""
        if self._panel is None and self._forecast:
            with self._details:
                self._panel = OddsPanel()
            self._panel.show(self._forecast.odds)

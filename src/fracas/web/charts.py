"""Bar charts of chances. Only numbers and our own words go into them, never a user's text."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from nicegui import ui

from fracas.core.wording import percent
from fracas.web.parts import box, button, text

Chances = Mapping[int, Fraction] | Mapping[int, float]

_MOST_BARS = 40
_THIN_TAIL = 0.005
TEXT = {"color": "var(--muted)", "fontFamily": "Roboto, sans-serif"}
_TOOLTIP = "bars => [bars[0].name, ...bars.map(bar => `${bar.seriesName}: ${bar.data.words}`)].join('<br>')"
_LOOKS: tuple[dict[str, Any], ...] = (
    {"color": "var(--accent)"},
    # Hollow, so that the two differ by more than colour.
    {"color": "var(--surface)", "borderColor": "var(--second)", "borderWidth": 1.5},
)


class Bars(NamedTuple):
    labels: list[str]
    heights: list[list[Fraction]]
    """For each series, a chance for each label."""


def binned(series: Sequence[Chances]) -> Bars:
    """A bar for each of a few scattered amounts, or else even bins. The last takes in a thin tail."""
    amounts = sorted({amount for chances in series for amount in chances})
    low, top = amounts[0], amounts[-1]
    if len(amounts) <= _MOST_BARS / 2 and top - low >= _MOST_BARS:
        rows = [[Fraction(chances.get(amount, 0)) for amount in amounts] for chances in series]
        return Bars(list(map(str, amounts)), rows)
    high = max(_tail_start(chances) for chances in series) if top - low > _MOST_BARS / 2 else top
    width = ceil((high - low + 1) / _MOST_BARS)
    starts = range(low, high + 1, width)
    heights = [[Fraction(0)] * len(starts) for _ in series]
    for row, chances in zip(heights, series, strict=True):
        for amount, chance in chances.items():
            row[(min(amount, high) - low) // width] += Fraction(chance)
    labels = [str(start) if width == 1 else f"{start}–{start + width - 1}" for start in starts]
    if top >= starts[-1] + width:
        labels[-1] = f"{starts[-1]}+"
    return Bars(labels, heights)


def _tail_start(chances: Chances) -> int:
    amounts = sorted(chances, reverse=True)
    tails = accumulate(float(chances[amount]) for amount in amounts)
    return next((a for a, tail in zip(amounts, tails, strict=True) if tail > _THIN_TAIL), amounts[-1])


class ChanceChart:
    """The chance of each amount, or of at least that much, for one or two series."""

    def __init__(self) -> None:
        self._series: Mapping[str, Chances] = {}
        self._at_least = False
        with box("stack tight") as self.element:
            with box("cluster spread unbroken"):
                self._title = text("", tag="h3")
                self._switch = button("Show “at least”", self._switch_view, kind="quiet")
            self._chart = ui.echart({}, renderer="svg").classes("chart").props("role=img")

    def show(self, title: str, series: Mapping[str, Chances]) -> None:
        """The series' names are ours, such as "Now" and "Pinned"."""
        self._title.text = title
        self._series = series
        self._draw()

    def _switch_view(self) -> None:
        self._at_least = not self._at_least
        self._switch.text = "Show “exactly”" if self._at_least else "Show “at least”"
        self._draw()

    def _draw(self) -> None:
        labels, heights = binned(list(self._series.values()))
        if self._at_least:
            labels = [f"{label.partition('–')[0].removesuffix('+')}+" for label in labels]
            heights = [list(accumulate(row[::-1]))[::-1] for row in heights]
        words = (
            f"{label}: {percent(chance)}" for label, chance in zip(labels, heights[0], strict=True) if chance
        )
        self._chart.props["aria-label"] = f"{self._title.text}. {', '.join(words)}"
        self._chart.props["options"] = _options(labels, dict(zip(self._series, heights, strict=True)))
        self._chart.update()


def _options(labels: list[str], series: Mapping[str, list[Fraction]]) -> dict[str, Any]:
    several = len(series) > 1
    return {
        "animation": False,
        "grid": {"left": 42, "right": 6, "top": 30 if several else 10, "bottom": 24},
        "legend": {
            "show": several,
            "top": 0,
            "right": 0,
            "itemGap": 16,
            "textStyle": TEXT,
            "selectedMode": False,
        },
        "tooltip": {
            "trigger": "axis",
            "confine": True,
            "axisPointer": {"type": "shadow"},
            "backgroundColor": "var(--surface)",
            "borderColor": "var(--line)",
            ":formatter": _TOOLTIP,
            "textStyle": {"color": "var(--ink)"},
        },
        "xAxis": category_axis(labels),
        "yAxis": chance_axis(max(map(max, series.values()))),
        "series": [
            {
                "type": "bar",
                "name": name,
                "data": [{"value": min(100.0, 100.0 * chance), "words": percent(chance)} for chance in row],
                "itemStyle": {**look, "borderRadius": [3, 3, 0, 0]},
                "emphasis": {"disabled": True},
                "barMaxWidth": 44,
                "barCategoryGap": "22%",
            }
            for (name, row), look in zip(series.items(), _LOOKS, strict=False)
        ],
    }


def category_axis(labels: Sequence[str]) -> dict[str, Any]:
    line = {"lineStyle": {"color": "var(--edge)"}}
    return {"type": "category", "data": list(labels), "axisLabel": TEXT, "axisLine": line}


def chance_axis(highest: Fraction | float) -> dict[str, Any]:
    """Left to itself, the axis for a likely thing runs on to 120%."""
    return value_axis("%") | ({"max": 100, "interval": 25} if highest > 0.75 else {})


def value_axis(unit: str) -> dict[str, Any]:
    label, line = {**TEXT, "formatter": f"{{value}}{unit}"}, {"lineStyle": {"color": "var(--line)"}}
    return {"type": "value", "splitNumber": 4, "axisLabel": label, "splitLine": line}

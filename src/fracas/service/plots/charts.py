"""The charts of a simulation, a comparison or a design."""

import textwrap
from collections.abc import Sequence
from math import ceil, nan

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from fracas.core.wording import percent
from fracas.service.plots.figures import COLORS, INK, new_figure, with_footnotes
from fracas.service.studies.charts import Chart
from fracas.service.text import cell, paragraphs

_MOST_TICKS = 12
_LABEL_BACKGROUND = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1}
_MARKERS = "osD^vPX*"


def charts_figure(title: str, charts: Sequence[Chart], footnotes: Sequence[str] = ()) -> Figure:
    across = 2 if len(charts) > 1 else 1
    rows = [charts[start : start + across] for start in range(0, len(charts), across)]
    heights = [max(map(_height, row)) for row in rows]
    width = 12 if across == 2 else 9
    figure = new_figure(title, (width, 0.9 + sum(heights)))
    grid = figure.add_gridspec(len(rows) or 1, across, height_ratios=heights or None)
    for number, chart in enumerate(charts):
        axes = figure.add_subplot(grid[divmod(number, across)])
        axes.set_title(paragraphs(chart.title), loc="left", fontsize=10, color=INK)
        {"bars": _bars, "columns": _columns, "lines": _lines, "map": _map}[chart.kind](axes, chart)
    return with_footnotes(figure, footnotes)


def _height(chart: Chart) -> float:
    if chart.kind == "bars":
        return 1.2 + sum(0.14 + 0.16 * (1 + _label(name).count("\n")) for name in chart.categories)
    return 5 if chart.kind == "map" else 3.2


def _label(name: str) -> str:
    return textwrap.fill(paragraphs(name), 36, max_lines=3, placeholder="…")


def _value_axis(axis: Axis, chart: Chart) -> None:
    axis.set_label_text(paragraphs(chart.value_label))
    axis.grid(visible=True)
    if chart.percent:
        axis.set_major_formatter(lambda chance, _: f"{round(chance * 100, 6):g}%")


def _error_bars(chart: Chart, values: Sequence[float]) -> list[list[float]] | None:
    """How far each reaches down, and how far up. A chance stays between 0 and 1."""
    if not (margins := chart.series[0].margins):
        return None
    if not chart.percent:
        return [list(margins)] * 2
    pairs = list(zip(values, margins, strict=True))
    return [
        [min(margin, value) for value, margin in pairs],
        [min(margin, 1 - value) for value, margin in pairs],
    ]


def _bars(axes: Axes, chart: Chart) -> None:
    (series,) = chart.series
    rows, values = range(len(chart.categories)), [value or 0 for value in series.values]
    colors = [COLORS[value < 0] for value in values]
    bars = axes.barh(rows, values, 0.7, xerr=_error_bars(chart, values), color=colors, ecolor=INK)
    figures = [
        percent(value) if chart.percent and value is not None else cell(value) for value in series.values
    ]
    axes.bar_label(bars, figures, padding=4, fontsize=9)
    axes.set_yticks(rows, [_label(name) for name in chart.categories], fontsize=9)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.margins(x=0.16)
    _value_axis(axes.xaxis, chart)
    if min(values) >= 0:
        axes.set_xlim(left=0)
    if chart.percent:
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
        axes.set_xlim(right=max(1.16, axes.get_xlim()[1]))


def _category_axis(axes: Axes, chart: Chart) -> range:
    places = range(len(chart.categories))
    ticks = places[:: ceil(len(places) / _MOST_TICKS)]
    axes.set_xticks(ticks, [_label(chart.categories[place]) for place in ticks], fontsize=9)
    axes.set_xlabel(paragraphs(chart.category_label))
    _value_axis(axes.yaxis, chart)
    return places


def _columns(axes: Axes, chart: Chart) -> None:
    (series,) = chart.series
    axes.bar(_category_axis(axes, chart), [value or 0 for value in series.values], color=COLORS[0])


def _lines(axes: Axes, chart: Chart) -> None:
    places = _category_axis(axes, chart)
    lines = []
    for number, series in enumerate(chart.series):
        values = [nan if value is None else value for value in series.values]
        color, marker = COLORS[number % len(COLORS)], _MARKERS[number % len(_MARKERS)]
        lines += axes.plot(places, values, color=color, marker=marker, markersize=4)
    axes.set_ylim(bottom=0)
    axes.legend(lines, [_label(series.name) for series in chart.series], frameon=False, fontsize=8)


def _map(axes: Axes, chart: Chart) -> None:
    aims = [point for point in chart.points if point.value is not None]
    xs, ys, values = zip(*((point.x, point.y, point.value) for point in aims), strict=True)
    tried = axes.scatter(
        xs, ys, c=values, s=70, marker="s", cmap="YlGn", edgecolors="#C9CDD2", linewidths=0.5
    )
    axes.figure.colorbar(tried, ax=axes, label=paragraphs(chart.value_label), shrink=0.7)
    for point in chart.points:
        if point.role == "best":
            axes.scatter(point.x, point.y, s=260, marker="*", color=COLORS[4], edgecolors=INK, zorder=7)
        elif point.role != "aim":
            axes.scatter(point.x, point.y, color=COLORS[point.role == "foe"], edgecolors="white", zorder=5)
            axes.annotate(
                _label(point.label),
                (point.x, point.y),
                (5, 6),
                textcoords="offset points",
                bbox=_LABEL_BACKGROUND,
                size=8,
                zorder=6,
            )
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.15)
    axes.set_xlabel(paragraphs(chart.category_label))

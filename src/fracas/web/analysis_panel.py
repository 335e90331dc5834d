"""The result of a simulation, a comparison or a design."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nicegui import ui

from fracas.core.wording import percent
from fracas.service.studies.charts import Chart
from fracas.service.studies.results import AnalysisResult
from fracas.web.charts import TEXT, category_axis, chance_axis, value_axis
from fracas.web.messages import worded
from fracas.web.not_applied import not_applied_line
from fracas.web.parts import (
    Figure,
    box,
    button,
    card,
    figures,
    fold,
    heading_case,
    listing,
    meter,
    prose,
    text,
    warning_notices,
)

_MOST_ROWS = 600
_MOST_BARS = 12
_SHORT_NAME = 32
_SYMBOLS = (
    "circle",
    "rect",
    "diamond",
    "triangle",
    "emptyCircle",
    "emptyRect",
    "emptyDiamond",
    "emptyTriangle",
)


def analysis_panel(result: AnalysisResult, name: str, unranked: Sequence[tuple[str, str]] = ()) -> ui.element:
    """Gives the row of buttons, for more. `name` is that of its downloads.

    `unranked` are the names that have no figures, each with its reason. They end the main chart.
    """
    with card():
        text(result.summary, "sentence").props("role=status")
        not_applied_line(result.not_applied)
        if result.key_figures:
            with box("key-figures"):
                figures(Figure(*each) for each in result.key_figures)
        warning_notices(result.caveats)
        with box("cluster") as buttons:
            button(
                "Download CSV", lambda: ui.download.content(result.to_csv(), f"{name}.csv"), icon="download"
            )
        warning_notices(result.warnings)
    with box("columns" if len(result.charts) > 1 else "stack"):
        for number, chart in enumerate(result.charts):
            with card(chart.title):
                _draw(chart)
                _unranked(() if number else unranked)
        if not result.charts:
            with card():
                _unranked(unranked)
    with card():
        with box("stack tight"):
            for note in (*result.notes, *result.house_rules):
                text(prose(worded(note)), "small muted")
        with fold("All the figures"):
            for each in result.listings:
                if each.rows:
                    listing(replace(each, rows=each.rows[:_MOST_ROWS]))
                if len(each.rows) > _MOST_ROWS:
                    text(f"These are the first {_MOST_ROWS} rows. The CSV file has them all.", "small muted")
    return buttons


def _unranked(rows: Sequence[tuple[str, str]]) -> None:
    with box("results", "ul"):
        for name, reason in rows[:_MOST_BARS]:
            with box("result unranked", "li"):
                text(name)
                text(heading_case(worded(reason)), "grow mistake")
    if more := len(rows[_MOST_BARS:]):
        text(f"{more:,} more cannot attack. “All the figures” says why.", "small muted")


def _draw(chart: Chart) -> None:
    if chart.kind == "bars":
        _bars(chart)
        return
    options = _map_chart(chart) if chart.kind == "map" else _axis_chart(chart)
    # There is no tooltip, since names would go into its HTML. The tables hold the figures.
    made = ui.echart({"animation": False, **options}, renderer="svg").classes("chart tall")
    made.props.update({"role": "img", "aria-label": chart.title})
    if chart.kind == "map":
        text(
            "The larger the dot, the better the aim, and the ring is the best. Foes are triangles, "
            f"and friends squares. Distances are in {chart.category_label}.",
            "small muted",
        )


def _bars(chart: Chart) -> None:
    """Rows of text, so that long names wrap on a phone."""
    (series,) = chart.series
    formatted = percent if chart.percent else "{:.2f}".format
    margins = series.margins or [0] * len(series.values)
    every = zip(chart.categories, series.values, margins, strict=True)
    rows = [(name, value, margin) for name, value, margin in every if value is not None]
    longest = 1 if chart.percent else max((abs(value) for _, value, _ in rows[:_MOST_BARS]), default=0) or 1
    if chart.value_label != chart.title:
        text(chart.value_label, "small muted subtitle")
    with box("bars wordy" if any(len(name) > _SHORT_NAME for name, _, _ in rows) else "bars"):
        for name, value, margin in rows[:_MOST_BARS]:
            text(name)
            meter(abs(value) / longest).classes("negative" if value < 0 else "")
            text(formatted(value) + (f" ± {formatted(margin)}" if margin else ""), "amount")
    if len(rows) > _MOST_BARS:
        text("The rest are in “All the figures”.", "small muted")


def _axis_chart(chart: Chart) -> dict[str, Any]:
    scale, several = 100 if chart.percent else 1, len(chart.series) > 1
    series = [
        {
            "type": "line" if chart.kind == "lines" else "bar",
            "name": each.name,
            "data": [None if value is None else value * scale for value in each.values],
            "color": f"var(--side-{(number + 1) % 6})",
            "symbol": _SYMBOLS[number % len(_SYMBOLS)],
            "symbolSize": 8,
            "barMaxWidth": 44,
            "silent": True,
            "emphasis": {"disabled": True},
        }
        for number, each in enumerate(chart.series)
    ]
    highest = max((value or 0 for each in chart.series for value in each.values), default=0)
    named = {"name": chart.category_label, "nameLocation": "middle", "nameGap": 26, "nameTextStyle": TEXT}
    return {
        "grid": {"left": 42, "right": 8, "top": 16 + 22 * several * ((len(series) + 1) // 2), "bottom": 42},
        "legend": {
            "show": several,
            "top": 0,
            "left": 0,
            "itemGap": 16,
            "textStyle": {**TEXT, "width": 120, "overflow": "truncate"},
        },
        "xAxis": category_axis(chart.categories) | named,
        "yAxis": chance_axis(highest) if chart.percent else value_axis(""),
        "series": series,
    }


def _map_chart(chart: Chart) -> dict[str, Any]:
    values = [point.value for point in chart.points if point.value is not None]
    low, span = min(values), (max(values) - min(values)) or 1
    looks: dict[str, dict[str, Any]] = {
        "aim": {"itemStyle": {"color": "var(--edge)"}},
        "best": {
            "symbolSize": 24,
            "itemStyle": {"color": "none", "borderColor": "var(--ink)", "borderWidth": 3},
        },
        "foe": {"symbol": "triangle", "symbolSize": 14, "itemStyle": {"color": "var(--accent)"}},
        "friend": {"symbol": "rect", "symbolSize": 12, "itemStyle": {"color": "var(--second)"}},
    }
    points = [
        {
            "value": [point.x, point.y],
            "name": point.label,
            "symbolSize": 3 + 13 * ((point.value or 0) - low) / span,
        }
        | looks[point.role]
        for point in chart.points
    ]
    label = {"show": True, "position": "top", "formatter": "{b}", "color": "var(--ink)"}
    axis = value_axis("") | {"scale": True, "boundaryGap": ["10%", "10%"], "axisLine": {"show": False}}
    axis["axisTick"] = {"show": False}
    return {
        "grid": {"left": 34, "right": 16, "top": 16, "bottom": 24},
        "xAxis": axis,
        "yAxis": axis,
        "series": [
            {"type": "scatter", "data": points, "label": label, "silent": True, "itemStyle": {"opacity": 1}}
        ],
    }

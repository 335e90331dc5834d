"""A chart as plain data, which Matplotlib and a web page both draw. Users' text is only ever a value."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ChartSeries:
    name: str
    values: tuple[float | None, ...]
    """One for each category. None is a gap."""
    margins: tuple[float, ...] = ()
    """Margins of error, where the values are estimates."""


@dataclass(frozen=True)
class MapPoint:
    x: float
    y: float
    role: Literal["aim", "best", "foe", "friend"]
    """A place to aim at, the best such place, or someone who stands there."""
    label: str = ""
    value: float | None = None
    """What aiming there is worth."""


@dataclass(frozen=True)
class Chart:
    kind: Literal["bars", "columns", "lines", "map"]
    """Bars are horizontal and columns are vertical. Each has one series. A map has only `points`."""
    title: str
    category_label: str = ""
    """What the categories are. On a map, the unit of both axes."""
    value_label: str = ""
    categories: tuple[str, ...] = ()
    series: tuple[ChartSeries, ...] = ()
    percent: bool = False
    """Whether the values are chances, from 0 to 1."""
    points: tuple[MapPoint, ...] = ()

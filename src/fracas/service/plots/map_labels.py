"""Places a map's labels so that they cover neither each other nor what they name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from fracas.core.combatant import Point
from fracas.service.plots.figures import INK

_STYLE: dict[str, Any] = {
    "size": 8,
    "ha": "center",
    "va": "center",
    "zorder": 5,
    "in_layout": False,
    "path_effects": [withStroke(linewidth=2.5, foreground="white")],
}
_POINTER_LINE = {"arrowstyle": "-", "color": INK, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 4}
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
_POSITIONS = [(7, side) for side in _SIDES[:4]] + [(gap, side) for gap in (16, 40) for side in _SIDES]
"""Where a label may go, best first: its gap in points, and its side. All but the nearest get a line."""
_MARKER = 4


def write_labels(
    figure: Figure, axes: Axes, labels: Sequence[tuple[Point, str]], walls: Sequence[tuple[Point, Point]]
) -> None:
    """Call it last, since it needs the final scale."""
    if not labels:
        return
    figure.draw_without_rendering()
    point, frame = figure.dpi / 72, axes.bbox
    places = [*(at for at, _ in labels), *(at for ends in walls for at in np.linspace(*ends, 12))]
    pixels = axes.transData.transform(np.array(places))
    lows, highs = pixels - _MARKER * point, pixels + _MARKER * point
    for (at, words), origin in zip(labels, pixels, strict=False):
        trial = axes.text(*at, words, **_STYLE)
        half = np.divide(trial.get_window_extent().size, 2)
        trial.remove()
        shifts = np.array([np.multiply(side, gap * point + half) for gap, side in _POSITIONS])
        low, high = origin + shifts - half, origin + shifts + half
        hidden = ((low[:, None] < highs) & (high[:, None] > lows)).all(axis=2).sum(axis=1)
        outside = ((low < frame.min) | (high > frame.max)).any(axis=1)
        best = int((hidden + outside).argmin())
        lows, highs = np.vstack([lows, low[best] - point]), np.vstack([highs, high[best] + point])
        pointer = _POINTER_LINE if _POSITIONS[best][0] > _POSITIONS[0][0] else None
        axes.annotate(
            words, at, tuple(shifts[best] / point), textcoords="offset points", arrowprops=pointer, **_STYLE
        )

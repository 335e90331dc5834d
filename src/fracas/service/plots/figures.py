"""The look that every plot shares, and saving one."""

import os
import textwrap
import warnings
from collections.abc import Iterable
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from fracas.core.errors import InvalidInput, writing
from fracas.service.text import paragraphs

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#6B6B6B")
INK = "#22262B"

_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9AA0A6",
    "axes.axisbelow": True,
    "grid.color": "#E4E6E9",
    "font.size": 10,
    "svg.fonttype": "none",
    # A name with dollar signs is a name, not a formula.
    "text.parse_math": False,
}


def new_figure(title: str = "", size: tuple[float, float] = (8, 4.8)) -> Figure:
    matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
    figure = Figure(figsize=size, dpi=150, layout="constrained")
    if title:
        wrapped = textwrap.fill(textwrap.shorten(paragraphs(title), 400), int(size[0] * 10))
        figure.suptitle(wrapped, x=0.01, ha="left", fontsize=11, fontweight="bold", color=INK)
    return figure


def with_footnotes(figure: Figure, footnotes: Iterable[str]) -> Figure:
    if words := " ".join(filter(None, footnotes)):
        small_print = textwrap.fill(paragraphs(words), int(figure.get_figwidth() * 16))
        # The space under the axes may hold a legend, so the figure grows a strip of its own for this.
        height = figure.get_figheight()
        strip = 0.1 + 0.15 * (small_print.count("\n") + 1)
        figure.set_figheight(height + strip)
        share = strip / (height + strip)
        figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
        for legend in figure.legends:
            legend.set_bbox_to_anchor((0, share, 1, 1 - share))
        figure.text(0.01, share / 2, small_print, va="center", fontsize=8)
    return figure


def plot_format(path: str | os.PathLike[str]) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("png", "svg"):
        raise InvalidInput("a plot is saved as .png or .svg. End its name with one of those.", str(path))
    return kind


def save_figure(figure: Figure, path: str | os.PathLike[str]) -> None:
    kind = plot_format(path)
    with writing(path), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(path, format=kind)

"""An attack or its odds, drawn on the map of a game that has one."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, RegularPolygon
from matplotlib.patheffects import withStroke

from fracas.core.actions import Attack
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, LANDED, Shape, Sketch
from fracas.core.fight import Fight
from fracas.core.wording import counted, listed, percent
from fracas.service.attacks import AttackResult
from fracas.service.odds import OddsResult
from fracas.service.plots import COLORS, INK
from fracas.service.text import paragraphs

FRIEND, FOE, _, SCATTER, BLAST = COLORS[:5]
_HALO = [withStroke(linewidth=2.5, foreground="white")]


def draw_odds(figure: Figure, result: OddsResult) -> Figure:
    fight, axes = result.fight, figure.add_subplot()
    if isinstance(result.action, Attack):
        _draw_shape(axes, fight.game.shape(fight, result.action, None), "As aimed")
    _draw_landings(axes, result.odds.facts.get(LANDED, {}))
    captions = {
        name: f"caught {percent(each.conditions[CAUGHT])}"
        for name, each in result.combatants.items()
        if CAUGHT in each.conditions
    }
    return _draw_scene(figure, axes, fight, result.action.actor, captions)


def draw_attack(figure: Figure, result: AttackResult) -> Figure:
    before, attack, axes = result.scenario.poised(), result.scenario.attack, figure.add_subplot()
    game, landing = before.game, result.report.facts.get(LANDED)
    aimed, landed = game.shape(before, attack, None), game.shape(before, attack, landing)
    _draw_shape(axes, landed, "What it covered")
    if aimed and landed:
        axes.plot(*landed.landing, "*", color=SCATTER, markersize=20, label="Where it landed")
        if not result.hit:
            axes.plot(*aimed.landing, "+", color=INK, markersize=18, label="Where it was aimed")
    captions = {}
    for name, change in result.combatants.items():
        harm = (counted(change.harm[t.id], t.one, t.many) for t in game.tracks if change.harm[t.id])
        captions[name] = listed([*harm, *(["down"] if change.defeated else [])])
        start, end = before.combatants[name].at, result.after.combatants[name].at
        if start and end and start != end:
            axes.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": INK, "shrinkB": 5})
    return _draw_scene(figure, axes, result.after, attack.attacker, captions)


def _draw_shape(axes: Axes, shape: Shape | None, label: str) -> None:
    if shape and shape.outline:
        axes.add_patch(Polygon(shape.outline, facecolor=f"{BLAST}40", edgecolor=BLAST, label=label))
    if shape and shape.outer:
        # It can be many times wider than the fight, so it does not set the scale.
        axes.add_artist(Polygon(shape.outer, fill=False, edgecolor=BLAST, linestyle=":", label="Outer reach"))


def _draw_landings(axes: Axes, landings: Mapping[Any, Fraction]) -> None:
    if spots := [spot for spot in landings if spot]:
        sizes = [6 + 900 * float(landings[spot]) for spot in spots]
        xs, ys = zip(*spots, strict=True)
        axes.scatter(xs, ys, sizes, color=SCATTER, alpha=0.55, linewidths=0)
        axes.plot([], [], "o", color=SCATTER, alpha=0.55, label="May land (area is chance)")


def _draw_scene(
    figure: Figure, axes: Axes, fight: Fight, actor: str | None, captions: Mapping[str, str]
) -> Figure:
    if sketch := fight.game.sketch(fight):
        _draw_ground(axes, sketch)
    side = fight.combatants[actor].side if actor else None
    placed = sorted((each.at, each.name, each.side) for each in fight.combatants.values() if each.at)
    for number, (at, name, own_side) in enumerate(placed):
        marker, color, role = ("o", FRIEND, "Friend") if own_side == side else ("^", FOE, "Foe")
        if name == actor:
            marker, role = "s", "Attacker"
        axes.plot(*at, marker, color=color, markeredgecolor="white", markersize=9, zorder=4, label=role)
        # Neighbours take turns above and below, so that their names stay apart.
        _label(axes, at, f"{paragraphs(name)}\n{captions.get(name, '')}".strip(), above=number % 2 == 0)
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.12)
    handles, labels = axes.get_legend_handles_labels()
    entries = dict(zip(labels, handles, strict=True))
    figure.legend(list(entries.values()), list(entries), loc="outside lower center", ncols=4, frameon=False)
    return figure


def _draw_ground(axes: Axes, sketch: Sketch) -> None:
    axes.set_xlabel(f"East, in {sketch.unit}")
    axes.set_ylabel(f"North, in {sketch.unit}")
    axes.grid(not sketch.hexes)
    hexes = [RegularPolygon(center, 6, radius=3**-0.5) for center in sketch.hexes]
    axes.add_collection(
        PatchCollection(hexes, facecolor="none", edgecolor="#D5D8DC", zorder=0), autolim=False
    )
    for (x1, y1), (x2, y2), label in sketch.walls:
        axes.plot((x1, x2), (y1, y2), color=INK, linewidth=3.5, label="Wall")
        _label(axes, (x2, y2), label, above=y2 >= y1)


def _label(axes: Axes, at: Point, words: str, *, above: bool) -> None:
    offset, anchor = (7, "bottom") if above else (-7, "top")
    axes.annotate(
        words,
        at,
        (0, offset),
        textcoords="offset points",
        ha="center",
        va=anchor,
        size=8,
        zorder=5,
        path_effects=_HALO,
    )

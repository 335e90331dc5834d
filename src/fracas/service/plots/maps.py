"""An attack or its odds, drawn on the map of a game that has one."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, RegularPolygon

from fracas.core.actions import Attack
from fracas.core.changes import Change
from fracas.core.combatant import Point
from fracas.core.conditions import gravest
from fracas.core.display import CAUGHT, LANDED, Shape, Sketch
from fracas.core.fight import Fight
from fracas.core.wording import as_words, counted, percent
from fracas.service.attacks import AttackResult
from fracas.service.odds import OddsResult
from fracas.service.plots.figures import COLORS, INK
from fracas.service.plots.map_labels import write_labels
from fracas.service.text import paragraphs

FRIEND, FOE, _, SCATTER, BLAST = COLORS[:5]


def draw_odds(figure: Figure, result: OddsResult) -> Figure:
    fight, attack, axes = result.fight, result.action, figure.add_subplot()
    shape = fight.game.shape(fight, attack, None) if isinstance(attack, Attack) else None
    _draw_attack_itself(axes, fight, attack, shape, "As aimed")
    _draw_landings(axes, result.odds.facts.get(LANDED, {}))
    captions = {}
    for name, each in result.combatants.items():
        chances = {"caught": each.conditions.get(CAUGHT), "down": each.defeated}
        captions[name] = "\n".join(f"{what} {percent(chance)}" for what, chance in chances.items() if chance)
    return _draw_scene(figure, axes, fight, attack.actor, captions, shape)


def draw_attack(figure: Figure, result: AttackResult) -> Figure:
    before, attack, axes = result.scenario.at_single_attack(), result.scenario.attack, figure.add_subplot()
    game, landing = before.game, result.report.facts.get(LANDED)
    aimed, landed = game.shape(before, attack, None), game.shape(before, attack, landing)
    _draw_attack_itself(axes, before, attack, landed, "What it covered")
    if aimed and landed:
        axes.plot(*landed.landing, "*", color=SCATTER, markersize=20, label="Where it landed")
        if not result.hit:
            axes.plot(*aimed.landing, "+", color=INK, markersize=18, label="Where it was aimed")
    for name in result.combatants:
        start, end = before.combatants[name].at, result.after.combatants[name].at
        if start and end and start != end:
            axes.update_datalim([start])
            axes.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": INK, "shrinkB": 5})
    captions = {name: _caption(before, change) for name, change in result.combatants.items()}
    return _draw_scene(figure, axes, result.after, attack.attacker, captions, landed)


def _caption(fight: Fight, change: Change) -> str:
    game = fight.game
    harm = (counted(change.harm[t.id], t.one, t.many) for t in game.tracks if change.harm[t.id])
    last = gravest(fight, change.conditions)
    return ", ".join([*harm, *(as_words(each) for each in last or change.conditions if each != CAUGHT)])


def _draw_attack_itself(axes: Axes, fight: Fight, attack: object, shape: Shape | None, label: str) -> None:
    """Its shape, or where it has none, the line to its target."""
    if shape and shape.outline:
        axes.add_patch(Polygon(shape.outline, facecolor=f"{BLAST}40", edgecolor=BLAST, label=label))
    elif isinstance(attack, Attack) and attack.targets:
        start, end = (fight.combatants[name].at for name in (attack.attacker, attack.targets[0]))
        if start and end:
            axes.plot(*zip(start, end, strict=True), "--", color=BLAST, label="Line of attack")


def _draw_landings(axes: Axes, landings: Mapping[Any, Fraction]) -> None:
    if spots := [spot for spot in landings if spot]:
        sizes = [8 + 900 * float(landings[spot]) for spot in spots]
        xs, ys = zip(*spots, strict=True)
        axes.scatter(xs, ys, sizes, color=SCATTER, alpha=0.65, linewidths=0)
        axes.plot([], [], "o", color=SCATTER, alpha=0.65, label="May land (larger is likelier)")


def _draw_scene(
    figure: Figure,
    axes: Axes,
    fight: Fight,
    actor: str | None,
    captions: Mapping[str, str],
    shape: Shape | None,
) -> Figure:
    side = fight.combatants[actor].side if actor else None
    labels = []
    for each in fight.combatants.values():
        marker, color, role = ("o", FRIEND, "Friend") if each.side == side else ("^", FOE, "Foe")
        if each.name == actor:
            marker, role = "s", "Attacker"
        if each.at:
            axes.plot(
                *each.at, marker, color=color, markeredgecolor="white", markersize=9, zorder=4, label=role
            )
            labels.append((each.at, f"{paragraphs(each.name)}\n{captions.get(each.name, '')}".strip()))
    sketch = fight.game.sketch(fight) or Sketch("")
    _draw_sketch(axes, sketch)
    if shape and shape.outer:
        _draw_fragment_reach(axes, shape.outer)
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.1)
    handles, names = axes.get_legend_handles_labels()
    entries = dict(zip(names, handles, strict=True))
    figure.legend(list(entries.values()), list(entries), loc="outside lower center", ncols=4, frameon=False)
    labels += [(end, words) for _, end, words in sketch.walls]
    labels += [(area.landing, words) for area, words in sketch.areas]
    write_labels(figure, axes, labels, [(start, end) for start, end, _ in sketch.walls])
    return figure


def _draw_fragment_reach(axes: Axes, outer: Sequence[Point]) -> None:
    ring = Polygon(outer, fill=False, edgecolor=BLAST, linestyle=":", label="Reach of fragments")
    # It can be many times wider than the fight, and then does not set the scale.
    fits = ring.get_path().get_extents().height <= 1.5 * max(axes.dataLim.size)
    (axes.add_patch if fits else axes.add_artist)(ring)


def _draw_sketch(axes: Axes, sketch: Sketch) -> None:
    axes.set_xlabel(f"East, in {sketch.unit}")
    axes.set_ylabel(f"North, in {sketch.unit}")
    axes.grid(not sketch.hexes)
    hexes = [RegularPolygon(center, 6, radius=3**-0.5) for center in sketch.hexes]
    axes.add_collection(
        PatchCollection(hexes, facecolor="none", edgecolor="#D5D8DC", zorder=0), autolim=False
    )
    for area, _ in sketch.areas:
        axes.add_patch(
            Polygon(area.outline, fill=False, hatch="..", edgecolor=BLAST, label="Area that stays")
        )
    for start, end, _ in sketch.walls:
        axes.plot(*zip(start, end, strict=True), color=INK, linewidth=3.5, label="Wall")

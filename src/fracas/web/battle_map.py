"""The map of a game that has one. Combatants can be dragged, or moved with the arrow keys."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from nicegui import ui

from fracas.core.combatant import Point
from fracas.core.display import Shape, Sketch
from fracas.service.pages.map_views import Token

Tool = Literal["move", "point", "wall"]
"""A press on the map drags the view, picks a point, or starts a wall."""


class BattleMap(ui.element, component="battle_map.js", dependencies=["battle_map_labels.js"]):
    """Points come back snapped to the grid or the hexes. Nothing moves until `show` is called."""

    def __init__(
        self,
        *,
        on_move: Callable[[str, Point], Any] | None = None,
        on_pick: Callable[[str], Any] | None = None,
        on_point: Callable[[Point], Any] | None = None,
        on_wall: Callable[[Point, Point], Any] | None = None,
    ) -> None:
        super().__init__()
        self.props.update(tokens=[], walls=[], areas=[], shapes=[], scatter=[], spots=[])
        self.props.update(unit="", tool="move", revision=0, fixed=on_move is None)
        if on_move:
            self.on("move", lambda event: on_move(str(event.args["name"]), _point(event.args["to"])))
        if on_pick:
            self.on("pick", lambda event: on_pick(str(event.args["name"])))
        if on_point:
            self.on("point", lambda event: on_point(_point(event.args["at"])))
        if on_wall:
            self.on("wall", lambda event: on_wall(_point(event.args["from"]), _point(event.args["to"])))

    def show(
        self,
        sketch: Sketch,
        tokens: Iterable[Token],
        shape: Shape | None = None,
        scatter: Iterable[Shape] = (),
        spots: Iterable[tuple[str, Point]] = (),
    ) -> None:
        """`shape` is what an attack covers, `scatter` is where else it may land, and `spots` are marked."""
        self.props.update(
            unit=sketch.unit,
            walls=[list(wall) for wall in sketch.walls],
            areas=[shape._asdict() | {"label": label} for shape, label in sketch.areas],
            hex=sketch.hexes[0] if sketch.hexes else None,
            tokens=[token._asdict() for token in tokens],
            shapes=[shape._asdict()] if shape else [],
            scatter=[each._asdict() for each in scatter],
            spots=[{"label": label, "at": at} for label, at in spots],
            revision=self.props["revision"] + 1,
        )

    def set_tool(self, tool: Tool) -> None:
        self.props["tool"] = tool


def _point(given: Sequence[float]) -> Point:
    return round(given[0], 4), round(given[1], 4)

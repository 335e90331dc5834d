"""The map at the table: moving people, drawing walls, and aiming."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from typing import Protocol

from nicegui import ui

from fracas.core.combatant import Point
from fracas.core.display import LANDED, Shape
from fracas.core.gm_setters import SetPlace
from fracas.service.pages.scenes import Token
from fracas.web.battle_map import BattleMap, Tool
from fracas.web.parts import box, button, show_pressed, titled_card
from fracas.web.table.question import place_numbers
from fracas.web.table.rulings import Rulings
from fracas.web.table.sitting import Look, Sitting

ADD_WALL = "add-wall"
"""The id of the action, in a game that has one, whose `ends` are drawn on the map."""

_TOOLS: dict[Tool, tuple[str, str]] = {
    "move": ("Drag", "pan_tool"),
    "point": ("Point", "my_location"),
    "wall": ("Wall", "border_style"),
}
_NO_AIM: tuple[Shape | None, Collection[str], tuple[Shape, ...]] = (None, (), ())


class Aimer(Protocol):
    """Whatever is putting an action together."""

    def aim_at(self, name: str) -> object: ...

    def point_to(self, point: Point) -> object: ...

    def walk_to(self, point: Point) -> object: ...


class Ground:
    def __init__(self, sitting: Sitting, rulings: Rulings | None) -> None:
        self._sitting = sitting
        self._rulings = rulings
        self.aimer: Aimer | None = None
        self._aim = _NO_AIM
        self._dragged: dict[str, Point] = {}
        self._placing = asyncio.Lock()
        acts = bool(rulings or sitting.viewer.player)
        with box("stack board-map"), titled_card("Map") as tools:
            with tools:
                self._tools = {tool: self._tool_button(tool) for tool in _TOOLS}
            self._map = BattleMap(
                on_move=self._moved if acts else None,
                on_pick=lambda name: self.aimer and self.aimer.aim_at(name),
                on_point=lambda point: self.aimer and self.aimer.point_to(point),
                on_wall=self._wall_drawn,
            )
        self._tools["wall"].visible = ADD_WALL in sitting.look.offers
        self.offer_pointing(False)
        sitting.watch(self._show)

    def use(self, tool: Tool) -> None:
        self._map.set_tool(tool)
        show_pressed(self._tools, tool)

    def offer_pointing(self, offered: bool) -> None:
        """Whether the action in hand takes a point."""
        self._tools["point"].visible = offered
        self._tools["move"].visible = offered or self._tools["wall"].visible
        if not offered:
            self.use("move")

    def show_aim(
        self, shape: Shape | None = None, caught: Collection[str] = (), scatter: tuple[Shape, ...] = ()
    ) -> None:
        self._aim = shape, caught, scatter
        self._show(self._sitting.look)

    def _tool_button(self, tool: Tool) -> ui.button:
        label, icon = _TOOLS[tool]
        return button(label, lambda: self.use(tool), icon=icon)

    def _show(self, look: Look) -> None:
        view, viewer = look.view, self._sitting.viewer
        if (sketch := view.sketch) is None:
            return
        # Once the dice are rolled, it may not be where it was aimed.
        shape, caught, scatter = _NO_AIM if view.waiting else self._aim
        spots: dict[str, Point] = {}
        if view.waiting:
            question = view.waiting.question
            shape = question.shape
            spots = {number: question.places[answer] for answer, number in place_numbers(question).items()}
        if self._rulings:
            # A wall is taken away by its number.
            walls = ((*wall[:2], f"{number}: {wall[2]}") for number, wall in enumerate(sketch.walls, start=1))
            sketch = replace(sketch, walls=tuple(walls))
        tokens = (
            Token(name, each.side, each.at, each.defeated, name in view.actors, name in caught, movable)
            for name, each in view.combatants.items()
            if each.at is not None
            for movable in [viewer.referee or name == viewer.player]
        )
        self._map.show(sketch, tokens, shape or _last_landing(look), scatter, spots.items())

    async def _moved(self, name: str, to: Point) -> None:
        """The game master puts anyone anywhere. A player proposes a move, which the rules then judge."""
        if self._rulings:
            self._dragged[name] = to
            await self._place()
        elif self.aimer and name == self._sitting.viewer.player:
            self.aimer.walk_to(to)

    async def _place(self) -> None:
        """Arrow keys come faster than they are saved, so only the last place of each is."""
        async with self._placing:
            while self._rulings and self._dragged:
                name, to = self._dragged.popitem()
                revision = self._sitting.look.view.revision
                await self._rulings.make(SetPlace.id, {"who": name, "to": to}, revision)
        self._show(self._sitting.look)

    def _wall_drawn(self, start: Point, end: Point) -> None:
        if self._rulings:
            self.use("move")
            self._rulings.open(ADD_WALL, {"ends": [list(start), list(end)]})


def _last_landing(look: Look) -> Shape | None:
    """Where the action just taken came down."""
    facts = look.log.entries[-1].report.facts if look.log.entries and not look.view.waiting else {}
    return Shape(facts[LANDED], ()) if LANDED in facts else None

"""The table's map, with its tools for moving combatants, drawing walls and aiming."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from typing import Protocol

from nicegui import ui

from fracas.core.combatant import Point
from fracas.core.display import LANDED, Shape
from fracas.core.gm_setters import SetPlace
from fracas.service.pages.map_views import Token
from fracas.web.battle_map import BattleMap, Tool
from fracas.web.parts import box, button, show_pressed, titled_card
from fracas.web.table.gm_controls import GMControls
from fracas.web.table.question import place_numbers
from fracas.web.table.session import PageData, TableSession

_TOOLS: dict[Tool, tuple[str, str]] = {
    "move": ("Drag", "pan_tool"),
    "point": ("Point", "my_location"),
    "wall": ("Wall", "border_style"),
}
_NO_AIM: tuple[Shape | None, Collection[str], tuple[Shape, ...]] = (None, (), ())


class MapListener(Protocol):
    """It is told what the user picks on the map."""

    def aim_at(self, name: str) -> object: ...

    def point_to(self, point: Point) -> object: ...

    def walk_to(self, point: Point) -> object: ...


class MapPanel:
    def __init__(self, session: TableSession, gm: GMControls | None) -> None:
        self._session = session
        self._gm = gm
        self.listener: MapListener | None = None
        self._aim = _NO_AIM
        self._dragged: dict[str, Point] = {}
        self._placing = asyncio.Lock()
        acts = bool(gm or session.viewer.player)
        with box("stack fight-map"), titled_card("Map") as tools:
            with tools:
                self._tools = {tool: self._tool_button(tool) for tool in _TOOLS}
            self._map = BattleMap(
                on_move=self._moved if acts else None,
                on_pick=lambda name: self.listener and self.listener.aim_at(name),
                on_point=lambda point: self.listener and self.listener.point_to(point),
                on_wall=self._wall_drawn,
            )
        offers = session.data.offers.values()
        self._wall_action = next((each.model for each in offers if each.model.wall_field), None)
        self._tools["wall"].visible = self._wall_action is not None
        self.allow_pointing(False)
        session.watch(self._show)

    def select_tool(self, tool: Tool) -> None:
        self._map.set_tool(tool)
        show_pressed(self._tools, tool)

    def allow_pointing(self, allowed: bool) -> None:
        """Show the Point tool only while the open action takes a point."""
        self._tools["point"].visible = allowed
        self._tools["move"].visible = allowed or self._tools["wall"].visible
        if not allowed:
            self.select_tool("move")

    def show_aim(
        self, shape: Shape | None = None, caught: Collection[str] = (), scatter: tuple[Shape, ...] = ()
    ) -> None:
        self._aim = shape, caught, scatter
        self._show(self._session.data)

    def _tool_button(self, tool: Tool) -> ui.button:
        label, icon = _TOOLS[tool]
        return button(label, lambda: self.select_tool(tool), icon=icon)

    def _show(self, data: PageData) -> None:
        view, viewer = data.view, self._session.viewer
        if (sketch := view.sketch) is None:
            return
        # After the roll, the attack may have landed away from where it was aimed.
        shape, caught, scatter = _NO_AIM if view.waiting else self._aim
        spots: dict[str, Point] = {}
        if view.waiting:
            question = view.waiting.question
            shape = question.shape
            spots = {number: question.places[answer] for answer, number in place_numbers(question).items()}
        if self._gm:
            # The game master needs a wall's number to remove it.
            walls = ((*wall[:2], f"{number}: {wall[2]}") for number, wall in enumerate(sketch.walls, start=1))
            sketch = replace(sketch, walls=tuple(walls))
        tokens = (
            Token(name, each.side, each.at, each.defeated, name in view.actors, name in caught, movable)
            for name, each in view.combatants.items()
            if each.at is not None
            for movable in [viewer.is_gm or name == viewer.player]
        )
        self._map.show(sketch, tokens, shape or _last_landing(data), scatter, spots.items())

    async def _moved(self, name: str, to: Point) -> None:
        """The game master puts anyone anywhere. A player proposes a move, which the rules then judge."""
        if self._gm:
            self._dragged[name] = to
            await self._place()
        elif self.listener and name == self._session.viewer.player:
            self.listener.walk_to(to)

    async def _place(self) -> None:
        """Arrow keys come faster than saves, so only each combatant's latest place is saved."""
        async with self._placing:
            while self._gm and self._dragged:
                name, to = self._dragged.popitem()
                revision = self._session.data.view.revision
                await self._gm.apply(SetPlace.id, {"who": name, "to": to}, revision)
        self._show(self._session.data)

    def _wall_drawn(self, start: Point, end: Point) -> None:
        if self._gm and (action := self._wall_action) and action.wall_field:
            self.select_tool("move")
            self._gm.open(action.id, {action.wall_field: [list(start), list(end)]})


def _last_landing(data: PageData) -> Shape | None:
    """Return the place where the last attack landed."""
    facts = data.log.entries[-1].report.facts if data.log.entries and not data.view.waiting else {}
    return Shape(facts[LANDED], ()) if LANDED in facts else None

"""The card on which a draft's combatants are placed. It shows only in a game that has a map."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fracas.core.combatant import Point
from fracas.service.pages.drafts import Draft
from fracas.service.pages.map_views import MapView
from fracas.web.battle_map import BattleMap, Tool
from fracas.web.forms.field_types import point_among
from fracas.web.parts import box, button, show_pressed, titled_card


class SetupMap:
    """`on_aim` gets the attack's field for a point, and the point."""

    def __init__(
        self, draft: Draft, on_change: Callable[[], Any], on_aim: Callable[[str, Point], Any] | None = None
    ) -> None:
        self._draft = draft
        self._on_change = on_change
        field = point_among(draft.game.attack, draft.game.attack.aiming_fields)
        with box() as self._card, titled_card("Map") as actions:
            self._map = BattleMap(
                on_move=self._move if "at" in draft.game.sheet.model_fields else None,
                on_point=partial(on_aim, field) if on_aim and field else None,
            )
        self._card.visible = False
        self._tools = {}
        if on_aim and field:
            tools: dict[Tool, str] = {"move": "Move people", "point": "Aim at a point"}
            with actions:
                self._tools = {tool: button(label, partial(self._use, tool)) for tool, label in tools.items()}
            self._use("move")

    @property
    def shown(self) -> bool:
        return bool(self._card.visible)

    def show(self, view: MapView | None) -> None:
        """With None the last view stays, since a draft is often unreadable for a keystroke or two."""
        if view:
            self._card.visible = True
            self._view = view
            self._map.show(*view)

    def _use(self, tool: Tool) -> None:
        self._map.set_tool(tool)
        show_pressed(self._tools, tool)

    def _move(self, name: str, point: Point) -> None:
        # Those whom the game placed would be lined up anew once one of them has a place of its own.
        for token in self._view.tokens:
            if (index := self._draft.index(token.name)) is not None:
                self._draft.combatants[index].setdefault("at", list(token.at))
        if (index := self._draft.index(name)) is not None:
            self._draft.combatants[index]["at"] = list(point)
        self._on_change()

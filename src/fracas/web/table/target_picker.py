"""The buttons that choose an attack's targets. A tap replaces the target, unless Several is ticked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from fracas.service.fights.view import FightView
from fracas.web.forms.control import Control
from fracas.web.parts import box, labelled, show_pressed, text
from fracas.web.table.widgets import Redrawable

_FEWEST_FOR_FILTERS = 3


class TargetPicker:
    def __init__(self, on_change: Callable[[list[str]], Any]) -> None:
        self._on_change = on_change
        self._chosen: list[str] = []
        self.allows_several = True
        self._chips: dict[str, ui.element] = {}
        self._last: tuple[FightView, str] | None = None
        with labelled(box("stack tight").props("role=group"), "Targets"):
            with box("cluster targets-head"):
                text("Target", "group-label grow")
                self._several = Control("flag", "Several", False)
                self._anyone = Control("flag", "Anyone", False, lambda _: self._draw())
            self._list = Redrawable(box("targets"))

    def show(self, view: FightView, attacker: str, chosen: Sequence[str]) -> None:
        self._last, self._chosen = (view, attacker), list(chosen)
        if len(chosen) > 1:
            self._several.set_value(True)
        self._anyone.visible = len(view.combatants) >= _FEWEST_FOR_FILTERS
        self._several.visible = self._anyone.visible and (self.allows_several or len(chosen) > 1)
        self._draw()

    @property
    def _several_ticked(self) -> bool:
        return self._several.visible and bool(self._several.value)

    def _draw(self) -> None:
        """Offer the foes who are not down, or everyone if Anyone is ticked."""
        if self._last is None or self._last[1] not in self._last[0].combatants:
            return
        view, attacker = self._last
        side, distances = view.combatants[attacker].side, view.distances.get(attacker, {})
        offered = tuple(
            (name, "down" if each.defeated else distances.get(name, ""))
            for name, each in view.combatants.items()
            if self._anyone.value or name in self._chosen or not (each.defeated or each.side == side)
        )
        self._list.show(self._draw_chips, offered)
        show_pressed(self._chips, *self._chosen)

    def _draw_chips(self, offered: tuple[tuple[str, str], ...]) -> None:
        self._chips = {}
        for name, about in offered:
            with box("option", "button").props("type=button").on("click", partial(self._tap, name)) as chip:
                text(name, tag="span")
                text(about, "small muted", "span")
            self._chips[name] = chip

    def _tap(self, name: str) -> None:
        others = [each for each in self._chosen if each != name] if self._several_ticked else []
        self._on_change(others if others and name in self._chosen else [*others, name])

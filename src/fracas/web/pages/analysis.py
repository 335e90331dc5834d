"""Simulate, compare and design: the questions that take a while."""

from functools import partial

from nicegui import ui

from fracas.web.analysis_panel import analysis_panel
from fracas.web.long_work import LongWork
from fracas.web.pages.analysis_tabs import AnalysisTab, CompareTab, DesignTab, SimulateTab
from fracas.web.parts import (
    box,
    button,
    card,
    mistakes_shown,
    reveal,
    show_pressed,
    text,
)
from fracas.web.setup_page import PageContext


class AnalysisPage:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._scenario = context.draft.scenario()
        context.heading("Analysis", "Is it fair, which is better, and what is best?")
        self._tabs: dict[str, AnalysisTab] = {}
        self._buttons: dict[str, ui.button] = {}
        self._forms: dict[str, ui.element] = {}
        with card():
            self._setup_line()
            tabs = box("cluster tabs")
            for kind in (SimulateTab, CompareTab, DesignTab):
                with tabs:
                    self._buttons[kind.id] = button(kind.title, partial(self._choose, kind.id))
                with box() as self._forms[kind.id]:
                    self._tabs[kind.id] = kind(context, self._scenario)
            self._go = button("", self._run, icon="play_arrow", kind="primary")
        self._work = LongWork(context.host)
        self._results = {each: box() for each in self._tabs}
        asked = context.query.get("run") or context.query.get("ask", "")
        self._choose(asked if asked in self._tabs else SimulateTab.id)
        if "run" in context.query:
            ui.timer(0, self._run, once=True)

    def _setup_line(self) -> None:
        with box("cluster"):
            text(self._context.draft.line_up(), "muted")
            ui.link("Change the sides", self._context.address("/encounter"))
            ui.link("Change the attack", self._context.address("/odds"))

    def _choose(self, chosen: str) -> None:
        self._chosen = self._tabs[chosen]
        self._go.text = self._chosen.verb
        show_pressed(self._buttons, chosen)
        for each, form in self._forms.items():
            form.visible = self._results[each].visible = each == chosen
        self._context.update_address(ask=chosen)

    async def _run(self) -> None:
        tab, controls = self._chosen, (self._go, *self._buttons.values())
        result_box = self._results[tab.id]
        if not self._go.enabled:
            return
        for control in controls:
            control.disable()
        try:
            with mistakes_shown(result_box):
                result = await self._work.run(tab.work())
                with result_box, analysis_panel(result, tab.id, tab.unranked(result)):
                    tab.follow_up(result)
            reveal(result_box)
        finally:
            for control in controls:
                control.enable()

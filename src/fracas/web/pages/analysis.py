"""Simulate, compare and design: the questions that take a while."""

from functools import partial

from nicegui import ui

from fracas.web.findings_panel import findings_panel
from fracas.web.long_work import LongWork
from fracas.web.pages.questions import Compare, Design, Question, Simulate
from fracas.web.parts import (
    box,
    button,
    card,
    mistakes_shown,
    reveal,
    show_pressed,
    text,
)
from fracas.web.workbench import Bench


class AnalysisPage:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._scenario = bench.draft.scenario()
        bench.heading("Analysis", "Is it fair, which is better, and what is best?")
        self._questions: dict[str, Question] = {}
        self._tabs: dict[str, ui.button] = {}
        self._forms: dict[str, ui.element] = {}
        with card():
            self._setup_line()
            tabs = box("cluster tabs")
            for kind in (Simulate, Compare, Design):
                with tabs:
                    self._tabs[kind.id] = button(kind.title, partial(self._choose, kind.id))
                with box() as self._forms[kind.id]:
                    self._questions[kind.id] = kind(bench, self._scenario)
            self._go = button("", self._run, icon="play_arrow", kind="primary")
        self._work = LongWork(bench.host)
        self._results = {each: box() for each in self._questions}
        asked = bench.query.get("run") or bench.query.get("ask", "")
        self._choose(asked if asked in self._questions else Simulate.id)
        if "run" in bench.query:
            ui.timer(0, self._run, once=True)

    def _setup_line(self) -> None:
        with box("cluster"):
            text(self._bench.draft.line_up(), "muted")
            ui.link("Change the sides", self._bench.address("/encounter"))
            ui.link("Change the attack", self._bench.address("/odds"))

    def _choose(self, chosen: str) -> None:
        self._chosen = self._questions[chosen]
        self._go.text = self._chosen.verb
        show_pressed(self._tabs, chosen)
        for each, form in self._forms.items():
            form.visible = self._results[each].visible = each == chosen
        self._bench.remember(ask=chosen)

    async def _run(self) -> None:
        question, controls = self._chosen, (self._go, *self._tabs.values())
        result = self._results[question.id]
        if not self._go.enabled:
            return
        for control in controls:
            control.disable()
        try:
            with mistakes_shown(result):
                findings = await self._work.run(question.work())
                with result, findings_panel(findings, question.id, question.unranked(findings)):
                    question.follow_up(findings)
            reveal(result)
        finally:
            for control in controls:
                control.enable()

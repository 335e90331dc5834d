"""What has happened, newest first, with the working."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from fracas.service.fights.log import LogEntry
from fracas.service.text import heading
from fracas.web.parts import badge, box, button, notice, text, titled_card
from fracas.web.steps import steps_list
from fracas.web.table.sitting import Look, Sitting


class Log:
    def __init__(self, sitting: Sitting, on_export: Callable[[], Any]) -> None:
        self._shown: dict[int, tuple[LogEntry, ui.element]] = {}
        with box("stack board-log"), titled_card("Log") as tools:
            with tools:
                button("Export", on_export, icon="download", kind="quiet")
            self._list = box("log", "ol")
            self._earlier = button("Show earlier", sitting.show_earlier, kind="quiet")
        sitting.watch(self._show)

    def _show(self, look: Look) -> None:
        """Entries that still stand are left alone, and only the newest opens by itself."""
        standing = {entry.number: entry for entry in look.log.entries}
        for number, (entry, element) in list(self._shown.items()):
            if standing.get(number) != entry:
                element.delete()
                del self._shown[number]
        newest = max(standing, default=0)
        for number, (_, element) in self._shown.items():
            if number != newest:
                element.default_slot.children[0].props(remove="open")
        for place, entry in enumerate(reversed(look.log.entries)):
            if entry.number not in self._shown:
                with self._list:
                    element = _entry(entry, heading(look.log.tick), opened=entry.number == newest > 1)
                element.move(target_index=place)
                self._shown[entry.number] = entry, element
        self._earlier.visible = len(standing) < look.log.total


def _entry(entry: LogEntry, tick: str, *, opened: bool) -> ui.element:
    steps = entry.report.steps
    with box("", "li") as item, box("log-entry", "details" if steps else "div") as whole:
        if opened and steps:
            whole.props("open")
        with box("log-line", "summary" if steps else "div"):
            text(entry.summary, tag="span")
            with box("cluster small muted log-marks", "span"):
                text(f"{tick} {entry.round}", tag="span")
                if entry.overruled:
                    badge("Overruled", "warn")
                if entry.rerolled:
                    badge("Rerolled", "warn")
        if steps:
            steps_list(steps)
        for warning in entry.report.warnings:
            notice(warning, "warn")
    return item

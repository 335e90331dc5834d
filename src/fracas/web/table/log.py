"""What has happened, newest first, with the working."""

from collections.abc import Callable
from typing import Any, NamedTuple

from nicegui import ui

from fracas.core.fight_actions import Begin, Next
from fracas.service.fights.log import FightLog, LogEntry
from fracas.service.text import heading
from fracas.web.parts import (
    badge,
    box,
    button,
    text,
    titled_card,
    warning_notices,
)
from fracas.web.steps import steps_list
from fracas.web.table.sitting import Look, Sitting

_MOST_STEPS_UNASKED = 24
"""A grenade's working would push the rest of the log out of sight."""


class _Row(NamedTuple):
    entry: LogEntry
    item: ui.element
    round: ui.element
    words: ui.element


class Log:
    def __init__(self, sitting: Sitting, on_export: Callable[[], Any]) -> None:
        self._rows: dict[int, _Row] = {}
        self._latest: LogEntry | None = None
        with box("stack board-log"), titled_card("Log") as tools:
            with tools:
                button("Export", on_export, icon="download", kind="quiet")
            self._list = box("log", "ol")
            self._earlier = button("Show earlier", sitting.show_earlier, kind="quiet")
        sitting.watch(self._show)

    def _show(self, look: Look) -> None:
        """Entries that still stand are left alone, so that they stay open or shut."""
        standing = {entry.number: entry for entry in look.log.entries}
        for number, row in list(self._rows.items()):
            if standing.get(number) != row.entry:
                self._rows.pop(number).item.delete()
        for place, entry in enumerate(reversed(look.log.entries)):
            if entry.number not in self._rows:
                self._add(entry, heading(look.log.tick)).item.move(target_index=place)
            later = standing.get(entry.number + 1)
            self._rows[entry.number].round.visible = later is None or later.round != entry.round
        self._open_only(latest_event(look.log))
        self._earlier.visible = len(standing) < look.log.total

    def _add(self, entry: LogEntry, tick: str) -> _Row:
        with self._list, box("passing" if _only_passes(entry) else "", "li") as item:
            self._rows[entry.number] = _Row(
                entry, item, text(f"{tick} {entry.round}", "log-round"), told(entry)
            )
            warning_notices(entry.report.warnings)
        return self._rows[entry.number]

    def _open_only(self, latest: LogEntry | None) -> None:
        if latest == self._latest:
            return
        if self._latest and self._latest.number in self._rows:
            self._rows[self._latest.number].words.props(remove="open")
        if latest and len(latest.report.steps) <= _MOST_STEPS_UNASKED:
            self._rows[latest.number].words.props("open")
        self._latest = latest


def told(entry: LogEntry) -> ui.element:
    """Its sentence, which opens to show the working."""
    steps = entry.report.steps
    with box("log-entry", "details" if steps else "div") as whole:
        with box("log-line", "summary" if steps else "div"):
            text(entry.summary, tag="span")
            if entry.overruled:
                badge("Overruled", "warn")
            if entry.rerolled:
                badge("Rerolled", "warn")
        if steps:
            steps_list(steps)
    return whole


def latest_event(log: FightLog) -> LogEntry | None:
    events = (each for each in reversed(log.entries) if each.action != Begin.id and not _only_passes(each))
    latest = next(events, None)
    # One that went on ends by saying whose turn it is, which is true only while it is the last.
    return None if latest and latest.action == Next.id and latest.number < log.total else latest


def _only_passes(entry: LogEntry) -> bool:
    """Going on always says whose turn or what time it is. Anything that happened adds a sentence."""
    said = entry.summary.removeprefix(f"Round {entry.round} begins. ")
    for name in entry.report.combatants:
        said = said.replace(name, name.replace(".", ""))  # "Dr. Vane" ends no sentence.
    return entry.action == Next.id and ". " not in said

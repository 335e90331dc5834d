"""The fight's log, newest first. Each entry opens to show its working."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from nicegui import ui

from fracas.core.display import Icon
from fracas.core.fight_actions import Begin, Next
from fracas.service.fights.log import LogEntry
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
from fracas.web.table.session import PageData, TableSession

_MOST_STEPS_OPEN = 24
"""A grenade's working would push the rest of the log out of sight."""


class _LogRow(NamedTuple):
    entry: LogEntry
    item: ui.element
    round: ui.element
    words: ui.element


class LogPanel:
    def __init__(self, session: TableSession, on_export: Callable[[], Any]) -> None:
        self._icons = session.data.game.icons
        self._rows: dict[int, _LogRow] = {}
        self._latest: LogEntry | None = None
        with box("stack fight-log"), titled_card("Log") as tools:
            with tools:
                button("Export", on_export, icon="download", kind="quiet")
            self._list = box("log", "ol")
            self._earlier = button("Show earlier", session.show_earlier, kind="quiet")
        session.watch(self._show)

    def _show(self, data: PageData) -> None:
        """Unchanged entries are not redrawn, so that they stay open or closed."""
        entries = {entry.number: entry for entry in data.log.entries}
        for number, row in list(self._rows.items()):
            if entries.get(number) != row.entry:
                self._rows.pop(number).item.delete()
        routine = _routine_entries(data)
        for place, entry in enumerate(reversed(data.log.entries)):
            if entry.number not in self._rows:
                self._add(entry, heading(data.log.tick), entry.number in routine).item.move(
                    target_index=place
                )
            later = entries.get(entry.number + 1)
            self._rows[entry.number].round.visible = later is None or later.round != entry.round
        self._open_only(latest_event(data))
        self._earlier.visible = len(entries) < data.log.total

    def _add(self, entry: LogEntry, tick: str, routine: bool) -> _LogRow:
        with self._list, box("routine" if routine else "", "li") as item:
            self._rows[entry.number] = _LogRow(
                entry, item, text(f"{tick} {entry.round}", "log-round"), log_entry(entry, self._icons)
            )
            warning_notices(entry.report.warnings)
        return self._rows[entry.number]

    def _open_only(self, latest: LogEntry | None) -> None:
        if latest == self._latest:
            return
        if self._latest and self._latest.number in self._rows:
            self._rows[self._latest.number].words.props(remove="open")
        if latest and len(latest.report.steps) <= _MOST_STEPS_OPEN:
            self._rows[latest.number].words.props("open")
        self._latest = latest


def log_entry(entry: LogEntry, icons: Mapping[str, Icon]) -> ui.element:
    """Draw the entry's summary, which opens to show the working."""
    steps = entry.report.steps
    with box("log-entry", "details" if steps else "div") as whole:
        with box("log-line", "summary" if steps else "div"):
            text(entry.summary, tag="span")
            if entry.overruled:
                badge("Overruled", "warn")
            if entry.rerolled:
                badge("Rerolled", "warn")
        if steps:
            steps_list(steps, icons)
    return whole


def events(data: PageData) -> list[LogEntry]:
    """Return the entries in which something happened, newest first."""
    routine = _routine_entries(data)
    return [
        each for each in reversed(data.log.entries) if each.action != Begin.id and each.number not in routine
    ]


def latest_event(data: PageData) -> LogEntry | None:
    latest = next(iter(events(data)), None)
    # A Next entry ends by saying whose turn it is, which is true only while it is the last entry.
    return None if latest and latest.action == Next.id and latest.number < data.log.total else latest


def _routine_entries(data: PageData) -> set[int]:
    """Return the numbers of the entries in which nothing happened except that time passed.

    Next has a sentence for the new turn or time, and one for a new round. Any event adds another.
    """
    routine, last_round = set(), None
    for entry in data.log.entries:
        new_round = not data.view.clock and entry.round != last_round
        if entry.action == Next.id and _sentence_count(entry) <= 1 + new_round:
            routine.add(entry.number)
        last_round = entry.round
    return routine


def _sentence_count(entry: LogEntry) -> int:
    summary = entry.summary
    for name in entry.report.combatants:
        summary = summary.replace(name, name.replace(".", ""))  # The stop in "Dr. Vane" ends no sentence.
    return summary.count(". ") + 1

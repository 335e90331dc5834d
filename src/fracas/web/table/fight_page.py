"""A fight's page. The game master and a player each get the parts that they may see."""

import asyncio
from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from fracas.service.fights.encounter import Encounter
from fracas.service.fights.results import Notice
from fracas.web.parts import box, button, fold, prose, text, warning_notices
from fracas.web.shell import page_heading
from fracas.web.table.action_panel import ActionPanel
from fracas.web.table.agenda import clock_track, coming_list
from fracas.web.table.combatant_cards import CombatantCards
from fracas.web.table.gm_controls import GMControls
from fracas.web.table.keyboard import Key, keyboard, with_key
from fracas.web.table.log_panel import LogPanel
from fracas.web.table.map_panel import MapPanel
from fracas.web.table.next_fight import show_next_fight
from fracas.web.table.players import show_players
from fracas.web.table.session import PageData, TableSession
from fracas.web.table.turn_bar import TurnBar
from fracas.web.table.widgets import Redrawable, on_press

_WARNINGS_SHOWN = 2


class FightPage:
    """`gm` is None on a player's page."""

    def __init__(self, session: TableSession, gm: GMControls | None) -> None:
        self._session = session
        self._gm = gm
        self._undoing = asyncio.Lock()
        self._revision_after: dict[int, int] = {}
        """It maps the revision before each undo or redo on this page to the revision after it."""
        with box("stack fight-page") as self._root:
            self._heading()
            read_error = Redrawable(box())
            session.on_read_error = read_error.show_notice
            bar = TurnBar(session)
            with box("fight-columns"):
                play, scene = box("stack fight-play"), box("stack fight-scene")
        with scene:
            map_panel = MapPanel(session, self._gm) if session.data.view.sketch else None
            self._clock = Redrawable(box("stack fight-clock"))
            CombatantCards(session, self._gm)
            self._coming = Redrawable(box("stack fight-coming"))
            self._notes = Redrawable(box("stack tight fight-notes"))
        with play:
            ActionPanel(session, map_panel, self._gm, bar.take_focus)
            LogPanel(session, self._export)
        session.watch(self._show)

    def _heading(self) -> None:
        session = self._session
        title, game = session.data.log.name, session.data.view.title
        if not session.viewer.is_gm:
            page_heading(session.viewer.player or title, game)
            return
        with page_heading(title, game).classes("fight-tools"):
            undo = on_press(
                button("Undo", icon="undo"), partial(self._undo_or_redo, Encounter.undo), repeats=True
            )
            redo = on_press(
                button("Redo", icon="redo"), partial(self._undo_or_redo, Encounter.redo), repeats=True
            )
            with_key(undo, Key.UNDO)
            with_key(redo, Key.REDO)
            button("Players", partial(show_players, session), icon="groups")
            button("Next fight", partial(show_next_fight, session), icon="forward")
            keyboard()

        def show(data: PageData) -> None:
            undo.enabled, redo.enabled = data.view.can_undo, data.view.can_redo

        session.watch(show)

    def _show(self, data: PageData) -> None:
        view = data.view
        self._root.props["data-revision"] = view.revision
        if view.clock:
            self._clock.show(clock_track, view)
        else:
            self._coming.show(coming_list, view.coming, self._gm)
        self._notes.show(_notes, view.house_rules, data.warnings, view.seed)

    async def _undo_or_redo(self, step: Callable[..., Notice], seen: int) -> None:
        """Presses can come faster than redraws, so each one starts from the result of the last."""
        async with self._undoing:
            while seen in self._revision_after:
                seen = self._revision_after[seen]
            if done := await self._session.change(partial(step, revision=seen)):
                self._revision_after[seen] = done.revision
                # A message at the top would cover the Undo button.
                ui.notify(done.summary, position="bottom")

    async def _export(self) -> None:
        markdown = await run.io_bound(lambda: self._session.encounter.log().to_markdown())
        ui.download.content(markdown, f"{self._session.data.log.name}.md", "text/markdown")


def _notes(house_rules: tuple[str, ...], warnings: tuple[str, ...], seed: int | None) -> None:
    # Imported sheets can bring dozens, which would make the page several screens longer.
    warning_notices(warnings, most=_WARNINGS_SHOWN)
    for rule in house_rules:
        text(prose(rule), "small muted")
    if seed is not None:
        with fold("Seed"):
            text(f"{seed}. The same seed and the same actions give the same dice.", "small muted")

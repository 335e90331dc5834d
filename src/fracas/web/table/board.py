"""A fight's page. The game master, a player and a shared screen each get the parts that they may see."""

import asyncio
from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from fracas.service.fights.encounter import Encounter
from fracas.service.fights.results import Notice
from fracas.web.parts import box, button, fold, notice, prose, text, warning_notices
from fracas.web.shell import page_heading
from fracas.web.table.agenda import clock_track, coming_list
from fracas.web.table.desk import Desk
from fracas.web.table.ground import Ground
from fracas.web.table.log import Log
from fracas.web.table.pieces import Patch, changes
from fracas.web.table.players import show_players
from fracas.web.table.roster import Roster
from fracas.web.table.rulings import Rulings
from fracas.web.table.sequel import offer_sequel
from fracas.web.table.sitting import Look, Sitting
from fracas.web.table.turns import TurnBar


class Board:
    """Only the game master has `rulings`."""

    def __init__(self, sitting: Sitting, rulings: Rulings | None) -> None:
        self._sitting = sitting
        self._rulings = rulings
        self._stepping = asyncio.Lock()
        self._stepped_to: dict[int, int] = {}
        """The revision that each of this page's own undos and redos led to."""
        viewer = sitting.viewer
        with box("stack board" if viewer.referee or viewer.player else "stack board screen") as self._root:
            self._heading()
            trouble = Patch(box())
            sitting.on_trouble = partial(trouble.show, lambda words: words and notice(words, "bad"))
            bar = TurnBar(sitting)
            with box("board-columns"):
                play, scene = box("stack board-play"), box("stack board-scene")
        with scene:
            ground = Ground(sitting, self._rulings) if sitting.look.view.sketch else None
            self._clock = Patch(box("stack board-clock"))
            Roster(sitting, self._rulings)
            self._coming = Patch(box("stack board-coming"))
            self._notes = Patch(box("stack tight board-notes"))
        with play:
            if viewer.referee or viewer.player:
                Desk(sitting, ground, self._rulings, bar.take_focus)
            Log(sitting, self._export)
        sitting.watch(self._show)

    def _heading(self) -> None:
        sitting = self._sitting
        title, game = sitting.look.log.name, sitting.look.view.title
        if not sitting.viewer.referee:
            page_heading(sitting.viewer.player or title, game)
            return
        with page_heading(title, game).classes("board-tools"):
            undo = changes(button("Undo", icon="undo"), partial(self._step, Encounter.undo), repeats=True)
            redo = changes(button("Redo", icon="redo"), partial(self._step, Encounter.redo), repeats=True)
            button("Players", partial(show_players, sitting), icon="groups")
            button("Next fight", partial(offer_sequel, sitting), icon="forward")

        def show(look: Look) -> None:
            undo.enabled, redo.enabled = look.view.can_undo, look.view.can_redo

        sitting.watch(show)

    def _show(self, look: Look) -> None:
        view = look.view
        self._root.props["data-revision"] = view.revision
        if view.clock:
            self._clock.show(clock_track, view)
        else:
            self._coming.show(coming_list, view.coming, self._rulings)
        self._notes.show(_notes, view.house_rules, look.warnings, view.seed)

    async def _step(self, step: Callable[..., Notice], seen: int) -> None:
        """Presses come faster than the page is redrawn, so each goes on from where the last one left off."""
        async with self._stepping:
            while seen in self._stepped_to:
                seen = self._stepped_to[seen]
            if done := await self._sitting.change(partial(step, revision=seen)):
                self._stepped_to[seen] = done.revision
                # At the top, these would cover the button that is being pressed.
                ui.notify(done.summary, position="bottom")

    async def _export(self) -> None:
        markdown = await run.io_bound(lambda: self._sitting.encounter.log().to_markdown())
        ui.download.content(markdown, f"{self._sitting.look.log.name}.md", "text/markdown")


def _notes(house_rules: tuple[str, ...], warnings: tuple[str, ...], seed: int | None) -> None:
    warning_notices(warnings)
    for rule in house_rules:
        text(prose(rule), "small muted")
    if seed is not None:
        with fold("Seed"):
            text(f"{seed}. The same seed and the same actions give the same dice.", "small muted")

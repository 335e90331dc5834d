"""The list of saved fights."""

import re
from collections import Counter
from datetime import datetime
from typing import NamedTuple

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.service.fights.view import FightView
from fracas.web.fighting import fight_address
from fracas.web.parts import badge, box, button, labelled, notice, text
from fracas.web.shell import page_heading
from fracas.web.table.pieces import action_words

_PAGE = 24


class Saved(NamedTuple):
    view: FightView
    played: datetime


def fight_title(fight: str) -> str:
    """Its id, less the ending that only keeps it apart from others."""
    return action_words(re.sub(r"(?<=.)-[0-9a-f]{6}$", "", fight))


class SavedFights:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._shown: set[str] = set()
        with page_heading("Fights", "Each is saved as it is played."):
            button("New fight", lambda: ui.navigate.to("/encounter"), icon="add", kind="primary")
        self._tiles = box("tiles")
        self._foot = box("stack")

    async def show_more(self) -> None:
        left = [fight for fight in await run.io_bound(self._host.fights.ids) if fight not in self._shown]
        found = await run.io_bound(lambda: {fight: self._read(fight) for fight in left[:_PAGE]})
        with self._tiles:
            for fight, saved in found.items():
                if fight not in self._shown:
                    self._shown.add(fight)
                    _tile(fight, saved)
        with self._foot.clear():
            if not self._shown:
                with box("empty stack tight"):
                    text("No fight has been started yet.")
                    ui.link("Start one from an example", "/")
            if len(left) > _PAGE:
                button("Show older fights", self.show_more)

    def _read(self, fight: str) -> Saved | FracasError:
        try:
            encounter = self._host.fights.open(fight)
            assert encounter.path
            return Saved(encounter.show(), datetime.fromtimestamp(encounter.path.stat().st_mtime))
        except FracasError as error:
            return error


def _tile(fight: str, saved: Saved | FracasError) -> None:
    with labelled(box("card saved-fight", "section"), fight_title(fight)):
        if isinstance(saved, FracasError):
            text(fight_title(fight), tag="h2")
            notice(str(saved), "bad")
            return
        view = saved.view
        with box("", "h2"):
            ui.link(fight_title(fight), fight_address(fight))
        sides = Counter(each.side for each in view.combatants.values())
        text(" against ".join(f"{side} ({count})" for side, count in sides.most_common(4)), "muted")
        text(view.summary)
        with box("cluster"):
            badge(view.title)
            if view.over:
                badge("Finished", "good")
            text(f"{saved.played.day} {saved.played:%b %Y, %H:%M}", "small muted")

"""The list of saved fights."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.service.fights.view import FightView
from fracas.service.text import heading
from fracas.web.messages import worded
from fracas.web.new_fight import fight_address
from fracas.web.parts import badge, box, button, labelled, notice, text
from fracas.web.shell import page_heading
from fracas.web.table.turn_bar import headline

_PAGE = 24


class SavedFight(NamedTuple):
    view: FightView
    played: datetime


class SavedFights:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._shown: set[str] = set()
        with page_heading("Fights", "Each is saved as it is played."):
            button("New fight", lambda: ui.navigate.to("/encounter"), icon="add", kind="primary")
        self._tiles = box("tiles")
        self._foot = box("stack")

    async def show_more(self) -> None:
        fights = self._host.fights
        left = [fight for fight in await run.io_bound(fights.ids) if fight not in self._shown]
        found = await run.io_bound(
            lambda: {fight: (fights.name(fight), self._read(fight)) for fight in left[:_PAGE]}
        )
        with self._tiles:
            for fight, (name, saved) in found.items():
                if fight not in self._shown:
                    self._shown.add(fight)
                    _tile(fight, name, saved)
        with self._foot.clear():
            if not self._shown:
                with box("empty stack tight"):
                    text("No fight has been started yet.")
                    ui.link("Start one from an example", "/")
            if len(left) > _PAGE:
                button("Show older fights", self.show_more)

    def _read(self, fight: str) -> SavedFight | FracasError:
        try:
            encounter = self._host.fights.open(fight)
            assert encounter.path
            return SavedFight(encounter.show(), datetime.fromtimestamp(encounter.path.stat().st_mtime))
        except FracasError as error:
            return error


def _state_of(view: FightView) -> str:
    return view.ending or f"{heading(view.tick)} {view.round}. {headline(view, None)}."


def _tile(fight: str, name: str, saved: SavedFight | FracasError) -> None:
    with labelled(box("card saved-fight", "section"), name):
        if isinstance(saved, FracasError):
            text(name, tag="h2")
            notice(worded(saved), "bad")
            return
        view = saved.view
        with box("", "h2"):
            ui.link(name, fight_address(fight))
        sides = Counter(each.side for each in view.combatants.values())
        text(" against ".join(f"{side} ({count})" for side, count in sides.most_common(4)), "muted")
        text(_state_of(view))
        with box("cluster"):
            badge(view.title)
            if view.over:
                badge("Finished", "good")
            text(f"{saved.played.day} {saved.played:%b %Y, %H:%M}", "small muted")

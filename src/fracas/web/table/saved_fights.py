"""The list of saved fights, and of the fights and campaigns that were deleted."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.service.fights.view import FightView
from fracas.service.text import heading
from fracas.web.messages import worded
from fracas.web.name_dialog import ask_for_name
from fracas.web.new_fight import fight_address
from fracas.web.parts import (
    badge,
    box,
    button,
    fold,
    icon_button,
    labelled,
    mistakes_toasted,
    notice,
    remove_button,
    text,
)
from fracas.web.shell import page_heading
from fracas.web.table.turn_bar import headline

_PAGE = 24
_MOST_SIDES = 4


class SavedFight(NamedTuple):
    id: str
    name: str
    view: FightView | None
    """It is None if the fight cannot be read."""
    about: str
    """When it was last played, or why it cannot be read."""


def read_fight(host: Host, fight: str) -> SavedFight:
    name = host.fights.name(fight)
    try:
        view = host.fights.open(fight).show()
        played = datetime.fromtimestamp(host.fights.path(fight).stat().st_mtime)
    except FracasError as error:
        return SavedFight(fight, name, None, worded(error))
    return SavedFight(fight, name, view, f"{played.day} {played:%b %Y, %H:%M}")


def fight_tile(saved: SavedFight, *, in_progress: bool = False) -> ui.element:
    """Return the place for more buttons. A fight that is `in_progress` has one to go on with it."""
    view = saved.view
    with labelled(box("card fight-tile" + " current" * in_progress, "section"), saved.name):
        if view is None:
            text(saved.name, tag="h2")
            notice(saved.about, "bad")
            return box("cluster")
        with box("", "h2"):
            ui.link(saved.name, fight_address(saved.id))
        sides = Counter(each.side for each in view.combatants.values())
        named = [f"{side} ({count})" for side, count in sides.items()]
        text(" against ".join(named) if len(named) <= _MOST_SIDES else f"{len(named)} sides", "muted")
        text(view.ending or f"{heading(view.tick)} {view.round}. {headline(view, None)}.")
        with box("cluster"):
            badge(view.title)
            if view.over:
                badge("Finished", "good")
            text(saved.about, "small muted")
        with box("cluster") as buttons:
            if in_progress:
                go_on = partial(ui.navigate.to, fight_address(saved.id))
                button("Go on with the fight", go_on, icon="casino", kind="primary")
        return buttons


class SavedFights:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._most = 0
        self._read: dict[str, SavedFight] = {}
        with page_heading("Fights", "Each is saved as it is played."):
            button("New fight", lambda: ui.navigate.to("/encounter"), icon="add", kind="primary")
        self._tiles = box("tiles")
        self._foot = box()
        self._undo = box("stack undo")

    async def show_more(self) -> None:
        self._most += _PAGE
        await self._refresh()

    async def _refresh(self) -> None:
        host = self._host
        fights = await run.io_bound(host.fights.ids)
        shown = fights[: self._most]
        unread = [fight for fight in shown if fight not in self._read]
        self._read |= await run.io_bound(lambda: {fight: read_fight(host, fight) for fight in unread})
        deleted = await run.io_bound(lambda: (host.campaigns.deleted(), host.fights.deleted()))
        with self._tiles.clear():
            for fight in shown:
                self._tile(self._read[fight])
        with self._foot.clear():
            if not fights:
                with box("empty stack tight"):
                    text("No fight has been started yet.")
                    ui.link("Start one from an example", "/")
            if len(fights) > len(shown):
                button("Show older fights", self.show_more)
            if any(deleted):
                with fold("Deleted"), box("results", "ul"):
                    self._deleted_rows("Campaign", deleted[0], host.campaigns.restore)
                    self._deleted_rows("Fight", deleted[1], host.fights.restore)

    def _tile(self, saved: SavedFight) -> None:
        async def rename(name: str) -> None:
            await run.io_bound(self._host.fights.rename, saved.id, name)
            self._read.pop(saved.id, None)
            await self._refresh()

        with fight_tile(saved):
            if saved.view:
                ask = partial(ask_for_name, "Rename the fight", saved.name, rename)
                icon_button("edit", f"Rename {saved.name}", ask).classes("once")
            remove_button(f"Delete {saved.name}", partial(self._delete, saved), "delete_outline")

    def _deleted_rows(self, kind: str, names: dict[str, str], restore: Callable[[str], None]) -> None:
        for each, name in names.items():
            with box("result unbroken", "li"):
                text(name, "strong grow", "span")
                badge(kind)
                made = button("Restore", partial(self._restore, restore, each))
                labelled(made, f"Restore {name}").classes("once")

    async def _delete(self, saved: SavedFight) -> None:
        with mistakes_toasted():
            deleted = await run.io_bound(self._host.campaigns.delete_fight, saved.id)
            self._read.pop(saved.id, None)
            await self._refresh()
            with self._undo.clear(), notice(f"Deleted {saved.name}."):
                button("Undo", partial(self._restore, self._host.fights.restore, deleted), kind="quiet")

    async def _restore(self, restore: Callable[[str], None], deleted: str) -> None:
        self._undo.clear()
        with mistakes_toasted():
            await run.io_bound(restore, deleted)
        await self._refresh()

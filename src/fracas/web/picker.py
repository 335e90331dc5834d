"""Finding a combatant or a weapon among the imports and the examples."""

from collections.abc import Callable, Sequence
from typing import Any

from nicegui import ui

from fracas.core.game import Game
from fracas.core.spec import Data
from fracas.core.wording import counted
from fracas.service.pages.library import WEAPON, LibraryItem
from fracas.service.pages.missing_fields import completed, missing_fields
from fracas.service.pages.mistakes import mistake_of
from fracas.service.pages.search import search_items
from fracas.web.forms.control import Control
from fracas.web.library import Library
from fracas.web.parts import box, button, dialog, labelled, mistakes_shown, notice, text
from fracas.web.weapon_editor import weapon_fields

_SHOWN = 8


def searchable(items: Sequence[LibraryItem], label: str, offer: Callable[[LibraryItem], None]) -> Control:
    """`offer` makes the buttons beside an item. It gives the search field."""

    def show(query: str, most: int = _SHOWN) -> None:
        found = search_items(items, query)
        with results.clear():
            for item in found[:most]:
                with box("result", "li"):
                    with box("grow"):
                        text(item.name, "strong")
                        about = item.about.removeprefix(item.name).lstrip(" :")
                        text(" · ".join(filter(None, (about, item.origin))), "small muted")
                    with box("cluster"):
                        offer(item)
        with foot.clear():
            text(counted(len(found), "match", "matches"), "small muted").props("role=status")
            if len(found) > most:
                button("Show more", lambda: show(query, most + 4 * _SHOWN), kind="quiet")

    field = Control("text", label, "", show, placeholder="A name, a trait, a file…")
    results = box("results", "ul")
    foot = box("cluster")
    show("")
    return field


def pick(library: Library, game: str, kind: str, on_pick: Callable[[LibraryItem], Any]) -> None:
    """Enter in the search field chooses the first match."""
    items = library.items(game, kind)

    def choose(item: LibraryItem) -> None:
        if window.value:  # It can still be pressed while it fades away.
            window.close()
            on_pick(item)

    def choose_first() -> None:
        if query.value.strip() and (found := search_items(items, query.value)):
            choose(found[0])

    def offer(item: LibraryItem) -> None:
        labelled(button("Choose", lambda: choose(item)), f"Choose {item.name}").classes("once")

    with dialog(f"Choose a {kind}") as window:
        if library.read_error:
            notice(library.read_error, "warn")
        query = searchable(items, "Search", offer).on_enter(choose_first)
        ui.link("Import your own files on the Start page", "/#import").classes("small")


def pick_weapon(library: Library, game: Game, on_pick: Callable[[str | Data], Any]) -> None:
    """For a wielder. It goes on to ask for what a catalogue cannot say, such as the wielder's skill."""

    def picked(item: LibraryItem) -> None:
        if not (missing := missing_fields(game, [item.entry])):
            on_pick(item.entry)
            return

        def take() -> None:
            with mistakes_shown(mistake):
                form.mark(mistake_of(completed, game, item.entry, form.values))
                weapon = completed(game, item.entry, form.values)
                if window.value:
                    window.close()
                    on_pick(weapon)

        with dialog(f"Complete {item.name}") as window:
            text("The list of weapons leaves this out, because it depends on the wielder.", "muted")
            form = weapon_fields(game, missing)
            mistake = box()
            button("Take it", take, kind="primary")

    pick(library, game.id, WEAPON, picked)

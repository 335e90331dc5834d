"""Finding a combatant or a weapon among the imports and the examples."""

from collections.abc import Callable, Sequence
from typing import Any

from nicegui import ui

from fracas.core.wording import counted
from fracas.service.pages.library import Item, search
from fracas.web.forms.control import Control
from fracas.web.library import Library
from fracas.web.parts import box, button, dialog, labelled, notice, text

_SHOWN = 8


def searchable(items: Sequence[Item], label: str, offer: Callable[[Item], None]) -> None:
    """`offer` makes the buttons beside an item."""

    def show(query: str, most: int = _SHOWN) -> None:
        found = search(items, query[:200])
        with results.clear():
            for item in found[:most]:
                with box("result", "li"):
                    with box("grow"):
                        text(item.name, "strong")
                        about = item.about.removeprefix(item.name).lstrip(" :")
                        text(" · ".join(filter(None, (about, item.origin))), "small muted clamped")
                    with box("cluster"):
                        offer(item)
        with foot.clear():
            text(counted(len(found), "match", "matches"), "small muted").props("role=status")
            if len(found) > most:
                button("Show more", lambda: show(query, most + 4 * _SHOWN), kind="quiet")

    Control("text", label, "", show, placeholder="A name, a trait, a file…")
    results = box("results", "ul")
    foot = box("cluster")
    show("")


def pick(library: Library, game: str, kind: str, on_pick: Callable[[Item], Any]) -> None:
    def offer(item: Item) -> None:
        def choose() -> None:
            window.close()
            on_pick(item)

        labelled(button("Choose", choose), f"Choose {item.name}")

    with dialog(f"Choose a {kind}") as window:
        if library.trouble:
            notice(library.trouble, "warn")
        searchable(library.offer(game, kind), "Search", offer)
        ui.link("Import your own files on the Start page", "/#import").classes("small")

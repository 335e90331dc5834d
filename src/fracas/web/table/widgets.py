"""The widgets and labels that the table's panels share."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from nicegui import ui

from fracas.core.data_traits.use import UseTrait
from fracas.core.gm_homebrew import AddHomebrew
from fracas.core.roll_action import RollDice
from fracas.service.fights.menu import AvailableAction
from fracas.service.fights.view import FightView
from fracas.service.text import heading
from fracas.web.parts import Tone, box, labelled, notice, page_bound, prose, text

E = TypeVar("E", bound=ui.element)

SHOWN_REVISION = "Number(document.querySelector('[data-revision]').dataset.revision)"
"""JavaScript that reads the revision on the screen, which may be older than the server's."""
_SIDE_COLOURS = 6
_ACTION_LABELS = {AddHomebrew.id: "Make a condition", RollDice.id: "Roll dice", UseTrait.id: "Use a trait"}


def on_press(element: E, change: Callable[[int], Any], *, repeats: bool = False) -> E:
    """A press calls `change` with the revision on the screen.

    The second half of a double tap does not, unless the button `repeats`, as Undo does.
    """
    script = (
        f"() => emit({SHOWN_REVISION})"
        if repeats
        else f"(event) => event.detail === 2 || emit({SHOWN_REVISION})"
    )
    return element.on(
        "click", lambda event: page_bound(partial(change, int(event.args)))(), js_handler=script
    )


def focus(element: ui.element) -> None:
    """Focus the element once it is drawn, unless the user is in a dialog or is entering dice."""
    busy = ".q-dialog *, .dice-pad *"
    element.client.run_javascript(
        f"setTimeout(() => document.activeElement.matches('{busy}') || "
        f"focusInView(document.getElementById('{element.html_id}')), 60)"
    )


def lazy_menu(opener: ui.element, fill: Callable[[], Any]) -> None:
    """Give a button a menu that is built each time that it opens, which keeps the page small."""

    def refill() -> None:
        with menu.clear():
            fill()

    with opener:
        menu = ui.menu().props("role=menu").classes("table-menu").on("before-show", refill)


def menu_item(label: str, about: str, on_click: Callable[[], Any]) -> None:
    with labelled(ui.menu_item(on_click=page_bound(on_click)), label), box("menu-words"):
        text(label)
        text(about, "small muted")


def action_label(action: str) -> str:
    return _ACTION_LABELS.get(action) or heading(action.replace("-", " "))


def action_help(offer: AvailableAction) -> str:
    return prose(offer.help)


def side_colour(view: FightView, side: str) -> str:
    """Return a style that sets `--side` to the side's colour on the map."""
    sides = list(dict.fromkeys(each.side for each in view.combatants.values()))
    return f"--side: var(--side-{sides.index(side) % _SIDE_COLOURS})"


class Redrawable:
    """A part of the page that is drawn again only when what it shows changes, so that it keeps its focus."""

    def __init__(self, element: ui.element) -> None:
        self.element = element
        self._shown: object = Redrawable

    def show(self, draw: Callable[..., Any], *shown: object) -> None:
        if shown != self._shown:
            self._shown = shown
            with self.element.clear():
                draw(*shown)

    def show_notice(self, words: str, tone: Tone = "bad") -> None:
        """Empty words take the notice away."""
        self.show(lambda *_: words and notice(words, tone), words, tone)

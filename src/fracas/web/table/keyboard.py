"""The game master's keys. A key presses a button that is on the page, so it can do nothing else."""

from enum import StrEnum
from typing import TypeVar

from nicegui import ui

from fracas.web.parts import box, dialog, icon_button, text

E = TypeVar("E", bound=ui.element)


class Key(StrEnum):
    ROLL = "r"
    REAL_DICE = "d"
    FINISH = "f"
    CANCEL = "x"
    NEXT = "n"
    MORE = "m"
    STAT_BLOCK = "s"
    PLAIN_ROLL = "p"
    UNDO = "z"
    REDO = "y"
    HELP = "?"


_LISTED = {
    "1 to 9": "Choose an action, or answer a question. For real dice, start to type them.",
    Key.MORE: "List every action. The arrow keys and Enter choose one.",
    "t": "Choose the next target. With Shift, choose the one before.",
    "w": "Choose the next weapon. With Shift, choose the one before.",
    "o": "Go to the next option. Space turns it on or off.",
    Key.ROLL: "Roll, or confirm. On a question, let Fracas roll or follow the plan.",
    Key.REAL_DICE: "Use real dice.",
    Key.FINISH: "Let Fracas finish the action.",
    Key.CANCEL: "Cancel the action that is waiting.",
    Key.NEXT: "Go to the next turn, or run the clock.",
    Key.STAT_BLOCK: "Open or close the stat block of whoever is to act.",
    Key.PLAIN_ROLL: "Make a plain roll.",
    Key.UNDO: "Undo.",
    Key.REDO: "Redo.",
    "Esc": "Leave a field, or close a menu or a dialog.",
    Key.HELP: "Show this list.",
}


class _Listener(ui.element, component="keyboard.js"):
    """Keys are handled in the browser, which knows whether someone is typing."""


def with_key(element: E, key: Key | None) -> E:
    """The key presses the element while it is shown, on a page that has a `keyboard`."""
    if element.props.get("data-key") != key:
        element.props["data-key"] = key and key.value
    return element


def keyboard() -> None:
    """Turn the keys on for this page, and draw the button that lists them."""
    _Listener()
    with_key(icon_button("keyboard", "Keys", _list_keys), Key.HELP).classes("keys-button")


def _list_keys() -> None:
    with dialog("Keys"):
        text("No key does anything while you type in a field.", "muted")
        with box("key-list", "dl"):
            for key, effect in _LISTED.items():
                with box("", "dt"):
                    text(key, tag="kbd")
                text(effect, tag="dd")

"""How a refusal points to the action that mends it."""

from fracas.core.errors import Message

_ON_A_PAGE = {
    "break-free": "Break free first.",
    "clear-jam": "Clear the jam first.",
    "climb": "Climb out first.",
    "fend-off": "Fend them off first, or use another weapon.",
    "move": "Move closer first.",
    "next": "Wait until then.",
    "pick-up": "Pick it up first.",
    "prepare": "Prepare it first.",
    "reload": "Reload it first.",
    "set-trap": "Set the trap first.",
    "stand": "Stand up first.",
}


def with_remedy(problem: str, action: str) -> Message:
    return Message(problem, typed=f"Use {action}.", on_page=_ON_A_PAGE[action])

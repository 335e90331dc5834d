"""The dialog that asks for a fight's or a campaign's name."""

from collections.abc import Awaitable, Callable

from fracas.web.forms.control import Control
from fracas.web.parts import box, button, dialog, mistakes_shown


def ask_for_name(title: str, name: str, save: Callable[[str], Awaitable[object]]) -> None:
    async def submit() -> None:
        with mistakes_shown(mistake):
            await save(field.value)
            window.close()

    with dialog(title) as window:
        field = Control("text", "Name", name)
        mistake = box()
        button("Save", submit, kind="primary").classes("once")

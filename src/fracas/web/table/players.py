"""The Players dialog, which has the players' links and the table's settings."""

import json
from functools import partial
from typing import Any

from nicegui import run, ui

from fracas.api.access import Seat
from fracas.web.forms.control import Control
from fracas.web.parts import box, button, dialog, labelled, notice, text, toast
from fracas.web.table.session import TableSession
from fracas.web.table.settings import AskedChoices, TableSettings

_ANSWERS_LABEL = "Rolls and defends for themselves"
_COPIED = "The link is copied."
_NOT_COPIED = "This browser would not copy the link. Press Open, and copy that page's address."
_CHOICES = {
    AskedChoices.ALL: "Every choice, defenders' too",
    AskedChoices.ACTORS: "Only the choices of whoever acts",
    AskedChoices.NONE: "None: follow the plans",
}


async def show_players(session: TableSession) -> None:
    settings = await run.io_bound(TableSettings.load, session.path)

    async def save(field: str, value: Any) -> None:
        nonlocal settings
        settings = TableSettings.model_validate({**dict(settings), field: value})
        await session.change(lambda _: settings.save(session.path))

    async def set_answers(name: str, answers: bool) -> None:
        others = [each for each in settings.players if each != name]
        await save("players", [*others, name] if answers else others)

    async def link_copied(name: str, tick: Control) -> None:
        tick.set_value(True)
        await set_answers(name, True)

    with dialog("Players"):
        text(
            "A link follows the fight, without the foes' numbers. Whoever has it plays that combatant.",
            "muted",
        )
        if not session.host.access.needs_token:
            notice(
                "These links work only on this computer. For phones, start with: fracas serve --host 0.0.0.0"
            )
        elif session.client.request.url.hostname in ("localhost", "127.0.0.1", "::1"):
            notice(
                "Links copied here work only on this computer. "
                "For phones, open this page at the computer's network address first.",
                "warn",
            )
        with box("player-links", "ul"):
            with box("", "li"):
                _link(session, None, "Shared screen", "Shows nobody's numbers, and cannot act")
            for name, combatant in session.data.view.combatants.items():
                with labelled(box("", "li"), name):
                    copy = _link(session, name, name, "" if combatant.side == name else combatant.side)
                    tick = Control(
                        "flag", _ANSWERS_LABEL, name in settings.players, partial(set_answers, name)
                    )
                    copy.on("click", partial(link_copied, name, tick))
        text("What you are asked", tag="h3")
        options = {choice.value: words for choice, words in _CHOICES.items()}
        Control("choice", "Choices", settings.choices.value, partial(save, "choices"), options=options)
        between = partial(save, "real_dice_between_turns")
        Control(
            "flag",
            "Use real dice for what falls due between turns",
            settings.real_dice_between_turns,
            between,
        )


def _link(session: TableSession, who: str | None, title: str, about: str) -> ui.button:
    """Draw one link, and return the button that copies it."""
    path = session.host.access.link(Seat(session.fight, who))
    with box("grow"):
        text(title, "strong")
        text(about, "small muted")
    labelled(ui.link("Open", path, new_tab=True), f"Open the page for {title}")
    # A browser copies only during the press itself, so it cannot wait for the server.
    script = f"async () => emit(await copyText(location.origin + {json.dumps(path)}))"
    copy = labelled(button("Copy link", icon="link"), f"Copy link for {title}")
    return copy.on("click", lambda event: toast(_COPIED if event.args else _NOT_COPIED), js_handler=script)

"""The players' links, and who is asked for what."""

import json
from functools import partial
from typing import Any

from nicegui import run, ui

from fracas.api.access import Seat
from fracas.web.forms.control import Control
from fracas.web.parts import box, button, dialog, labelled, notice, text, toast
from fracas.web.table.customs import Choices, Customs
from fracas.web.table.sitting import Sitting

_ANSWERS = "Rolls and defends for themselves"
_COPIED = "The link is copied."
_NOT_COPIED = "This browser would not copy the link. Press Open, and copy that page's address."
_CHOICES = {
    Choices.ALL: "Every choice, defenders' too",
    Choices.ACTORS: "Only the choices of whoever acts",
    Choices.NONE: "None: follow the plans",
}


async def show_players(sitting: Sitting) -> None:
    customs = await run.io_bound(Customs.beside, sitting.path)

    async def keep(field: str, value: Any) -> None:
        nonlocal customs
        customs = Customs.model_validate({**dict(customs), field: value})
        await sitting.change(lambda _: customs.keep_beside(sitting.path))

    async def seat(name: str, answers: bool) -> None:
        others = [each for each in customs.players if each != name]
        await keep("players", [*others, name] if answers else others)

    async def hand_over(name: str, tick: Control) -> None:
        tick.set_value(True)
        await seat(name, True)

    with dialog("Players"):
        text(
            "A link follows the fight, without the foes' numbers. Whoever has it plays that combatant.",
            "muted",
        )
        if not sitting.host.access.needs_token:
            notice(
                "These links work only on this computer. For phones, start with: fracas serve --host 0.0.0.0"
            )
        elif sitting.client.request.url.hostname in ("localhost", "127.0.0.1", "::1"):
            notice(
                "Links copied here work only on this computer. "
                "For phones, open this page at the computer's network address first.",
                "warn",
            )
        with box("seats", "ul"):
            with box("", "li"):
                _link(sitting, None, "Shared screen", "Shows nobody's numbers, and cannot act")
            for name, combatant in sitting.look.view.combatants.items():
                with labelled(box("", "li"), name):
                    copy = _link(sitting, name, name, "" if combatant.side == name else combatant.side)
                    tick = Control("flag", _ANSWERS, name in customs.players, partial(seat, name))
                    copy.on("click", partial(hand_over, name, tick))
        text("What you are asked", tag="h3")
        options = {choice.value: words for choice, words in _CHOICES.items()}
        Control("choice", "Choices", customs.choices.value, partial(keep, "choices"), options=options)
        between = partial(keep, "real_dice_between_turns")
        Control(
            "flag", "Use real dice for what falls due between turns", customs.real_dice_between_turns, between
        )


def _link(sitting: Sitting, who: str | None, title: str, about: str) -> ui.button:
    """Gives the button that copies it."""
    path = sitting.host.access.link(Seat(sitting.fight, who))
    with box("grow"):
        text(title, "strong")
        text(about, "small muted")
    labelled(ui.link("Open", path, new_tab=True), f"Open the page for {title}")
    # A browser copies only during the press itself, so it cannot wait for the server.
    script = f"async () => emit(await copyText(location.origin + {json.dumps(path)}))"
    copy = labelled(button("Copy link", icon="link"), f"Copy link for {title}")
    return copy.on("click", lambda event: toast(_COPIED if event.args else _NOT_COPIED), js_handler=script)

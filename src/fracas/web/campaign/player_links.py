"""The parts of the Players dialog that a campaign and a single fight share."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import segno
from nicegui import ui

from fracas.api.host import Host
from fracas.store.campaign_file import changed
from fracas.store.table_settings import AskedChoices, TableSettings
from fracas.web.campaign.addresses import origins_for_phones
from fracas.web.forms.control import Control
from fracas.web.parts import box, button, labelled, mistakes_toasted, notice, text, toast

ChangeSettings = Callable[[Callable[[TableSettings], TableSettings]], Awaitable[object]]

SCREEN = "Shared screen"
SCREEN_ABOUT = "Shows nobody's numbers, and cannot act"
_ANSWERS_LABEL = "Rolls and defends for themselves"
_COPIED = "The link is copied."
_NOT_COPIED = "This browser would not copy the link. Press Open, and copy that page's address."
_CHOICES = {
    AskedChoices.ALL: "Every choice, defenders' too",
    AskedChoices.ACTORS: "Only the choices of whoever acts",
    AskedChoices.NONE: "None: follow the plans",
}


class PlayerLinks:
    """`redraw` is called when the links need another address."""

    def __init__(self, host: Host, change: ChangeSettings, redraw: Callable[[], Any]) -> None:
        self._host = host
        self._change = change
        self._redraw = redraw
        self._origins = origins_for_phones(host)
        self.origin = self._origins[0]

    def address_choice(self) -> None:
        def choose(origin: str) -> Any:
            self.origin = origin
            return self._redraw()

        if not self._host.access.needs_token:
            notice(
                "These links work only on this computer. For phones, start with: fracas serve --host 0.0.0.0"
            )
        elif len(self._origins) > 1:
            about = "If a phone cannot open a link, try another of this computer's addresses."
            Control("choice", "Address", self.origin, choose, options=self._origins, help=about)

    def qr_code(self, path: str, label: str) -> None:
        code = segno.make_qr(self.origin + path, error="l")
        # A camera needs dark on light, whatever the page's theme.
        box("qr-code", "img").props.update(src=code.svg_data_uri(light="#fff", omitsize=True), alt=label)

    def link(self, path: str, title: str) -> ui.button:
        """Draw the ways to open and to copy a link, and return the button that copies it."""
        labelled(ui.link("Open", path, new_tab=True), f"Open the page for {title}")
        # A browser copies only during the press itself, so it cannot wait for the server.
        script = f"async () => emit(await copyText({json.dumps(self.origin + path)}))"
        copy = labelled(button("Copy link", icon="link"), f"Copy link for {title}")
        return copy.on(
            "click", lambda event: toast(_COPIED if event.args else _NOT_COPIED), js_handler=script
        )

    def answers_tick(self, name: str, settings: TableSettings) -> Control:
        return Control("flag", _ANSWERS_LABEL, name in settings.players, partial(self.set_answers, name))

    async def set_answers(self, name: str, answers: bool) -> None:
        with mistakes_toasted():
            await self._change(lambda settings: settings.with_player(name, asked=answers))

    def what_is_asked(self, settings: TableSettings) -> None:
        async def save(field: str, value: object) -> None:
            with mistakes_toasted():
                await self._change(lambda now: changed(now, **{field: value}))

        text("What you are asked", tag="h3")
        options = {choice.value: words for choice, words in _CHOICES.items()}
        Control("choice", "Choices", settings.choices.value, partial(save, "choices"), options=options)
        label, between = (
            "Use real dice for what falls due between turns",
            partial(save, "real_dice_between_turns"),
        )
        Control("flag", label, settings.real_dice_between_turns, between)


def link_title(title: str, about: str) -> None:
    with box("grow"):
        text(title, "strong")
        text(about, "small muted")

"""A campaign's Players dialog: the join code, and who holds each character."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.store.campaign_file import Campaign, Character
from fracas.store.table_settings import TableSettings
from fracas.web.campaign.player_links import SCREEN, SCREEN_ABOUT, PlayerLinks, link_title
from fracas.web.parts import box, button, dialog, labelled, mistakes_toasted, text, toast
from fracas.web.table.widgets import Redrawable

_POLL_SECONDS = 1.0

OtherLinks = Callable[[PlayerLinks, TableSettings], object]


async def show_campaign_players(host: Host, campaign: str, other_links: OtherLinks | None = None) -> None:
    """`other_links` draws the links of those who are in one fight only."""
    with mistakes_toasted():
        await run.io_bound(host.campaigns.ensure_keys, campaign)
        settings = await run.io_bound(host.campaigns.settings, campaign)
        await _PlayersDialog(host, campaign, settings, other_links).refresh()


class _PlayersDialog:
    def __init__(
        self, host: Host, campaign: str, settings: TableSettings, other_links: OtherLinks | None
    ) -> None:
        self._host = host
        self._id = campaign
        self._other_links = other_links
        change = partial(host.campaigns.change_settings, campaign)
        self._links = PlayerLinks(host, lambda revise: run.io_bound(change, revise), self.refresh)
        with dialog("Players"):
            self._links.address_choice()
            self._code = Redrawable(box("join-code"))
            self._list = Redrawable(box("player-links", "ul"))
            self._others = Redrawable(box())
            self._links.what_is_asked(settings)
            ui.timer(_POLL_SECONDS, self.refresh)

    async def refresh(self) -> None:
        campaigns, origin = self._host.campaigns, self._links.origin
        with suppress(FracasError):  # The campaign's own page says why it cannot be read.
            saved = await run.io_bound(campaigns.saved, self._id)
            settings, in_fight = await run.io_bound(
                lambda: (campaigns.settings(self._id), campaigns.in_fight(saved))
            )
            if not self._code.element.is_deleted:
                self._code.show(self._draw_code, saved.join_key, origin)
                self._list.show(self._draw_list, saved, settings, in_fight, origin)
                if other_links := self._other_links:
                    self._others.show(lambda _: other_links(self._links, settings), origin)

    def _path(self, key: str) -> str:
        return self._host.access.campaign_link(self._id, key)

    def _draw_code(self, join_key: str, origin: str) -> None:
        self._links.qr_code(self._path(join_key), "The join code")
        with box("stack tight grow"):
            text("Scan to join", tag="h3")
            text(
                "Each player scans this once and picks a character. The phone then follows every fight.",
                "muted",
            )
            with box("cluster"):
                self._links.link(self._path(join_key), "joining")

    def _draw_list(
        self, saved: Campaign, settings: TableSettings, in_fight: tuple[str, ...], origin: str
    ) -> None:
        for each in saved.characters:
            with labelled(box("", "li"), each.name):
                self._draw_character(each, settings, in_fight if saved.fight else None)
        with labelled(box("", "li"), SCREEN):
            link_title(SCREEN, SCREEN_ABOUT)
            self._links.link(self._path(saved.screen_key), SCREEN)
            self._revoke_button(None)

    def _draw_character(
        self, character: Character, settings: TableSettings, in_fight: tuple[str, ...] | None
    ) -> None:
        """`in_fight` is None between fights."""
        is_left_out = in_fight is not None and character.name not in in_fight
        about = "Joined" if character.key else "Has not joined"
        link_title(character.name, about + " · Not in this fight" * is_left_out)
        if is_left_out:
            bring_in = button("Bring in", partial(self._bring_in, character.name), icon="login")
            labelled(bring_in, f"Bring in {character.name}").classes("once")
        if character.key:
            self._links.link(self._path(character.key), character.name)
            self._revoke_button(character.name)
            self._links.answers_tick(character.name, settings)
        elif in_fight and character.name in settings.players:
            # Its player may hold a link from before the fight became a campaign's.
            self._revoke_button(character.name)

    async def _bring_in(self, name: str) -> None:
        with mistakes_toasted():
            await run.io_bound(self._host.campaigns.bring_in, self._id, name)
            toast(f"{name} joins the fight.")
        await self.refresh()

    def _revoke_button(self, name: str | None) -> None:
        async def revoke() -> None:
            with mistakes_toasted():
                await run.io_bound(self._host.campaigns.revoke, self._id, name)
                toast(
                    "The link is revoked, and the join code is new." if name else "The screen has a new link."
                )
            await self.refresh()

        labelled(button("Revoke", revoke, kind="quiet"), f"Revoke the link for {name or SCREEN}").classes(
            "once"
        )

"""The pages that players' links open. Each loads again by itself when its link leads somewhere else."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from zlib import crc32

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError, IllegalAction
from fracas.service.campaigns.links import holder_of, seat_of
from fracas.service.campaigns.party import CharacterView, character_views
from fracas.service.fights.folder import Seat
from fracas.service.fights.viewer import Viewer
from fracas.store.campaign_file import Campaign
from fracas.web.campaign.character_card import character_card
from fracas.web.parts import box, button, labelled, notice, text, toast
from fracas.web.shell import bare_shell, page_heading
from fracas.web.table.routes import show_seat

_POLL_SECONDS = 1.0
_COOKIE_SECONDS = 365 * 86400


class _Message(NamedTuple):
    title: str
    words: str


class _Waiting(NamedTuple):
    """A link that has no seat in a fight just now."""

    campaign: str
    who: str | None
    """It is None for the shared screen."""
    fight_is_on: bool
    party: tuple[CharacterView, ...]


_Destination = Seat | _Waiting | _Message

_OVER = _Message("This fight is over", "The game has gone on. Ask the game master for a new link.")
_REVOKED = _Message(
    "This link does not work", "It is incomplete, or it was revoked. Ask the game master for a new one."
)
_UNREADABLE = _Message(
    "The campaign cannot be opened", "Tell the game master. This page comes back by itself."
)


async def show_fight_link(host: Host, token: str) -> None:
    if (seat := host.access.seat(token)) is None:
        await show_seat(host, None)
        return

    def find() -> _Destination:
        try:
            if (newest := host.fights.newest_seat(seat)) is None:
                return _OVER
            return _REVOKED if host.fights.is_revoked(newest) else newest
        except FracasError:  # The fight's page reports a file that cannot be read.
            return seat

    await _follow(host, find)


async def show_campaign_link(host: Host, token: str) -> None:
    if (claim := host.access.campaign_and_key(token)) is None:
        _show_message(_REVOKED)
        return
    campaign, key = claim
    link = _CampaignLink(host, campaign, key)
    await run.io_bound(link.find)
    if link.saved and key == link.saved.join_key:
        _show_join_page(host, campaign, link.saved)
        return
    if link.saved and holder_of(link.saved, key):
        # A player who closes the page finds it again by scanning the join code.
        cookie = (
            f"{_cookie_name(campaign)}={token}; path=/play/campaign; max-age={_COOKIE_SECONDS}; samesite=lax"
        )
        ui.run_javascript(f"document.cookie = {json.dumps(cookie)}")
    await _follow(host, link.find)


class _CampaignLink:
    def __init__(self, host: Host, campaign: str, key: str) -> None:
        self._campaigns = host.campaigns
        self._id = campaign
        self._key = key
        self.saved: Campaign | None = None
        self._in_fight: tuple[str, ...] = ()
        self._destination: _Destination = _UNREADABLE

    def find(self) -> _Destination:
        """Sheets are slow to read, so that is done only when the file or the fight's line-up has changed."""
        try:
            saved = self._campaigns.saved(self._id)
            in_fight = self._campaigns.in_fight(saved)
            if (saved, in_fight) != (self.saved, self._in_fight):
                self._destination = seat_of(saved, self._key, in_fight) or self._without_seat(saved)
                self.saved, self._in_fight = saved, in_fight
        except FracasError:  # The message may name a file, which a player must not see.
            return _UNREADABLE
        return self._destination

    def _without_seat(self, saved: Campaign) -> _Destination:
        if character := holder_of(saved, self._key):
            views = character_views(self._campaigns.read(self._id), Viewer(player=character.name))
            # The others' cards would go out of date during a fight.
            party = [each for each in views if each.name == character.name or not saved.fight]
            party.sort(key=lambda each: each.name != character.name)
            return _Waiting(saved.name, character.name, bool(saved.fight), tuple(party))
        return _Waiting(saved.name, None, False, ()) if self._key == saved.screen_key else _REVOKED


async def _follow(host: Host, find: Callable[[], _Destination]) -> None:
    client, shown = ui.context.client, await run.io_bound(find)

    async def check() -> None:
        found = await run.io_bound(find)
        # Tuples of different classes can be equal.
        if (type(found), found) != (type(shown), shown) and not client.is_deleted:
            client.run_javascript("location.reload()")
            # A browser can ignore that, so nothing is left on the server for it to press.
            client.content.clear()

    if isinstance(shown, Seat):
        await show_seat(host, shown)
    elif isinstance(shown, _Waiting):
        _show_waiting(shown)
    else:
        _show_message(shown)
    ui.timer(_POLL_SECONDS, check)


def _show_message(message: _Message) -> None:
    with bare_shell("The table"):
        page_heading(message.title)
        notice(message.words)


def _show_waiting(waiting: _Waiting) -> None:
    with bare_shell(waiting.who or waiting.campaign):
        if waiting.who is None:
            with box("stack between-fights"):
                text(waiting.campaign, tag="h1")
                text("The next fight will show here.", "muted")
            return
        page_heading(waiting.who, waiting.campaign)
        if waiting.fight_is_on:
            notice(f"{waiting.who} is not in this fight. The game master can bring you in, under Players.")
        else:
            notice("No fight is in progress. This page goes to the next one by itself.")
        with box("tiles characters"):
            for each in waiting.party:
                character_card(each)


def _show_join_page(host: Host, campaign: str, saved: Campaign) -> None:
    async def join(name: str) -> None:
        try:
            key = await run.io_bound(host.campaigns.join, campaign, saved.join_key, name)
        except IllegalAction as refusal:
            toast(refusal.cause)
        except FracasError:  # The message may name a file, which a player must not see.
            toast("That did not work. Tell the game master.")
        else:
            ui.navigate.to(host.access.campaign_link(campaign, key))

    claim = host.access.campaign_and_key(ui.context.client.request.cookies.get(_cookie_name(campaign), ""))
    own = holder_of(saved, claim[1]) if claim and claim[0] == campaign else None
    with bare_shell(saved.name):
        page_heading("Who do you play?", saved.name)
        with box("stack join-choices"):
            for each in saved.characters:
                if each is own and each.key:
                    back = partial(ui.navigate.to, host.access.campaign_link(campaign, each.key))
                    button(f"Go back to {each.name}", back, kind="primary")
                elif each.key:
                    button(f"{each.name} is taken").enabled = False
                else:
                    labelled(button(each.name, partial(join, each.name)), f"Play {each.name}").classes("once")
        if not saved.characters:
            notice("The party has nobody in it yet. Scan the code again once it has.")


def _cookie_name(campaign: str) -> str:
    return f"fracas_link_{crc32(campaign.encode()):x}"

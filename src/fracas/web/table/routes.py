"""The routes of the saved fights and of the game master's table, and the page for a player's seat."""

from contextlib import suppress

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.service.fights.folder import Seat
from fracas.web.campaign.addresses import campaign_address
from fracas.web.library import Library
from fracas.web.messages import worded
from fracas.web.parts import box, notice
from fracas.web.shell import bare_shell, page_heading, shell
from fracas.web.table.fight_page import FightPage
from fracas.web.table.gm_controls import GMControls
from fracas.web.table.saved_fights import SavedFights
from fracas.web.table.session import TableSession
from fracas.web.table.shared_screen import SharedScreen
from fracas.web.table.widgets import Redrawable

TIMEOUT_SECONDS = 40
"""This is longer than the wait for a locked file, so that the page can report that error."""
_POLL_SECONDS = 1.0


def register(host: Host, library: Library) -> None:
    @ui.page("/fights", response_timeout=TIMEOUT_SECONDS)
    async def saved_fights() -> None:
        with shell("Fights", "/fights"):
            await SavedFights(host).show_more()

    @ui.page("/fights/{fight}", response_timeout=TIMEOUT_SECONDS)
    async def table(fight: str) -> None:
        with shell(await run.io_bound(host.fights.name, fight), "/fights"):
            try:
                session = await TableSession.for_game_master(host, fight)
                await _warn_if_ended(host, fight)
                FightPage(session, GMControls(session, library))
            except FracasError as error:
                page_heading("This fight cannot be opened")
                notice(worded(error), "bad")
                ui.link("See the saved fights", "/fights")


async def _warn_if_ended(host: Host, fight: str) -> None:
    """Another page may end a campaign's fight while this one is open."""
    if (owner := await run.io_bound(host.campaigns.owner_of, fight)) is None:
        return
    campaign, warning = owner[0], Redrawable(box())

    async def check() -> None:
        with suppress(FracasError):  # The Start page reports a campaign that cannot be read.
            saved = await run.io_bound(host.campaigns.saved, campaign)
            if fight in saved.past_fights and not warning.element.is_deleted:
                warning.show(_ended_notice, campaign, saved.name)

    await check()
    ui.timer(_POLL_SECONDS, check)


def _ended_notice(campaign: str, name: str) -> None:
    with notice("This fight has been ended. What is done here does not reach the party.", "warn"):
        ui.link(name, campaign_address(campaign))


async def show_seat(host: Host, seat: Seat | None) -> None:
    """Draw the whole page of a player or of a shared screen."""
    with bare_shell((seat and seat.who) or "The table"):
        if not (seat and await _show_players_page(host, seat)):
            page_heading("This link leads to no fight")
            notice("It is incomplete, or its fight or combatant is gone. Ask the game master for a new one.")


async def _show_players_page(host: Host, seat: Seat) -> bool:
    try:
        session = await TableSession.for_seat(host, seat)
        if seat.who:
            FightPage(session, None)
        else:
            await SharedScreen(session).show_action()
    except FracasError:  # The message may name a file, which a player must not see.
        return False
    return True

"""The saved fights, the game master's table, and the players' view of it."""

from nicegui import run, ui

from fracas.api.access import Seat
from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.web.library import Library
from fracas.web.messages import worded
from fracas.web.parts import notice
from fracas.web.shell import bare_shell, page_heading, shell
from fracas.web.table.board import Board
from fracas.web.table.rulings import Rulings
from fracas.web.table.saved import SavedFights
from fracas.web.table.sitting import Sitting

_PATIENCE_SECONDS = 40
"""Longer than a fight's file is waited for, so that the page can say what is wrong."""


def register(host: Host, library: Library) -> None:
    @ui.page("/fights", response_timeout=_PATIENCE_SECONDS)
    async def saved_fights() -> None:
        with shell("Fights", "/fights"):
            await SavedFights(host).show_more()

    @ui.page("/fights/{fight}", response_timeout=_PATIENCE_SECONDS)
    async def table(fight: str) -> None:
        with shell(await run.io_bound(host.fights.name, fight), "/fights"):
            try:
                sitting = await Sitting.of_game_master(host, fight)
                Board(sitting, Rulings(sitting, library))
            except FracasError as error:
                page_heading("This fight cannot be opened")
                notice(worded(error), "bad")
                ui.link("See the saved fights", "/fights")

    @ui.page("/play/{token}", response_timeout=_PATIENCE_SECONDS)
    async def players_view(token: str) -> None:
        seat = host.access.seat(token)
        with bare_shell((seat and seat.who) or "The table"):
            if not (seat and await _seated(host, seat)):
                page_heading("This link leads to no fight")
                notice(
                    "It is cut short, or its fight or combatant is gone. Ask the game master for a new one."
                )


async def _seated(host: Host, seat: Seat) -> bool:
    try:
        Board(await Sitting.at(host, seat), None)
    except FracasError:  # Its words may name a file, which is no business of a player's.
        return False
    return True

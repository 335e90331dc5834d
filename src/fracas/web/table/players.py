"""The Players dialog of a fight, which has the players' links and the table's settings."""

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import run

from fracas.service.fights.folder import Seat
from fracas.store.table_settings import TableSettings
from fracas.web.campaign.player_links import SCREEN, SCREEN_ABOUT, PlayerLinks, link_title
from fracas.web.campaign.players import show_campaign_players
from fracas.web.forms.control import Control
from fracas.web.parts import box, button, dialog, fold, labelled, mistakes_toasted, notice, text
from fracas.web.table.session import TableSession


async def show_players(session: TableSession) -> None:
    host = session.host
    campaign, saved = await run.io_bound(host.campaigns.owner_of, session.fight) or ("", None)
    if saved and saved.fight and saved.fight.id == session.fight:
        others = [name for name in session.data.view.combatants if name not in saved.fight.characters]
        await show_campaign_players(host, campaign, partial(_guest_links, session, others))
    elif saved:
        await show_campaign_players(host, campaign)
    else:
        with mistakes_toasted():
            await _show_fights_players(session)


def _guest_links(
    session: TableSession, names: list[str], links: PlayerLinks, settings: TableSettings
) -> None:
    with fold("Links for this fight only"), box("player-links", "ul"):
        _combatant_links(session, names, links, settings)


async def _show_fights_players(session: TableSession) -> None:
    fights = session.host.fights
    gone_on = await run.io_bound(fights.next_fight, session.fight)
    settings = await run.io_bound(TableSettings.load, session.path)

    async def change(revise: Callable[[TableSettings], TableSettings]) -> None:
        nonlocal settings
        settings = revise(settings)
        await session.change(lambda _: settings.save(session.path))

    async def bring_back() -> None:
        with mistakes_toasted():
            await run.io_bound(fights.set_next_fight, session.fight, None)
            moved.clear()

    def draw() -> None:
        with rows.clear():
            with box("", "li"):
                link_title(SCREEN, SCREEN_ABOUT)
                links.link(session.host.access.link(Seat(session.fight, None)), SCREEN)
            _combatant_links(session, session.data.view.combatants, links, settings)

    links = PlayerLinks(session.host, change, draw)
    with dialog("Players"):
        text(
            "A link follows the fight, without the foes' numbers. Whoever has it plays that combatant.",
            "muted",
        )
        with box("stack tight") as moved:
            if gone_on:
                notice("The game has gone on, so these links do not lead to this fight.", "warn")
                button("Bring the players back here", bring_back)
        links.address_choice()
        rows = box("player-links", "ul")
        links.what_is_asked(settings)
    draw()


def _combatant_links(
    session: TableSession, names: Iterable[str], links: PlayerLinks, settings: TableSettings
) -> None:
    async def copied(name: str, tick: Control) -> None:
        tick.set_value(True)
        await links.set_answers(name, True)

    for name in names:
        side = session.data.view.combatants[name].side
        with labelled(box("", "li"), name):
            link_title(name, "" if side == name else side)
            copy = links.link(session.host.access.link(Seat(session.fight, name)), name)
            copy.on("click", partial(copied, name, links.answers_tick(name, settings)))

"""What the Start page leads with: the last campaign, and the fight in progress."""

from functools import partial
from typing import NamedTuple

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.core.names import known_spelling
from fracas.core.registry import find_game
from fracas.core.wording import listed
from fracas.service.campaigns.party import with_sheets
from fracas.service.campaigns.transfer import read_export
from fracas.service.pages.library import COMBATANT, LibraryItem
from fracas.store.campaign_file import Campaign
from fracas.web.campaign.addresses import campaign_address
from fracas.web.campaign.players import show_campaign_players
from fracas.web.campaign.prepared import encounter_list
from fracas.web.forms.control import Control
from fracas.web.messages import worded
from fracas.web.parts import (
    box,
    button,
    card,
    dialog,
    mistakes_shown,
    mistakes_toasted,
    notice,
    text,
    toast,
)
from fracas.web.setup_page import game_titles
from fracas.web.table.saved_fights import SavedFight, fight_tile, read_fight

_MOST_ENCOUNTERS = 3


class InProgress(NamedTuple):
    campaigns: dict[str, Campaign]
    """The one last changed comes first."""
    unreadable: list[FracasError]
    fight: SavedFight | None
    """The first campaign's fight in progress, or else the fight last played, unless that is over."""


def read_in_progress(host: Host) -> InProgress:
    campaigns, unreadable = {}, []
    for each in host.campaigns.ids():
        try:
            saved = host.campaigns.saved(each)
            find_game(saved.game)
            campaigns[each] = saved
        except FracasError as error:
            unreadable.append(error)
    first = next(iter(campaigns.values()), None)
    if first and first.fight:
        return InProgress(campaigns, unreadable, read_fight(host, first.fight.id))
    ended = {fight for each in campaigns.values() for fight in each.past_fights}
    last = next((read_fight(host, each) for each in host.fights.ids()[:1] if each not in ended), None)
    return InProgress(campaigns, unreadable, last if last and last.view and not last.view.over else None)


def in_progress_cards(host: Host, in_progress: InProgress) -> None:
    for error in in_progress.unreadable:
        notice(worded(error), "bad")
    with box("tiles in-progress"):
        if in_progress.fight:
            fight_tile(in_progress.fight, in_progress=True)
        if in_progress.campaigns:
            _campaign_card(host, in_progress.campaigns)
        else:
            with card("Keep a campaign"), box("cluster spread"):
                text("It keeps the party, its wounds and your encounters. Players join once.", "muted grow")
                button("New campaign", partial(_ask_for_campaign, host), icon="add")


def _campaign_card(host: Host, campaigns: dict[str, Campaign]) -> None:
    (campaign, saved), *others = campaigns.items()
    with card(saved.name):
        text(f"{find_game(saved.game).title} · {listed(saved.names) or 'Nobody yet'}", "muted")
        coming = [each for each in saved.encounters if not each.played]
        encounter_list(host, campaign, saved, coming[:_MOST_ENCOUNTERS])
        with box("cluster"):
            opened = partial(ui.navigate.to, campaign_address(campaign))
            button(
                "Open the campaign", opened, icon="auto_stories", kind="plain" if saved.fight else "primary"
            )
            button("Players", partial(show_campaign_players, host, campaign), icon="qr_code")
            button("New campaign", partial(_ask_for_campaign, host), icon="add", kind="quiet")
        if others:
            with box("cluster small"):
                text("Other campaigns:", "muted", "span")
                for other, each in others:
                    ui.link(each.name, campaign_address(other))


def _ask_for_campaign(host: Host) -> None:
    async def create() -> None:
        with mistakes_shown(mistake):
            ui.navigate.to(
                campaign_address(await run.io_bound(host.campaigns.create, name.value, game.value))
            )

    with dialog("New campaign"):
        name = Control("text", "Name", "")
        game = Control("choice", "Game", next(iter(game_titles())), options=game_titles())
        text("To bring one from another machine, drop its exported file on the Start page.", "small muted")
        mistake = box()
        button("Create it", create, kind="primary").classes("once")


async def import_campaign(host: Host, name: str, content: bytes) -> None:
    found = await host.workers.run(read_export, name, content)
    ui.navigate.to(campaign_address(await run.io_bound(host.campaigns.add, found)))


def offer_updates(host: Host, campaigns: dict[str, Campaign], items: tuple[LibraryItem, ...]) -> None:
    """An import may be a newer sheet of someone in a campaign, or only have the same name."""

    async def update(campaign: str, sheets: list[LibraryItem]) -> None:
        with mistakes_toasted():
            revise = partial(with_sheets, sheets=[each.entry for each in sheets])
            await run.io_bound(host.campaigns.edit, campaign, revise)
            toast(f"Updated {listed(each.name for each in sheets)}. Injuries and used supplies are kept.")

    for campaign, saved in campaigns.items():
        combatants = (each for each in items if (each.game, each.kind) == (saved.game, COMBATANT))
        if sheets := [each for each in combatants if known_spelling(each.name, saved.names) in saved.names]:
            label = f"Update {listed(each.name for each in sheets)} in {saved.name}"
            button(label, partial(update, campaign, sheets), icon="sync").classes("wraps")

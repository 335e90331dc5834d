"""The small dialogs and steps that several of a campaign's pages share."""

from collections.abc import Awaitable, Callable

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.explained_chance import Ask
from fracas.store.campaign_file import Campaign
from fracas.web.forms.control import Control
from fracas.web.new_fight import fight_address
from fracas.web.parts import box, button, dialog, mistakes_shown, mistakes_toasted


def ask_for_name(title: str, name: str, save: Callable[[str], Awaitable[object]]) -> None:
    async def submit() -> None:
        with mistakes_shown(mistake):
            await save(field.value)
            window.close()

    with dialog(title) as window:
        field = Control("text", "Name", name)
        mistake = box()
        button("Save", submit, kind="primary").classes("once")


async def start_encounter(
    host: Host, campaign: str, shown: Campaign, encounter: str, *, real_dice: bool = False
) -> None:
    """It ends the fight that is in progress in `shown`, which is the campaign as the page has shown it."""
    after, ask = shown.fight.id if shown.fight else None, Ask(rolls=real_dice, decisions=True)
    with mistakes_toasted():
        fight = await run.io_bound(host.campaigns.start_fight, campaign, encounter, after=after, ask=ask)
        ui.navigate.to(fight_address(fight))

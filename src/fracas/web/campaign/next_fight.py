"""The Next fight dialog of a fight that belongs to a campaign."""

from functools import partial

from nicegui import run, ui

from fracas.api.host import Host
from fracas.store.campaign_file import Campaign
from fracas.web.campaign.addresses import campaign_address, encounter_address
from fracas.web.campaign.prepared import after_warning, encounter_list
from fracas.web.parts import box, button, dialog, mistakes_toasted, text


def show_campaigns_next_fight(host: Host, campaign: str, saved: Campaign, fight: str) -> None:
    async def end_fight() -> None:
        with mistakes_toasted():
            await run.io_bound(host.campaigns.end_fight, campaign, fight)
            ui.navigate.to(campaign_address(campaign))

    async def choose_foes() -> None:
        with mistakes_toasted():
            ui.navigate.to(encounter_address(campaign, await run.io_bound(host.campaigns.read, campaign)))

    with dialog("Next fight"):
        text(
            "The party keeps its harm and its lasting conditions, and the players' phones follow it.", "muted"
        )
        encounter_list(host, campaign, saved, sorted(saved.encounters, key=lambda each: each.played))
        with box("cluster"):
            if saved.fight and saved.fight.id == fight:
                button(
                    "End the fight", partial(after_warning, host, saved, end_fight), icon="bedtime"
                ).classes("once")
            button("Choose other foes", choose_foes, icon="groups")

"""The routes of a campaign's page and of the players' links."""

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.web.campaign.campaign_page import CampaignPage
from fracas.web.campaign.play import show_campaign_link, show_fight_link
from fracas.web.library import Library
from fracas.web.messages import worded
from fracas.web.parts import box, notice
from fracas.web.shell import page_heading, shell
from fracas.web.table.routes import TIMEOUT_SECONDS


def register(host: Host, library: Library) -> None:
    @ui.page("/campaigns/{campaign}", response_timeout=TIMEOUT_SECONDS)
    async def campaign_page(campaign: str) -> None:
        with shell("Campaign", "/"), box() as content:
            try:
                saved = await run.io_bound(host.campaigns.saved, campaign)
                await CampaignPage(host, library, campaign, saved).refresh()
            except FracasError as error:
                content.clear()
                page_heading("This campaign cannot be opened")
                notice(worded(error), "bad")
                ui.link("Go to the Start page", "/")
                ui.link("Restore a deleted campaign, on the Table page", "/fights")

    @ui.page("/play/campaign/{token}", response_timeout=TIMEOUT_SECONDS)
    async def campaign_link(token: str) -> None:
        await show_campaign_link(host, token)

    @ui.page("/play/{token}", response_timeout=TIMEOUT_SECONDS)
    async def fight_link(token: str) -> None:
        await show_fight_link(host, token)

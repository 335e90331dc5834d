"""The part of the Encounter page that saves its setup in a campaign."""

from functools import partial

from nicegui import run, ui

from fracas.core.errors import FracasError
from fracas.core.wording import listed
from fracas.service.campaigns.encounters import edited_characters, new_encounter_id, with_encounter
from fracas.store.campaign_file import Campaign
from fracas.web.campaign.addresses import campaign_address
from fracas.web.campaign.prepared import after_warning, start_encounter
from fracas.web.messages import worded
from fracas.web.parts import Handler, button, confirm, mistakes_toasted, notice, text
from fracas.web.setup_page import PageContext


class CampaignButtons:
    """It offers each campaign of the setup's game, or only the one that the setup came from."""

    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._host = context.host
        self.campaign = context.options.get("campaign")
        """The id of the campaign that the setup came from."""
        if self.campaign:
            try:
                campaigns = {self.campaign: self._host.campaigns.saved(self.campaign)}
                text("The party brings its newest sheets and its harm to the fight.", "small muted")
            except FracasError as error:
                self.campaign, campaigns = None, {}
                notice(worded(error), "warn")
        else:
            campaigns = dict(self._host.campaigns.readable())
        for campaign, saved in campaigns.items():
            if saved.game == context.draft.game.id:
                save = partial(self._after_check, campaign, partial(self._save_and_leave, campaign))
                button(f"Save in {saved.name}", save, icon="auto_stories").classes("once wraps")

    async def start(self) -> None:
        """Save the encounter in the campaign that it came from, and start it there."""
        if campaign := self.campaign:
            await self._after_check(campaign, partial(self._save_and_start, campaign))

    async def _after_check(self, campaign: str, save: Handler) -> None:
        with mistakes_toasted():
            saved = await run.io_bound(self._host.campaigns.saved, campaign)
            if edited := edited_characters(saved, self._context.draft):
                words = (
                    f"The campaign has another sheet for {listed(edited)}, and the fight uses that one. "
                    "To change it, edit it on the campaign's page."
                )
                confirm("Keep the campaign's sheets?", words, "Keep them", save)
            else:
                await save()

    async def _save(self, campaign: str) -> tuple[Campaign, str]:
        options, draft = self._context.options, self._context.draft.copy()
        # The id goes into the address, so that saving again does not make a second encounter.
        self._context.set_options(encounter=options.get("encounter") or new_encounter_id())
        revise = partial(
            with_encounter,
            draft=draft,
            name=options.get("name", ""),
            encounter=options["encounter"],
            from_campaign=campaign == self.campaign,
        )
        return await run.io_bound(self._host.campaigns.change, campaign, revise), options["encounter"]

    async def _save_and_leave(self, campaign: str) -> None:
        with mistakes_toasted():
            await self._save(campaign)
            ui.navigate.to(campaign_address(campaign))

    async def _save_and_start(self, campaign: str) -> None:
        with mistakes_toasted():
            saved, encounter = await self._save(campaign)
            real_dice = "real_dice" in self._context.options
            start = partial(start_encounter, self._host, campaign, saved, encounter, real_dice=real_dice)
            await after_warning(self._host, saved, start)

"""A campaign's page: its fight in progress, its party, its prepared encounters and its house rules."""

from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.core.homebrew import row_value
from fracas.core.registry import find_game
from fracas.core.spec import Data
from fracas.service.campaigns.encounters import without_encounter
from fracas.service.campaigns.party import rules_model, with_changes, with_setting
from fracas.service.campaigns.transfer import SUFFIX, export_text
from fracas.service.fights.naming import required_name
from fracas.service.pages.mistakes import mistake_of
from fracas.service.text import cell, heading
from fracas.store.campaign_file import Campaign, PreparedEncounter, changed
from fracas.web.campaign.addresses import campaign_address, encounter_address
from fracas.web.campaign.party_panel import PartyPanel
from fracas.web.campaign.players import show_campaign_players
from fracas.web.campaign.prepared import after_warning, encounter_list
from fracas.web.forms.form import Form
from fracas.web.library import Library
from fracas.web.messages import worded
from fracas.web.name_dialog import ask_for_name
from fracas.web.new_fight import fight_address
from fracas.web.parts import (
    box,
    button,
    card,
    confirm,
    dialog,
    icon_button,
    mistakes_shown,
    mistakes_toasted,
    notice,
    remove_button,
    text,
    titled_card,
)
from fracas.web.shell import page_heading
from fracas.web.table.saved_fights import fight_tile, read_fight

_MOST_PAST_FIGHTS = 8


class CampaignPage:
    def __init__(self, host: Host, library: Library, campaign: str, saved: Campaign) -> None:
        self._host = host
        self._id = campaign
        self._shown = saved
        with page_heading(saved.name, find_game(saved.game).title).classes("toolbar"):
            button("Players", partial(show_campaign_players, host, campaign), icon="qr_code")
            button("Export", self._export, icon="download")
            icon_button("edit", "Rename the campaign", self._ask_to_rename)
            icon_button("delete_outline", "Delete the campaign", self._ask_to_delete)
        self._fight = box()
        self._party = PartyPanel(host, library, saved, self._change)
        with box("split wide-left"):
            self._encounters = box()
            with box():
                self._house_rules, self._past = box(), box()

    async def refresh(self) -> None:
        campaigns, fights, problem = self._host.campaigns, self._host.fights, None
        try:
            shown = await run.io_bound(campaigns.read, self._id)
        except FracasError as error:
            shown, problem = await run.io_bound(campaigns.saved, self._id), error
        fight = await run.io_bound(read_fight, self._host, shown.fight.id) if shown.fight else None
        past = await run.io_bound(lambda: fights.names(shown.past_fights[::-1][:_MOST_PAST_FIGHTS]))
        self._shown = shown
        with self._fight.clear():
            if problem:
                self._unreadable_fight(problem)
            elif fight:
                with fight_tile(fight, in_progress=True):
                    button("End the fight", partial(after_warning, self._host, shown, self._end_fight))
        self._party.show(shown)
        with self._encounters.clear():
            self._encounters_card()
        with self._house_rules.clear():
            self._house_rules_card()
        with self._past.clear():
            if past:
                with card("Past fights"):
                    for each, name in past.items():
                        ui.link(name, fight_address(each))

    async def _change(self, revise: Callable[[Campaign], Campaign]) -> None:
        await run.io_bound(self._host.campaigns.edit, self._id, revise)
        await self.refresh()

    async def _change_or_toast(self, revise: Callable[[Campaign], Campaign]) -> None:
        with mistakes_toasted():
            await self._change(revise)

    # The fight in progress

    def _unreadable_fight(self, problem: FracasError) -> None:
        with card("The fight in progress cannot be read"):
            notice(worded(problem), "bad")
            text("The party is shown as it was before that fight.", "muted")
            if fight := self._shown.fight:
                ui.link("Open the fight", fight_address(fight.id))
            button("End it without its results", partial(self._end_fight, keep_results=False))

    async def _end_fight(self, *, keep_results: bool = True) -> None:
        with mistakes_toasted():
            if fight := self._shown.fight:
                await run.io_bound(
                    self._host.campaigns.end_fight, self._id, fight.id, keep_results=keep_results
                )
        await self.refresh()

    # Encounters

    def _encounters_card(self) -> None:
        with titled_card("Prepared encounters") as actions:
            with actions:
                button("Prepare one", self._prepare, icon="add")
            encounter_list(self._host, self._id, self._shown, self._shown.encounters, self._encounter_buttons)
            if not self._shown.encounters:
                text("Choose the foes and the scene ahead, and start the fight with one press.", "empty")

    def _encounter_buttons(self, encounter: PreparedEncounter) -> None:
        remove = partial(self._change_or_toast, partial(without_encounter, encounter=encounter.id))
        ask = partial(confirm, f"Remove {encounter.name}?", "This cannot be undone.", "Remove it", remove)
        icon_button("edit", f"Edit {encounter.name}", partial(self._prepare, encounter))
        remove_button(f"Remove {encounter.name}", ask)

    def _prepare(self, encounter: PreparedEncounter | None = None) -> None:
        with mistakes_toasted():
            ui.navigate.to(encounter_address(self._id, self._shown, encounter))

    # House rules

    def _house_rules_card(self) -> None:
        setting = self._shown.setting
        with titled_card("House rules") as actions:
            with actions:
                button("Change", self._edit_rules, icon="tune").classes("once")
            for key, value in setting.get("rules", {}).items():
                text(f"{heading(key)}: {cell(value)}")
            with box("results", "ul"):
                for row in setting.get("homebrew", ()):
                    name = row_value(row, "name")
                    with box("result unbroken", "li"):
                        text(name, "strong grow", "span")
                        text(heading(row_value(row, "kind")), "small muted", "span")
                        remove = partial(self._change_or_toast, partial(_without_homebrew, row=row))
                        words = "Whoever has it keeps its name, which then means nothing."
                        remove_button(
                            f"Remove {name}", partial(confirm, f"Remove {name}?", words, "Remove it", remove)
                        )
            text(
                "Make homebrew while you prepare an encounter, or load its file with Import sheets.",
                "small muted",
            )

    def _edit_rules(self) -> None:
        model, shown = rules_model(find_game(self._shown.game)), self._shown.setting.get("rules", {})

        def revise(saved: Campaign) -> Campaign:
            rules = with_changes(saved.setting.get("rules", {}), shown, form.values)
            return with_setting(saved, saved.setting | {"rules": rules})

        async def save() -> None:
            with mistakes_shown(mistake):
                form.mark(mistake_of(model.read, form.values))
                await self._change(revise)
                window.close()

        with dialog("House rules") as window, box("stack all-explained"):
            text("They hold from the next fight on.", "muted")
            form = Form(model, shown, first=model.model_fields)
            mistake = box()
            button("Save", save, kind="primary")

    # The campaign as a whole

    async def _export(self) -> None:
        with mistakes_toasted():
            whole = await run.io_bound(lambda: export_text(self._host.campaigns.read(self._id)))
            ui.download.content(whole, f"{self._id}{SUFFIX}", "application/octet-stream")

    def _ask_to_rename(self) -> None:
        async def rename(name: str) -> None:
            await self._change(lambda saved: changed(saved, name=required_name(name)))
            ui.navigate.to(campaign_address(self._id))

        ask_for_name("Rename the campaign", self._shown.name, rename)

    def _ask_to_delete(self) -> None:
        async def delete() -> None:
            with mistakes_toasted():
                await run.io_bound(self._host.campaigns.delete, self._id)
                ui.navigate.to("/")

        words = "Its fights stay. You can restore it under Deleted, on the Table page."
        confirm(f"Delete {self._shown.name}?", words, "Delete it", delete)


def _without_homebrew(saved: Campaign, row: Data) -> Campaign:
    rows = [each for each in saved.setting.get("homebrew", ()) if each != row]
    return with_setting(saved, saved.setting | {"homebrew": rows})

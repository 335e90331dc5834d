"""The party on a campaign's page: its cards, and the ways to add, update and treat a character."""

from collections.abc import Awaitable, Callable, Sequence
from copy import deepcopy
from functools import partial

from nicegui import run, ui
from nicegui.events import MultiUploadEventArguments

from fracas.api.host import Host
from fracas.core import limits
from fracas.core.errors import FracasError
from fracas.core.names import known_spelling
from fracas.core.registry import find_game
from fracas.core.spec import Data
from fracas.core.wording import counted, listed
from fracas.service.campaigns.care import Care, care_actions
from fracas.service.campaigns.encounters import encounter_draft
from fracas.service.campaigns.party import (
    PARTY,
    character_views,
    find_character,
    load_party,
    with_changes,
    with_edited_sheet,
    with_more_homebrew,
    with_sheets,
    without_character,
)
from fracas.service.campaigns.uploads import PartyFiles, read_party_files
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import COMBATANT, LibraryItem
from fracas.service.text import heading
from fracas.store.campaign_file import Campaign
from fracas.web.campaign.care_dialogs import show_care, show_rest
from fracas.web.campaign.character_card import character_card
from fracas.web.forms.control import Control
from fracas.web.library import Library
from fracas.web.long_work import while_page_is_open
from fracas.web.messages import worded
from fracas.web.pages.member_dialog import edit_member
from fracas.web.parts import (
    box,
    button,
    confirm,
    dialog,
    file_button,
    fold,
    heading_case,
    icon_button,
    mistakes_shown,
    mistakes_toasted,
    notice,
    page_bound,
    refuse_large_files,
    text,
    warning_notices,
)
from fracas.web.picker import pick
from fracas.web.setup_page import PageContext
from fracas.web.table.widgets import action_label

Change = Callable[[Callable[[Campaign], Campaign]], Awaitable[None]]
"""It saves what the function does to the campaign, and redraws the page."""

_MOST_OFFERED = 30
_UNSAVED = "unsaved"
"""While the page has this class, the browser asks before it leaves. See shell.js."""


class _SheetContext(PageContext):
    """The sheet is saved in the campaign when its dialog closes, and not in the page's address."""

    def update_address(self, **others: object) -> None:
        ui.context.client.content.classes(_UNSAVED)


class PartyPanel:
    def __init__(self, host: Host, library: Library, shown: Campaign, change: Change) -> None:
        self._host = host
        self._library = library
        self._shown = shown
        self._change = change
        with box("cluster spread"):
            text("The party", tag="h2")
            with box("cluster"):
                self._upload = ui.upload(
                    multiple=True,
                    auto_upload=True,
                    max_total_size=limits.FILE_BYTES.most,
                    on_multi_upload=self._read_files,
                    on_rejected=lambda: refuse_large_files(self._status),
                ).classes("hidden")
                self._rest = button(
                    "Rest", lambda: show_rest(load_party(self._shown), self._care), icon="bedtime"
                )
                file_button("Import sheets", self._upload)
                button("Add", self._pick, icon="person_search").classes("once")
                button("Make one", self._make, icon="person_add", kind="quiet").classes("once")
        self._during_fight = text(
            "To rest or heal here, end the fight in progress first. A new sheet applies from the next fight.",
            "small muted",
        )
        self._status: ui.element = box("stack tight")
        self._cards = box("tiles characters")

    def show(self, shown: Campaign) -> None:
        self._shown = shown
        self._rest.visible = bool(find_game(shown.game).rest_actions)
        self._rest.enabled = bool(shown.characters) and not shown.fight
        self._during_fight.visible = shown.fight is not None
        with self._cards.clear():
            for view in character_views(shown):
                character_card(view, partial(self._menu, view.name))
            if not shown.characters:
                text("Nobody yet. Import the players' sheets, or add someone from the examples.", "empty")

    def _menu(self, name: str) -> None:
        def fill() -> None:
            party = load_party(self._shown)
            items = {"Edit the sheet": partial(self._edit_character, name)}
            for offer in () if self._shown.fight else care_actions(party.game):
                items[action_label(offer.id)] = partial(show_care, party, name, offer, self._care)
            with menu.clear():
                for label, handler in items.items():
                    ui.menu_item(label, page_bound(handler))
                ui.menu_item("Remove from the party", page_bound(partial(self._ask_to_remove, name)))

        with icon_button("more_vert", f"Change {name}"):
            menu = ui.menu().props("role=menu").on("before-show", fill)

    async def _care(self, work: Callable[[Campaign], Care]) -> Care:
        done: list[Care] = []

        def revise(saved: Campaign) -> Campaign:
            done.append(work(saved))
            return done[0].campaign

        await self._change(revise)
        return done[0]

    def _ask_to_remove(self, name: str) -> None:
        async def remove() -> None:
            with mistakes_toasted():
                await self._change(partial(without_character, name=name))

        words = "The campaign forgets the sheet, the injuries and the player's link. This cannot be undone."
        confirm(f"Remove {name}?", words, "Remove", remove)

    # Sheets

    def _make(self) -> None:
        draft = encounter_draft(self._shown)
        with mistakes_toasted():
            index = draft.add({"name": "Newcomer"}, PARTY)
            self._edit(draft, index, None, {})

    def _edit_character(self, name: str) -> None:
        draft = encounter_draft(self._shown)
        index = draft.names.index(name)
        self._edit(draft, index, name, deepcopy(draft.combatants[index]))

    def _edit(self, draft: Draft, index: int, name: str | None, shown: Data) -> None:
        """Only what differs from `shown` is saved, because another page may have changed the rest."""

        def revise(saved: Campaign) -> Campaign:
            sheet = find_character(saved, name).sheet if name else {}
            return with_edited_sheet(saved, name, with_changes(sheet, shown, draft.combatants[index]))

        async def save() -> None:
            ui.context.client.content.classes(remove=_UNSAVED)
            try:
                await self._change(revise)
            except FracasError as error:
                words = f"{heading_case(worded(error))} If you cancel, your changes are dropped."
                again = partial(self._edit, draft, index, name, shown)
                confirm("The sheet is not saved", words, "Edit it again", again)

        edit_member(_SheetContext(self._host, self._library, draft, "", {}, {}), index, page_bound(save))

    def _pick(self) -> None:
        def picked(item: LibraryItem) -> None:
            take = partial(self._take, PartyFiles(), [item.entry])
            if self._is_known(item.entry):
                words = f"The party has a {item.name}, whose sheet this one replaces. Injuries are kept."
                confirm(f"Update {item.name}?", words, "Update", take)
            else:
                ui.timer(0, take, once=True)  # The picker cannot wait for it.

        pick(self._library, self._shown.game, COMBATANT, picked)

    async def _read_files(self, event: MultiUploadEventArguments) -> None:
        files = {file.name: await file.read() for file in event.files}
        self._upload.reset()
        with while_page_is_open(), mistakes_shown(self._status):
            party = encounter_draft(self._shown).to_dict()
            found = await self._host.workers.run(read_party_files, files, party, self._library.weapon_lists)
            if found.imported.items:
                await run.io_bound(self._library.add, found.imported.items)
            if len(found.sheets) > len(files):
                self._ask_who_joins(found)
            else:
                await self._take(found, found.sheets)

    def _ask_who_joins(self, found: PartyFiles) -> None:
        """A file with several combatants may have foes among them."""
        sheets = sorted(found.sheets, key=lambda each: not self._is_known(each))[:_MOST_OFFERED]
        names = [str(each["name"]) for each in sheets]

        async def take() -> None:
            if not (ticked.value or found.homebrew):
                ticked.show_mistake("Tick each one who is in the party.")
                return
            window.close()
            await self._take(found, [each for each in sheets if str(each["name"]) in ticked.value])

        with dialog("Who is in the party?") as window:
            known = [str(each["name"]) for each in sheets if self._is_known(each)]
            ticked = Control("several", "Characters", known, options=names)
            if more := found.sheets[_MOST_OFFERED:]:
                text(f"The files have {len(more):,} more, which are not listed here.", "small muted")
            button("Take them", take, kind="primary").classes("once")

    def _is_known(self, sheet: Data) -> bool:
        return known_spelling(str(sheet["name"]), self._shown.names) in self._shown.names

    async def _take(self, found: PartyFiles, sheets: Sequence[Data]) -> None:
        updated = [str(each["name"]) for each in sheets if self._is_known(each)]
        added = [str(each["name"]) for each in sheets if not self._is_known(each)]
        with mistakes_shown(self._status):
            await self._change(lambda saved: with_sheets(with_more_homebrew(saved, found.homebrew), sheets))
            with self._status:
                if added:
                    notice(f"Added {listed(added)}.", "good")
                if updated:
                    notice(f"Updated {listed(updated)}. Injuries and used supplies are kept.", "good")
                if found.homebrew:
                    notice(f"Loaded {counted(len(found.homebrew), 'trait')} of homebrew.", "good")
                if found.rules:
                    rules = listed(map(heading, found.rules))
                    notice(f"The file's rules are not taken: {rules}. Set them under House rules.", "warn")
                unread = found.imported.unread
                warning_notices(unread)
                if warnings := [each for each in found.imported.warnings if each not in unread]:
                    with fold(counted(len(warnings), "warning")):
                        warning_notices(warnings)

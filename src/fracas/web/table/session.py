"""One browser's session at a fight. It holds what the page shows, and sends the page's changes."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from nicegui import run, ui

from fracas.api.host import Host
from fracas.core.errors import FracasError, page_text
from fracas.core.explained_chance import Ask
from fracas.core.game import Game
from fracas.core.spec import Data
from fracas.service.fights.encounter import Encounter
from fracas.service.fights.folder import Seat
from fracas.service.fights.log import FightLog
from fracas.service.fights.menu import AvailableAction
from fracas.service.fights.optional_traits import OptionalTraits
from fracas.service.fights.results import ActionResult
from fracas.service.fights.view import FightView
from fracas.store.errors import StaleRevision, StorageError
from fracas.store.table_settings import TableSettings
from fracas.web.forms.field_types import table_type
from fracas.web.forms.scalars import field_label
from fracas.web.messages import worded
from fracas.web.parts import toast

T = TypeVar("T")
ShowError = Callable[[str], Any]

LOG_PAGE = 12
_POLL_SECONDS = 0.4


@dataclass(frozen=True)
class PageData:
    """What a page draws. It is read from the viewer's own `Encounter`, so it holds no secrets."""

    game: Game
    view: FightView
    log: FightLog
    offers: dict[str, AvailableAction]
    warnings: tuple[str, ...]
    settings: TableSettings
    optional_traits: OptionalTraits

    @classmethod
    def read(cls, encounter: Encounter, entries: int = LOG_PAGE) -> Self:
        # The view is read first: if the fight moves on meanwhile, its old revision causes a reload.
        view = encounter.show()
        offers = {offer.id: offer for offer in encounter.actions()}
        assert encounter.path
        settings = TableSettings.load(encounter.path)
        unread = TableSettings.load_warnings(encounter.path) if encounter.viewer.is_gm else ()
        warnings = (*unread, *view.warnings, *_scenario_warnings(encounter))
        question = view.waiting.question if view.waiting else None
        optional = OptionalTraits.read(encounter.path, encounter.viewer, question)
        return cls(encounter.game, view, encounter.log(entries), offers, warnings, settings, optional)


def _scenario_warnings(encounter: Encounter) -> list[str]:
    """They are saved as the command line words them. The sheets still have a page's wording."""
    saved = list(encounter.warnings)
    with suppress(StorageError):
        sheets = [each.sheet for each in encounter.state.combatants.values()] if saved else []
        for warning in {warning for sheet in sheets for warning in sheet.warnings()}:
            saved = [each.replace(warning, page_text(warning)) for each in saved]
    return saved


class TableSession:
    """Files are read and rules are run in threads. Watchers are called on the event loop."""

    def __init__(self, host: Host, fight: str, encounter: Encounter, data: PageData) -> None:
        assert encounter.path
        self.host = host
        self.fight = fight
        self.encounter = encounter
        self.path: Path = encounter.path
        self.viewer = encounter.viewer
        self.data = data
        self.client = ui.context.client
        self.on_read_error: ShowError = toast
        """It is called with the reason why the fight cannot be read, and with "" once it can be."""
        self.has_undone = data.view.can_redo
        """Whether an action was undone or cancelled. The next roll may then repeat its dice."""
        self._watchers: list[Callable[[PageData], Any]] = []
        self._entries = LOG_PAGE
        self._reloading = asyncio.Lock()
        self._changing = 0
        ui.timer(_POLL_SECONDS, self._poll)

    @classmethod
    async def for_game_master(cls, host: Host, fight: str) -> Self:
        encounter = await run.io_bound(host.fights.open, fight)
        return cls(host, fight, encounter, await run.io_bound(PageData.read, encounter))

    @classmethod
    async def for_seat(cls, host: Host, seat: Seat) -> Self:
        whole = await run.io_bound(host.fights.open, seat.fight)
        encounter = await run.io_bound(whole.as_player, seat.who) if seat.who else whole.as_screen()
        return cls(host, seat.fight, encounter, await run.io_bound(PageData.read, encounter))

    def watch(self, watcher: Callable[[PageData], Any]) -> None:
        """Call `watcher` now, and again after anyone changes the fight."""
        self._watchers.append(watcher)
        watcher(self.data)

    async def show_earlier(self) -> None:
        self._entries += 4 * LOG_PAGE
        await self._reload()

    async def change(
        self,
        work: Callable[[Encounter], T],
        show_error: ShowError = toast,
        offer: AvailableAction | None = None,
    ) -> T | None:
        """Return the result of `work`, or None if it was refused. `work` must pass the shown revision."""
        result, repeated = None, self._changing > 0
        self._changing += 1
        with self.client:
            try:
                result = await run.io_bound(work, self.encounter)
            except StaleRevision:
                if not repeated:
                    toast("The fight had moved on, so nothing was done. Check the page and try again.")
            except FracasError as error:
                show_error(self.error_text(error, offer))
            finally:
                self._changing -= 1
            await self._poll()
        return result

    async def act(
        self,
        action: str,
        fields: Data,
        revision: int | None,
        *,
        choices: Mapping[str, str] | None = None,
        real_dice: bool | None = None,
        overrule: bool = False,
        reroll: bool = False,
        show_error: ShowError = toast,
    ) -> ActionResult | None:
        """`real_dice` defaults to the table's setting for rolls between turns."""

        def work(encounter: Encounter) -> ActionResult:
            ask = self._ask(action, fields, real_dice)
            return encounter.act(
                action,
                fields,
                choices=choices,
                ask=ask,
                overrule=overrule,
                reroll=reroll,
                revision=revision,
                simultaneous=True,
            )

        return await self.change(work, show_error, self.data.offers.get(action))

    def error_text(self, error: FracasError, offer: AvailableAction | None = None) -> str:
        """If `offer` is given, the message names a field by its label in that action's form."""
        if isinstance(error, StorageError) and not self.viewer.is_gm:
            return "The fight's file cannot be used just now. Tell the game master."
        fields = table_type(offer.model).fields if offer else {}
        if error.place in fields:
            return f"{field_label(error.place, fields[error.place])}: {worded(error, place=False)}"
        return worded(error)

    def _ask(self, action: str, fields: Data, real_dice: bool | None) -> Ask:
        settings = TableSettings.load(self.path)
        if real_dice is None:
            real_dice = settings.real_dice_between_turns
        if self.viewer.player:
            return settings.players_ask(self.viewer.player, real_dice=real_dice, clock=self.data.view.clock)
        actor = fields.get(self.data.offers[action].model.actor_field or "")
        return settings.game_masters_ask(actor, real_dice=real_dice)

    async def _poll(self) -> None:
        """Poll the file, because the command line can change it from another process."""
        try:
            if await run.io_bound(lambda: self.encounter.revision) != self.data.view.revision:
                await self._reload()
        except FracasError as error:
            self.on_read_error(self.error_text(error))
        else:
            self.on_read_error("")

    async def _reload(self) -> None:
        async with self._reloading:
            data = await run.io_bound(PageData.read, self.encounter, self._entries)
            if data == self.data or self.client.is_deleted:
                return
            cancelled = (
                self.data.view.waiting and not data.view.waiting and data.log.total == self.data.log.total
            )
            self.has_undone |= data.view.can_redo or bool(cancelled)
            self.data = data
            with self.client:
                for watcher in self._watchers:
                    watcher(data)

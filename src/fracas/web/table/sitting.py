"""One browser's seat at a fight: what it last saw, and its way of changing things."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from nicegui import run, ui

from fracas.api.access import Seat
from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.core.explained_chance import Ask
from fracas.core.game import Game
from fracas.core.spec import Data
from fracas.service.fights.encounter import Encounter
from fracas.service.fights.log import FightLog
from fracas.service.fights.menu import Offer
from fracas.service.fights.results import ActionResult
from fracas.service.fights.view import FightView
from fracas.store.errors import StaleRevision, StorageError
from fracas.web.forms.field_types import table_type
from fracas.web.forms.singles import field_label
from fracas.web.messages import worded
from fracas.web.parts import toast
from fracas.web.table.customs import Customs

T = TypeVar("T")
Complain = Callable[[str], Any]

LOG_PAGE = 12
_POLL_SECONDS = 0.4


@dataclass(frozen=True)
class Look:
    """All that a page draws. It comes from the viewer's own `Encounter`, so it holds nothing secret."""

    game: Game
    view: FightView
    log: FightLog
    offers: dict[str, Offer]
    warnings: tuple[str, ...]
    customs: Customs

    @classmethod
    def at(cls, encounter: Encounter, entries: int = LOG_PAGE) -> Self:
        # The view is read first: if the fight moves on meanwhile, its old revision brings another look.
        view = encounter.show()
        offers = {offer.id: offer for offer in encounter.actions()}
        assert encounter.path
        customs = Customs.beside(encounter.path)
        trouble = Customs.trouble_beside(encounter.path) if encounter.viewer.referee else ()
        warnings = (*trouble, *view.warnings, *encounter.warnings)
        return cls(encounter.game, view, encounter.log(entries), offers, warnings, customs)


class Sitting:
    """Files are read and rules are run in threads. Watchers are called on the event loop."""

    def __init__(self, host: Host, fight: str, encounter: Encounter, look: Look) -> None:
        assert encounter.path
        self.host = host
        self.fight = fight
        self.encounter = encounter
        self.path: Path = encounter.path
        self.viewer = encounter.viewer
        self.look = look
        self.client = ui.context.client
        self.on_trouble: Complain = toast
        """Hears why the fight cannot be read, and "" once it can."""
        self.rewound = look.view.can_redo
        """Whether something has been taken back, so that the same dice may be about to fall again."""
        self._watchers: list[Callable[[Look], Any]] = []
        self._entries = LOG_PAGE
        self._looking = asyncio.Lock()
        self._changing = 0
        ui.timer(_POLL_SECONDS, self._poll)

    @classmethod
    async def of_game_master(cls, host: Host, fight: str) -> Self:
        encounter = await run.io_bound(host.fights.open, fight)
        return cls(host, fight, encounter, await run.io_bound(Look.at, encounter))

    @classmethod
    async def at(cls, host: Host, seat: Seat) -> Self:
        whole = await run.io_bound(host.fights.open, seat.fight)
        encounter = await run.io_bound(whole.as_player, seat.who) if seat.who else whole.as_screen()
        return cls(host, seat.fight, encounter, await run.io_bound(Look.at, encounter))

    def watch(self, watcher: Callable[[Look], Any]) -> None:
        """Call it now, and after every change by anyone."""
        self._watchers.append(watcher)
        watcher(self.look)

    async def show_earlier(self) -> None:
        self._entries += 4 * LOG_PAGE
        await self._look_again()

    async def change(
        self, work: Callable[[Encounter], T], complain: Complain = toast, offer: Offer | None = None
    ) -> T | None:
        """Give what `work` gives, or None if it was refused. It must pass on the revision that was seen."""
        result, repeated = None, self._changing > 0
        self._changing += 1
        with self.client:
            try:
                result = await run.io_bound(work, self.encounter)
            except StaleRevision:
                if not repeated:
                    toast("The fight had moved on, so nothing was done. Look again.")
            except FracasError as error:
                complain(self.words_for(error, offer))
            finally:
                self._changing -= 1
            await self._poll()
        return result

    async def act(
        self,
        action: str,
        fields: Data,
        revision: int,
        *,
        real_dice: bool | None = None,
        overrule: bool = False,
        reroll: bool = False,
        complain: Complain = toast,
    ) -> ActionResult | None:
        """With `real_dice` left out, it is as the table has it between turns."""

        def work(encounter: Encounter) -> ActionResult:
            ask = self._ask(action, fields, real_dice)
            return encounter.act(
                action,
                fields,
                ask=ask,
                overrule=overrule,
                reroll=reroll,
                revision=revision,
                simultaneous=True,
            )

        return await self.change(work, complain, self.look.offers.get(action))

    def words_for(self, error: FracasError, offer: Offer | None = None) -> str:
        """With the `offer` that it is about, a field goes by its label in that action's form."""
        if isinstance(error, StorageError) and not self.viewer.referee:
            return "The fight's file cannot be used just now. Tell the game master."
        fields = table_type(offer.model).fields if offer else {}
        if error.place in fields:
            return f"{field_label(error.place, fields[error.place])}: {worded(error, place=False)}"
        return worded(error)

    def _ask(self, action: str, fields: Data, real_dice: bool | None) -> Ask:
        customs = Customs.beside(self.path)
        if real_dice is None:
            real_dice = customs.real_dice_between_turns
        if self.viewer.player:
            return customs.players_ask(self.viewer.player, real_dice=real_dice, clock=self.look.view.clock)
        actor = fields.get(self.look.offers[action].model.actor_field or "")
        return customs.game_masters_ask(actor, real_dice=real_dice)

    async def _poll(self) -> None:
        """The file is what is watched, since the command line changes it from another process."""
        try:
            if await run.io_bound(lambda: self.encounter.revision) != self.look.view.revision:
                await self._look_again()
        except FracasError as error:
            self.on_trouble(self.words_for(error))
        else:
            self.on_trouble("")

    async def _look_again(self) -> None:
        async with self._looking:
            look = await run.io_bound(Look.at, self.encounter, self._entries)
            if look == self.look or self.client.is_deleted:
                return
            dropped = (
                self.look.view.waiting and not look.view.waiting and look.log.total == self.look.log.total
            )
            self.rewound |= look.view.can_redo or bool(dropped)
            self.look = look
            with self.client:
                for watcher in self._watchers:
                    watcher(look)

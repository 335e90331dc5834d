"""The game master's own actions, each in a dialog so that the action in hand is left as it is."""

from fracas.core.gm_actions import AddCombatant, EndCondition
from fracas.core.spec import Data
from fracas.service.fights.encounter import Encounter
from fracas.service.fights.menu import Offer
from fracas.service.fights.results import ActionResult
from fracas.web.library import Library
from fracas.web.parts import dialog, text
from fracas.web.table.composer import Composer
from fracas.web.table.form_memory import FormState
from fracas.web.table.newcomer import Newcomer
from fracas.web.table.pieces import action_words, help_words
from fracas.web.table.sitting import Sitting


class Rulings:
    def __init__(self, sitting: Sitting, library: Library) -> None:
        self._sitting = sitting
        self._library = library

    def about_a_combatant(self) -> list[Offer]:
        return [
            each for each in self._sitting.look.offers.values() if each.referee_only and "who" in each.fields
        ]

    async def make(self, action: str, fields: Data, revision: int) -> None:
        """With no dialog, for one that a single press says all about. Undo takes it back."""
        await self._sitting.act(action, fields, revision)

    async def end_condition(self, who: str, place: int, revision: int) -> None:
        """Only that one, where several have its name."""

        def work(encounter: Encounter) -> ActionResult:
            owner, fields = encounter.state.combatants.get(who), {"who": who}
            # It can be gone only if the revision is stale, and then `act` says so.
            for held in owner.conditions[place : place + 1] if owner else ():
                fields |= {"condition": held.name, "detail": held.detail}
            return encounter.act(EndCondition.id, fields, revision=revision)

        await self._sitting.change(work)

    def open(self, action: str, fields: Data | None = None) -> None:
        offer = self._sitting.look.offers[action]
        given = {key: value for key, value in (fields or {}).items() if key in offer.fields}
        with dialog(action_words(action)) as window:
            window.props("no-backdrop-dismiss")  # A stray tap must not throw away what has been typed.
            text(help_words(offer), "muted")
            state = FormState(offer, given)
            newcomer = Newcomer(self._sitting, self._library, state) if offer.model is AddCombatant else None
            composer = Composer(
                self._sitting,
                state,
                on_taken=lambda result: window.close(),
                on_preview=lambda preview, forecast: newcomer.follow_copy() if newcomer else None,
            )
            if newcomer:
                newcomer.form = composer.form

"""The game master's own actions. Each opens in a dialog, so that the open attack form is kept."""

from fracas.core.gm_actions import AddCombatant, EndCondition
from fracas.core.gm_homebrew import AddHomebrew
from fracas.core.spec import Data
from fracas.service.fights.encounter import Encounter
from fracas.service.fights.menu import AvailableAction
from fracas.service.fights.results import ActionResult
from fracas.web.library import Library
from fracas.web.parts import dialog, text
from fracas.web.table.action_editor import ActionEditor
from fracas.web.table.add_combatant import AddCombatantFields
from fracas.web.table.form_memory import FormState
from fracas.web.table.new_condition import NewConditionDialog
from fracas.web.table.session import TableSession
from fracas.web.table.widgets import action_help, action_label


class GMControls:
    def __init__(self, session: TableSession, library: Library) -> None:
        self._session = session
        self._library = library

    def combatant_actions(self) -> list[AvailableAction]:
        return [each for each in self._session.data.offers.values() if each.gm_only and "who" in each.fields]

    async def apply(self, action: str, fields: Data, revision: int) -> None:
        """Take an action at once, with no dialog. Undo takes it back."""
        await self._session.act(action, fields, revision)

    async def end_condition(self, who: str, index: int, revision: int) -> None:
        """End only the condition at that index, even if others have the same name."""

        def work(encounter: Encounter) -> ActionResult:
            owner, fields = encounter.state.combatants.get(who), {"who": who}
            # The condition can be missing only if the revision is stale, which `act` reports.
            for held in owner.conditions[index : index + 1] if owner else ():
                fields |= {"condition": held.name, "detail": held.detail}
            return encounter.act(EndCondition.id, fields, revision=revision)

        await self._session.change(work)

    def open(self, action: str, fields: Data | None = None) -> None:
        if action == AddHomebrew.id:
            NewConditionDialog(self._session, (fields or {}).get("who"))
            return
        offer = self._session.data.offers[action]
        given = {key: value for key, value in (fields or {}).items() if key in offer.fields}
        with dialog(action_label(action)) as window:
            window.props("no-backdrop-dismiss")  # A stray tap must not throw away what has been typed.
            text(action_help(offer), "muted")
            state = FormState(offer, given)
            extra_fields = (
                AddCombatantFields(self._session, self._library, state)
                if offer.model is AddCombatant
                else None
            )
            editor = ActionEditor(
                self._session,
                state,
                on_taken=lambda result: window.close(),
                on_preview=lambda preview, forecast: extra_fields.follow_copy() if extra_fields else None,
            )
            if extra_fields:
                extra_fields.form = editor.form

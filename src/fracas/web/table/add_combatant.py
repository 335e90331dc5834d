"""The Add combatant dialog's extra controls, which choose a side and a sheet to start from."""

from typing import Any

from fracas.core.names import known_spelling
from fracas.service.pages.library import COMBATANT, LibraryItem
from fracas.web.forms.control import Control
from fracas.web.library import Library
from fracas.web.parts import box, button
from fracas.web.picker import pick
from fracas.web.table.action_form import ActionForm
from fracas.web.table.form_memory import FormState
from fracas.web.table.session import TableSession

_NEW_SIDE = ""


class AddCombatantFields:
    """The side is always given, since a newcomer without one would be a side of its own."""

    def __init__(self, session: TableSession, library: Library, state: FormState) -> None:
        self._session = session
        self._library = library
        self._state = state
        self._copied: str | None = None
        self.form: ActionForm | None = None
        self._sides = list(dict.fromkeys(each.side for each in session.data.view.combatants.values()))
        button("Choose from imports and examples", self._pick, icon="person_search")
        options = {side: side for side in self._sides} | {_NEW_SIDE: "A new side"}
        with box("fields roomy"):
            self._side = Control("choice", "Side", None, self._choose_side, options=options)
            self._new_side = Control("text", "Name of the new side", "", self._name_side)
        self._choose_side(self._sides[-1])

    def follow_copy(self) -> None:
        """A copy starts on its original's side."""
        before, self._copied = self._copied, self._state.values.get("like")
        original = self._session.data.view.combatants.get(self._copied or "")
        if original and before != self._copied and original.side in self._sides:
            self._choose_side(original.side)

    def _choose_side(self, side: str) -> None:
        self._side.set_value(side)
        self._new_side.visible = side == _NEW_SIDE
        self._name_side(side or self._new_side.value)

    def _name_side(self, side: str) -> None:
        self._state.fixed["side"] = side.strip() or None

    def _pick(self) -> None:
        game = self._session.data.game

        def chosen(item: LibraryItem) -> None:
            sheet: dict[str, Any] = game.sheet.respell(item.entry)
            if (side := known_spelling(str(sheet.pop("side", "")), self._sides)) in self._sides:
                self._choose_side(side)
            if self.form:
                self.form.fill({"name": sheet.pop("name", None), "like": None, "sheet": sheet})

        pick(self._library, game.id, COMBATANT, chosen)

"""The form for one of a draft's combatants."""

from collections.abc import Callable
from typing import Any

from fracas.core.scenario import read_combatant
from fracas.core.spec import Data
from fracas.service.pages.drafts import Draft
from fracas.service.pages.homebrew import traits_by_field
from fracas.service.pages.mistakes import mistake_of
from fracas.web.forms.form import Form
from fracas.web.setup_page import usual_sheet_fields

_EDITED_ELSEWHERE = ("weapons", "side", "at")
"""These have the weapon's editor, the side's card and the map."""


class SheetForm:
    def __init__(self, draft: Draft, index: int, on_change: Callable[[], Any]) -> None:
        self._draft = draft
        self._index = index
        self._on_change = on_change
        self._form = Form(
            draft.game.sheet,
            self._own_fields(),
            self._changed,
            first=usual_sheet_fields(draft.game),
            hidden=_EDITED_ELSEWHERE,
            names=self._others,
            suggestions=traits_by_field(draft.game),
        )
        self._mark()

    def refresh(self) -> None:
        """Follow another combatant that has been renamed, since this sheet may name it."""
        if self._form.values != (fields := self._own_fields()):
            self._form.update(dict.fromkeys(self._form.values) | fields)
        self._form.refresh_names()
        self._mark()

    def _mark(self) -> None:
        self._form.mark(mistake_of(read_combatant, self._draft.game, self._draft.combatants[self._index]))

    def _own_fields(self) -> dict[str, Any]:
        table = self._draft.combatants[self._index]
        return {key: value for key, value in table.items() if key not in _EDITED_ELSEWHERE}

    def _others(self, kind: str, field: str, values: Data) -> list[str]:
        if kind != "combatant":
            return self._draft.weapon_names(self._index)
        return [name for index, name in enumerate(self._draft.names) if index != self._index]

    def _changed(self, values: dict[str, Any]) -> None:
        table = self._draft.combatants[self._index]
        self._draft.revise(
            self._index, values | {key: table[key] for key in _EDITED_ELSEWHERE if key in table}
        )
        self._mark()
        self._on_change()

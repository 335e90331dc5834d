"""The form for one of a draft's combatants."""

from collections.abc import Callable
from typing import Any

from fracas.service.pages.drafts import Draft
from fracas.web.forms.form import Form
from fracas.web.workbench import usual_sheet_fields

_EDITED_ELSEWHERE = ("weapons", "side", "at")
"""These have the weapon's editor, the side's card and the map."""


def sheet_form(draft: Draft, index: int, on_change: Callable[[], Any]) -> None:
    def changed(values: dict[str, Any]) -> None:
        own = {key: value for key, value in values.items() if key not in _EDITED_ELSEWHERE}
        others = {key: value for key, value in draft.combatants[index].items() if key in _EDITED_ELSEWHERE}
        draft.revise(index, own | others)
        on_change()

    first = usual_sheet_fields(draft.game)
    Form(draft.game.sheet, draft.combatants[index], changed, first=first, hidden=_EDITED_ELSEWHERE)

"""A form for any of a game's models: a sheet, a setting or an action."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from nicegui import ui

from fracas.core.actions import Action, Attack, Choices, naming_fields
from fracas.core.errors import FracasError
from fracas.core.spec import Data, Spec
from fracas.web.forms.editors import TableEditor
from fracas.web.forms.field_types import table_type

Names = Callable[[str, str, Data], list[str]]
"""From a kind ("combatant" or "weapon"), a field and the form's values, to that field's choices."""


class Form:
    """Shows the fields that are required, in use or among `first`, and the rest on request.

    `values` is plain data for the model to read, and holds only what has been given. `choices` gives the
    known answers for a field, from its name and the form's values. `labels` replace those of the model.
    `suggestions` are names to offer in a field that holds a list or a table. `in_hand` gives the weapon
    that a field stands for while it is left out.
    """

    def __init__(
        self,
        model: type[Spec],
        values: Mapping[str, Any] | None = None,
        on_change: Callable[[dict[str, Any]], Any] | None = None,
        *,
        first: Collection[str] = (),
        hidden: Collection[str] = (),
        names: Names = lambda kind, field, values: [],
        choices: Callable[[str, Data], Choices | None] = lambda field, values: None,
        in_hand: Callable[[str, Data], str | None] = lambda field, values: None,
        labels: Mapping[str, str] | None = None,
        suggestions: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._on_change = on_change
        self._names = names
        self._choices = choices
        self._offered_names: dict[tuple[str, str], list[str]] = {}
        self._offered_choices: dict[str, Choices | None] = {}
        if issubclass(model, Attack):
            first = [*first, *Attack.model_fields]
        elif issubclass(model, Action):
            first = [*first, *naming_fields(model, "combatant"), *naming_fields(model, "weapon")]
        self._table = TableEditor(table_type(model), values or {}, self._changed, first, hidden)
        self._table.names, self._table.choices = self._names_for, self._choices_for
        self._table.in_hand = lambda field: in_hand(field, self._table.values)
        self._table.labels, self._table.suggestions = labels or {}, suggestions or {}
        self._table.draw()
        self.element = self._table.element

    @property
    def values(self) -> dict[str, Any]:
        return dict(self._table.values)

    def update(self, changes: Data) -> None:
        """Set some fields, without calling `on_change`. None empties one."""
        merged = {**self._table.values, **changes}
        self._table.values = {key: value for key, value in merged.items() if value is not None}
        self._table.redraw()

    def control_of(self, field: str) -> ui.element | None:
        editor = self._table.editors.get(field)
        return editor.element if editor else None

    def mark(self, error: FracasError | None, *, within: str = "") -> bool:
        """See `TableEditor.mark`."""
        return self._table.mark(error, within=within)

    def refresh_names(self) -> None:
        """Offer the names and choices that hold now, and drop an answer that was one and is no longer."""
        values, changes = self._table.values, {}
        for (kind, field), before in list(self._offered_names.items()):
            if (now := self._names_for(kind, field)) and now != before:
                value = values.get(field)
                changes[field] = None if value in before and value not in now else value
        for field, offered in list(self._offered_choices.items()):
            if (known := self._choices_for(field)) and known != offered:
                value = values.get(field)
                gone = offered and known.closed and value in offered.options and value not in known.options
                changes[field] = None if gone else value
        if changes:
            self.update(changes)

    def _names_for(self, kind: str, field: str) -> list[str]:
        self._offered_names[kind, field] = self._names(kind, field, self._table.values)
        return self._offered_names[kind, field]

    def _choices_for(self, field: str) -> Choices | None:
        self._offered_choices[field] = self._choices(field, self._table.values)
        return self._offered_choices[field]

    def _changed(self) -> None:
        self.refresh_names()
        if self._on_change:
            self._on_change(self.values)

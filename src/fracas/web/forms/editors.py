"""An editor for any value that a field can hold. Editors nest as the values do."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from fracas.core.actions import Choices
from fracas.core.wording import counted
from fracas.service.text import cell
from fracas.web.forms.control import Control
from fracas.web.forms.conversions import Converted, converted
from fracas.web.forms.field_types import FieldType, Kind
from fracas.web.forms.singles import (
    CHOOSE,
    Setter,
    as_offered,
    field_label,
    in_sentence,
    label_of,
    single_control,
)
from fracas.web.parts import box, button, icon_button, labelled, prose, remove_button, text

_FEW_FIELDS = 4
_BULKY = 120
"""A list or table of more characters than this is summed up in a line until it is asked for."""
_ORDINALS = ("first", "second", "third", "fourth")
_UNNAMED = {"combatant": "Default", "weapon": "In hand"}
_WAYS = {Kind.TABLE: "fields", Kind.MAPPING: "a table", Kind.LIST: "a list", Kind.ROW: "numbers"}


@dataclass
class Editor:
    """Edits one value, and tells `on_change` of each new one."""

    type: FieldType
    label: str
    value: Any
    on_change: Setter
    names: Callable[[str], list[str]] = lambda kind: []
    """The choices for a field that names a "combatant" or a "weapon"."""
    _before_switch: dict[Kind, Any] = field(default_factory=dict)
    """The value in each form that it was switched from, until it is edited."""

    def draw(self) -> None:
        form = self.type.form_for(self.value)
        if form.single and self.type.forms[-1].single:
            self._draw(form)
            return
        self._frame = box("group")
        if form.single or form.lists_names or len(str(self.value)) <= _BULKY:
            self._redraw(form)
            return
        with self._frame.classes("wide"):
            text(self.label, "group-label")
            with box("entry summed-up"):
                text(_gist(self.value), "small")
                unfold = button("Edit", partial(self._redraw, form), icon="expand_more", kind="quiet")
                labelled(unfold, f"Edit {in_sentence(self.label)}")

    def _redraw(self, form: FieldType) -> None:
        self._frame.clear()
        self._frame.classes(replace="group" if form.single and len(str(self.value)) <= 24 else "group wide")
        with self._frame:
            if other := self._next_form(form):
                with box("entry switchable"):
                    with box("group"):
                        self._draw(form)
                    way = _WAYS.get(other.kind, "one value")
                    icon = "short_text" if other.single else "tune"
                    icon_button(
                        icon, f"Write {in_sentence(self.label)} as {way}", partial(self._switch, form, other)
                    )
            else:
                self._draw(form)

    def _next_form(self, form: FieldType) -> FieldType | None:
        forms = self.type.forms
        if form not in forms:
            return None if form.single == forms[-1].single else forms[-1]
        return forms[(forms.index(form) + 1) % len(forms)] if len(forms) > 1 else None

    def _switch(self, form: FieldType, other: FieldType) -> None:
        """A value that cannot be converted stays in force until the new form is filled in."""
        old = self._before_switch.setdefault(form.kind, self.value)
        if other.kind in self._before_switch:
            new: Converted | None = Converted(self._before_switch[other.kind])
        else:
            new = converted(old, form, other)
        self.value = new.value if new else None
        self._redraw(other)
        remark = new.remark if new else f"It stays {_gist(old)} until you fill this in."
        with self._frame:
            self._remark = text(remark, "group-remark").props("role=status")
        if new:
            self.on_change(new.value)

    def _put(self, value: Any) -> None:
        if self._before_switch:
            self._before_switch.clear()
            self._remark.text = ""
        self.value = value
        self.on_change(value)

    def _part(self, type: FieldType, label: str, value: Any, put: Setter) -> None:
        Editor(type, label, value, put, self.names).draw()

    def _draw(self, form: FieldType) -> None:
        item = form.item.forms[0] if form.kind is Kind.LIST else None
        if form.names and (names := self.names(form.names)):
            self._name(form, names)
        elif form.single:
            single_control(form, self.label, self.value, self._put)
        elif item and item.names and (names := self.names(item.names)):
            self._several(form, {name: name for name in names})
        elif item and item.kind is Kind.CHOICE:
            self._several(form, {option: label_of(option) for option in item.options})
        elif form.kind is Kind.ROW:
            self._row(form)
        else:
            text(self.label, "group-label")
            {Kind.LIST: self._list, Kind.MAPPING: self._mapping, Kind.TABLE: self._table}[form.kind](form)

    def _name(self, form: FieldType, names: list[str]) -> None:
        value = self.value and as_offered(self.value, names)
        options: dict[Any, str] = {None: CHOOSE} if value is None else {}
        if "default" in form.schema:
            options = {None: _UNNAMED[form.names]}
        options |= {name: name for name in (*names, value) if name is not None}
        Control("choice", self.label, value, self._put, options=options, help=form.help)

    def _several(self, form: FieldType, options: dict[Any, str]) -> None:
        ticked = [as_offered(each, options) for each in self._items(form)]
        options |= {each: str(each) for each in ticked if each not in options}
        Control(
            "several", self.label, ticked, partial(self._put_items, form), options=options, help=form.help
        )

    def _items(self, form: FieldType) -> list[Any]:
        value = form.default if self.value is None else self.value
        return [value] if isinstance(value, str) else list(value or ())

    def _put_items(self, form: FieldType, items: list[Any]) -> None:
        kept = [item for item in items if item is not None]
        self._put(kept if kept or form.default else None)

    def _row(self, form: FieldType) -> None:
        cells = list(self.value or [None] * len(form.cells))

        def put(index: int, value: Any) -> None:
            cells[index] = value
            self._put([each or 0 for each in cells] if any(each is not None for each in cells) else None)

        with box("entry pair cells"):
            for index, each in enumerate(form.cells):
                title = each.title() or _ORDINALS[index]
                self._part(each, f"{self.label}: {title}", cells[index], partial(put, index))
        text(prose(form.help), "group-help")

    def _list(self, form: FieldType) -> None:
        items = self._items(form)

        def put(index: int, value: Any) -> None:
            items[index] = value
            self._put_items(form, items)

        def draw_item(index: int) -> None:
            self._part(form.item, f"{self.label} {index + 1}", items[index], partial(put, index))

        self._rows(form, items, draw_item, None, lambda: self._put_items(form, items))

    def _mapping(self, form: FieldType) -> None:
        pairs = list((self.value or {}).items())

        def changed() -> None:
            self._put({key: value for key, value in pairs if key and value is not None} or None)
            remark.text = _left_out(pairs)

        def put(index: int, part: int, value: Any) -> None:
            pairs[index] = (pairs[index][0], value) if part else (value, pairs[index][1])
            changed()

        def draw_pair(index: int) -> None:
            key, value = pairs[index]
            with box("entry pair"):
                self._part(form.key, f"{self.label} {index + 1}: name", key, partial(put, index, 0))
                self._part(form.item, f"{self.label} {index + 1}: value", value, partial(put, index, 1))

        self._rows(form, pairs, draw_pair, (None, None), changed)
        remark = text("", "group-remark").props("role=status")

    def _rows(
        self,
        form: FieldType,
        rows: list[Any],
        draw: Callable[[int], None],
        blank: Any,
        changed: Callable[[], None],
    ) -> None:
        frame = box("group")

        def redraw() -> None:
            with frame.clear():
                for index in range(len(rows)):
                    with box("entry unlabelled"):
                        draw(index)
                        remove_button(f"Remove {in_sentence(self.label)} {index + 1}", partial(remove, index))

        def remove(index: int) -> None:
            del rows[index]
            redraw()
            changed()

        def add() -> None:
            rows.append(blank)
            redraw()

        redraw()
        with box("cluster"):
            labelled(button("Add", add, icon="add", kind="quiet"), f"Add to {in_sentence(self.label)}")
            text(prose(form.help), "group-help grow")

    def _table(self, form: FieldType) -> None:
        with box("group-table"):
            table = TableEditor(form, self.value or {}, lambda: self._put(dict(table.values) or None))
            table.names = lambda kind, name: self.names(kind)
            table.draw()


def _left_out(pairs: list[tuple[Any, Any]]) -> str:
    """Says which row of a table of names and values does not count."""
    keys = [key for key, _ in pairs if key]
    for key, value in pairs:
        if key and value is None:
            return f"{key} has no value yet, so it is left out."
        if not key and value is not None:
            return "A row has no name yet, so it is left out."
        if keys.count(key) > 1:
            return f"{key} is given twice, and only the last one counts."
    return ""


def _gist(value: object) -> str:
    """Tables in a list go by their names."""
    if isinstance(value, list):
        return cell([each.get("name", each) if isinstance(each, Mapping) else each for each in value])
    return cell(value)


class TableEditor:
    """The fields in use and the main ones, then the rest on request."""

    def __init__(
        self,
        form: FieldType,
        values: Mapping[str, Any],
        on_change: Callable[[], Any],
        first: Collection[str] = (),
        hidden: Collection[str] = (),
    ) -> None:
        self.values = {as_offered(key, form.fields): value for key, value in values.items()}
        self.names: Callable[[str, str], list[str]] = lambda kind, name: []
        """The choices of that kind for the field of that name."""
        self.choices: Callable[[str], Choices | None] = lambda name: None
        self.labels: Mapping[str, str] = {}
        self._on_change = on_change
        # A key that the model does not know is shown too, so that it can be emptied.
        strays = [key for key in self.values if key not in form.fields][:_FEW_FIELDS]
        unknown = dict.fromkeys(strays, FieldType({}, {}))
        self._fields = {key: each for key, each in (form.fields | unknown).items() if key not in hidden}
        main = {*first, *self.values, *form.schema.get("required", ())}
        few = len(self._fields) <= _FEW_FIELDS
        self._main = [key for key in self._fields if few or key in main] or list(self._fields)[:_FEW_FIELDS]
        self._rest = [key for key in self._fields if key not in self._main]
        self._expanded = False

    def draw(self) -> None:
        with box("form stack tight") as self.element:
            self._main_box = box("fields")
            self._more = button("", self._toggle, kind="quiet")
            self._rest_box = box("fields explained")
        self._more.visible = bool(self._rest)
        self.redraw()

    def redraw(self) -> None:
        with self._main_box.clear():
            # Wide fields go last, so that they leave no gaps among the narrow ones.
            for key in sorted(self._main, key=self._is_wide):
                self._draw_field(key)
        self._draw_rest()

    def _toggle(self) -> None:
        self._expanded = not self._expanded
        self._draw_rest()

    def _draw_rest(self) -> None:
        self._more.text = "Fewer fields" if self._expanded else counted(len(self._rest), "more field")
        self._more.icon = "expand_less" if self._expanded else "expand_more"
        self._more.props["aria-expanded"] = str(self._expanded).lower()
        with self._rest_box.clear():
            for key in sorted(self._rest, key=self._is_wide) if self._expanded else ():
                self._draw_field(key)

    def _is_wide(self, key: str) -> bool:
        return not self._fields[key].form_for(self.values.get(key)).single

    def _draw_field(self, key: str) -> None:
        names = partial(lambda name, kind: self.names(kind, name), key)
        label = self.labels.get(key) or field_label(key, self._fields[key])
        offered = self._fields[key].offering(self.choices(key))
        Editor(offered, label, self.values.get(key), partial(self._put, key), names).draw()

    def _put(self, key: str, value: Any) -> None:
        if value is None:
            self.values.pop(key, None)
        else:
            self.values[key] = value
        self._on_change()

"""An editor for any value that a field can hold. Editors nest as the values do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from nicegui import ui

from fracas.core.actions import Choices
from fracas.core.errors import FracasError
from fracas.core.wording import counted
from fracas.service.text import cell
from fracas.web.forms.control import Control
from fracas.web.forms.conversions import Converted, converted
from fracas.web.forms.field_types import FieldKind, FieldType
from fracas.web.forms.scalars import (
    CHOOSE,
    Setter,
    as_offered,
    field_label,
    in_sentence,
    label_of,
    scalar_control,
)
from fracas.web.messages import field_path, worded
from fracas.web.parts import box, button, heading_case, icon_button, labelled, prose, remove_button, text

_FEW_FIELDS = 4
_LONG_VALUE = 120
"""A list or table of more characters than this is summed up in a line until it is asked for."""
_ORDINALS = ("first", "second", "third", "fourth")
_UNNAMED = {"combatant": "Default", "weapon": "In hand"}
_VARIANT_WORDS = {
    FieldKind.TABLE: "fields",
    FieldKind.MAPPING: "a table",
    FieldKind.LIST: "a list",
    FieldKind.ROW: "numbers",
}


@dataclass
class Editor:
    """Edits one value, and tells `on_change` of each new one."""

    type: FieldType
    label: str
    value: Any
    on_change: Setter
    names: Callable[[str], list[str]] = lambda kind: []
    """The choices for a field that names a "combatant" or a "weapon"."""
    _before_switch: dict[FieldKind, Any] = field(default_factory=dict)
    """The value in each variant that it was switched from, until it is edited."""
    _control: Control | None = None
    _parts: dict[str | int, "Editor"] = field(default_factory=dict)
    """The editors inside it, by key or by position."""
    _mistake: ui.element | None = None

    @property
    def element(self) -> ui.element:
        return self._control or self._frame

    def find(self, path: Sequence[str | int]) -> "Editor":
        """The innermost editor that is drawn on that path."""
        part = self._parts.get(path[0]) if path else None
        return part.find(path[1:]) if part else self

    def mark(self, mistake: str) -> None:
        """An empty message takes the mark away."""
        if self._mistake and not self._mistake.is_deleted:
            self._mistake.delete()
        if self._control:
            if not self._control.is_deleted:
                self._control.show_mistake(mistake)
        elif mistake and not self._frame.is_deleted:
            with self._frame:
                self._mistake = text(mistake, "field-mistake")

    def draw(self) -> None:
        variant = self.type.variant_for(self.value)
        if variant.is_scalar and self.type.variants[-1].is_scalar:
            self._draw(variant)
            return
        self._frame = box("group")
        if variant.is_scalar or variant.lists_names or len(str(self.value)) <= _LONG_VALUE:
            self._redraw(variant)
            return
        with self._frame.classes("wide"):
            text(self.label, "group-label")
            with box("entry summed-up"):
                text(_short_text(self.value), "small")
                unfold = button("Edit", partial(self._redraw, variant), icon="expand_more", kind="quiet")
                labelled(unfold, f"Edit {in_sentence(self.label)}")

    def _redraw(self, variant: FieldType) -> None:
        self._frame.clear()
        self._control, self._parts = None, {}
        self._frame.classes(
            replace="group" if variant.is_scalar and len(str(self.value)) <= 24 else "group wide"
        )
        with self._frame:
            if other := self._next_variant(variant):
                with box("entry switchable"):
                    with box("group"):
                        self._draw(variant)
                    way = _VARIANT_WORDS.get(other.kind, "one value")
                    icon = "short_text" if other.is_scalar else "tune"
                    icon_button(
                        icon,
                        f"Write {in_sentence(self.label)} as {way}",
                        partial(self._switch, variant, other),
                    )
            else:
                self._draw(variant)

    def _next_variant(self, variant: FieldType) -> FieldType | None:
        variants = self.type.variants
        if variant not in variants:
            return None if variant.is_scalar == variants[-1].is_scalar else variants[-1]
        return variants[(variants.index(variant) + 1) % len(variants)] if len(variants) > 1 else None

    def _switch(self, variant: FieldType, other: FieldType) -> None:
        """A value that cannot be converted stays in force until the new variant is filled in."""
        old = self._before_switch.setdefault(variant.kind, self.value)
        if other.kind in self._before_switch:
            new: Converted | None = Converted(self._before_switch[other.kind])
        else:
            new = converted(old, variant, other)
        self.value = new.value if new else None
        self._redraw(other)
        remark = new.remark if new else f"It stays {_short_text(old)} until you fill this in."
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

    def _part(self, type: FieldType, label: str, value: Any, put: Setter) -> "Editor":
        part = Editor(type, label, value, put, self.names)
        part.draw()
        return part

    def _draw(self, variant: FieldType) -> None:
        item = variant.item.variants[0] if variant.kind is FieldKind.LIST else None
        if variant.names and (names := self.names(variant.names)):
            self._name(variant, names)
        elif variant.is_scalar:
            self._control = scalar_control(variant, self.label, self.value, self._put)
        elif item and item.names and (names := self.names(item.names)):
            self._several(variant, {name: name for name in names})
        elif item and item.kind is FieldKind.CHOICE:
            self._several(variant, {option: label_of(option) for option in item.options})
        elif variant.kind is FieldKind.ROW:
            self._row(variant)
        else:
            text(self.label, "group-label")
            {FieldKind.LIST: self._list, FieldKind.MAPPING: self._mapping, FieldKind.TABLE: self._table}[
                variant.kind
            ](variant)

    def _name(self, variant: FieldType, names: list[str]) -> None:
        value = self.value and as_offered(self.value, names)
        options: dict[Any, str] = {None: CHOOSE} if value is None else {}
        if "default" in variant.schema:
            options = {None: variant.schema.get("x-unnamed") or _UNNAMED[variant.names]}
        options |= {name: name for name in (*names, value) if name is not None}
        if (held := variant.schema.get("x-in-hand")) in names and "x-unnamed" not in variant.schema:
            options[held] = f"{held} (in hand)"
            if "default" in variant.schema:
                del options[None]
                value = value or held
        self._control = Control("choice", self.label, value, self._put, options=options, help=variant.help)
        self._control.classes(f"names-{variant.names}")

    def _several(self, variant: FieldType, options: dict[Any, str]) -> None:
        ticked = [as_offered(each, options) for each in self._items(variant)]
        options |= {each: str(each) for each in ticked if each not in options}
        self._control = Control(
            "several",
            self.label,
            ticked,
            partial(self._put_items, variant),
            options=options,
            help=variant.help,
        )

    def _items(self, variant: FieldType) -> list[Any]:
        value = variant.default if self.value is None else self.value
        return [value] if isinstance(value, str) else list(value or ())

    def _put_items(self, variant: FieldType, items: list[Any]) -> None:
        kept = [item for item in items if item is not None]
        self._put(kept if kept or variant.default else None)

    def _row(self, variant: FieldType) -> None:
        cells = list(self.value or [None] * len(variant.cells))

        def put(index: int, value: Any) -> None:
            cells[index] = value
            self._put([each or 0 for each in cells] if any(each is not None for each in cells) else None)

        with box("entry pair cells"):
            for index, each in enumerate(variant.cells):
                title = each.title() or _ORDINALS[index]
                self._part(each, f"{self.label}: {title}", cells[index], partial(put, index))
        text(prose(variant.help), "group-help")

    def _list(self, variant: FieldType) -> None:
        items = self._items(variant)
        drawn: dict[int, Editor] = {}

        def put(index: int, value: Any) -> None:
            items[index] = value
            changed()

        def changed() -> None:
            number_parts()
            self._put_items(variant, items)

        def number_parts() -> None:
            # A blank row is left out of the value, so it has no position there.
            filled = (drawn[index] for index, item in enumerate(items) if item is not None)
            self._parts = dict(enumerate(filled))

        def draw_item(index: int) -> None:
            label = f"{self.label} {index + 1}"
            drawn[index] = self._part(variant.item, label, items[index], partial(put, index))
            if index == len(items) - 1:
                number_parts()

        self._rows(variant, items, draw_item, None, changed)

    def _mapping(self, variant: FieldType) -> None:
        pairs = list((self.value or {}).items())

        def changed() -> None:
            self._put({key: value for key, value in pairs if key and value is not None} or None)
            remark.text = _left_out(pairs)

        def put_key(index: int, key: Any) -> None:
            # A key is text in every file, even one such as "0".
            pairs[index] = (None if key is None else str(key), pairs[index][1])
            changed()

        def put_value(index: int, value: Any) -> None:
            pairs[index] = (pairs[index][0], value)
            changed()

        def draw_pair(index: int) -> None:
            key, value = pairs[index]
            with box("entry pair"):
                self._part(variant.key, f"{self.label} {index + 1}: name", key, partial(put_key, index))
                self._part(variant.item, f"{self.label} {index + 1}: value", value, partial(put_value, index))

        self._rows(variant, pairs, draw_pair, (None, None), changed)
        remark = text("", "group-remark").props("role=status")

    def _rows(
        self,
        variant: FieldType,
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
            text(prose(variant.help), "group-help grow")

    def _table(self, variant: FieldType) -> None:
        with box("group-table"):
            table = TableEditor(variant, self.value or {}, lambda: self._put(dict(table.values) or None))
            table.names = lambda kind, name: self.names(kind)
            table.draw()
        self._parts = table.editors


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


def _short_text(value: object) -> str:
    """Tables in a list go by their names."""
    if isinstance(value, list):
        return cell([each.get("name", each) if isinstance(each, Mapping) else each for each in value])
    return cell(value)


class TableEditor:
    """The fields in use and the main ones, then the rest on request."""

    def __init__(
        self,
        variant: FieldType,
        values: Mapping[str, Any],
        on_change: Callable[[], Any],
        first: Collection[str] = (),
        hidden: Collection[str] = (),
    ) -> None:
        self.values = {as_offered(key, variant.fields): value for key, value in values.items()}
        self.names: Callable[[str, str], list[str]] = lambda kind, name: []
        """The choices of that kind for the field of that name."""
        self.choices: Callable[[str], Choices | None] = lambda name: None
        self.in_hand: Callable[[str], str | None] = lambda name: None
        """The weapon in hand, for the field of that name."""
        self.labels: Mapping[str, str] = {}
        self.suggestions: Mapping[str, Sequence[str]] = {}
        self._on_change = on_change
        # A key that the model does not know is shown too, so that it can be emptied.
        unknown_keys = [key for key in self.values if key not in variant.fields][:_FEW_FIELDS]
        unknown = dict.fromkeys(unknown_keys, FieldType({}, {}))
        self._fields = {key: each for key, each in (variant.fields | unknown).items() if key not in hidden}
        main = {*first, *self.values, *variant.schema.get("required", ())}
        few = len(self._fields) <= _FEW_FIELDS
        self._main = [key for key in self._fields if few or key in main] or list(self._fields)[:_FEW_FIELDS]
        self._rest = [key for key in self._fields if key not in self._main]
        self._expanded = False
        self.editors: dict[str | int, Editor] = {}
        self._marked: Editor | None = None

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

    def mark(self, error: FracasError | None, *, within: str = "") -> bool:
        """Show a mistake at its field, in place of the last one. It gives whether that field is here.

        `within` is this table's own key, if the error's place starts with that.
        """
        if self._marked:
            self._marked.mark("")
        path = field_path(error) if error else []
        path = path[1:] if path[:1] == [within] else path
        self._marked = self.editors[path[0]].find(path[1:]) if path and path[0] in self.editors else None
        if error and self._marked:
            self._marked.mark(heading_case(worded(error, place=False)))
        return self._marked is not None

    def _toggle(self) -> None:
        self._expanded = not self._expanded
        self._draw_rest()

    def _draw_rest(self) -> None:
        self._more.text = "Fewer fields" if self._expanded else counted(len(self._rest), "more field")
        self._more.icon = "expand_less" if self._expanded else "expand_more"
        self._more.props["aria-expanded"] = str(self._expanded).lower()
        for key in self._rest:
            self.editors.pop(key, None)
        with self._rest_box.clear():
            for key in sorted(self._rest, key=self._is_wide) if self._expanded else ():
                self._draw_field(key)

    def _is_wide(self, key: str) -> bool:
        return not self._fields[key].variant_for(self.values.get(key)).is_scalar

    def _draw_field(self, key: str) -> None:
        names = partial(lambda name, kind: self.names(kind, name), key)
        label = self.labels.get(key) or field_label(key, self._fields[key])
        offered = self._fields[key].offering(self.choices(key))
        if self._fields[key].variants[0].names == "weapon" and (held := self.in_hand(key)):
            offered = offered.with_in_hand(held)
        if key in self.suggestions:
            offered = offered.suggesting(self.suggestions[key])
        self.editors[key] = Editor(offered, label, self.values.get(key), partial(self._put, key), names)
        self.editors[key].draw()

    def _put(self, key: str, value: Any) -> None:
        if value is None:
            self.values.pop(key, None)
        else:
            self.values[key] = value
        self._on_change()

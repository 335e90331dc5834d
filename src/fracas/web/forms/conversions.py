"""A value rewritten in another of the forms that its field allows."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from fracas.web.forms.field_types import FieldType, Kind

_NUMBERED = re.compile(r"(.*\S)\s+(\d{1,9})")


class Converted(NamedTuple):
    value: Any
    remark: str = ""
    """What the conversion had to drop or assume."""


def converted(value: Any, form: FieldType, other: FieldType) -> Converted | None:
    """`value` is written as `form`. It gives None if `other` cannot say the same."""
    if value is None or value in ([], {}):
        return Converted(None)
    if (form.kind, other.kind) == (Kind.MAPPING, Kind.LIST):
        return _listed(value, form, other)
    if (form.kind, other.kind) == (Kind.LIST, Kind.MAPPING):
        return _numbered([value] if isinstance(value, str) else value)
    if (form.kind, other.kind) == (Kind.NUMBER, Kind.MAPPING) and other.key.options:
        return Converted({other.key.options[0]: value})
    if form.kind is Kind.MAPPING and other.kind is Kind.NUMBER:
        first, *rest = value.values()
        if isinstance(first, int | float) and all(each == first for each in rest):
            return Converted(first)
    return None


def _listed(numbers: Mapping[str, Any], form: FieldType, other: FieldType) -> Converted:
    # A list that offers the same words as the table's keys holds names alone.
    if form.key.options and form.key.options == other.item.options:
        return Converted(list(numbers), "The list has no numbers. Switch back to have them again.")
    return Converted([f"{name} {number}" for name, number in numbers.items()])


def _numbered(items: list[Any]) -> Converted:
    numbers: dict[str, int] = {}
    remark = ""
    for item in map(str, items):
        if found := _NUMBERED.fullmatch(item.strip()):
            name, number = found[1], int(found[2])
        else:
            name, number, remark = item, 1, "Those that had no number start at 1."
        numbers[name] = numbers.get(name, 0) + number
    return Converted(numbers, remark)

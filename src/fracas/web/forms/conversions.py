"""A value rewritten in another of the variants that its field allows."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from fracas.web.forms.field_types import FieldKind, FieldType

_NUMBERED = re.compile(r"(.*\S)\s+(\d{1,9})")


class Converted(NamedTuple):
    value: Any
    remark: str = ""
    """What the conversion had to drop or assume."""


def converted(value: Any, variant: FieldType, other: FieldType) -> Converted | None:
    """`value` is written as `variant`. It gives None if `other` cannot say the same."""
    if value is None or value in ([], {}):
        return Converted(None)
    if (variant.kind, other.kind) == (FieldKind.MAPPING, FieldKind.LIST):
        return _listed(value, variant, other)
    if (variant.kind, other.kind) == (FieldKind.LIST, FieldKind.MAPPING):
        return _numbered([value] if isinstance(value, str) else value)
    if (variant.kind, other.kind) == (FieldKind.NUMBER, FieldKind.MAPPING) and other.key.options:
        return Converted({other.key.options[0]: value})
    if variant.kind is FieldKind.MAPPING and other.kind is FieldKind.NUMBER:
        first, *rest = value.values()
        if isinstance(first, int | float) and all(each == first for each in rest):
            return Converted(first)
    return None


def _listed(numbers: Mapping[str, Any], variant: FieldType, other: FieldType) -> Converted:
    # A list that offers the same words as the table's keys holds names alone.
    if variant.key.options and variant.key.options == other.item.options:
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

"""The control for a field that holds one value."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from fracas.core.names import name_key, unchecked_name_key
from fracas.core.wording import as_words
from fracas.service.text import cell, heading
from fracas.web.forms.control import Control
from fracas.web.forms.field_types import FieldKind, FieldType

Setter = Callable[[Any], None]
"""Takes a field's new value. None leaves the field out."""

CHOOSE = "Choose…"
_SHORT_WORDS = (
    "an",
    "as",
    "at",
    "be",
    "by",
    "do",
    "go",
    "if",
    "in",
    "is",
    "it",
    "no",
    "of",
    "on",
    "or",
    "to",
    "up",
)
"""Any other word of two letters is an abbreviation, such as HP."""
_NUMBER = re.compile(r"-?\d{1,9}(\.\d{1,9})?")


def scalar_control(variant: FieldType, label: str, value: Any, put: Setter) -> Control:
    default = variant.default
    if variant.kind is FieldKind.FLAG and default is not None:
        ticked = default if value is None else value
        return Control("flag", label, ticked, put, help=variant.help)
    if variant.kind in (FieldKind.FLAG, FieldKind.CHOICE):
        return _choice(variant, label, value, put)
    placeholder = "" if default in (None, "") else cell(default)
    if variant.kind is FieldKind.NUMBER:
        least, most = variant.schema.get("minimum"), variant.schema.get("maximum")
        return Control(
            "number", label, value, put, help=variant.help, placeholder=placeholder, least=least, most=most
        )
    return Control(
        "line" if len(str(value)) > 24 else "text",
        label,
        value,
        lambda typed: put(_read(variant, typed)),
        options=map(str, variant.options),
        help=variant.help,
        placeholder=placeholder,
    )


def field_label(key: str, field: FieldType) -> str:
    return field.title(key) or label_of(key)


def label_of(name: object) -> str:
    """A field's name or an option, as a person would write it."""
    words = as_words(cell(name)).split(" ")
    return heading(" ".join(word.upper() if _is_abbreviation(word) else word for word in words))


def in_sentence(label: str) -> str:
    """A label in lower case, apart from its abbreviations."""
    return " ".join(word if word.isupper() else word.lower() for word in label.split(" "))


def _is_abbreviation(word: str) -> bool:
    return len(word) == 2 and word.isalpha() and word.islower() and word not in _SHORT_WORDS


def as_offered(value: Any, options: Iterable[Any]) -> Any:
    """The option that a value spells, or else the value."""
    return next((option for option in options if name_key(str(option)) == unchecked_name_key(value)), value)


def _choice(variant: FieldType, label: str, value: Any, put: Setter) -> Control:
    offered = [True, False] if variant.kind is FieldKind.FLAG else variant.options
    value = variant.default if value is None else as_offered(value, offered)
    options = {None: "Default" if "default" in variant.schema else CHOOSE} if variant.default is None else {}
    options |= {option: label_of(option) for option in (*offered, value) if option is not None}
    return Control("choice", label, value, put, options=options, help=variant.help)


def _read(variant: FieldType, typed: str) -> object:
    takes_numbers = variant.schema.get("x-numbers", "type" not in variant.schema)
    if takes_numbers and (number := _NUMBER.fullmatch(typed.strip())):
        return float(typed) if number[1] else int(typed)
    return typed if typed.strip() else None

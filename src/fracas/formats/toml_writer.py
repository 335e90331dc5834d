"""Writes plain data as TOML, in the layout of the example scenarios."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit

_WIDTH = 100


def document(data: Mapping[str, Any]) -> str:
    """Top-level tables get headings, and all below them is inline. A null is a key left out."""
    plain: dict[str, Any] = {}
    sections: list[str] = []
    for key, value in data.items():
        if isinstance(value, Mapping):
            sections += [f"[{_key(key)}]\n{_lines(value)}"] if value else []
        elif isinstance(value, list | tuple) and value and all(isinstance(each, Mapping) for each in value):
            sections += [f"[[{_key(key)}]]\n{_lines(each)}" for each in value]
        else:
            plain[key] = value
    return "\n".join(filter(None, [_lines(plain), *sections]))


def listing(key: str, items: Iterable[object]) -> str:
    """Write a list with each item on a line of its own."""
    return f"{_key(key)} = {_one_a_line(items)}\n"


def _one_a_line(items: Iterable[object]) -> str:
    return "[\n" + "".join(f"  {_inline(each)},\n" for each in items if each is not None) + "]"


def _lines(table: Mapping[str, Any]) -> str:
    return "".join(f"{_key(key)} = {_wrapped(value)}\n" for key, value in table.items() if value is not None)


def _wrapped(value: object) -> str:
    line = _inline(value)
    return _one_a_line(value) if len(line) > _WIDTH and isinstance(value, list | tuple) else line


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items() if each is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_inline(each) for each in value if each is not None)}]"
    if isinstance(value, str):
        return _string(str(value))
    return str(tomlkit.item(value).as_string())


def _key(key: object) -> str:
    return tomlkit.key(str(key)).as_string() if str(key).isprintable() else _string(str(key))


def _string(text: str) -> str:
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    # tomlkit writes the escape character as \e, which is newer than the TOML that Python reads.
    return '"' + "\\u001b".join(tomlkit.string(part).as_string()[1:-1] for part in text.split("\x1b")) + '"'

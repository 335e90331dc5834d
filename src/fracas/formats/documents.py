"""Parses TOML and JSON into plain data."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from fracas.core import limits
from fracas.core.errors import AmbiguousInput, InvalidInput
from fracas.core.names import truncate
from fracas.formats import nesting

_SURROGATE = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE)
# In each pattern, group 1 skips strings and other text. Group 2 is what it looks for, or the end.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = re.compile(rf'((?:[^"/]++|{_STRING}|/(?![/*]))*+)(//[^\n]*+|/\*.*?(?:\*/|\Z)|\Z)', re.DOTALL)
_LAST_COMMA = re.compile(rf'((?:[^",]++|{_STRING}|,(?!\s*+[]}}]))*+)(,|\Z)', re.DOTALL)
JSON_OPENINGS = ("{", "//", "/*", "[{")
"""JSON can start in these ways, and TOML cannot."""

_TOML_SLIPS = {
    "[“”‘’]": "That line has curly quotes. Put straight ones round the text.",
    r"\\": "Put text with a backslash in 'single quotes', or write a path with /.",
    r"= *(True|False|TRUE|FALSE)\b": "Write true and false in small letters.",
    r"^\s*[\w-]+ *:": 'Put "=" after the key, not ":".',
    r"^\s*\[combatants\]": "Start each combatant with [[combatants]], in double brackets.",
    r'= *\[? *"[^"]*"\w': """Put text that holds "double quotes" in 'single quotes'.""",
    r"""^[^"'=]+= *\[? *(?!true\b|false\b)[^\W\d]""": 'Put "quotes" round the text.',
}


def parse_json(text: str) -> Any:
    """If a key is given twice the last one counts, as in the programs that write outside files."""
    return _loaded(text, json.JSONDecoder(strict=False))


def parse_strict_json(text: str) -> Any:
    """Parse JSON that was written by hand, where a key given twice is a mistake."""
    return _loaded(text, json.JSONDecoder(object_pairs_hook=_distinct))


def parse_toml(text: str) -> dict[str, Any]:
    nesting.check_toml(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if "\u00a0" in text:
            return parse_toml(text.replace("\u00a0", " "))
        raise InvalidInput(f"is not valid TOML: {error}. {_toml_fix(text, str(error))}") from None
    except ValueError:
        raise InvalidInput("holds a number that is too long. Shorten it.") from None


def check_nesting(data: object) -> None:
    """Check data that is already in memory, which may even contain itself."""
    level, depth = [data], 0
    while holders := {id(each): each for each in level if isinstance(each, Mapping | list | tuple)}:
        depth += 1
        limits.NESTING.check(depth)
        level = [
            part
            for each in holders.values()
            for part in (each.values() if isinstance(each, Mapping) else each)
        ]


def _loaded(text: str, decoder: json.JSONDecoder) -> Any:
    if "\\ud" in text or "\\uD" in text:
        # Half of a surrogate pair is legal JSON, but cannot be printed or saved.
        text = _SURROGATE.sub(lambda found: "\ufffd" if found[1] else found[0], text)
    try:
        try:
            return _decoded(text, decoder)
        except json.JSONDecodeError:
            return _decoded(_blanked(_LAST_COMMA, _blanked(_COMMENT, text)), decoder)
    except json.JSONDecodeError as error:
        raise InvalidInput(
            f"is not valid JSON: {error.msg} (at line {error.lineno}, column {error.colno}). "
            "Look there for a missing comma, quote or bracket."
        ) from None
    except InvalidInput:
        raise
    except ValueError:
        raise InvalidInput("holds a number that is too long. Shorten it.") from None


def _decoded(text: str, decoder: json.JSONDecoder) -> Any:
    nesting.check_json(text)
    return decoder.decode(text)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Replace what hand editing leaves with spaces, so that a message has the right line and column."""
    return pattern.sub(lambda found: found[1] + re.sub(".", " ", found[2]), text)


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise AmbiguousInput(f'"{truncate(key)}" is given twice in one table. Keep one.')
        table[key] = value
    return table


def _toml_fix(text: str, complaint: str) -> str:
    found = re.search(r"at line (\d+)", complaint)
    line = text.split("\n", int(found[1]))[int(found[1]) - 1] if found else ""
    for slip, fix in _TOML_SLIPS.items():
        if re.search(slip, line[: limits.LINE_LENGTH.most]):
            return fix
    return f"Mend the line: {truncate(line.strip())}" if line else "Look for an unclosed quote or bracket."

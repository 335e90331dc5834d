"""Scenario files: TOML, or JSON of the same shape."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from fracas.core import limits
from fracas.core.errors import AmbiguousInput, InvalidInput, located
from fracas.core.names import name_key, truncate
from fracas.core.scenario import Scenario, read_scenario
from fracas.core.spec import Data
from fracas.formats.documents import JSON_OPENINGS, check_nesting, parse_strict_json, parse_toml
from fracas.formats.text import decode, read_bytes

_TOML_COMBATANT = re.compile(r"\n\[\[ *combatants *]]", re.IGNORECASE)
_JSON_COMBATANTS = re.compile(r'"combatants"\s*+:\s*+\[\s*+', re.IGNORECASE)
_COMMA = re.compile(r"\s*+,\s*+")

Resolver = Callable[[str, object, Data], Data]
"""From a kind of table, its `from` and its other keys, to the whole table."""


def load_scenario(source: str | os.PathLike[str] | Data, joining: Sequence[Data] = ()) -> Scenario:
    """Read a file or a mapping. `from` is relative to the file, or for a mapping to the working folder.

    `joining` are more combatants, such as survivors of another fight. One that it already names is skipped.
    """
    if not isinstance(source, str | os.PathLike | Mapping):
        raise InvalidInput(f'a scenario is a path or a mapping, not "{truncate(source)}".')
    place = "" if isinstance(source, Mapping) else str(Path(source))
    with located(place):
        data = source if isinstance(source, Mapping) else _parsed(read_bytes(Path(source)))
        check_nesting(data)
        data, warnings = _with_references(data, Path(place).parent)
        data = _joined(data, joining)
    return read_scenario(data, place, warnings)


def parse_scenario(name: str, content: bytes) -> Scenario:
    """Read an uploaded file. It never touches the disk."""
    return read_scenario(parse_upload(name, content), name)


def parse_upload(name: str, content: bytes) -> object:
    """An uploaded file's data, which may not be a valid scenario yet."""
    with located(name):
        data = _parsed(content)
        _refuse_references(data)
    return data


def scenario_from_data(data: object) -> Scenario:
    """Read a request's body. It never touches the disk."""
    _refuse_references(data)
    return read_scenario(data)


def to_toml(data: Mapping[str, Any]) -> str:
    """A scenario, or part of one, laid out as a person would write it."""
    from fracas.formats.toml_writer import document

    return document(data)


def _parsed(content: bytes) -> object:
    text = decode(content)
    is_json = text.lstrip().startswith(JSON_OPENINGS)
    # Parsing a huge file takes many seconds, so its combatants are counted first.
    combatants = _json_combatants(text) if is_json else _TOML_COMBATANT.finditer(text)
    limits.COMBATANTS.check(len(list(islice(combatants, limits.COMBATANTS.most + 1))))
    return parse_strict_json(text) if is_json else parse_toml(text)


def _json_combatants(text: str) -> Iterator[object]:
    """As many as read without a mistake. The parser explains one."""
    decoder, found = json.JSONDecoder(), _JSON_COMBATANTS.search(text)
    with suppress(ValueError, RecursionError):
        while found:
            combatant, end = decoder.raw_decode(text, found.end())
            yield combatant
            found = _COMMA.match(text, end)


def _with_references(data: object, folder: Path) -> tuple[object, tuple[str, ...]]:
    """The readers are loaded at the first `from`, so that a plain scenario starts quickly."""
    game = _value(data, "game")
    if not isinstance(game, str):
        return data, ()
    warnings: list[str] = []

    @cache
    def resolver() -> Resolver:
        from fracas.formats.references import References

        return References(game, folder, warnings).resolve

    resolved = _resolved(data, lambda *reference: resolver()(*reference))
    return resolved, tuple(dict.fromkeys(warnings))


def _joined(data: object, joining: Sequence[Data]) -> object:
    combatants = _value(data, "combatants")
    if not joining or not isinstance(combatants, list):
        return data
    names = {name_key(str(_value(each, "name"))) for each in combatants}
    newcomers = [each for each in joining if name_key(str(_value(each, "name"))) not in names]
    return _with_combatants(data, [*combatants, *newcomers])


def _with_combatants(data: object, combatants: list[object]) -> Data:
    items = data.items() if isinstance(data, Mapping) else ()
    return {key: combatants if name_key(str(key)) == "combatants" else value for key, value in items}


def _refuse_references(data: object) -> None:
    def refuse(kind: str, reference: object, overrides: Data) -> Data:
        raise InvalidInput(
            f'"from" names a file, and no file is opened for a scenario that was sent or uploaded. '
            f"Import the file, and paste the {kind}'s table in its place."
        )

    check_nesting(data)
    _resolved(data, refuse)


def _resolved(data: object, resolve: Resolver) -> object:
    """The scenario with each `from` replaced. What is malformed is left for `read_scenario` to explain."""
    combatants = _value(data, "combatants")
    if not isinstance(combatants, list | tuple):
        return data
    limits.COMBATANTS.check(len(combatants))
    tables = []
    for number, combatant in enumerate(combatants, start=1):
        with located(truncate(_value(combatant, "name") or f"combatant {number}")):
            tables.append(_followed("combatant", _equipped(combatant, resolve), resolve))
    return _with_combatants(data, tables)


def _equipped(combatant: object, resolve: Resolver) -> object:
    if not isinstance(combatant, Mapping):
        return combatant
    table = dict(combatant)
    for key, value in combatant.items():
        if name_key(str(key)) == "armor":
            table[key] = _followed("armor", value, resolve)
        elif name_key(str(key)) == "weapons" and isinstance(value, list | tuple | Mapping):
            weapons = [value] if isinstance(value, Mapping) else value
            table[key] = [_followed("weapon", weapon, resolve) for weapon in weapons]
    return table


def _followed(kind: str, table: object, resolve: Resolver) -> object:
    if not isinstance(table, Mapping):
        return table
    keys = [key for key in table if name_key(str(key)) == "from"]
    if len(keys) > 1:
        raise AmbiguousInput('"from" is given twice, in two spellings. Keep one.')
    if not keys:
        return table
    overrides = {str(key): value for key, value in table.items() if key not in keys and value is not None}
    return overrides if table[keys[0]] is None else resolve(kind, table[keys[0]], overrides)


def _value(table: object, name: str) -> Any:
    items = table.items() if isinstance(table, Mapping) else ()
    return next((value for key, value in items if name_key(str(key)) == name), None)

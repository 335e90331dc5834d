"""Reads and writes scenario files, which are TOML, or JSON of the same shape."""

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
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.homebrew import with_homebrew
from fracas.core.names import name_key, truncate, value_at
from fracas.core.registry import find_game, game_ids
from fracas.core.scenario import Scenario, read_scenario
from fracas.core.spec import Data, as_table
from fracas.formats.documents import JSON_OPENINGS, check_nesting, parse_strict_json, parse_toml
from fracas.formats.house_rules import ReadFile, resolve_homebrew, rows_in, takes_from_files
from fracas.formats.text import decode, read_bytes

_TOML_COMBATANT = re.compile(r"\n\[\[ *combatants *]]", re.IGNORECASE)
_TOML_HOMEBREW = re.compile(r"\n\[\[ *homebrew *]]", re.IGNORECASE)
_JSON_COMBATANTS = re.compile(r'"combatants"\s*+:\s*+\[\s*+', re.IGNORECASE)
_COMMA = re.compile(r"\s*+,\s*+")

Resolver = Callable[[str, object, Data], Data]
"""It takes a kind of table, its `from` and its other keys, and returns the whole table."""


def load_scenario(
    source: str | os.PathLike[str] | Data, joining: Sequence[Data] = (), earlier: Fight | None = None
) -> Scenario:
    """Read a file or a mapping. `from` is relative to the file, or for a mapping to the working folder.

    `joining` are more combatants, such as survivors of another fight. One that it already names is skipped.
    The homebrew of the `earlier` fight is added, except where the scenario has its own of that name.
    """
    if not isinstance(source, str | os.PathLike | Mapping):
        raise InvalidInput(f'a scenario is a path or a mapping, not "{truncate(source)}".')
    place = "" if isinstance(source, Mapping) else str(Path(source))
    with located(place):
        data = source if isinstance(source, Mapping) else _read_file(Path(source))
        check_nesting(data)
        data = _with_house_rules(data, Path(place), _read_file, earlier)
        data, warnings = _with_references(data, Path(place).parent)
        data = _joined(data, joining)
    return read_scenario(data, place, warnings)


def load_homebrew(game: str | None, source: str | os.PathLike[str] | Sequence[object]) -> Game:
    """The game with the homebrew of a house-rules file, a scenario file or a list of rows."""
    path = Path(source) if isinstance(source, str | os.PathLike) else Path()
    place = str(path) if path.name else ""
    if game is not None:
        find_game(game)  # An unknown game is not the file's mistake.
    with located(place):
        data = _read_file(path) if isinstance(source, str | os.PathLike) else {"homebrew": source}
        check_nesting(data)
        found = _game_for(game, data)
        return with_homebrew(found, resolve_homebrew(found, rows_in(data, found), path, _read_file))


def homebrew_from_data(game: str | None, rows: Sequence[object]) -> Game:
    """Read the homebrew in a request's body. It never touches the disk."""
    _refuse_house_rules(rows)
    return load_homebrew(game, rows)


def parse_homebrew(game: str | None, name: str, content: bytes) -> Game:
    """Read an uploaded house-rules file or scenario for its homebrew. It never touches the disk."""
    with located(name):
        data = _parsed(content)
        check_nesting(data)
        found = _game_for(game, data)
        rows = rows_in(data, found)
        return homebrew_from_data(found.id, rows)


def parse_upload(name: str, content: bytes, house_rules: Mapping[str, bytes] | None = None) -> object:
    """Return an uploaded file's data, which may not be a valid scenario yet."""

    def read_uploaded(path: Path) -> object:
        if house_rules is None or path.name not in house_rules:
            raise InvalidInput("was not uploaded. Upload it together with the scenario.")
        return _parsed(house_rules[path.name])

    with located(name):
        data = _parsed(content)
        check_nesting(data)
        data = _with_house_rules(data, Path(name), read_uploaded)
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


def _read_file(path: Path) -> object:
    return _parsed(read_bytes(path))


def _game_for(game: str | None, data: object) -> Game:
    """The game that was asked for, or else the one that the file names."""
    if (named := value_at(data, "game") if game is None else game) is None:
        raise InvalidInput(f'no game is named. Add game = "…", one of: {", ".join(game_ids())}.')
    return find_game(str(named))


def _with_house_rules(data: object, path: Path, read: ReadFile, earlier: Fight | None = None) -> object:
    """The scenario with all of its homebrew written out. A malformed one is left for `read_scenario`."""
    named, rows = value_at(data, "game"), value_at(data, "homebrew") or ()
    if not (isinstance(named, str) and isinstance(rows, list | tuple)):
        return data
    inherited = earlier.setting.homebrew if earlier and earlier.game.id == find_game(named).id else ()
    if not (inherited or takes_from_files(rows)):
        return data
    return _with_key(data, "homebrew", resolve_homebrew(find_game(named), rows, path, read, inherited))


def _parsed(content: bytes) -> object:
    text = decode(content)
    is_json = text.lstrip().startswith(JSON_OPENINGS)
    # Parsing a huge file takes many seconds, so its combatants and homebrew are counted first.
    combatants = _json_combatants(text) if is_json else _TOML_COMBATANT.finditer(text)
    limits.COMBATANTS.check(len(list(islice(combatants, limits.COMBATANTS.most + 1))))
    limits.HOMEBREW.check(len(list(islice(_TOML_HOMEBREW.finditer(text), limits.HOMEBREW.most + 1))))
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
    game = value_at(data, "game")
    if not isinstance(game, str):
        return data, ()
    extended, rows = find_game(game), value_at(data, "homebrew")
    if isinstance(rows, list | tuple):
        extended = with_homebrew(extended, rows)
    warnings: list[str] = []

    @cache
    def resolver() -> Resolver:
        from fracas.formats.references import References

        return References(extended, folder, warnings).resolve

    resolved = _resolved(data, lambda *reference: resolver()(*reference))
    return resolved, tuple(dict.fromkeys(warnings))


def _joined(data: object, joining: Sequence[Data]) -> object:
    combatants = value_at(data, "combatants")
    if not joining or not isinstance(combatants, list):
        return data
    names = {name_key(str(value_at(each, "name"))) for each in combatants}
    newcomers = [each for each in joining if name_key(str(value_at(each, "name"))) not in names]
    return _with_key(data, "combatants", [*combatants, *newcomers])


def _with_key(data: object, name: str, value: object) -> Data:
    table = as_table(data)
    return {**table, next((key for key in table if name_key(str(key)) == name), name): value}


def _refuse_house_rules(rows: object) -> None:
    if takes_from_files(rows):
        raise InvalidInput(
            '"from" names a file, and no file is opened for what was sent or uploaded. '
            "Paste the file's entries in its place.",
            field="homebrew",
        )


def _refuse_references(data: object) -> None:
    def refuse(kind: str, reference: object, overrides: Data) -> Data:
        raise InvalidInput(
            f'"from" names a file, and no file is opened for a scenario that was sent or uploaded. '
            f"Import the file, and paste the {kind}'s table in its place."
        )

    check_nesting(data)
    _refuse_house_rules(value_at(data, "homebrew"))
    _resolved(data, refuse)


def _resolved(data: object, resolve: Resolver) -> object:
    """Replace each `from` in the scenario. What is malformed is left for `read_scenario` to explain."""
    combatants = value_at(data, "combatants")
    if not isinstance(combatants, list | tuple):
        return data
    limits.COMBATANTS.check(len(combatants))
    tables = []
    for number, combatant in enumerate(combatants, start=1):
        with located(truncate(value_at(combatant, "name") or f"combatant {number}")):
            tables.append(_followed("combatant", _equipped(combatant, resolve), resolve))
    return _with_key(data, "combatants", tables)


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

"""Saves a changed scenario by editing the text of its file, which keeps comments and `from` links."""

import json
import os
import posixpath
import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Item

from fracas.core.errors import FracasError, writing
from fracas.core.names import name_key, truncate
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.formats.documents import JSON_OPENINGS, parse_strict_json, parse_toml
from fracas.formats.scenario_file import load_scenario, to_toml
from fracas.formats.text import decode, read_bytes

_COMMENT = re.compile(r"(?:^|\s)(#.*\S)", re.MULTILINE)


def save_changed(scenario: Scenario, changed: Data, copies: Mapping[str, str], path: Path) -> list[str]:
    """Write `changed` to the path, and return a sentence on all that was not kept as it was.

    `copies` names the combatant that each new one is a copy of. A file that is in the way is renamed.
    """
    as_json, notes = path.suffix.lower() == ".json", []
    content = _json(changed) if as_json else to_toml(changed)
    if scenario.place:
        source, edited = Path(scenario.place), None
        # The file may have changed or gone since it was read. The scenario is then written out whole.
        with suppress(FracasError, TOMLKitError, LookupError, ValueError):
            original = decode(read_bytes(source))
            edited = _edited(original, scenario, changed, copies, source.parent, path.parent, as_json)
        if edited is None:
            notes.append(f"It is written out in full, without any comments or from links of {source}.")
        else:
            content = edited
            if lost := _lost(original, edited, source.parent, path.parent):
                notes.append(f"""It lacks these from {source}: {listed(f'"{truncate(n)}"' for n in lost)}.""")
    with writing(path):
        if path.is_file():
            backups = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
            backup = next(each for each in backups if not os.path.lexists(each))
            backup.write_bytes(path.read_bytes())
            notes.append(f"The earlier {path} is kept as {backup}.")
        path.write_text(content, encoding="utf-8", newline="")
    return notes


def _edited(
    text: str,
    scenario: Scenario,
    changed: Data,
    copies: Mapping[str, str],
    old: Path,
    new: Path,
    as_json: bool,
) -> str | None:
    """Return the text with the changes made, if it then reads as the changed scenario from its new folder."""
    is_json = _is_json(text)
    document: Any = parse_strict_json(text) if is_json else tomlkit.parse(text)
    before = json.loads(_json(scenario.to_dict()))
    _edit_combatants(document[_spelling(document, "combatants")], before, changed, copies)
    if before["attack"] != changed["attack"]:
        attack = document.setdefault(_spelling(document, "attack"), {})
        _edit(attack, before["attack"], changed["attack"])
    _move_links(document, old, new)
    edited = _json(document) if is_json else tomlkit.dumps(document)
    data = parse_strict_json(edited) if is_json else parse_toml(edited)
    if is_json != as_json:
        edited = _json(data) if as_json else to_toml(data)
    _move_links(data, new, Path())
    return edited if _figures(load_scenario(data).to_dict()) == _figures(changed) else None


def _edit_combatants(tables: Any, before: Data, changed: Data, copies: Mapping[str, str]) -> None:
    old = {each["name"]: each for each in before["combatants"]}
    new = {each["name"]: each for each in changed["combatants"]}
    written = dict(zip(old, tables, strict=True))
    for place, name in reversed(list(enumerate(old))):
        if name not in new:
            del tables[place]
    for place, (name, table) in enumerate(new.items()):
        if name in copies:
            tables.append(_copy(written[copies[name]], tables))
            _edit(tables[-1], new[copies[name]], table)
        elif name in old:
            _edit(written[name], old[name], table)
        else:
            tables.insert(place, _copy(table, tables))


def _copy(table: Any, among: object) -> Any:
    """Return a copy without comments, in the form that its list takes."""
    plain = table.unwrap() if hasattr(table, "unwrap") else deepcopy(table)
    if not isinstance(among, AoT):
        return plain
    parsed: Any = tomlkit.parse(f"{to_toml({'combatants': [plain]})}\n")
    return parsed["combatants"][0]


def _edit(table: MutableMapping[str, Any], before: Data, after: Data) -> None:
    for key in before.keys() - after.keys():
        table.pop(_spelling(table, key), None)
    for key, value in after.items():
        if before.get(key) != value:
            table[_spelling(table, key)] = _inline(value) if isinstance(table, Item) else value


def _inline(value: object) -> object:
    """Left to itself, tomlkit would give each table in a list a heading of its own."""
    parsed: Any = tomlkit.parse(to_toml({"table": {"value": value}}))
    return parsed["table"]["value"]


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((each for each in table if name_key(each) == name_key(key)), key)


def _links(data: Any) -> Iterator[tuple[Any, str]]:
    """Yield each table that has a `from`, and its spelling of the key."""
    if isinstance(data, Mapping) and isinstance(data.get(key := _spelling(data, "from")), str):
        yield data, key
    for each in data.values() if isinstance(data, Mapping) else data if isinstance(data, list) else ():
        yield from _links(each)


def _move_links(data: object, old: Path, new: Path) -> None:
    for table, key in list(_links(data)):
        if (moved := _moved(table[key], old, new)) != table[key]:
            table[key] = moved


def _moved(link: str, old: Path, new: Path) -> str:
    """Return the link as a file in the new folder must spell it."""
    way = Path(os.path.relpath(old.resolve(), new.resolve()))
    if way == Path() or Path(link).is_absolute():
        return link
    file, mark, name = link.partition("#")
    return posixpath.normpath(f"{way.as_posix()}/{file}") + mark + name


def _lost(original: str, edited: str, old: Path, new: Path) -> list[str]:
    """Return the links and comments of the original text that the edited one lacks."""
    kept = _links_in(edited)
    links = [link for link in _links_in(original) if _moved(link, old, new) not in kept]
    comments = [] if _is_json(original) else _COMMENT.findall(original)
    return list(dict.fromkeys([*links, *(each for each in comments if each not in edited)]))


def _links_in(text: str) -> list[str]:
    return [
        table[key] for table, key in _links(parse_strict_json(text) if _is_json(text) else parse_toml(text))
    ]


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(JSON_OPENINGS)


def _figures(data: Data) -> object:
    """An import leaves out its assumption about a field that the file now gives."""
    combatants = [{k: v for k, v in each.items() if k != "assumptions"} for each in data["combatants"]]
    return json.loads(_json({**data, "combatants": combatants}))


def _json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"

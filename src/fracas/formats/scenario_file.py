"""Scenario files: TOML, or JSON of the same shape."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fracas.core.errors import InvalidInput, located
from fracas.core.names import brief
from fracas.core.scenario import Scenario, read_scenario
from fracas.formats.documents import check_nesting, parse_strict_json, parse_toml
from fracas.formats.text import decode, read_bytes


def load_scenario(source: str | os.PathLike[str] | Mapping[str, Any]) -> Scenario:
    """Read a file or a mapping. `from` is relative to the file, or for a mapping to the working folder."""
    if isinstance(source, Mapping):
        return _with_references(source, Path(), "")
    if not isinstance(source, str | os.PathLike):
        raise InvalidInput(f'a scenario is a path or a mapping, not "{brief(source)}".')
    path = Path(source)
    with located(str(path)):
        data = _parsed(read_bytes(path))
    return _with_references(data, path.parent, str(path))


def parse_scenario(name: str, content: bytes) -> Scenario:
    """Read an uploaded file. It never touches the disk."""
    with located(name):
        data = _parsed(content)
        _refuse_references(data)
    return read_scenario(data, name)


def scenario_from_data(data: object) -> Scenario:
    """Read a request's body. It never touches the disk."""
    _refuse_references(data)
    return read_scenario(data)


def to_toml(data: Mapping[str, Any]) -> str:
    """A scenario, or part of one, laid out as a person would write it."""
    import tomlkit

    return tomlkit.dumps(data)


def _parsed(content: bytes) -> object:
    text = decode(content)
    return parse_strict_json(text) if text.lstrip().startswith("{") else parse_toml(text)


def _with_references(data: object, folder: Path, place: str) -> Scenario:
    with located(place):
        check_nesting(data)
    return read_scenario(data, place)


def _refuse_references(data: object) -> None:
    check_nesting(data)

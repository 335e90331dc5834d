"""A dropped scenario file, which may be as unfinished as the setup that was downloaded."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from fracas.core.errors import FracasError
from fracas.core.scenario import read_scenario
from fracas.core.spec import Data
from fracas.formats.scenario_file import parse_upload
from fracas.service.pages.drafts import Draft


class UploadedScenario(NamedTuple):
    data: Data
    finished: bool


def is_scenario(name: str, content: bytes) -> bool:
    """Other tools' files are JSON too."""
    if name.lower().endswith(".json"):
        lower = content.lower().replace(b"\0", b"")  # UTF-16 has a zero beside each letter.
        return b'"game"' in lower and b'"combatants"' in lower
    return name.lower().endswith(".toml")


def open_scenario(name: str, content: bytes) -> UploadedScenario:
    """One with a mistake opens too, provided that a page can show it."""
    data = parse_upload(name, content)
    try:
        return UploadedScenario(Draft.of(read_scenario(data, name)).to_dict(), finished=True)
    except FracasError as mistake:
        if not isinstance(data, Mapping):
            raise
        try:
            unfinished = Draft(data).to_dict()
            json.dumps(unfinished, allow_nan=False)  # TOML has dates, and an address does not.
        except (FracasError, TypeError, ValueError):
            raise mistake from None
        return UploadedScenario(unfinished, finished=False)

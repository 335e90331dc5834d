"""A dropped scenario or file of house rules. A scenario may be as unfinished as the setup that was saved."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from fracas.core.errors import FracasError, InvalidInput, located
from fracas.core.homebrew import with_homebrew
from fracas.core.names import name_key
from fracas.core.registry import find_game, game_ids
from fracas.core.scenario import read_scenario
from fracas.core.spec import Data
from fracas.formats.scenario_file import parse_upload
from fracas.service.pages.drafts import Draft
from fracas.service.pages.mistakes import mistake_of

_JSON_HOMEBREW = re.compile(rb'[^{]{0,20}{\s*("game"\s*:\s*"\w*"\s*,\s*)?"homebrew"\s*:\s*\[')
_COMBATANTS = re.compile(rb'^ *(\[\[ *combatants|combatants *=)|"combatants"\s*:', re.MULTILINE)


class UploadedScenario(NamedTuple):
    data: Data
    finished: bool


class HouseRules(NamedTuple):
    rows: list[Data]
    games: tuple[str, ...]
    """Those that can read the rows."""


def is_scenario(name: str, content: bytes) -> bool:
    """Whether it is a scenario or a file of house rules. Other tools' files are JSON too."""
    if name.lower().endswith(".json"):
        lower = _letters(content)
        return (b'"game"' in lower and b'"combatants"' in lower) or bool(_JSON_HOMEBREW.match(lower))
    return name.lower().endswith(".toml")


def open_files(files: Mapping[str, bytes]) -> UploadedScenario | HouseRules:
    """One file, or a scenario together with the files of house rules that it names."""
    scenarios = [name for name, content in files.items() if _COMBATANTS.search(_letters(content))]
    if len(files) > 1 and len(scenarios) != 1:
        raise InvalidInput("drop one scenario at a time, alone or with the house rules that it names.")
    name = next(iter(scenarios or files))
    # A file that the scenario does not name would otherwise be ignored.
    for other in files:
        if other != name and _letters(other.encode()) not in _letters(files[name]):
            raise InvalidInput(
                f"{name} does not name this file. Open the scenario, then load this under Homebrew.", other
            )
    return open_scenario(name, files[name], {each: files[each] for each in files if each != name})


def _letters(content: bytes) -> bytes:
    return content.lower().replace(b"\0", b"")  # UTF-16 has a zero beside each letter.


def open_scenario(
    name: str, content: bytes, house_rules: Mapping[str, bytes] | None = None
) -> UploadedScenario | HouseRules:
    """One with a mistake opens too, provided that a page can show it."""
    data = parse_upload(name, content, house_rules)
    if "homebrew" in (keys := _by_key(data)) and "combatants" not in keys:
        return _house_rules(name, keys, None)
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


def read_house_rules(name: str, content: bytes, game: str) -> HouseRules:
    """The homebrew of a file of house rules, or of another scenario."""
    return _house_rules(name, _by_key(parse_upload(name, content)), game)


def _by_key(data: object) -> Data:
    return {name_key(str(key)): value for key, value in data.items()} if isinstance(data, Mapping) else {}


def _house_rules(name: str, data: Data, game: str | None) -> HouseRules:
    with located(name):
        rows = data.get("homebrew")
        if not rows or not isinstance(rows, list) or not all(isinstance(row, Mapping) for row in rows):
            raise InvalidInput("has no homebrew in it. Choose a file of house rules.")
        own = find_game(str(data["game"])) if "game" in data else None
        if game and own and own.id != game:
            raise InvalidInput(f"is for {own.title}. Open a setup of that game first.")
        games = [own] if own else [find_game(each) for each in ([game] if game else game_ids())]
        mistakes = {each.id: mistake_of(with_homebrew, each, rows) for each in games}
        if readers := tuple(each for each, mistake in mistakes.items() if mistake is None):
            # TOML has dates, and an address does not.
            return HouseRules(json.loads(json.dumps(rows, default=str)), readers)
        if len(games) > 1:
            fix = "To see what is wrong, open a setup of its game, and load it under Homebrew."
            raise InvalidInput(f"no game can read this homebrew. {fix}")
        raise next(filter(None, mistakes.values()))

"""The combatants and weapons that a game master can pick from: those imported, and the examples'."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from fracas.core.errors import AmbiguousInput, FracasError, InvalidInput
from fracas.core.game import Game
from fracas.core.names import fold
from fracas.core.registry import find_game, game_ids
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.formats.scenario_file import parse_scenario
from fracas.service.pages.drafts import Draft
from fracas.service.text import heading

COMBATANT, WEAPON = "combatant", "weapon"


class Item(NamedTuple):
    game: str
    kind: str
    name: str
    about: str
    """A weapon's stat line, or what a combatant carries."""
    origin: str
    """Its file or its example. Empty for one of several files that were read together."""
    entry: Any
    """What goes into a scenario."""


class Delivery(NamedTuple):
    """What some dropped files turned out to be."""

    summary: str = ""
    items: tuple[Item, ...] = ()
    warnings: tuple[str, ...] = ()
    scenario: Data | None = None


def search(items: Iterable[Item], query: str) -> list[Item]:
    """Those that hold every word, the ones that hold them in their names first."""
    words = query.casefold().split()
    found = [i for i in items if all(word in f"{i.name} {i.about} {i.origin}".casefold() for word in words)]
    return sorted(found, key=lambda item: not all(word in item.name.casefold() for word in words))


def unpack(files: Mapping[str, bytes], game: str | None = None) -> Delivery:
    """Read one scenario, or any number of other tools' files."""
    from fracas.formats.imports import read_uploads

    (name, content), *others = files.items()
    if not others and name.lower().endswith((".toml", ".json")):
        try:
            return Delivery(scenario=Draft.of(parse_scenario(name, content)).to_dict())
        except FracasError:
            if name.lower().endswith(".toml") or _is_scenario(content):
                raise
    found = read_uploads(files, game)
    if found.game is None:
        raise InvalidInput("these files are for different games. Bring in one game's at a time.")
    items = _items(find_game(found.game), found.combatants, found.weapons, "" if others else name)
    unlisted = " Armor is not listed here: enter its figures in a combatant's form." if found.armor else ""
    return Delivery(found.summary + unlisted, tuple(items), found.warnings)


def game_of_line(line: str) -> str:
    """The one game that can read a stat line."""
    readers = []
    for game in map(find_game, game_ids()):
        try:
            game.weapon_card(line)
        except FracasError:
            continue
        readers.append(game)
    if not readers:
        raise InvalidInput("no game can read this line. Choose its game, to see what is wrong with it.")
    if len(readers) > 1:
        raise AmbiguousInput(
            f"this could be {listed((each.title for each in readers), 'or')}. Choose its game."
        )
    return readers[0].id


def example_title(name: str) -> str:
    return heading(name.replace("-", " "))


def example_blurb(text: str) -> str:
    """An example file's first line is a comment that describes it."""
    first = text.partition("\n")[0]
    return first.removeprefix("#").strip() if first.startswith("#") else ""


def _is_scenario(content: bytes) -> bool:
    return b'"game"' in content and b'"combatants"' in content


@cache
def example_items(game: str) -> tuple[Item, ...]:
    found = find_game(game)
    items: dict[tuple[str, str], Item] = {}
    for name, text in found.examples().items():
        combatants = tomllib.loads(text)["combatants"]
        weapons = [weapon for each in combatants for weapon in each.get("weapons", ())]
        for item in _items(found, combatants, weapons, f"the {name} example"):
            items.setdefault((item.kind, fold(item.name)), item)
    return tuple(items.values())


def _items(
    game: Game, combatants: Iterable[Data], weapons: Iterable[str | Data], origin: str
) -> Iterator[Item]:
    for table in combatants:
        carried = ", ".join(weapon.name for weapon in game.sheet.read(table).weapons)
        yield Item(game.id, COMBATANT, table["name"], carried, origin, table)
    for weapon in weapons:
        card = game.weapon_card(weapon)
        yield Item(game.id, WEAPON, card.name, card.line, origin, weapon)

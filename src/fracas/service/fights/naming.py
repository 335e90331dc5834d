"""What a saved fight is called."""

import re
import unicodedata

from fracas.core import limits
from fracas.core.errors import InvalidInput, located
from fracas.core.scenario import Scenario
from fracas.store.fight_store import FightName

_GENERATED_ID = re.compile(r"([a-z0-9-]+)-[0-9a-f]{6}")


def fight_name(stem: str, saved: FightName | None) -> str:
    """`stem` is its file's name without the suffix. A fight that has no name is called after that."""
    # A copy holds its original's name, so the rest of its file's name has to tell them apart.
    if saved and saved.id in stem:
        return stem.replace(saved.id, saved.name, 1)
    generated = _GENERATED_ID.fullmatch(stem)
    return generated[1].replace("-", " ").capitalize() if generated else stem


def default_name(scenario: Scenario) -> str:
    sides = " v ".join(dict.fromkeys(each.side for each in scenario.opening.combatants.values()))
    return (sides[:1].upper() + sides[1:])[: limits.FIGHT_NAME.most]


def one_line(name: str) -> str:
    """A name that a user typed, without control characters or halves of surrogate pairs."""
    with located("name"):
        limits.FIGHT_NAME.check(len(name))
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in name).split())


def required_name(name: str) -> str:
    if not (cleaned := one_line(name)):
        raise InvalidInput("type a name first.")
    return cleaned

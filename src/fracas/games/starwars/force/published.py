"""The powers as SW Adversaries words them for a stat block that gives only a power's name."""

from collections.abc import Collection, Iterable
from typing import Any

from fracas.games.starwars.skills import letters

_UPGRADES: dict[str, dict[str, Any]] = {
    "move": {"uses": ["hurl"], "strength": 1, "magnitude": 1},
    "sense": {"uses": []},
    "enhance": {"uses": ["athletics"]},
    "influence": {"range": 1, "range_price": 0, "strength": 1, "rounds": 4},
    "unleash": {"uses": ["unleash"], "range": 1, "range_price": 1, "strength": 3},
    "protect": {"uses": ["protect"]},
    "heal": {"uses": ["heal"]},
    "harm": {"uses": ["harm"]},
    "bind": {"range": 1, "magnitude": 1},
}
_NOT_APPLIED = {
    "bind": "It may buy Range and Magnitude repeatedly. For a point, a target suffers 3 strain per action.",
    "harm": "Each further point adds its Intellect in wounds again, or heals as many as it inflicted.",
}


def published_powers(
    talents: Iterable[str], described: Collection[str]
) -> tuple[dict[str, dict[str, Any]], dict[str, str]]:
    """Return a sheet's `force_upgrades`, and the `descriptions` of what those cannot express.

    `described` names the talents for which the stat block has a wording of its own.
    """
    upgrades: dict[str, dict[str, Any]] = {}
    descriptions: dict[str, str] = {}
    for text in talents:
        power = letters(text).removeprefix("forcepower")
        if text not in described and power != letters(text):
            upgrades |= {power: _UPGRADES[power]} if power in _UPGRADES else {}
            descriptions |= {text: _NOT_APPLIED[power]} if power in _NOT_APPLIED else {}
    return upgrades, descriptions

"""Reads the properties that a weapon lists, such as `Keen 2`."""

import re
from collections.abc import Collection, Iterator

from fracas.core.errors import InvalidInput
from fracas.core.names import nearest, stat_line, truncate
from fracas.games.counts.traits.hooks import REGISTRY, Property
from fracas.games.counts.weapons.model import Weapon

REACH = "Reach"
"""The property that a weapon's `reach` field stands for."""

_RANKED = re.compile(r"(.*\S) ([0-9]{1,9})")


def property_names() -> list[str]:
    return list(REGISTRY.in_force().of(Property))


def find_property(text: str) -> tuple[type[Property] | None, int | None]:
    """The property that the text names, if it is known, and the rank that follows its name."""
    registry, text = REGISTRY.in_force(), stat_line(text)
    if (whole := registry.find(Property, text)) or not (ranked := _RANKED.fullmatch(text)):
        return whole, None
    return registry.find(Property, ranked[1]), int(ranked[2])


def read_property(text: str) -> Property | None:
    """A name that is not known gives None, since homebrew may give it a meaning later."""
    kind, rank = find_property(text)
    if kind is None:
        return None
    if rank is None:
        return kind(kind.legal_ranks[0] if kind.legal_ranks else 0)
    if not kind.legal_ranks:
        raise InvalidInput(f"{kind.name} takes no rank. Leave it out.")
    if rank not in kind.legal_ranks:
        raise InvalidInput(f"{kind.name} has ranks {kind.ranks_text()}, not {rank}. Choose one of those.")
    return kind(rank)


def is_reach(known: Property | None) -> bool:
    return known is not None and known.name == REACH


def property_warnings(weapon: Weapon, known: Collection[str]) -> Iterator[str]:
    for written in weapon.unknown_properties:
        fix = f'Did you mean "{meant}"?' if (meant := nearest(written, known)) else "Define it as homebrew."
        yield f'the property "{truncate(written)}" of the {weapon.name} is unknown, and is not applied. {fix}'

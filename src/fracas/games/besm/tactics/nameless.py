"""Makes nameless copies of sheets, so that those in a crowd who differ only in name share what is cached."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from fracas.core.data_traits.definition import Among
from fracas.core.names import name_key
from fracas.core.trait_registry import TraitRegistry
from fracas.games.besm.sheet import BesmSheet


@dataclass(frozen=True)
class _Figures:
    """Two are equal if their sheets were written alike, apart from name and side."""

    text: str
    registry: TraitRegistry
    sheet: BesmSheet = field(compare=False)


class _Copies(NamedTuple):
    as_attacker: BesmSheet
    as_target: BesmSheet
    words_tested: frozenset[str]
    """Its traits and conditions look for these words, any of which may be somebody's name."""


def nameless(attacker: BesmSheet, target: BesmSheet) -> tuple[BesmSheet, BesmSheet]:
    """If a trait looks for either of them by name, they are returned as they are."""
    one, other = _copies_of(attacker), _copies_of(target)
    names = name_key(attacker.name), name_key(target.name)
    if one.words_tested.isdisjoint(names) and other.words_tested.isdisjoint(names):
        return one.as_attacker, other.as_target
    return attacker, target


@lru_cache(maxsize=1024)
def _copies_of(sheet: BesmSheet) -> _Copies:
    figures = sorted(each for each in sheet.source.items() if each[0] not in ("name", "side"))
    return _shared_copies(_Figures(repr(figures), sheet.known_traits, sheet))


@lru_cache(maxsize=512)
def _shared_copies(figures: _Figures) -> _Copies:
    attacker, target = (figures.sheet.revised({"name": name}) for name in ("(one)", "(other)"))
    return _Copies(attacker, target, frozenset(_words_tested(attacker)))


def _words_tested(sheet: BesmSheet) -> Iterator[str]:
    yield from (name_key(trait.detail) for weapon in sheet.weapons for trait in weapon.traits)
    of_conditions = filter(None, (each.definition for each in sheet.condition_traits.values()))
    for definition in (*(each.definition for each in sheet.all_data_traits), *of_conditions):
        for words in (each for clause in definition.clauses for each in clause.when.values()):
            if isinstance(words, Among):
                yield from words.wanted | words.barred

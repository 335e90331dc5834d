"""Finding things by the words in them, however those are spelt."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from fracas.core.names import name_key
from fracas.core.traits import Trait
from fracas.service.pages.drafts import Draft
from fracas.service.pages.homebrew import valid_rows
from fracas.service.pages.library import LibraryItem
from fracas.service.rules import Rule, rules

T = TypeVar("T")

_LONGEST_QUERY = 200
_RANK = re.compile(r"(?<=\S)\s+[+-]?\d+(?=\s|$)")


def matches(text: str, query: str) -> bool:
    """Whether the text holds every word of the query."""
    plain, folded = _spellings(text)
    words = query[:_LONGEST_QUERY].casefold().split()
    return all(word in plain or (name_key(word) or word) in folded for word in words)


def _search(items: Iterable[T], query: str, name: Callable[[T], str], text: Callable[[T], str]) -> list[T]:
    """Those whose name or text holds every word. The ones that hold them in their names come first."""
    found = [item for item in items if matches(f"{name(item)} {text(item)}", query)]
    return sorted(found, key=lambda item: not matches(name(item), query))


def search_items(items: Iterable[LibraryItem], query: str) -> list[LibraryItem]:
    return _search(items, query, lambda item: item.name, lambda item: f"{item.about} {item.origin}")


def known_rules(setup: Draft | None) -> list[Rule]:
    """Every game's traits and conditions. The setup's homebrew comes first, and hides what it replaces."""
    own = rules()
    if not setup or not setup.game.registry.homebrew:
        return [*own.traits, *own.conditions]
    homebrew = rules(setup.game.id, homebrew=valid_rows(setup.game, setup.homebrew))
    replaced = {(setup.game.id, trait.kind, trait.name) for trait in setup.game.registry.replaced}
    kept = (
        rule for rule in (*own.traits, *own.conditions) if (rule.game, rule.kind, rule.name) not in replaced
    )
    return [*homebrew.traits, *homebrew.conditions, *kept]


def search_rules(known: Iterable[Rule], query: str) -> list[Rule]:
    return _search(
        known,
        _unranked(query),
        lambda rule: " ".join((rule.name, *rule.spellings)),
        lambda rule: f"{rule.kind} {rule.summary} {rule.left_to_game_master} {'homebrew' * rule.homebrew}",
    )


def trait_matches(trait: type[Trait], query: str) -> bool:
    return matches(" ".join((trait.name, *trait.spellings, trait.kind, trait.summary())), _unranked(query))


def _unranked(query: str) -> str:
    """A trait is often typed as a stat line has it: "Pierce 2"."""
    return _RANK.sub("", query[:_LONGEST_QUERY])


@lru_cache(maxsize=8192)
def _spellings(text: str) -> tuple[str, str]:
    """The text as it is, for a word that is half typed, and with each word folded."""
    return text.casefold(), " ".join(name_key(word[:_LONGEST_QUERY]) for word in text.split())

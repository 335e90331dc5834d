"""Reading an entry of a sheet's `attributes` or `defects`, such as "Achilles Heel 2: silver"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.errors import InvalidInput
from fracas.core.names import stat_line, truncate
from fracas.games.besm.traits.attributes import Size
from fracas.games.besm.traits.hooks import REGISTRY, Attribute, CharacterTrait
from fracas.games.besm.traits.techniques import CombatTechnique

_DETAIL = re.compile(r": ?(?P<after_colon>.*)| ?\((?P<bracketed>[^()]*)\)")
# The book prints the effective Level in brackets, after the Level bought.
_BOTH_LEVELS = re.compile(r"(?<![0-9])[0-9]{1,6} ?\(([0-9]{1,6})\)")
_RANK = re.compile(
    r"(?: (?:level|rank))?(?: x|[ x]|(?<![0-9]))(?P<rank>(?:(?<= )[+-])?[0-9]{1,6})$", re.IGNORECASE
)


class TraitEntry(NamedTuple):
    written: str
    name: str
    trait: CharacterTrait | None
    """None for a name that Fracas does not know, which stays as a reminder."""


def read_entry(base: type[CharacterTrait], entry: object) -> TraitEntry:
    if not isinstance(entry, str) or not (text := stat_line(entry)):
        raise InvalidInput(f'should be a name and a rank, as in "Regeneration 2", not "{truncate(entry)}".')
    known = REGISTRY.in_force()
    readings = list(_readings(text))
    for name, rank, detail in readings:
        if kind := known.find(CharacterTrait, name):
            if kind is Size and not re.search("[0-9]", text):
                raise InvalidInput('Size needs its rank. Write it as in "Size 2" or "Size -1".')
            return TraitEntry(entry.strip(), kind.name, _checked(kind, base, rank)(rank, detail.strip()))
    return TraitEntry(entry.strip(), min((name for name, _, _ in readings), key=len), None)


def with_techniques(entry: TraitEntry) -> list[TraitEntry]:
    """The Techniques that a Combat Technique names, or any other entry as it is."""
    trait = entry.trait
    if not (isinstance(trait, CombatTechnique) and trait.detail):
        return [entry]
    names = filter(None, map(str.strip, re.split("[,;]", trait.detail)))
    found = [read_entry(Attribute, name) for name in names]
    if len(found) != 1:
        return found or [entry]
    only = found[0].trait
    if only and only.repeats and trait.ranks in only.legal_ranks[1:]:
        only = type(only)(trait.ranks)
    return [TraitEntry(entry.written, found[0].name, only)]


def _readings(text: str) -> Iterator[tuple[str, int, str]]:
    """Each name, rank and detail that it may hold. A name may itself have a number or brackets."""
    yield text, 1, ""
    text = _BOTH_LEVELS.sub(r"\1", text, count=1)
    if ranked := _RANK.search(text):
        yield text[: ranked.start()], int(ranked["rank"]), ""
    if found := _DETAIL.search(text):
        head = text[: found.start()] + text[found.end() :]
        detail = found["after_colon"] or found["bracketed"] or ""
        if ranked := _RANK.search(head):
            yield head[: ranked.start()], int(ranked["rank"]), detail
        elif re.fullmatch("[+-]?[0-9]{1,6}", detail):
            yield head, int(detail), ""
        elif (ranked := _RANK.search(detail)) and ranked["rank"].isdecimal():
            # A signed number after a word is the rank of an enhancement or a limiter.
            yield head, int(ranked["rank"]), detail[: ranked.start()]
        yield head, 1, detail


def _checked(kind: type[CharacterTrait], base: type[CharacterTrait], rank: int) -> type[CharacterTrait]:
    if kind.kind != base.kind:
        raise InvalidInput(f"{kind.name} is not among the {base.kind}s. List it under `{kind.kind}s`.")
    if rank not in (kind.legal_ranks or (1,)):
        allowed = f"rank {kind.ranks_text()}" if kind.legal_ranks else "no rank"
        raise InvalidInput(f"{kind.name} takes {allowed}, not {rank}. Change it.")
    return kind

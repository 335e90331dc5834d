"""Reads an entry of a `traits` list, such as `Hard to Kill 2` or `Vulnerability x2: burn`."""

import re
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, name_key, nearest
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Status, TraitStatus
from fracas.games.gurps.traits.groups import TraitGroup
from fracas.games.gurps.traits.hooks import CharacterTrait, NamedTrait
from fracas.games.gurps.traits.no_effect import why_no_effect

T = TypeVar("T", bound=NamedTrait, covariant=True)

_DETAIL = re.compile(r"([^:(]+?) ?(?:: ?(.+)|\((.+)\))")
_IMPORTED_DETAIL = re.compile(r"([^\[]+?) ?\[(.*)\]")
_TO = re.compile(r"([^:(]+?) (?:to (.+)|((?:vs\.?|versus|against) .+))", re.IGNORECASE)
_RANK = re.compile(r"(.+?),? (?:x|\+|/ ?)?([0-9]{1,6})")
_NEARLY_THE_SAME = 85


class ListedTrait(NamedTuple, Generic[T]):
    text: str
    """As it was written, less any detail that an import has added in square brackets."""
    trait: T | None
    """None if Fracas does not know the name."""
    unread: str = ""
    """A rank or a detail that the trait has no use for."""
    parts: "tuple[ListedTrait[T], ...]" = ()
    """The traits that come with it, such as the two in `Injury Tolerance (No Blood, No Vitals)`."""
    no_effect: str | None = None
    """For a name that is known to do nothing in a fight, the reason."""

    def traits(self) -> Iterator[T]:
        if self.trait and self.trait.rank:
            yield self.trait
            for part in self.parts:
                yield from part.traits()

    def status(self, known: Iterable[str]) -> TraitStatus:
        if self.no_effect:
            return TraitStatus(self.text, Status.NO_EFFECT, self.no_effect)
        if self.trait is None:
            meant = nearest(self.text, known, likeness=_NEARLY_THE_SAME)
            return TraitStatus(self.text, Status.REMINDER, f'Did you mean "{meant}"?' if meant else "")
        if not self.trait.rank:
            return TraitStatus(self.text, Status.NO_EFFECT, "Its rank is 0.")
        usual = TraitStatus.of(self.text, type(self.trait))
        if shortfall := self.trait.shortfall():
            return TraitStatus(self.text, *shortfall)
        if self.trait.only_groups and not self.parts:
            return TraitStatus(
                self.text, Status.REMINDER, f"Name {self.trait.detail_hint} in brackets after it."
            )
        parts = [part.status(()) for part in self.parts]
        if left := [each for each in parts if each.status in (Status.PARTIAL, Status.REMINDER)]:
            note = " ".join(each.note or f'"{each.trait}" is not applied.' for each in left)
            nothing = self.trait.only_groups and all(each.status is Status.REMINDER for each in parts)
            return TraitStatus(self.text, Status.REMINDER if nothing else Status.PARTIAL, note)
        if self.trait.only_groups:
            summaries = (f"{each.trait.name}: {each.trait.summary()}" for each in self.parts if each.trait)
            usual = usual._replace(note=" ".join(summaries))
        if self.unread and usual.status in (Status.APPLIED, Status.PARTIAL):
            note = f'It is applied without regard to "{self.unread}". {usual.note}'
            return TraitStatus(self.text, Status.PARTIAL, note.strip())
        return usual


def read_trait(text: str, base: type[T], registry: TraitRegistry) -> ListedTrait[T]:
    """The longest reading that is a known name wins, since a name may itself hold a number or brackets."""
    # A stat block marks a trait that has a footnote with a star.
    whole = clean_text(text).rstrip("*")
    added = ""
    if (imported := _IMPORTED_DETAIL.fullmatch(whole)) and not registry.find(base, whole):
        whole, added = imported[1], imported[2]
    unranked, last_rank = _split_rank(whole)
    readings = [(whole, None, ""), (unranked, last_rank, "")]
    for found in filter(
        None, (_DETAIL.fullmatch(unranked) or _DETAIL.fullmatch(whole), _TO.fullmatch(unranked))
    ):
        name, rank = _split_rank(found[1])
        readings.append((name, last_rank if rank is None else rank, found[2] or found[3]))
    for name, rank, detail in readings:
        if kind := registry.find(base, name):
            entry = _with_rank(whole if added else text, kind, rank, "; ".join(filter(None, (detail, added))))
            return _with_parts(entry, base, registry)
    return ListedTrait(
        text, None, no_effect=why_no_effect(bare_name(whole)) if base is CharacterTrait else None
    )


def in_effect(entries: Iterable[ListedTrait[T]]) -> TraitGroup[T]:
    return TraitGroup(with_ranks(entries))


def with_ranks(entries: Iterable[ListedTrait[T]]) -> list[tuple[T, int]]:
    """A trait that is listed twice counts once, at its higher rank."""
    traits = sorted((trait for each in entries for trait in each.traits()), key=lambda trait: trait.rank)
    distinct = {(trait.name, trait.detail): trait for trait in traits}
    return [(trait, trait.rank) for trait in distinct.values()]


def bare_name(text: str) -> str:
    """The entry without its rank and its detail."""
    return _split_rank(re.split(r" ?[:(\[]", clean_text(text))[0])[0]


def included_rank(texts: Iterable[str], name: str) -> int:
    """The ranks of that trait among `included_traits`, added up."""
    entries = (_split_rank(re.sub(r" ?\(.*\)", "", clean_text(text))) for text in texts)
    return sum(
        1 if rank is None else rank for written, rank in entries if name_key(written) == name_key(name)
    )


def _split_rank(text: str) -> tuple[str, int | None]:
    found = _RANK.fullmatch(text)
    return (found[1], int(found[2])) if found else (text, None)


def _with_parts(entry: ListedTrait[T], base: type[T], registry: TraitRegistry) -> ListedTrait[T]:
    texts = entry.trait.includes() if entry.trait else ()
    return entry._replace(parts=tuple(read_trait(text, base, registry) for text in texts))


def _with_rank(text: str, kind: type[T], rank: int | None, detail: str) -> ListedTrait[T]:
    if rank and kind.legal_ranks and rank not in kind.legal_ranks:
        raise InvalidInput(f"{kind.name} has no rank {rank}. Give {kind.ranks_text()}.", field="traits")
    unread = [] if kind.detail_hint or not detail else [detail]
    if rank and rank > 1 and not kind.legal_ranks:
        rank, unread = 1, [str(rank), *unread]
    trait = kind(kind.usual_rank if rank is None else rank, detail if kind.detail_hint else "")
    return ListedTrait(text, trait, ", ".join(unread))

"""A trait is one object: its name, ranks, summary and hooks. Each game defines the hooks."""

from __future__ import annotations

import inspect
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from fracas.core import limits
from fracas.core.wording import listed, rule_id

if TYPE_CHECKING:
    from fracas.core.data_traits.definition import Definition
    from fracas.core.trait_registry import TraitRegistry

UNRANKED = range(0)
ANY_RANK = range(1, limits.RANK.most + 1)


class Status(StrEnum):
    APPLIED = "applied"
    """Fracas runs it, by itself or as an option that it offers."""
    INCLUDED = "included"
    """The sheet's figures already have it."""
    PARTIAL = "partial"
    REMINDER = "reminder"
    """It may change a fight, and is left to the game master."""
    NO_EFFECT = "no_effect"


class Trait:
    """A subclass's docstring is its summary, in our own words, for `fracas rules` and the docs."""

    __slots__ = ()

    registry: ClassVar[TraitRegistry | None] = None
    """A game sets this on its base classes. Each subclass with a `name` of its own then joins it."""
    name: ClassVar[str]
    kind: ClassVar[str] = "trait"
    """This is the book's word for it, such as "limiter"."""
    spellings: ClassVar[tuple[str, ...]] = ()
    legal_ranks: ClassVar[range] = UNRANKED
    detail_hint: ClassVar[str] = ""
    """If it takes a detail, this says what that names, such as "a sense"."""
    conflicts: ClassVar[tuple[str, ...]] = ()
    """It may not be combined with the traits of these names."""
    left_to_gm: ClassVar[str] = ""
    """This says what the book leaves to the game master."""
    fits_weapon: ClassVar[bool] = True
    """This is true if `Game.refit` can put it on a weapon. It is false for a talent or a rule of play."""
    status: ClassVar[Status] = Status.APPLIED
    not_applied: ClassVar[str] = ""
    """For a partial trait, this says what Fracas does not apply."""
    definition: ClassVar[Definition | None] = None
    """For a trait that is made from data, this says what it does."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.registry and "name" in vars(cls):
            cls.registry.add(cls)

    @classmethod
    def identifier(cls) -> str:
        return rule_id(cls.name)

    @classmethod
    def summary(cls) -> str:
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split())

    @classmethod
    def ranks_text(cls) -> str:
        ranks = cls.legal_ranks
        if ranks and ranks[-1] == limits.RANK.most:
            return f"{ranks[0]}+"
        if len(ranks) > 2 and ranks.step == 1:
            return f"{ranks[0]}-{ranks[-1]}"
        return listed(map(str, ranks), "or")


class TraitStatus(NamedTuple):
    """What Fracas does with one trait of a combatant's."""

    trait: str
    """This is its name as the sheet spells it, with any rank."""
    status: Status
    note: str = ""
    """This says what is left to the game master, or why the trait is not applied."""

    @staticmethod
    def of(written: str, trait: type[Trait] | None) -> TraitStatus:
        """A name that Fracas does not know is a reminder."""
        if trait is None:
            return TraitStatus(written, Status.REMINDER)
        note = trait.not_applied or (trait.summary() if trait.status is Status.REMINDER else "")
        return TraitStatus(written, trait.status, note)


class TraitUse(NamedTuple):
    """A trait on one weapon, in terms that need no game to read."""

    name: str
    rank: int | None = None
    detail: str = ""

"""A trait is one object: its name, ranks, summary and hooks. Each game defines the hooks."""

import inspect
from typing import ClassVar, NamedTuple

from fracas.core import limits
from fracas.core.wording import listed, rule_id

UNRANKED = range(0)
ANY_RANK = range(1, limits.RANK.most + 1)


class Trait:
    """A subclass's docstring is its summary, in our own words, for `fracas rules` and the docs."""

    __slots__ = ()

    name: ClassVar[str]
    kind: ClassVar[str] = "trait"
    """The book's word for it: "passive quality", "limiter"."""
    spellings: ClassVar[tuple[str, ...]] = ()
    legal_ranks: ClassVar[range] = UNRANKED
    detail_hint: ClassVar[str] = ""
    """What its detail names, if it takes one: "a sense"."""
    conflicts: ClassVar[tuple[str, ...]] = ()
    """The names of traits that it may not be combined with."""
    left_to_referee: ClassVar[str] = ""
    """What the book leaves to the game master."""
    fits_weapon: ClassVar[bool] = True
    """Whether `Game.refit` can put it on a weapon. A talent or a rule of play cannot be."""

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


class TraitUse(NamedTuple):
    """A trait on one weapon, in terms that need no game to read."""

    name: str
    rank: int | None = None
    detail: str = ""

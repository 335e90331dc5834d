"""A trait is one object: its name, ranks, summary and hooks. Each game defines the hooks."""

from __future__ import annotations

import inspect
import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, TypeVar

from fracas.core import limits
from fracas.core.wording import listed, rule_id

UNRANKED = range(0)
ANY_RANK = range(1, limits.RANK.most + 1)


class Trait:
    """A subclass's docstring is its summary, in our own words, for `fracas rules` and the docs."""

    __slots__ = ()

    registry: ClassVar[TraitRegistry | None] = None
    """A game sets this on its base classes. Each subclass with a `name` of its own then joins it."""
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


T = TypeVar("T", bound=Trait)


class TraitRegistry:
    """All of one game's traits and conditions. To define one in any of `modules` is all that it takes."""

    def __init__(self, *modules: str) -> None:
        """`modules` are imported on first use. A package stands for every module in it."""
        self._modules = modules
        self._traits: dict[tuple[str, str], type[Trait]] = {}
        self._by_base: dict[type, dict[str, Any]] = {}

    def add(self, trait: type[Trait]) -> None:
        self._traits[trait.kind, trait.name] = trait
        self._by_base.clear()

    def remove(self, trait: type[Trait]) -> None:
        """For a test that defined a trait of its own."""
        del self._traits[trait.kind, trait.name]
        self._by_base.clear()

    def of(self, base: type[T]) -> Mapping[str, type[T]]:
        """The subclasses of `base` by name, in alphabetical order."""
        if base not in self._by_base:
            found = (each for each in self.all() if issubclass(each, base))
            self._by_base[base] = {each.name: each for each in found}
        return self._by_base[base]

    def all(self) -> list[type[Trait]]:
        for module in map(import_module, self._modules):
            for inner in pkgutil.iter_modules(getattr(module, "__path__", ())):
                import_module(f"{module.__name__}.{inner.name}")
        return sorted(self._traits.values(), key=lambda trait: trait.name)


class TraitUse(NamedTuple):
    """A trait on one weapon, in terms that need no game to read."""

    name: str
    rank: int | None = None
    detail: str = ""

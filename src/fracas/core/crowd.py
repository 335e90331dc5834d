"""Holds the combatants of a large simulated fight, so that a turn need not look at all of them."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, Self, TypeVar

from fracas.core.combatant import Combatant
from fracas.core.frozen import FrozenMap

R = TypeVar("R")

SMALLEST_CROWD = 25
"""With fewer combatants, looking at each is quicker than keeping track of the changes."""


class _Change(NamedTuple):
    number: int
    who: str
    previous: Any
    """This is the `_Change` before it."""


class Crowd(FrozenMap[str, Combatant]):
    """It equals a `FrozenMap` of the same combatants, and also remembers who was replaced at each `put`.

    The crowds that come from one by `put` share a cache, for as long as all keep their sheets and sides.
    """

    __slots__ = ("_cache", "_last_change")

    def __init__(self, combatants: Mapping[str, Combatant]) -> None:
        dict.__init__(self, combatants)
        self._cache: dict[Hashable, Any] = {}
        self._last_change = _Change(0, "", None)

    def put(self, key: str, value: Combatant) -> Self:
        changed, old, last = super().put(key, value), self.get(key), self._last_change
        if old and old.sheet is value.sheet and old.side == value.side:
            changed._cache, changed._last_change = self._cache, _Change(last.number + 1, key, last)
        return changed

    def changed_since(self, other: Mapping[str, Combatant]) -> list[Combatant]:
        """Return those who may differ from their namesakes in `other`, in their order."""
        if not (isinstance(other, Crowd) and other._cache is self._cache):
            return list(self.values())
        names = _replaced_between(self._last_change, other._last_change)
        return [self[name] for name in sorted(names, key=self.cached(_places).__getitem__)]

    def cached(self, work_out: Callable[..., R], *given: Hashable) -> R:
        """Return `work_out(combatants, *given)`, which may read only their names, sides and sheets."""
        key = work_out, given
        if key not in self._cache:
            self._cache[key] = work_out(self, *given)
        found: R = self._cache[key]
        return found

    def names_where(self, test: Callable[..., object], given: tuple[Hashable, ...]) -> tuple[str, ...]:
        """Only those who were replaced since the same question was last asked are tested again."""
        answer: tuple[tuple[str, ...], _Change] | None = self._cache.get((test, given))
        if answer is None:
            names = tuple([name for name, each in self.items() if test(each, *given)])
        else:
            names, asked_at = answer
            if asked_at is self._last_change:
                return names
            place = self.cached(_places).__getitem__
            for name in _replaced_between(self._last_change, asked_at):
                index = bisect_left(names, place(name), key=place)
                is_listed = index < len(names) and names[index] == name
                if is_listed != bool(test(self[name], *given)):
                    rest = names[index + 1 :] if is_listed else (name, *names[index:])
                    names = names[:index] + rest
        self._cache[test, given] = names, self._last_change
        return names


def _places(combatants: Crowd) -> dict[str, int]:
    return {name: place for place, name in enumerate(combatants)}


def _replaced_between(one: _Change, other: _Change) -> set[str]:
    """Neither need come from the other, because a tactic may try a move out and then drop it."""
    names = set()
    while one is not other:
        if one.number < other.number:
            one, other = other, one
        names.add(one.who)
        one = one.previous
    return names

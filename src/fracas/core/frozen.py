"""These mappings can be part of a hashable state."""

from collections.abc import Callable
from functools import lru_cache
from typing import Never, ParamSpec, Self, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")
P = ParamSpec("P")


def interned(kind: Callable[P, V]) -> Callable[P, V]:
    """Makes one object for equal arguments, so that a large key of a cache can compare by identity.

    One that falls out of use is made anew. That loses only what was cached for it.
    """
    return cast("Callable[P, V]", lru_cache(maxsize=4096)(kind))


class FrozenMap(dict[K, V]):
    """It subclasses dict, because rules read these in the simulator's inner loop."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash

    def __setitem__(self, key: K, value: V) -> Never:
        raise TypeError("state is frozen: use put()")

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)

    def put(self, key: K, value: V) -> Self:
        changed = type(self)(self)
        dict.__setitem__(changed, key, value)
        return changed

    def without(self, key: K) -> Self:
        if key not in self:
            return self
        changed = type(self)(self)
        dict.__delitem__(changed, key)
        return changed


class Tally(FrozenMap[str, int]):
    """A `Tally` holds named whole numbers. Zero is never stored, so equal tallies compare equal."""

    __slots__ = ()

    def __missing__(self, key: str) -> int:
        return 0

    def set(self, key: str, value: int) -> Self:
        return self.put(key, value) if value else self.without(key)

    def add(self, key: str, amount: int) -> Self:
        total = self.get(key, 0) + amount
        return self.put(key, total) if total else self.without(key)

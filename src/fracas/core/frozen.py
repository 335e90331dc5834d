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
    _hash: int | None

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            found = self._hash
        except AttributeError:
            found = None
        if found is None:
            found = self._hash = hash(frozenset(self.items()))
        return found

    def __setitem__(self, key: K, value: V) -> Never:
        raise TypeError("state is frozen: use put()")

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)

    def put(self, key: K, value: V) -> Self:
        changed = type(self)(self)
        dict.__setitem__(changed, key, value)
        # Finding that the slot was never set would cost more than the hash itself.
        changed._hash = None
        return changed

    def without(self, key: K) -> Self:
        if key not in self:
            return self
        changed = type(self)(self)
        dict.__delitem__(changed, key)
        changed._hash = None
        return changed


class Tally(FrozenMap[str, int]):
    """A `Tally` holds named whole numbers. Zero is never stored, so equal tallies compare equal."""

    __slots__ = ()

    # This gives 0 for any key, in a third of the time that a method written in Python takes.
    __missing__ = ().count

    def set(self, key: str, value: int) -> Self:
        return self.put(key, value) if value else self.without(key)

    def add(self, key: str, amount: int) -> Self:
        total = self[key] + amount
        return self.put(key, total) if total else self.without(key)

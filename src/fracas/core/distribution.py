"""Exact probability, as whole-number weights over one total."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Distribution(Generic[T]):
    """Hashable outcomes with positive weights. Treat it as frozen: it is cached and shared."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: dict[T, int]) -> None:
        self.weights = weights
        self.total = sum(weights.values())

    @staticmethod
    def of(pairs: Iterable[tuple[U, int]]) -> "Distribution[U]":
        """Equal outcomes merge, and those of no weight are dropped."""
        weights: dict[U, int] = {}
        for outcome, weight in pairs:
            if weight:
                weights[outcome] = weights.get(outcome, 0) + weight
        return Distribution(weights)

    @staticmethod
    def certain(outcome: U) -> "Distribution[U]":
        return Distribution({outcome: 1})

    @staticmethod
    def mixed(parts: Mapping["Distribution[U]", Fraction]) -> "Distribution[U]":
        """Each part in proportion to its chance. Totals cancel first, as the odd ones would multiply up."""
        mixture = Mixture[U]()
        for part, chance in parts.items():
            unit, total = (chance / part.total).as_integer_ratio()
            for outcome, weight in part.weights.items():
                mixture.add(outcome, unit * weight, total)
        return mixture.distribution()

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"

    def chances(self) -> Iterator[tuple[T, Fraction]]:
        return ((outcome, Fraction(weight, self.total)) for outcome, weight in self.weights.items())

    def chance(self, event: Callable[[T], object]) -> Fraction:
        return Fraction(sum(weight for outcome, weight in self.weights.items() if event(outcome)), self.total)

    def mean(self, value: Callable[[T], int]) -> Fraction:
        return Fraction(sum(weight * value(outcome) for outcome, weight in self.weights.items()), self.total)

    def map(self, read: Callable[[T], U]) -> "Distribution[U]":
        return Distribution.of(zip(map(read, self.weights), self.weights.values(), strict=True))

    def then(self, follow: Callable[[T], "Distribution[U]"]) -> "Distribution[U]":
        mixture = Mixture[U]()
        for outcome, weight in self.weights.items():
            mixture.blend(follow(outcome), weight, 1)
        return mixture.distribution()

    def combined(self, other: "Distribution[T]", add: Callable[[T, T], T]) -> "Distribution[T]":
        """The sum of this and an independent other."""
        weights: dict[T, int] = {}
        for second, share in other.weights.items():
            for first, weight in self.weights.items():
                both = add(first, second)
                weights[both] = weights.get(both, 0) + weight * share
        return Distribution(weights)

    def grouped(self, keys: Iterable[Hashable]) -> "Distribution[T]":
        """Given a key for each outcome in order, those with equal keys become one: the first of them."""
        first: dict[Hashable, T] = {}
        weights: dict[T, int] = {}
        for key, (outcome, weight) in zip(keys, self.weights.items(), strict=True):
            alike = first.setdefault(key, outcome)
            weights[alike] = weights.get(alike, 0) + weight
        return Distribution(weights)


def sums_of_draws(one: Mapping[int, int], draws: Mapping[int, int]) -> dict[int, int]:
    """The weight of each sum of draws from `one`, where `draws` weighs each number of draws.

    The outcomes of `one` are whole numbers from 0 up. Its weights become the digits of one long number, so
    that Python's multiplication does the convolving, many times faster than a loop would.
    """
    total = sum(one.values())
    width = sum(weight * total**count for count, weight in draws.items()).bit_length() // 8 + 1
    width = max(width, total.bit_length() // 8 + 1)
    digits = sum(weight << 8 * width * outcome for outcome, weight in one.items())
    summed: int = sum(weight * digits**count for count, weight in draws.items())
    data = summed.to_bytes(summed.bit_length() // 8 + 1, "little")
    found = (int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width))
    return {outcome: weight for outcome, weight in enumerate(found) if weight}


class Mixture(Generic[T]):
    """Adds up chances with different denominators, without the cost of a `Fraction` for each."""

    __slots__ = ("_by_total",)

    def __init__(self) -> None:
        self._by_total: dict[int, dict[T, int]] = {}

    def add(self, outcome: T, weight: int, total: int) -> None:
        weights = self._by_total.setdefault(total, {})
        weights[outcome] = weights.get(outcome, 0) + weight

    def blend(self, part: Distribution[T], weight: int, total: int) -> None:
        """Add all of `part`, which happens `weight` times in `total`."""
        weights = self._by_total.setdefault(total * part.total, {})
        for outcome, share in part.weights.items():
            weights[outcome] = weights.get(outcome, 0) + weight * share

    def distribution(self) -> Distribution[T]:
        if len(self._by_total) == 1:
            (merged,) = self._by_total.values()
        else:
            merged = {}
            common = lcm(*self._by_total)
            for total, weights in self._by_total.items():
                scale = common // total
                for outcome, weight in weights.items():
                    merged[outcome] = merged.get(outcome, 0) + weight * scale
        # Reduce only what has outgrown a machine word or two: it costs a hash of every outcome.
        if next(iter(merged.values())) >> 128 and (divisor := gcd(*merged.values())) > 1:
            merged = {outcome: weight // divisor for outcome, weight in merged.items()}
        return Distribution(merged)


class GroupedMixture(Generic[T]):
    """It is a `Mixture` of pairs of a key and a whole number, in which each key is hashed once for many."""

    __slots__ = ("_by_total",)

    def __init__(self) -> None:
        self._by_total: dict[int, dict[T, dict[int, int]]] = {}

    def add(self, key: T, numbers: Mapping[int, int], weight: int = 1, total: int = 1) -> None:
        """Add that key with each of the weighted `numbers`, which happens `weight` times in `total`."""
        weights = self._by_total.setdefault(total, {}).setdefault(key, {})
        for number, share in numbers.items():
            weights[number] = weights.get(number, 0) + weight * share

    def groups(self) -> dict[T, dict[int, int]]:
        """Return the weights of each key's numbers, all over one total."""
        common, merged = lcm(*self._by_total), GroupedMixture[T]()
        for total, groups in self._by_total.items():
            for key, numbers in groups.items():
                merged.add(key, numbers, common // total)
        return merged._by_total[1]

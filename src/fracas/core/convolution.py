"""Adds up dice that show several symbols. It is a module of its own because NumPy is slow to import."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def convolve(dice: Sequence[Sequence[tuple[int, ...]]]) -> tuple[NDArray[Any], tuple[int, ...]]:
    """How many ways the dice can sum to each vector, and the vector at index zero.

    A die is its faces, and a face is a vector of what it shows.
    """
    ways: NDArray[Any] = np.ones((1,) * len(dice[0][0]), dtype=np.int64)
    origin = (0,) * ways.ndim
    total = 1
    for faces in dice:
        total *= len(faces)
        if total >= 2**63:
            ways = ways.astype(object)
        low = [min(axis) for axis in zip(*faces, strict=True)]
        high = [max(axis) for axis in zip(*faces, strict=True)]
        grown = np.zeros([n + b - a for n, a, b in zip(ways.shape, low, high, strict=True)], ways.dtype)
        for face in set(faces):
            window = tuple(slice(f - a, f - a + n) for f, a, n in zip(face, low, ways.shape, strict=True))
            copies = faces.count(face)
            grown[window] += ways if copies == 1 else ways * copies
        ways = grown
        origin = tuple(o + a for o, a in zip(origin, low, strict=True))
    return ways, origin

"""Timing, and the table of figures that each benchmark prints."""

import gc
import sys
import time
from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
    """What a benchmark module's `figures()` yields."""

    what: str
    measured: str
    target: str
    met: bool


def chill() -> None:
    """Empty every cache in Fracas and Icepool."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("fracas.", "icepool")):
            for owner in (module, *(each for each in vars(module).values() if isinstance(each, type))):
                for member in list(vars(owner).values()):
                    member = member.__func__ if isinstance(member, staticmethod | classmethod) else member
                    if callable(getattr(type(member), "cache_clear", None)):
                        member.cache_clear()


def seconds(work: Callable[[], object], runs: int = 5, before: Callable[[], object] = chill) -> float:
    """The least processor time of several runs, each with cold caches unless `before` says otherwise."""
    times = []
    for _ in range(runs):
        before()
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def by_turns(
    one: Callable[[], object],
    other: Callable[[], object],
    runs: int = 7,
    before: Callable[[], object] = chill,
) -> tuple[float, float]:
    ones, others = zip(
        *((seconds(one, 1, before), seconds(other, 1, before)) for _ in range(runs)), strict=True
    )
    return min(ones), min(others)

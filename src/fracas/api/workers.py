"""Other processes for heavy work, so that one big question does not freeze the table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar, TypeVarTuple

from fracas.analysis.pool import end_with_parent

P = ParamSpec("P")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class _Pool(Executor):
    """A process pool that starts again if one of its processes is killed."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size = size
        self._niceness = niceness
        self._lock = threading.Lock()
        self._pool = self._start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with self._lock:
            try:
                return self._pool.submit(fn, *args, **kwargs)
            except BrokenProcessPool:
                self._pool = self._start()
                return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def _start(self) -> ProcessPoolExecutor:
        # Forking a server would copy its threads' locks.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._size, context, _settle_in, (self._niceness,))


class Workers:
    def __init__(self) -> None:
        # Two, so that odds near the work budget do not hold up those at the table.
        self._quick = _Pool(2, niceness=2)
        self.long: Executor = _Pool(max(1, (os.cpu_count() or 2) - 1), niceness=19)
        """For simulations and searches. It leaves a core free."""

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Answer a quick question in another process. All that goes in and out must pickle."""
        return await asyncio.wrap_future(self._quick.submit(function, *arguments))

    def warm_up(self) -> None:
        self._quick.submit(_load_games)

    def close(self) -> None:
        for pool in (self._quick, self.long):
            pool.shutdown(wait=False, cancel_futures=True)


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    end_with_parent()


def _load_games() -> None:
    from fracas.core.registry import game_ids
    from fracas.service.scenarios import example

    for game in game_ids():
        example(game)

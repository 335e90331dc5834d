"""Other processes for heavy work, so that one big question does not freeze the table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait as wait_for
from typing import Any, ParamSpec, TypeVar, TypeVarTuple

from fracas.analysis.pool import cores

P = ParamSpec("P")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_GRACE_SECONDS = 0.5


class _Pool(Executor):
    """A process pool that starts again if one of its processes is killed."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size = size
        self._niceness = niceness
        self._lock = threading.Lock()
        # Nothing is sent. The processes end when our end closes, as it also does if the server is killed.
        self._their_end, self._our_end = multiprocessing.Pipe(duplex=False)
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

    def close(self) -> None:
        """End the processes, even those at work. A pool that is left closing trips Python up as it exits."""
        impatience = threading.Timer(_GRACE_SECONDS, self._our_end.close)
        impatience.start()
        self.shutdown(cancel_futures=True)
        impatience.cancel()

    def _start(self) -> ProcessPoolExecutor:
        # Forking a server would copy its threads' locks.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._size, context, _settle_in, (self._niceness, self._their_end))


class Workers:
    def __init__(self) -> None:
        # Two, so that odds near the work budget do not hold up those at the table.
        self._quick = _Pool(2, niceness=2)
        self.long = _Pool(max(1, cores() - 1), niceness=19)
        """For simulations and searches. It leaves a core free."""

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Answer a quick question in another process. All that goes in and out must pickle."""
        return await asyncio.wrap_future(self._quick.submit(function, *arguments))

    def warm_up(self) -> None:
        self._quick.submit(_load_games)

    def close(self) -> None:
        for pool in (self._quick, self.long):
            pool.close()


def _settle_in(niceness: int, lifeline: Any) -> None:
    def watch() -> None:
        wait_for([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=watch, daemon=True).start()


def _load_games() -> None:
    from fracas.core.registry import game_ids
    from fracas.service.scenarios import example

    for game in game_ids():
        example(game)

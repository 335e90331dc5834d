"""This pool of processes shares out long work on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_ON_WINDOWS = 61
"""Python refuses a larger pool there."""
_STARTING = threading.Lock()


def cores() -> int:
    """Return how many processes are worth starting. A daemon, such as a pool's worker, may start none."""
    if multiprocessing.current_process().daemon:
        return 1
    return _allowed(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)


def _allowed(processes: int) -> int:
    return min(processes, _MOST_ON_WINDOWS) if sys.platform == "win32" else processes


def end_with_parent() -> None:
    """Call this in a worker, so that it exits when its parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


class _ProcessWithoutMain(SpawnProcess):
    """It hides `__main__` while it starts, because a spawned process would run its parent's script again.

    Work reaches it by value, through cloudpickle, so it needs nothing from the script.
    """

    def start(self) -> None:
        with _STARTING:
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _SpawnWithoutMain(SpawnContext):
    Process = _ProcessWithoutMain


class Pool(ProcessPoolExecutor):
    """A script needs no `__main__` guard to use it. It cannot be used again after Ctrl-C."""

    def __init__(self, workers: int | None = None) -> None:
        # Forking is quicker, but it would copy any lock that another thread holds.
        forkable = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork") if forkable else _SpawnWithoutMain()
        super().__init__(_allowed(workers or cores()), context, _Worker.start)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(_Worker.run, fn, *args, **kwargs)


class _Worker:
    """It holds a worker's state. Ctrl-C drops running and queued work, but never cuts a message short."""

    busy = interrupted = False

    @classmethod
    def start(cls) -> None:
        signal.signal(signal.SIGINT, cls._interrupt)
        end_with_parent()

    @classmethod
    def run(cls, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        try:
            cls.busy = True
            if cls.interrupted:
                raise KeyboardInterrupt
            return work(*args, **kwargs)
        finally:
            cls.busy = False

    @classmethod
    def _interrupt(cls, *_: object) -> None:
        cls.interrupted = True
        if cls.busy:
            cls.busy = False
            raise KeyboardInterrupt

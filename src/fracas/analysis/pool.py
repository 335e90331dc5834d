"""The processes that share out long work on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def cores() -> int:
    """How many processes are worth starting. A daemon, such as another pool's worker, may start none."""
    if multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def end_with_parent() -> None:
    """In a worker: leave no orphan behind when the parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


class Pool(ProcessPoolExecutor):
    """Forked where that is safe, so that a script needs no `__main__` guard. It is spent after Ctrl-C."""

    def __init__(self, workers: int | None = None) -> None:
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        super().__init__(workers or cores(), context, _Worker.start)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(_Worker.run, fn, *args, **kwargs)


class _Worker:
    """This process's state. Ctrl-C drops the work in hand and in the queue, but never breaks a message."""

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

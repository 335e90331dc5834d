"""Other processes for heavy work, so that one big question does not freeze the table."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from threading import Event
from typing import Any, TypeVar, TypeVarTuple

from fracas.analysis.pool import cores
from fracas.analysis.workers import WorkerLost
from fracas.api.process_pool import ProcessPool, ShortFirstPool
from fracas.core import limits

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

Disconnection = Callable[[], Awaitable[object]]
"""This waits until the client no longer wants the answer."""

_QUESTIONS_AT_ONCE = 4
_SHORT_SECONDS = 1.0


class Abandoned(Exception):
    """Nobody waits for the answer any more, so its work has been ended."""


async def _never() -> None:
    await asyncio.Event().wait()


_disconnection: ContextVar[Disconnection] = ContextVar("disconnection", default=_never)


@contextmanager
def abandoned_after(disconnection: Disconnection) -> Iterator[None]:
    """Inside it, `WorkerPools` end their work once `disconnection` returns, and raise `Abandoned`."""
    token = _disconnection.set(disconnection)
    try:
        yield
    finally:
        _disconnection.reset(token)


class WorkerPools:
    def __init__(self) -> None:
        self._quick = ShortFirstPool(_QUESTIONS_AT_ONCE, 2, _load_games, _SHORT_SECONDS)
        self.long = ProcessPool(max(1, cores() - 1), niceness=19)
        """This pool runs simulations and searches. It leaves a core free."""

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Answer a question in another process. It may be run twice. Its arguments and result must pickle."""
        job = self._quick.submit(function, *arguments)
        try:
            answer = asyncio.wrap_future(job)
            if not await _done_within(answer, limits.QUESTION_SECONDS.most):
                raise limits.QUESTION_SECONDS.exceeded()
            return answer.result()
        except BrokenExecutor:
            raise WorkerLost from None
        finally:
            job.cancel()

    async def run_long(self, work: Callable[..., T], cancel: Event | None = None) -> T:
        """`work` takes `executor` and `cancel`. At the deadline it is cancelled, and gives what it has.

        Its thread only hands out pieces, and waits.
        """
        cancel = cancel or Event()
        result = asyncio.ensure_future(asyncio.to_thread(work, executor=self.long, cancel=cancel))
        try:
            await _done_within(result, limits.LONG_WORK_SECONDS.most)
        except BaseException:
            result.cancel()
            raise
        finally:
            cancel.set()
        return await result

    def warm_up(self) -> None:
        self._quick.keep_spare()

    def close(self) -> None:
        for pool in (self._quick, self.long):
            pool.shutdown()


async def _done_within(work: asyncio.Future[Any], seconds: float) -> bool:
    disconnected = asyncio.ensure_future(_disconnection.get()())
    try:
        await asyncio.wait([work, disconnected], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if disconnected.done() and not work.done():
            raise Abandoned
        return work.done()
    finally:
        disconnected.cancel()


def _load_games() -> None:
    from fracas.core.registry import game_ids
    from fracas.service.scenarios import example

    import_module("fracas.api.jobs")
    for game in game_ids():
        example(game)

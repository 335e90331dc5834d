"""Runs long work in short chunks through an executor, with progress reports and a prompt stop."""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from threading import Event
from time import perf_counter
from typing import Any, Self, TypeVar

from fracas.analysis.garbage import uncollected
from fracas.analysis.pool import Pool, cores
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.scenario import Scenario

Item = TypeVar("Item")
R = TypeVar("R")

Progress = Callable[[int, int], None]
"""It is called with the number of items that are done, and their total."""

_CHUNK_SECONDS = 0.2
_WORTH_A_POOL_SECONDS = 0.5

_LOST = "the workers were lost: stopped, killed or out of memory."
_TRY_AGAIN = f"{_LOST} Try again, or ask for less."
_GUARD_ADVICE = f'{_LOST} Check that the script has its `if __name__ == "__main__":` guard.'
_KEPT_SO_FAR = "A worker was stopped, killed or out of memory, so this is the result so far."


class WorkerLost(FracasError):
    """A worker's process ended before it gave any result."""

    def __init__(self, cause: str = _TRY_AGAIN, place: str = "") -> None:
        super().__init__(cause, place)


class Workers:
    """With no executor it works in this process, and starts a pool once the rest looks worth one.

    Results come in order, so an answer depends neither on who worked nor on how the chunks were cut.
    """

    def __init__(
        self, executor: Executor | None = None, progress: Progress | None = None, cancel: Event | None = None
    ) -> None:
        self._executor = executor
        self._pool: Executor | None = None
        self._progress = progress
        self._cancel = cancel or Event()
        self._finished = 0
        self.stopped = False
        """This is true once Ctrl-C, `cancel` or a lost worker has cut work short. No more is then done."""
        self.lost = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(wait=not self.stopped, cancel_futures=True)

    def noted(self, scenario: Scenario) -> Scenario:
        """Add a warning to the scenario if a worker was lost, so that the result shows it."""
        warnings = (*scenario.import_warnings, _KEPT_SO_FAR)
        return replace(scenario, import_warnings=warnings) if self.lost else scenario

    def map(self, work: Callable[[Sequence[Item]], list[R]], items: Sequence[Item]) -> list[R]:
        """Return a result for each item. After a stop, only the first items have one."""
        results: list[R] = []
        self.run(work, items, results.extend)
        return results

    def run(
        self, work: Callable[[Sequence[Item]], R], items: Sequence[Item], gather: Callable[[R], None]
    ) -> None:
        """Give `gather` the result of `work` on each slice of `items`."""
        if self.stopped:
            return
        chunker = _Chunker(len(items))
        with self.interruptible():
            for result in self._results(work, items, chunker):
                gather(result)
                if self._progress:
                    self._progress(self._finished + chunker.done, self._finished + len(items))
        self.stopped |= chunker.done < len(items)
        self._finished += chunker.done

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Ctrl-C inside it stops the work, and keeps what was done."""
        try:
            yield
        except KeyboardInterrupt:
            self.stopped = True

    def _results(
        self, work: Callable[[Sequence[Item]], R], items: Sequence[Item], chunker: "_Chunker"
    ) -> Iterator[R]:
        if self._executor:
            yield from self._run_in_executor(self._executor, _pickle(work), items, chunker)
            return
        can_use_pool = cores() > 1
        while chunker.left and not self._cancel.is_set():
            if can_use_pool and chunker.worth_a_pool():
                try:
                    pickled = _pickle(work)
                except InvalidInput:
                    can_use_pool = False
                else:
                    self._pool = self._pool or Pool()
                    yield from self._run_in_executor(self._pool, pickled, items, chunker)
                    return
            chunk = items[chunker.cut()]
            result, seconds = _timed(work, chunk)
            chunker.record(len(chunk), seconds)
            yield result

    def _run_in_executor(
        self, executor: Executor, pickled: bytes, items: Sequence[Item], chunker: "_Chunker"
    ) -> Iterator[Any]:
        pending: deque[tuple[Future[tuple[Any, float]], int]] = deque()
        try:
            while (chunker.left or pending) and not self._cancel.is_set():
                while chunker.left and len(pending) < chunker.window():
                    chunk = items[chunker.cut()]
                    pending.append((executor.submit(_unpickle_and_run, pickled, chunk), len(chunk)))
                if futures.wait([pending[0][0]], timeout=_CHUNK_SECONDS).done:
                    future, count = pending.popleft()
                    result, seconds = future.result()
                    chunker.record(count, seconds)
                    yield result
        except (BrokenExecutor, CancelledError):
            if not self._finished + chunker.done:
                raise WorkerLost(_GUARD_ADVICE if _may_rerun_script(executor) else _TRY_AGAIN) from None
            self.lost = True
        finally:
            for future, _ in pending:
                future.cancel()


class _Chunker:
    """It cuts chunks that take about `_CHUNK_SECONDS`, and keeps enough pending for any cluster."""

    def __init__(self, total: int) -> None:
        self.left = self._total = total
        self.done = 0
        self._size = 1
        self._worked = 1e-9
        self._started = perf_counter()

    def cut(self) -> slice:
        start = self._total - self.left
        self.left = max(0, self.left - self._size)
        return slice(start, self._total - self.left)

    def record(self, count: int, seconds: float) -> None:
        self.done += count
        self._worked += seconds
        self._size = max(1, min(4 * count, int(_CHUNK_SECONDS * count / max(seconds, 1e-9))))

    def worth_a_pool(self) -> bool:
        """The first items fill the caches, so they alone would overstate the rest."""
        warm = self._worked > _CHUNK_SECONDS and self.left > 1
        return warm and self._worked / self.done * self.left > _WORTH_A_POOL_SECONDS

    def window(self) -> float:
        busy = self._worked / (perf_counter() - self._started + 1e-9)
        return 2 + 2 * max(cores(), busy)


def _may_rerun_script(executor: Executor) -> bool:
    """The caller's own process pool runs the caller's script again in each worker."""
    theirs = isinstance(executor, ProcessPoolExecutor) and not isinstance(executor, Pool)
    script = getattr(sys.modules["__main__"], "__file__", None)
    return theirs and script is not None and not script.endswith("__main__.py")


def _pickle(work: object) -> bytes:
    """Plain pickle would refuse a tactic that is a lambda or a local function."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(work))
    except (pickle.PicklingError, TypeError, RuntimeError) as error:
        raise InvalidInput(f"a tactic cannot be sent to workers: {error}. Leave out the executor.") from None


@lru_cache(maxsize=4)
def _unpickle(pickled: bytes) -> Any:
    """A worker reads a scenario once, and keeps its caches from chunk to chunk."""
    return pickle.loads(pickled)


def _unpickle_and_run(pickled: bytes, chunk: Sequence[Any]) -> tuple[Any, float]:
    return _timed(_unpickle(pickled), chunk)


def _timed(work: Callable[[Sequence[Item]], R], chunk: Sequence[Item]) -> tuple[R, float]:
    started = perf_counter()
    with uncollected():
        return work(chunk), perf_counter() - started

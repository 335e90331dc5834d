"""Long work in short chunks, through an executor, with progress and a prompt stop."""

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
"""Hears how many items are done, and of how many."""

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
        """Whether Ctrl-C, `cancel` or a lost worker cut some work short. No more is done after that."""
        self.lost = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(wait=not self.stopped, cancel_futures=True)

    def noted(self, scenario: Scenario) -> Scenario:
        """With a warning if a worker was lost, for the result to show."""
        warnings = (*scenario.import_warnings, _KEPT_SO_FAR)
        return replace(scenario, import_warnings=warnings) if self.lost else scenario

    def map(self, work: Callable[[Sequence[Item]], list[R]], items: Sequence[Item]) -> list[R]:
        """One result for each item, or after a stop for the first so many."""
        results: list[R] = []
        self.run(work, items, results.extend)
        return results

    def run(
        self, work: Callable[[Sequence[Item]], R], items: Sequence[Item], gather: Callable[[R], None]
    ) -> None:
        """Give `gather` the result of `work` on each slice of `items`."""
        if self.stopped:
            return
        pace = _Pace(len(items))
        with self.interruptible():
            for result in self._results(work, items, pace):
                gather(result)
                if self._progress:
                    self._progress(self._finished + pace.done, self._finished + len(items))
        self.stopped |= pace.done < len(items)
        self._finished += pace.done

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Ctrl-C inside it stops the work, and keeps what was done."""
        try:
            yield
        except KeyboardInterrupt:
            self.stopped = True

    def _results(
        self, work: Callable[[Sequence[Item]], R], items: Sequence[Item], pace: "_Pace"
    ) -> Iterator[R]:
        if self._executor:
            yield from self._farmed_out(self._executor, _packed(work), items, pace)
            return
        portable = cores() > 1
        while pace.left and not self._cancel.is_set():
            if portable and pace.worth_a_pool():
                try:
                    parcel = _packed(work)
                except InvalidInput:
                    portable = False
                else:
                    self._pool = self._pool or Pool()
                    yield from self._farmed_out(self._pool, parcel, items, pace)
                    return
            chunk = items[pace.cut()]
            result, seconds = _timed(work, chunk)
            pace.record(len(chunk), seconds)
            yield result

    def _farmed_out(
        self, executor: Executor, parcel: bytes, items: Sequence[Item], pace: "_Pace"
    ) -> Iterator[Any]:
        flying: deque[tuple[Future[tuple[Any, float]], int]] = deque()
        try:
            while (pace.left or flying) and not self._cancel.is_set():
                while pace.left and len(flying) < pace.window():
                    chunk = items[pace.cut()]
                    flying.append((executor.submit(_unpack_and_run, parcel, chunk), len(chunk)))
                if futures.wait([flying[0][0]], timeout=_CHUNK_SECONDS).done:
                    future, count = flying.popleft()
                    result, seconds = future.result()
                    pace.record(count, seconds)
                    yield result
        except (BrokenExecutor, CancelledError):
            if not self._finished + pace.done:
                raise WorkerLost(_GUARD_ADVICE if _may_rerun_script(executor) else _TRY_AGAIN) from None
            self.lost = True
        finally:
            for future, _ in flying:
                future.cancel()


class _Pace:
    """Cuts chunks that take about `_CHUNK_SECONDS`, and keeps enough in flight for a cluster of any size."""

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


def _packed(work: object) -> bytes:
    """Plain pickle would refuse a tactic that is a lambda or a local function."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(work))
    except (pickle.PicklingError, TypeError, RuntimeError) as error:
        raise InvalidInput(f"a tactic cannot be sent to workers: {error}. Leave out the executor.") from None


@lru_cache(maxsize=4)
def _unpacked(parcel: bytes) -> Any:
    """A worker reads a scenario once, and keeps its caches from chunk to chunk."""
    return pickle.loads(parcel)


def _unpack_and_run(parcel: bytes, chunk: Sequence[Any]) -> tuple[Any, float]:
    return _timed(_unpacked(parcel), chunk)


def _timed(work: Callable[[Sequence[Item]], R], chunk: Sequence[Item]) -> tuple[R, float]:
    started = perf_counter()
    with uncollected():
        return work(chunk), perf_counter() - started

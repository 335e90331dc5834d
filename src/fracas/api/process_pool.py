"""A process pool whose running jobs can be cancelled, and which outlives any of its processes."""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, ParamSpec, TypeVar

from fracas.analysis.pool import end_with_parent

P = ParamSpec("P")
T = TypeVar("T")

_POLL_SECONDS = 0.05


@dataclass(eq=False)
class _Job:
    call: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    """It stays pending while the job runs, since a running future cannot be cancelled."""
    started: float | None = None


class _Process:
    def __init__(self, niceness: int, prepare: Callable[[], None] | None) -> None:
        # Forking a server would copy its threads' locks.
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness, prepare), daemon=True)
        with theirs:
            self._process.start()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


class ProcessPool(Executor):
    """Runs up to `size` jobs at once, oldest first. Cancelling a running job kills its process."""

    def __init__(self, size: int, niceness: int, prepare: Callable[[], None] | None = None) -> None:
        self._size = self._most_idle = size
        self._new_process = partial(_Process, niceness, prepare)
        self._lock = threading.Condition()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._idle: list[_Process] = []
        self._closed = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        job = _Job(partial(fn, *args, **kwargs))
        with self._lock:
            if self._closed:
                raise BrokenExecutor
            self._waiting.append(job)
            self._start_jobs()
        return job.future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End every process, even those at work."""
        with self._lock:
            self._closed = True
            for job in (*self._waiting, *self._running):
                _finish(job.future, None, BrokenExecutor())
            self._lock.wait_for(lambda: not self._running)
            while self._idle:
                self._idle.pop().kill()

    def _next_job(self) -> _Job:
        return self._waiting[0]

    def _must_give_way(self, job: _Job) -> bool:
        return False

    def _start_jobs(self) -> None:
        self._waiting = [job for job in self._waiting if not job.future.done()]
        while self._waiting and len(self._running) < self._size:
            job = self._next_job()
            self._waiting.remove(job)
            self._running.append(job)
            threading.Thread(target=self._supervise, args=(job,), daemon=True).start()

    def _take_process(self) -> _Process:
        """Take the process that was last used, since it has the most in its caches."""
        while self._idle:
            if (process := self._idle.pop()).is_alive():
                return process
            process.kill()
        return self._new_process()

    def _supervise(self, job: _Job) -> None:
        result, error = None, None
        try:
            if reply := self._run(job):
                result, error = pickle.loads(reply)
        except (EOFError, OSError):
            reply, error = None, BrokenExecutor()
        except Exception as unpicklable:
            reply, error = None, unpicklable
        if reply or error:
            _finish(job.future, result, error)
        with self._lock:
            self._running.remove(job)
            self._waiting.append(job)  # A job that gave way runs again. A finished one is dropped next.
            self._start_jobs()
            self._lock.notify_all()

    def _run(self, job: _Job) -> bytes | None:
        """The pickled result, or None if the job was cancelled or gave way."""
        message, reply = pickle.dumps(job.call), None
        with self._lock:
            process = self._take_process()
        try:
            process.connection.send_bytes(message)
            # The first reply says that the job has begun, so the time to start a process is not counted.
            if self._receive(job, process) is not None:
                job.started = monotonic()
                reply = self._receive(job, process)
            return reply
        finally:
            with self._lock:
                if keep := reply is not None and len(self._idle) < self._most_idle:
                    self._idle.append(process)
            if not keep:
                process.kill()

    def _receive(self, job: _Job, process: _Process) -> bytes | None:
        while not process.connection.poll(_POLL_SECONDS):
            with self._lock:
                if job.future.done() or self._must_give_way(job):
                    return None
        return process.connection.recv_bytes()


class ShortFirstPool(ProcessPool):
    """When it is full, a long job gives way to a new one and starts again later. So jobs must be repeatable.

    A job is long once it has run for `short_seconds`. A spare process is kept ready for the next job.
    """

    def __init__(self, size: int, niceness: int, prepare: Callable[[], None], short_seconds: float) -> None:
        super().__init__(size, niceness, prepare)
        self._most_idle = 2
        self._short_seconds = short_seconds
        self._giving_way: set[_Job] = set()

    def keep_spare(self) -> None:
        with self._lock:
            if not (self._idle or self._closed):
                self._idle.append(self._new_process())

    def _take_process(self) -> _Process:
        process = super()._take_process()
        self.keep_spare()
        return process

    def _next_job(self) -> _Job:
        """Take the newest job, so that many long questions cannot delay a short one."""
        job = next(reversed(self._untried() or self._waiting))
        job.started = None
        self._giving_way.discard(job)
        return job

    def _must_give_way(self, job: _Job) -> bool:
        self._giving_way.intersection_update(self._running)
        if len(self._untried()) <= len(self._giving_way):
            return False
        began_by = monotonic() - self._short_seconds
        long = [each for each in self._running if each.started and each.started <= began_by]
        # The one that began last loses the least work.
        if long and job is long[-1]:
            self._giving_way.add(job)
        return job in self._giving_way

    def _untried(self) -> list[_Job]:
        return [job for job in self._waiting if job.started is None and not job.future.done()]


def _finish(future: Future[Any], result: object, error: BaseException | None) -> None:
    with suppress(InvalidStateError):  # It was cancelled meanwhile.
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)


def _serve(connection: Any, niceness: int, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)
    if prepare:
        prepare()
    with suppress(EOFError, OSError):
        while True:
            call = connection.recv()
            connection.send_bytes(b"begun")
            connection.send_bytes(_outcome(call))


def _outcome(call: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((call(), None))
    except MemoryError:
        os._exit(1)
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not pickle.
        return pickle.dumps((None, error))

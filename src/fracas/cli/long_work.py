"""What the long commands share: who does the work, its progress, and where results go."""

import logging
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event, Thread
from time import monotonic
from typing import Annotated, TypedDict

import typer

from fracas.analysis.pool import Pool
from fracas.analysis.workers import Progress
from fracas.cli.output import show, show_note, warn
from fracas.core.errors import InvalidInput, writing
from fracas.service.studies.results import AnalysisResult
from fracas.service.text import paragraphs

WorkerCount = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", min=1, max=512, help="How many processes. By default, one a core."
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address."),
]
Csv = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Save the figures as CSV. With -, print them.")
]

_CONNECT_SECONDS = 10
_QUIET_SECONDS = 0.7
_BAR_WIDTH = 30
_INTERRUPTED = 130


class WorkOptions(TypedDict):
    """The arguments that `simulate`, `balance`, `compare` and `design` share."""

    executor: Executor | None
    progress: Progress
    cancel: Event


@contextmanager
def work_options(workers: int | None, scheduler: str | None) -> Iterator[WorkOptions]:
    if workers and scheduler:
        raise InvalidInput("a cluster has its own workers. Give --workers or --scheduler, not both.")
    executor: Executor | None = None
    cancel = Event()
    with ExitStack() as stack:
        if scheduler:
            stack.enter_context(_without_logging())
            executor = stack.enter_context(_cluster(scheduler, cancel))
        elif workers:
            executor = Pool(workers)
            stack.callback(executor.shutdown, cancel_futures=True)
        yield {"executor": executor, "progress": stack.enter_context(_progress_shown()), "cancel": cancel}


@contextmanager
def _without_logging() -> Iterator[None]:
    """Dask logs tracebacks when work is cancelled or its scheduler goes, where one sentence will do."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def _cluster(address: str, cancel: Event) -> Iterator[Executor]:
    try:
        from distributed import Client
        from distributed.comm.addressing import resolve_address
    except ImportError:
        raise InvalidInput(
            'Dask is not installed. Install Fracas with its "dask" extra.', "--scheduler"
        ) from None
    try:
        # A client that is given a malformed address hangs as it closes.
        resolve_address(address)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{error}. Check that a Dask scheduler is running there.", "--scheduler") from None

    def watch() -> None:
        """Dask may wait forever for the work of a scheduler that has gone."""
        while not cancel.wait(0.2):
            if client.status != "running":
                show_note("The scheduler has gone. This is the result so far.")
                cancel.set()

    with client:
        if not client.nthreads():  # type: ignore[no-untyped-call]
            show_note("The cluster has no workers yet. Waiting for one.")
        Thread(target=watch, daemon=True).start()
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        finally:
            cancel.set()


@contextmanager
def _progress_shown() -> Iterator[Progress]:
    """On standard error: a bar on a terminal, and otherwise a line now and then. Quick work shows none."""
    live = sys.stderr.isatty()
    due, width = monotonic() + (_QUIET_SECONDS if live else 5), 0

    def report(done: int, total: int) -> None:
        nonlocal due, width
        if monotonic() >= due:
            due = monotonic() + (0.1 if live else 5)
            line = f"{done:,} of {total:,}. Ctrl-C gives the result so far."
            if live:
                line = f"\r{'█' * (_BAR_WIDTH * done // total):░<{_BAR_WIDTH}} {line}"
                width = len(line)
            typer.echo(line, err=True, nl=not live)

    try:
        yield report
    finally:
        if width:
            typer.echo(f"\r{'':{width + 2}}\r", err=True, nl=False)


def print_and_save(result: AnalysisResult, as_json: bool, csv: Path | None, plot: Path | None) -> None:
    """The result is printed first, so that a mistyped path does not cost the work."""
    if str(csv) == "-":
        if as_json:
            raise InvalidInput("CSV and JSON cannot both be printed. Give --csv a file's name.")
        warn((*result.warnings, *result.small_print, *([result.summary] if result.partial else [])))
        typer.echo(paragraphs(result.to_csv().replace("\r\n", "\n")), nl=False)
    else:
        show(result, as_json)
        if csv:
            with writing(csv):
                csv.write_text(result.to_csv(), encoding="utf-8", newline="")
    if plot:
        result.plot(plot)
    if result.partial:
        raise typer.Exit(_INTERRUPTED)

"""What simulate, compare and design share: who does the work, its progress, and where results go."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from fracas.analysis.pool import Pool
from fracas.analysis.workers import Progress
from fracas.cli.output import show, tell, warn
from fracas.core.errors import InvalidInput
from fracas.service.studies.findings import Findings
from fracas.service.text import paragraphs

WorkerCount = Annotated[
    int | None, typer.Option("--workers", min=1, max=512, help="How many processes. By default, one a core.")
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


@contextmanager
def executor_for(workers: int | None, scheduler: str | None) -> Iterator[Executor | None]:
    if workers and scheduler:
        raise InvalidInput("a cluster has its own workers. Give --workers or --scheduler, not both.")
    if scheduler:
        with _cluster(scheduler) as executor:
            yield executor
    elif workers:
        pool = Pool(workers)
        try:
            yield pool
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    else:
        yield None


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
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
    with client:
        if not client.nthreads():  # type: ignore[no-untyped-call]
            tell("The cluster has no workers yet. Waiting for one.")
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]


@contextmanager
def progress_shown() -> Iterator[Progress]:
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


def deliver(result: Findings, as_json: bool, csv: Path | None, plot: Path | None) -> None:
    """The result is printed first, so that a mistyped path does not cost the work."""
    if str(csv) == "-":
        if as_json:
            raise InvalidInput("CSV and JSON cannot both be printed. Give --csv a file's name.")
        warn((*result.warnings, *result.house_rules, *([result.summary] if result.partial else [])))
        typer.echo(paragraphs(result.to_csv().replace("\r\n", "\n")), nl=False)
    else:
        show(result, as_json)
        if csv:
            _save(result.to_csv(), csv)
    if plot:
        result.plot(plot)
    if result.partial:
        raise typer.Exit(_INTERRUPTED)


def _save(table: str, path: Path) -> None:
    try:
        path.write_text(table, encoding="utf-8", newline="")
    except OSError as error:
        raise InvalidInput(f"cannot be written: {error.strerror}. Choose another place.", str(path)) from None

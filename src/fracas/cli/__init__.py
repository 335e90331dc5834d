"""The command line."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress

from fracas.core.errors import FracasError


def main() -> None:
    # Imports create many lasting objects, and collecting garbage among them slows start-up and exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Fracas multiplies no matrices, so the threads that NumPy would start for them only slow start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> None:
    from fracas.cli.app import app
    from fracas.cli.output import show_error

    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise fail on a bar, or on a name outside its code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="fracas")
    except FracasError as error:
        show_error(str(error))
        sys.exit(2)
    except OSError as error:
        show_error(f"{error.filename or 'stopped'}: {error.strerror or error}.")
        # Output that a full disk refused would fail again as Python ends.
        with suppress(OSError):
            sys.stdout.close()
        sys.exit(1)

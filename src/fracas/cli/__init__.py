"""The command line."""

import io
import sys

from fracas.core.errors import FracasError


def main() -> None:
    from fracas.cli.app import app
    from fracas.cli.output import complain

    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise fail on a bar, or on a name outside its code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="fracas")
    except FracasError as error:
        complain(str(error))
        sys.exit(2)

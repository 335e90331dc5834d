import ipaddress
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.usage import App
from fracas.core.errors import InvalidInput

app = App()


@app.command()
def command(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="With 0, any free one.")] = 8347,
    address: Annotated[
        str,
        typer.Option("--host", help="0.0.0.0 opens it to the room. It then needs a token, which is printed."),
    ] = "127.0.0.1",
    folder: Annotated[
        Path | None,
        typer.Option(
            "--fights", metavar="FOLDER", help="Where fights are kept. By default, with your settings."
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the browser. It opens only from a terminal.")
    ] = False,
) -> None:
    """Start the web table and the HTTP API."""
    import uvicorn

    from fracas.api.host import Host
    from fracas.web.server import create_app

    listener = _listen(address, port)
    bound, port = listener.getsockname()[:2]
    listening = ipaddress.ip_address(bound)
    host = Host(
        folder or Path(typer.get_app_dir("fracas")) / "fights", None if listening.is_loopback else address
    )
    web = create_app(host)
    name = socket.gethostname() if listening.is_unspecified else f"[{address}]" if ":" in address else address
    query = f"?token={host.access.token}" if host.access.needs_token else ""
    typer.echo(f"Fracas is at http://{name}:{port}/{query}")
    if host.access.needs_token:
        typer.echo("That link is the game master's: keep it to yourself. Players get theirs under Players.")
    if listening.is_unspecified:
        typer.echo(f"If a device cannot find {name}, use this machine's network address in its place.")
    typer.echo(f"Fights are kept in {host.folder}. Ctrl-C stops it.")
    host.workers.warm_up()
    if not no_browser and _can_show_a_browser():
        # A machine cannot always look up its own name.
        here = ("[::1]" if listening.version == 6 else "127.0.0.1") if listening.is_unspecified else name
        # Some browsers' commands return only when the browser is closed.
        threading.Thread(target=webbrowser.open, args=(f"http://{here}:{port}/{query}",), daemon=True).start()
    # Uvicorn raises the signal again once it has stopped, and the workers must still be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = uvicorn.Server(uvicorn.Config(web, log_level="warning", timeout_graceful_shutdown=2))
    # Uvicorn logs a traceback for each request that stopping cuts short.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    try:
        server.run([listener])
    except KeyboardInterrupt:
        typer.echo("Stopped.")
    finally:
        host.workers.close()


def _can_show_a_browser() -> bool:
    """With no display, Python would start a text browser, which takes over the terminal."""
    has_display = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    return has_display and sys.stdout.isatty()


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InvalidInput(
            f"cannot listen there: {cause}. Try another --port or --host.", f"{address}:{port}"
        ) from None
    # Connections inherit this. Without it each small reply waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

"""The server as it is when open to the room, needing tokens, though it listens on loopback alone."""

import socket
import sys
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from fracas.api.host import Host
from fracas.web.server import create_app

NAME = "table.test"
"""A browser that is told that this is 127.0.0.1 treats it as any host on plain HTTP, and not as localhost."""

if __name__ == "__main__":
    # Its folder is on the path only when this runs as a script.
    from seeded import fix_new_seeds

    fix_new_seeds()
    options = dict(each.removeprefix("--").split("=", 1) for each in sys.argv[1:])
    listener = socket.create_server(("127.0.0.1", int(options["port"])))
    host = Host(Path(options["fights"]), room=NAME)
    config = uvicorn.Config(create_app(host), log_level="warning", timeout_graceful_shutdown=2)
    sys.stdout.write(f"http://127.0.0.1:{listener.getsockname()[1]}\n")
    sys.stdout.flush()
    with closing(host.workers), suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])

"""A real server and a real browser, for the tests of the pages and for their benchmark."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from fracas.service.pages.drafts import Draft
from fracas.web.address import address

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 740}
SEEDED_SERVER = (sys.executable, Path(__file__).with_name("seeded.py"), "serve")
PATIENCE_MS = 120_000
"""Only a failure waits this long. Simulations run at the lowest priority, so a busy machine starves them."""
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no window of its own to draw, so it opens a page in half the time."""


class Server:
    """`fracas serve` on a free loopback port. A restart keeps the port and the folder."""

    def __init__(self, folder, env=None, program=SEEDED_SERVER):
        self.folder = Path(folder)
        self.port = 0
        self._env = env
        self._program = program
        self._log = self.folder / "server.log"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def complaints(self):
        """All that it has written to standard error."""
        return self._log.read_text()

    def start(self):
        # NiceGUI behaves differently if it thinks that it is running inside pytest.
        env = {key: value for key, value in os.environ.items() if key != "PYTEST_CURRENT_TEST"}
        command = [*self._program, f"--port={self.port}", f"--fights={self.folder}"]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env=env | (self._env or {})
            )
        # It is listening by the time that it prints its address.
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, self.complaints
        self.port = int(address[1])
        return self

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.communicate(timeout=10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.stop()
        self.start()


def find_chromium(playwright):
    """The one on the PATH, or else Playwright's own, or else None."""
    found = map(shutil.which, _CHROMIUMS)
    own = playwright.chromium.executable_path
    return next(filter(None, found), own if Path(own).exists() else None)


def watch(page, server, faults):
    """Add to `faults` each console error, dialog and request to another host."""

    def check_host(address):
        parts = urlsplit(address)
        if parts.scheme not in ("data", "blob") and parts.netloc != f"127.0.0.1:{server.port}":
            faults.append(f"request to another host: {address}")

    def check_message(message):
        if message.type == "error":
            faults.append(f"console: {message.text} ({message.location['url']})")

    page.on("request", lambda request: check_host(request.url))
    page.on("websocket", lambda socket: check_host(socket.url))
    page.on("console", check_message)
    page.on("pageerror", lambda error: faults.append(f"script: {error}"))
    page.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))


def visit(page, path):
    """Go there, and wait until the page can talk to the server."""
    page.goto(path)
    connected(page)
    return page


def arrive(page, path):
    """Wait for a page whose address matches the pattern, and return the last part of its address."""
    page.wait_for_url(re.compile(path))
    connected(page)
    return page.url.rpartition("/")[2]


def connected(page):
    page.wait_for_function("window.did_handshake")


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def run_async(coroutine):
    """Like `asyncio.run`, which refuses the thread that holds the browser's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def setup_address(path, scenario):
    return address(path, Draft(scenario))

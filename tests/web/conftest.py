import os
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import DESKTOP, PATIENCE_MS, Server, find_chromium, watch

expect.set_options(timeout=PATIENCE_MS)


# Playwright runs an event loop while it is open, which would break `asyncio.run` in other folders' tests.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            message = "needs Chromium: put it on the PATH, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("FRACAS_REQUIRE_BROWSER") else pytest.skip)(message)
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by all the tests. `server.restart()` keeps its port and its fights."""
    running = Server(tmp_path_factory.mktemp("fights")).start()
    yield running
    running.stop()


@pytest.fixture(scope="package")
def faults():
    """What went wrong in the browsers. A test that cuts the connection on purpose clears it."""
    return []


@pytest.fixture(scope="package")
def idle_pages(browser):
    """Pages that earlier tests have left. One loads in less than half the time that a new one takes."""
    return defaultdict(list)


@pytest.fixture
def new_page(browser, server, idle_pages, faults):
    """Opens a browser with its own cookies: `new_page(viewport=PHONE, color_scheme="dark")`.

    The test fails on a console error, a request to another host, or a traceback from the server.
    """
    taken, logged = [], len(server.complaints)
    faults.clear()

    def new_page(**given):
        options = {"base_url": server.url, "viewport": DESKTOP, "reduced_motion": "reduce", **given}
        if not (idle := idle_pages[repr(options)]):
            idle.append(browser.new_page(**options))
            idle[0].set_default_timeout(PATIENCE_MS)
            watch(idle[0], server, faults)
        taken.append((idle.pop(), options))
        return taken[-1][0]

    yield new_page
    seen = list(faults)
    for page, options in taken:
        _make_as_new(page, options)
        idle_pages[repr(options)].append(page)
    assert not seen
    assert "Traceback" not in server.complaints[logged:], server.complaints[logged:]


def _make_as_new(page, options):
    page.context.set_offline(False)
    # Storage can be cleared only from the server's own origin, and this file runs no script.
    page.goto("/static/icon.svg")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.context.clear_cookies()
    page.set_viewport_size(options["viewport"])
    page.emulate_media(media="screen", color_scheme=options.get("color_scheme", "light"))


@pytest.fixture
def page(new_page):
    return new_page()

import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import DESKTOP, PATIENCE_MS, Server, find_chromium, watch

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def launched_browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            message = "needs Chromium: put it on the PATH, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("FRACAS_REQUIRE_BROWSER") else pytest.skip)(message)
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


# Playwright runs an event loop while it is open, which would break other tests' `asyncio.run`.
@pytest.fixture(scope="module")
def browser():
    with launched_browser() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by all the tests. `server.restart()` keeps its port and its fights."""
    running = Server(tmp_path_factory.mktemp("fights")).start()
    yield running
    running.stop()


@pytest.fixture
def faults():
    """What went wrong in the browsers. A test that cuts the connection on purpose clears it."""
    return []


@pytest.fixture
def new_page(browser, server, faults):
    """Opens a browser with its own cookies: `new_page(viewport=PHONE, color_scheme="dark")`.

    The test fails on a console error, a request to another host, or a traceback from the server.
    """
    contexts = []
    logged = len(server.complaints)

    def new_page(**options):
        contexts.append(browser.new_context(**{"base_url": server.url, "viewport": DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        watch(page, server, faults)
        return page

    yield new_page
    seen = list(faults)
    for context in contexts:
        context.close()
    assert not seen
    assert "Traceback" not in server.complaints[logged:], server.complaints[logged:]


@pytest.fixture
def page(new_page):
    return new_page()

from collections import defaultdict
from itertools import count

import pytest

from fracas import new_fight
from fracas.api.access import Access, Seat
from fracas.service.scenarios import example
from fracas.store.table_settings import TableSettings
from tests.web.browsing import DESKTOP, PATIENCE_MS, PHONE, visit, watch
from tests.web.conftest import launched_browser

_numbers = count(1)


@pytest.fixture(scope="package")
def browser():
    with launched_browser() as launched:
        yield launched


@pytest.fixture(scope="package")
def idle_pages(browser):
    """Pages that earlier tests have left. One loads a fight in a quarter of the time that a new one takes."""
    return defaultdict(list)


@pytest.fixture(scope="package")
def faults():
    """What went wrong in the browsers. A test that cuts the connection on purpose clears it."""
    return []


@pytest.fixture
def new_page(browser, server, idle_pages, faults):
    """It works like the fixture that it replaces, but takes an idle page if one has the same options."""
    taken, logged = [], len(server.complaints)
    faults.clear()

    def new_page(**options):
        idle = idle_pages[server.url, repr(options)]
        if not idle:
            idle.append(
                browser.new_page(
                    **{"base_url": server.url, "viewport": DESKTOP, "reduced_motion": "reduce", **options}
                )
            )
            idle[0].set_default_timeout(PATIENCE_MS)
            watch(idle[0], server, faults)
        taken.append((idle, idle.pop()))
        return taken[-1][1]

    yield new_page
    seen = list(faults)
    for idle, page in taken:
        page.context.set_offline(False)
        page.goto("about:blank")
        page.context.clear_cookies()
        idle.append(page)
    assert not seen
    assert "Traceback" not in server.complaints[logged:], server.complaints[logged:]


@pytest.fixture
def make_fight(server):
    """Saves a fight in the server's folder. It takes a scenario, or a game and an example's name."""

    def make_fight(scenario, name=None, **options):
        path = server.folder / f"table-{next(_numbers)}.fight"
        return new_fight(example(scenario, name) if name else scenario, path, **{"seed": 1, **options})

    return make_fight


@pytest.fixture
def phone(new_page):
    return new_page(viewport=PHONE, has_touch=True, is_mobile=True)


@pytest.fixture
def link(server):
    """Gives a player's link, or with no name the shared screen's, as if it had been copied under Players."""

    def link(fight, name=None):
        if name:
            settings = TableSettings.load(fight.path)
            settings.model_copy(update={"players": (*settings.players, name)}).save(fight.path)
        return Access(server.folder, needs_token=False).link(Seat(fight.path.stem, name))

    return link


@pytest.fixture
def player(phone, link):
    """Opens a player's page on the phone."""
    return lambda fight, name: visit(phone, link(fight, name))


@pytest.fixture
def television(new_page, link):
    return lambda fight: visit(new_page(viewport={"width": 1920, "height": 1080}), link(fight))

from itertools import count

import pytest

from fracas import new_fight
from fracas.service.scenarios import example
from tests.web.browsing import PHONE, visit
from tests.web.table.seats import link_of

_numbers = count(1)


@pytest.fixture
def lay(server):
    """Puts a fight on the server's shelf, as the command line would: a scenario, or a game and an example."""

    def lay(scenario, name=None, **options):
        path = server.folder / f"table-{next(_numbers)}.fight"
        return new_fight(example(scenario, name) if name else scenario, path, **{"seed": 1, **options})

    return lay


@pytest.fixture
def phone(new_page):
    return new_page(viewport=PHONE, has_touch=True, is_mobile=True)


@pytest.fixture
def player(page, phone):
    """Hands the phone a link from the game master's page."""
    return lambda name: visit(phone, link_of(page, name))

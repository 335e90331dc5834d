from itertools import count

import pytest

from fracas import new_fight
from fracas.service.scenarios import example
from tests.web.browsing import PHONE, visit
from tests.web.table.playing import link_of

_numbers = count(1)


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
def player(page, phone):
    """Opens a player's link on the phone, taking it from the game master's page."""
    return lambda name: visit(phone, link_of(page, name))

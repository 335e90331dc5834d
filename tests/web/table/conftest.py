from itertools import count

import pytest

from fracas import new_fight
from fracas.api.access import Access, Seat
from fracas.service.scenarios import example
from fracas.store.table_settings import TableSettings
from tests.web.browsing import PHONE, visit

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

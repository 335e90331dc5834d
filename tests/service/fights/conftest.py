import pytest

import fracas
from tests.service.fights.playing import RED_FIRST, YARD


@pytest.fixture
def yard(snowballs, tmp_path):
    """A saved snowball fight, at Red's turn."""
    return fracas.new_fight(YARD, tmp_path / "yard.fight", seed=987654321, dice=RED_FIRST)

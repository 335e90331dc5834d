import pytest

from fracas import InvalidInput
from fracas.core.registry import find_game
from fracas.service.pages.missing_fields import completed, missing_fields

AXE = {"name": "Axe", "damage": "sw+2 cut", "reach": 1}


def test_a_weapon_takes_only_what_it_lacks():
    game, skilled = find_game("gurps"), AXE | {"skill": 15}
    assert missing_fields(game, [skilled, AXE, "Bow: 1d imp"]) == ["skill"]
    assert missing_fields(game, [skilled]) == []
    assert completed(game, AXE, {"skill": 11}) == AXE | {"skill": 11}
    assert completed(game, "Bow: 1d imp", {"skill": 11})["skill"] == 11
    assert completed(game, skilled, {"skill": 11}) == skilled


@pytest.mark.parametrize("given", [{}, {"skill": 2.5}])
def test_the_skill_is_never_guessed(given):
    with pytest.raises(InvalidInput, match="skill"):
        completed(find_game("gurps"), AXE, given)

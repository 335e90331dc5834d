import json

import pytest

from fracas import FracasError
from fracas.service.pages.library import game_of_line, unpack
from fracas.service.scenarios import example


def test_a_scenario_in_json_is_told_from_an_import_even_with_a_mistake():
    scenario = example("counts").to_dict()
    found = unpack({"mine.json": json.dumps(scenario).encode()}).scenario
    assert found["combatants"] == scenario["combatants"]
    with pytest.raises(FracasError, match='Did you mean "effort"'):
        unpack({"mine.json": json.dumps(scenario | {"attack": {"efort": 3}}).encode()})


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("Pistol (Ranged [Light]; Damage 6; Critical 3; Range [Medium]; Stun Setting)", "starwars"),
        ('Weapon Level 2 "Cracker" (Flare: Sight 2)', "besm"),
        ("4d burn; cone 20x5", "gurps"),
        ("spear", "counts"),
    ],
)
def test_a_line_tells_its_game(line, game):
    assert game_of_line(line) == game

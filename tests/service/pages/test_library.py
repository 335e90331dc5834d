import json

import pytest

from fracas import FracasError
from fracas.formats.scenario_file import to_toml
from fracas.service.pages.library import game_of_line
from fracas.service.pages.scenario_upload import is_scenario, open_scenario
from fracas.service.scenarios import example


def test_a_scenario_in_json_is_told_from_an_import_even_with_a_mistake():
    scenario = example("counts").to_dict()
    found = open_scenario("mine.json", json.dumps(scenario).encode())
    assert (found.data["combatants"], found.finished) == (scenario["combatants"], True)
    misspelt = json.dumps(scenario | {"attack": {"efort": 3}}).encode()
    assert is_scenario("mine.json", misspelt)
    assert not is_scenario("foes.json", b'[{"name": "Thug"}]')
    with pytest.raises(FracasError, match='Did you mean "effort"'):
        open_scenario("mine.json", misspelt)


@pytest.mark.parametrize(
    "combatants", [[], [{"name": "Ash"}], [{"name": "Ash", "weapons": ["sward"]}, {"prowess": 2}]]
)
def test_an_unfinished_setup_comes_back_as_it_was_downloaded(combatants):
    setup = {"game": "counts", "combatants": combatants, "attack": {}}
    assert open_scenario("mine.toml", to_toml(setup).encode()) == (setup, False)


def test_what_no_page_could_show_is_refused():
    with pytest.raises(FracasError, match="prowess"):
        open_scenario("mine.toml", b'game = "counts"\n[[combatants]]\nname = "Ash"\nprowess = 2020-01-01')


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("Pistol (Ranged [Light]; Damage 6; Critical 3; Range [Medium]; Stun Setting)", "starwars"),
        ("Damage 9; Critical 3; Pierce 2", "starwars"),
        ('Weapon Level 2 "Cracker" (Flare: Sight 2)', "besm"),
        ("4d burn; cone 20x5", "gurps"),
        ("spear", "counts"),
    ],
)
def test_a_line_tells_its_game(line, game):
    assert game_of_line(line) == game

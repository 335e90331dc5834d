import json

import pytest

from fracas import FracasError
from fracas.service.library import COMBATANT, WEAPON, Library, game_of_line, search, unpack
from fracas.service.scenarios import example

ARMORY = b"Name,Level,Enhancements,Limiters\nSling,2,Range 2,\nRange finder,1,,\n"


def test_imports_outlast_the_server_and_a_file_replaces_its_own(tmp_path):
    Library(tmp_path / "imports.json").add(unpack({"armory.csv": ARMORY}).items)
    library = Library(tmp_path / "imports.json")
    assert [item.name for item in search(library.imported, "range")] == ["Range finder", "Sling"]
    library.add(unpack({"armory.csv": ARMORY.replace(b"Sling", b"Bow")}).items)
    assert [item.name for item in library.offer("besm", WEAPON)][:2] == ["Bow", "Range finder"]
    assert len(library.imported) == 2


def test_files_read_together_replace_only_their_namesakes(tmp_path):
    library = Library(tmp_path / "imports.json")
    library.add(unpack({"a.csv": ARMORY, "b.csv": b"Name,Level,Enhancements\nClub,1,"}).items)
    library.add(unpack({"a.csv": ARMORY, "c.csv": b"Name,Level,Enhancements\nMace,1,"}).items)
    assert sorted(item.name for item in library.imported) == ["Club", "Mace", "Range finder", "Sling"]


def test_the_examples_are_on_offer_with_no_import(tmp_path):
    assert "Oni" in [item.name for item in Library(tmp_path / "none.json").offer("besm", COMBATANT)]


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

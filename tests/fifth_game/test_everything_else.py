"""A game from another package gets the commands, fights, simulation and API with no change to Fracas."""

import json
from fractions import Fraction

import pytest
from fastapi.testclient import TestClient

import fracas
from fracas.api.app import create_api
from fracas.api.host import Host
from fracas.testing import Bout

pytestmark = pytest.mark.usefixtures("snowballs")


def test_the_commands(run):
    def result(*arguments):
        done = run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    run("new", "snowballs", "yard.toml")
    assert result("odds", "yard.toml", "--exact")["combatants"]["Blue"]["harm"]["chill"] == {
        "0": "1/3",
        "3": "2/3",
    }
    assert result("attack", "yard.toml", "--dice", "attack=3")["combatants"]["Blue"]["conditions"] == [
        "soaked"
    ]
    assert result("weapon", "snowballs", "Icy 3")["traits"][0]["rank"] == 3
    assert [trait["name"] for trait in result("rules", "snowballs")["traits"]] == ["Icy", "Slushy"]
    assert result("simulate", "yard.toml", "--fights", 200)["wins"]["Red"] > 0.6

    result(
        "fight", "new", "yard.toml", "yard.fight", "--dice", "initiative:Red=9", "--dice", "initiative:Blue=1"
    )
    result("fight", "attack", "yard.fight", "--dice", "attack=6")
    for action in ("next", "stamp", "next"):
        result("fight", action, "yard.fight")
    assert result("fight", "show", "yard.fight")["combatants"]["Blue"]["harm"]["chill"] == 3 - 1 + 1


def test_the_api(tmp_path):
    host = Host(tmp_path)
    api = TestClient(create_api(host), base_url="http://localhost/api/v1")
    scenario = fracas.example("snowballs").to_dict()
    try:
        assert api.post("odds?exact=true", json=scenario).json()["hit"] == "2/3"
        fight = api.post("fights", json=scenario).json()
        assert api.post(f"fights/{fight['id']}/actions/stamp", json={"revision": fight["revision"]}).json()[
            "done"
        ]
    finally:
        host.workers.close()


def test_a_bout_rolls_as_a_real_fight_does():
    scenario = fracas.example("snowballs")
    bout, fight = Bout(scenario, seed=5), fracas.new_fight(scenario, seed=5)
    for _ in range(6):
        assert bout.do("attack").dice == fight.act("attack").to_dict()["dice"]
        bout.next()
        fight.act("next")


def test_it_brings_its_own_importer(run, tmp_path):
    (tmp_path / "class.register").write_text('{"pupils": [{"name": "Red", "aim": 2}, {"name": "Blue"}]}')
    read = json.loads(run("import", tmp_path, "--json").stdout)
    assert read["game"] == "snowballs"
    assert read["combatants"] == [{"name": "Red", "aim": 2}, {"name": "Blue"}]
    assert "Blue: gives no aim" in read["warnings"][0]

    children = '[{ from = "class.register#Red" }, { from = "class.register#Blue" }]'
    (tmp_path / "yard.toml").write_text(f'game = "snowballs"\ncombatants = {children}')
    assert json.loads(run("odds", "yard.toml", "--exact", "--json").stdout)["hit"] == "5/6"


def test_it_brings_its_own_design_search(run):
    """Red hits 2 times in 3, for 1 chill and 1 more for each rank of Icy."""
    found = json.loads(run("design", "snowballs", "--example", "--ice", 5, "--json").stdout)
    assert (found["best"], found["tried"]) == ({"weapon": "Icy 5"}, 6)
    assert found["ranking"][0]["chill"] == pytest.approx(6 * 2 / 3)


def test_without_one_it_gets_its_best_attack(monkeypatch):
    monkeypatch.setattr("fracas.analysis.design.goal.entry_points_of", lambda group: {})
    assert fracas.design(fracas.example("snowballs")).rows[0]["hit"] == Fraction(2, 3)

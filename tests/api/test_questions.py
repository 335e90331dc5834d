from pathlib import Path

import pytest

import fracas
from examples import bot

GAMES = ("starwars", "besm", "gurps", "counts")


@pytest.mark.parametrize("game", GAMES)
def test_it_gives_what_the_library_gives(api, game):
    scenario = fracas.example(game)
    assert api.post("odds?exact=true", json=scenario.to_dict()).json() == fracas.odds(scenario).to_dict(
        exact=True
    )
    assert (
        api.post("attack?seed=7", json=scenario.to_dict()).json() == fracas.attack(scenario, seed=7).to_dict()
    )


def test_real_dice_are_asked_for_and_entered(api):
    scenario = fracas.example("starwars").to_dict()
    waiting = api.post("attack?ask=true", json=scenario).json()["waiting"]
    assert (waiting["question"]["name"], waiting["question"]["by"]) == ("attack", "Mercenary")
    result = api.post("attack", params={"dice": "attack=2 success, 2 advantage"}, json=scenario).json()
    assert result["combatants"]["Hunter"]["harm"]["wounds"] == 2 * (10 + 2 - 4)


def test_a_body_sent_as_curl_sends_it_is_told_the_header(api):
    reply = api.post("odds", content="{}", headers={"Content-Type": "application/x-www-form-urlencoded"})
    assert reply.status_code == 422
    assert "Content-Type: application/json" in reply.json()["detail"]


def test_a_mistake_is_422_with_its_place_and_cause(api):
    reply = api.post("odds", json={"game": "counts", "combatants": [{"name": "Guard", "prowes": 3}]})
    assert reply.status_code == 422
    assert reply.json()["place"] == "Guard"
    assert reply.json()["cause"] == 'unknown key "prowes". Did you mean "prowess"?'


@pytest.mark.parametrize("body", [b"{", b"[1]", b"", b'{"game": "\\ud800"}'])
def test_a_body_that_is_no_scenario_is_422_too(api, body):
    reply = api.post("odds", content=body, headers={"Content-Type": "application/json"})
    assert (reply.status_code, set(reply.json())) == (422, {"detail", "place", "cause", "field"})


@pytest.mark.parametrize("route", ["odds", "attack", "simulate", "fights"])
def test_no_request_can_name_a_file(api, route, tmp_path):
    (foes := tmp_path / "foes.json").write_text('[{"name": "Thug", "type": "Rival"}]')
    reply = api.post(
        route, json={"game": "starwars", "combatants": [{"name": "A"}, {"from": f"{foes}#Thug"}]}
    )
    assert reply.status_code == 422
    assert "from" in reply.json()["detail"]


def test_a_spreadsheet_is_imported(api):
    sheet = b"Name,Level,Enhancements,Limiters\nPike,3,Reach,Hands\n"
    assert api.post("import", files={"files": ("arms.csv", sheet)}).json()["weapons"][0]["name"] == "Pike"


def test_a_simulation_accounts_for_every_fight(api):
    result = api.post("simulate?fights=50", json=fracas.example("starwars").to_dict()).json()
    assert result["fights"] == 50
    assert sum(result["wins"].values()) + result["draws"] == pytest.approx(1)


def test_a_balance_takes_its_bestiary_as_tables_and_never_as_a_file(api):
    hero, ogre, rat = (
        {"name": name, "pain_limit": limit, "weapons": ["dagger"]}
        for name, limit in (("Hero", 6), ("Ogre", 40), ("Rat", 1))
    )
    duel = {"game": "counts", "combatants": [hero, ogre]}
    result = api.post("balance?side=Hero&win=0.99", json=duel | {"bestiary": [rat]}).json()
    assert result["suggestions"][0]["changes"] == ["Replace Ogre with Rat."]
    assert api.post("balance", json=duel | {"bestiary": ["beasts.json"]}).status_code == 422


def test_every_example_in_the_description_works(api):
    description = api.get("openapi.json").json()
    fight = api.post("fights", json=fracas.example("besm").to_dict()).json()["id"]
    tried = 0
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            # These need something to have happened first, or an upload.
            if path.rpartition("/")[2] in ("answer", "roll-the-rest", "cancel", "undo", "redo", "import"):
                continue
            given = {
                each["name"]: each["schema"].get("examples", [fight])[0]
                for each in operation.get("parameters", ())
            }
            for body in bodies(operation, description):
                address = path.format(**given).removeprefix("/api/v1/")
                reply = api.request(
                    method, address, params={"fights": 8} if "fights" in given else {}, json=body
                )
                assert reply.is_success, f"{method} {path}: {reply.text}"
                tried += 1
    assert tried > 25


def bodies(operation, description):
    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    if content is None:
        return [None]
    if "examples" in content:
        return [example["value"] for example in content["examples"].values()]
    name = content["schema"].get("$ref", "").rpartition("/")[2]
    return description["components"]["schemas"].get(name, content["schema"])["examples"]


def test_the_bot_in_the_docs_works(api):
    scenario = fracas.example("starwars").to_dict()
    assert bot.on_attack_command(scenario, "1 success", api).startswith("Mercenary hits Hunter for 7 wounds.")
    assert "attack" in bot.on_attack_command(scenario, "99 success", api)
    source = Path(bot.__file__)
    assert source.read_text() in (source.parent.parent / "docs" / "api.md").read_text()


def test_a_comparison_filters_its_catalogue(api):
    body = {
        "scenario": {"game": "besm", "combatants": [{"name": "Hero"}, {"name": "Foe"}]},
        "catalogue": [{"name": "Knife", "level": 1}, {"name": "Axe", "level": 3}],
        "filters": {"max_price": 4},
    }
    result = api.post("compare", json=body).json()
    assert [(row["name"], row["price"]) for row in result["ranking"]] == [("Knife", 2)]
    assert result["left_out"] == {"not_wielded": 0, "filtered": 1}

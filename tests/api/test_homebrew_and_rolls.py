import json

import fracas

JAGGED = {"name": "Jagged", "kind": "quality", "modifiers": {"damage": "rank"}}


def test_check_and_roll(api):
    scenario = fracas.example("besm").to_dict()
    scenario["combatants"][0]["assumptions"] = ["It cannot fly."]
    traits = api.post("check", json=scenario).json()["traits"]
    assert ("It cannot fly.", "reminder") in [(each["trait"], each["status"]) for each in traits]
    assert api.post("roll", json={"game": "gurps", "dice": 14, "rolled": 15}).json()["success"] is False
    assert (
        api.post("roll?exact=true", json={"game": "gurps", "dice": "10", "odds": True}).json()["success"]
        == "1/2"
    )


def test_homebrew_comes_in_the_body(api):
    weapon = {"game": "starwars", "line": "Damage 4; Jagged 2", "homebrew": [JAGGED]}
    assert api.post("weapon", json=weapon).json()["traits"][0]["name"] == "Jagged"
    assert api.post("rules/starwars", json={"homebrew": [JAGGED]}).json()["traits"][0]["homebrew"]
    files = {
        "files": ("shop.csv", "name,skill,damage,critical,range,qualities\nSaw,Melee,4,3,Engaged,Jagged 2\n"),
        "homebrew": ("rules.json", json.dumps({"game": "starwars", "homebrew": [JAGGED]})),
    }
    imported = api.post("import", files=files).json()
    assert "Jagged 2" in imported["weapons"][0]["qualities"]
    assert not [warning for warning in imported["warnings"] if "Jagged" in warning]


def test_no_route_opens_a_house_rules_file(api, tmp_path):
    (tmp_path / "rules.json").write_text(json.dumps({"homebrew": [JAGGED]}))
    sent = {"homebrew": [{"from": str(tmp_path / "rules.json")}]}
    scenario = fracas.example("starwars").to_dict() | sent
    replies = [
        *(api.post(route, json=scenario) for route in ("odds", "attack", "check", "simulate", "fights")),
        api.post("weapon", json={"game": "starwars", "line": "Damage 4", **sent}),
        api.post("rules/starwars", json=sent),
        api.post(
            "import?game=starwars", files={"files": ("a.csv", "a"), "homebrew": ("b", json.dumps(sent))}
        ),
    ]
    assert ["no file is opened" in reply.json()["detail"] for reply in replies] == [True] * 8


def test_roll_the_rest(api):
    fight = api.post("fights?seed=1&ask=true", json=fracas.example("starwars").to_dict()).json()
    first = fight["waiting"]["question"]["by"]
    result = api.post(f"fights/{fight['id']}/roll-the-rest", json={"revision": fight["revision"]}).json()
    assert result["waiting"]["question"]["by"] != first
    assert [step["rule"] for step in result["waiting"]["steps"] if step["kind"] == "rolled"] == [
        f"initiative:{first}"
    ]

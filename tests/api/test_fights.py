import pytest

import fracas
from fracas.api.access import Seat


@pytest.fixture
def fight(api):
    started = api.post("fights?seed=987654321", json=fracas.example("counts").to_dict())
    assert started.status_code == 201
    return f"fights/{started.json()['id']}"


def test_a_stale_or_repeated_action_is_409_and_does_nothing(api, fight):
    body = {"revision": api.get(fight).json()["revision"]}
    assert api.post(f"{fight}/actions/attack", json=body).status_code == 200
    after = api.get(fight).json()
    for route in ("actions/attack", "actions/next", "undo"):
        assert api.post(f"{fight}/{route}", json=body).status_code == 409
    assert api.get(fight).json() == after


def test_an_action_must_name_a_revision(api, fight):
    reply = api.post(f"{fight}/actions/next", json={})
    assert (reply.status_code, reply.json()["place"]) == (422, "body revision")


def test_an_attack_waits_lands_and_is_undone(api, fight):
    def change(route, **body):
        return api.post(
            f"{fight}/{route}", json={"revision": api.get(fight).json()["revision"], **body}
        ).json()

    def pain():
        return api.get(fight).json()["combatants"]["Raider"]["harm"]["pain"]

    change("actions/attack")
    result = change("actions/next", ask=True)
    assert result["waiting"]["question"]["by"] == "Raider"
    while not result["done"]:
        result = change("answer")
    assert pain() == 4 + 2 - 3
    change("undo")
    assert pain() == 0
    change("redo")
    assert pain() == 3


def test_a_player_gets_no_seed_no_odds_and_no_undo(api, fight):
    assert "987654321" in api.get(fight).text
    assert "987654321" not in api.get(f"{fight}?player=Guard").text
    assert api.post(f"{fight}/odds/attack?player=Guard", json={}).status_code == 403
    assert api.post(f"{fight}/undo?player=Guard", json={"revision": 1}).status_code == 403


def test_each_player_has_a_link(api, host, fight):
    link = api.get(f"{fight}/links").json()["players"]["Guard"]
    assert host.access.seat(link.removeprefix("/play/")) == Seat(fight.removeprefix("fights/"), "Guard")


@pytest.mark.parametrize("name", ["nothing", "..%5Coutside", ".secret", "a%00b"])
def test_an_id_is_never_a_path(api, name):
    assert api.get(f"fights/{name}").status_code == 404

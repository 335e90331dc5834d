"""The guard in front of a stand-in app, called in this process."""

import pytest
from fastapi.testclient import TestClient
from starlette.responses import PlainTextResponse
from starlette.websockets import WebSocket, WebSocketDisconnect

from fracas.api.access import Seat
from fracas.api.guard import guarded
from fracas.api.host import Host


async def welcoming(scope, receive, send):
    if scope["type"] == "websocket":
        socket = WebSocket(scope, receive, send)
        await socket.accept()
        await socket.send_text("in")
    else:
        await PlainTextResponse("in")(scope, receive, send)


def client_of(host):
    return TestClient(guarded(welcoming, host), base_url="http://localhost:8347")


@pytest.fixture
def home(tmp_path):
    return client_of(Host(tmp_path))


@pytest.fixture
def room(tmp_path):
    return Host(tmp_path, room="0.0.0.0")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:8347"}, 200),
        ({"Host": "[::1]:8347"}, 200),
        ({"Origin": "http://localhost:8347"}, 200),
        ({"Host": "stranger.example"}, 403),
        ({"Host": "[nonsense"}, 403),
        ({"Origin": "http://stranger.example"}, 403),
        ({"Origin": "http://localhost:9999"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(home, headers, status):
    assert home.get("/", headers=headers).status_code == status


def test_the_socket_checks_origin_too(home):
    address = "ws://localhost:8347/_nicegui_ws/"
    with home.websocket_connect(address, headers={"Origin": "http://localhost:8347"}) as socket:
        assert socket.receive_text() == "in"
    with (
        pytest.raises(WebSocketDisconnect),
        home.websocket_connect(address, headers={"Origin": "http://x.example"}),
    ):
        pass


def test_open_to_the_room_it_needs_the_token(room):
    client = client_of(room)
    players = room.access.link(Seat("ambush", "Guard")).removeprefix("/play/")
    for path in ("/", "/fights", "/api/v1/rules", "/?token=guess", f"/?token={players}"):
        assert client.get(path).status_code == 401
    assert client.get("/play/anything").status_code == 200
    assert (
        client.get("/api/v1/rules", headers={"Authorization": f"Bearer {room.access.token}"}).status_code
        == 200
    )
    assert client.get(f"/?token={room.access.token}").url == "http://localhost:8347/"
    assert client.get("/fights").status_code == 200
    assert client.get("/fights", headers={"Host": "stranger.example"}).status_code == 403


def test_a_link_outlives_a_restart_and_cannot_be_altered(room, tmp_path):
    own, other = (room.access.link(Seat("ambush", who)).removeprefix("/play/") for who in ("Zoë/2", "Raider"))
    assert Host(tmp_path).access.seat(own) == Seat("ambush", "Zoë/2")
    assert room.access.seat(f"{other.partition('.')[0]}.{own.partition('.')[2]}") is None
    assert room.access.seat("é.é") is None


def test_a_body_over_the_limit_is_refused_with_or_without_a_stated_length(home):
    megabyte = b" " * 2**20
    for content in (megabyte * 3, iter([megabyte] * 3)):
        reply = home.post("/api/v1/odds", content=content)
        assert (reply.status_code, "bytes in an HTTP body" in reply.text) == (413, True)
    assert home.post("/api/v1/import", content=megabyte * 3).status_code == 200
    assert home.post("/api/v1/import", content=megabyte * 33).status_code == 413

import signal
import sys
import threading
import webbrowser

import httpx
import pytest
import uvicorn

import fracas
from fracas.api.workers import WorkerPools
from fracas.cli import serve
from tests.web.browsing import Server


def test_ctrl_c_during_a_long_question_stops_it_quietly(tmp_path):
    scenario = fracas.example("gurps").to_dict()
    server = Server(tmp_path).start()
    try:
        with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as api:
            assert api.post("odds", json=scenario, timeout=120).is_success
            with pytest.raises(httpx.ReadTimeout):
                api.post("odds?sample=100000&repeat=20", json=scenario, timeout=1)
    finally:
        server.stop()
    assert (server.process.returncode, server.complaints) == (0, "")


@pytest.mark.parametrize(
    ("terminal", "display", "no_browser", "opens"),
    [
        (True, ":0", False, True),
        (True, ":0", True, False),
        (False, ":0", False, False),
        (True, "", False, False),
    ],
)
def test_the_browser_opens_only_from_a_terminal(
    tmp_path, monkeypatch, capsys, terminal, display, no_browser, opens
):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(threading.Thread, "start", threading.Thread.run)
    monkeypatch.setattr("fracas.web.server.create_app", lambda host: lambda *request: None)
    monkeypatch.setattr(uvicorn.Server, "run", lambda server, sockets: sockets[0].close())
    monkeypatch.setattr(WorkerPools, "warm_up", lambda pools: None)
    monkeypatch.setattr(signal, "signal", lambda *handler: None)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("DISPLAY", display)
    for name in ("WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    serve.command(port=0, folder=tmp_path, no_browser=no_browser)
    printed = capsys.readouterr().out.split()[3]
    assert opened == [printed] * opens

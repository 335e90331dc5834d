"""Jobs here wait on a socket, so a test knows when each has begun and when its process has gone."""

import asyncio
import json
import os
import socket
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from threading import Event

import pytest

import fracas
from fracas.api import jobs
from fracas.api.app import create_api
from fracas.api.guard import guarded
from fracas.api.process_pool import ProcessPool, ShortFirstPool
from fracas.core import limits

SCENARIO = fracas.example("counts").to_dict()
PATIENCE = 60


def hold(port, *_):
    with socket.create_connection(("127.0.0.1", port)) as connection:
        return connection.recv(1)


def die(*_):
    os._exit(1)


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        yield listener


@pytest.fixture
def endless(listener):
    return partial(hold, listener.getsockname()[1])


def begun(listener):
    connection, _ = listener.accept()
    connection.settimeout(PATIENCE)
    return connection


def ended(connection):
    with connection:
        return connection.recv(1) == b""


def test_a_running_job_ends_when_it_is_cancelled_or_the_pool_closes(listener, endless):
    with ProcessPool(1, niceness=0) as pool:
        first, second = pool.submit(endless), pool.submit(endless)
        running = begun(listener)
        assert first.cancel()
        assert ended(running)
        running = begun(listener)
    assert ended(running)
    assert isinstance(second.exception(timeout=0), BrokenExecutor)


def test_a_long_job_gives_way_to_a_short_one_and_starts_again(listener, endless):
    with ShortFirstPool(1, 0, int, short_seconds=0) as pool:
        long = pool.submit(endless)
        running = begun(listener)
        assert pool.submit(abs, -7).result(PATIENCE) == 7
        assert ended(running)
        with begun(listener) as again:
            again.send(b"!")
            assert long.result(PATIENCE) == b"!"


def test_an_attack_is_answered_while_two_endless_questions_run(api, host, listener, endless):
    async def ask():
        questions = [asyncio.ensure_future(host.workers.run(endless)) for _ in range(2)]
        running = [await asyncio.to_thread(begun, listener) for _ in questions]
        reply = await asyncio.to_thread(api.post, "attack", json=SCENARIO)
        assert not any(question.done() for question in questions)
        return reply, running

    reply, running = asyncio.run(ask())
    assert reply.status_code == 200
    assert all(map(ended, running))


async def post_and_hang_up(host, route, wait):
    """Give the reply's status, and what `wait` gave. The client hangs up once that returns."""
    waiting, sent = asyncio.ensure_future(asyncio.to_thread(wait)), []
    unread = [{"type": "http.request", "body": json.dumps(SCENARIO).encode()}]

    async def receive():
        if unread:
            return unread.pop()
        await asyncio.shield(waiting)
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": f"/api/v1/{route}", "query_string": b""}
    await guarded(create_api(host), host)({**scope, "headers": headers}, receive, send)
    return sent[0]["status"], await waiting


def test_hanging_up_ends_a_question(host, listener, endless, monkeypatch):
    monkeypatch.setattr(jobs, "find_odds", endless)
    status, running = asyncio.run(post_and_hang_up(host, "odds", partial(begun, listener)))
    assert status == 499
    assert ended(running)


def test_hanging_up_cancels_a_simulation(host, monkeypatch):
    started, cancelled = Event(), Future()

    def simulate(*_, cancel, **__):
        started.set()
        cancelled.set_result(cancel.wait(PATIENCE))

    monkeypatch.setattr("fracas.api.questions.simulate", simulate)
    assert asyncio.run(post_and_hang_up(host, "simulate", started.wait))[0] == 499
    assert cancelled.result(PATIENCE)


def test_a_question_is_refused_at_its_deadline(api, endless, monkeypatch):
    monkeypatch.setattr(jobs, "find_odds", endless)
    monkeypatch.setattr(limits, "QUESTION_SECONDS", limits.QUESTION_SECONDS._replace(most=0))
    reply = api.post("odds", json=SCENARIO)
    assert reply.status_code == 422
    assert "seconds for one question" in reply.json()["detail"]


def test_a_simulation_gives_what_it_has_at_its_deadline(api, monkeypatch):
    monkeypatch.setattr(limits, "LONG_WORK_SECONDS", limits.LONG_WORK_SECONDS._replace(most=0))
    assert api.post("simulate?fights=10000000", json=SCENARIO).json()["partial"]


def test_a_worker_that_dies_fails_only_its_own_request(api, monkeypatch):
    monkeypatch.setattr(jobs, "find_odds", die)
    reply = api.post("odds", json=SCENARIO)
    assert reply.status_code == 503
    assert "Try again" in reply.json()["detail"]
    assert api.post("attack", json=SCENARIO).status_code == 200


@pytest.mark.parametrize("depth", [500, 100_000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("route", ["odds", "attack", "weapon", "simulate", "fights", "fights/x/odds/attack"])
def test_a_deeply_nested_body_is_refused(api, route, encoding, depth):
    body = f'{{"game": "besm", "line": {{"a": {"[" * depth}{"]" * depth}}}}}'.encode(encoding)
    reply = api.post(route, content=body, headers={"content-type": "application/json"})
    assert (reply.status_code, reply.json()["place"]) == (422, "body")
    assert "nesting" in reply.json()["cause"]

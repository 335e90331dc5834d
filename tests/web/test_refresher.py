import asyncio
from concurrent.futures import Future
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from fracas.api.workers import WorkerPools
from fracas.web import refresher
from tests.web.browsing import run_async


class Client(nullcontext):
    has_socket_connection, is_deleted = True, False

    async def connected(self):
        pass


@pytest.mark.parametrize("reason", ["asked again", "disconnected"])
def test_work_that_nobody_wants_is_ended_and_the_page_still_gets_an_answer(monkeypatch, reason):
    client, workers = Client(), WorkerPools()
    monkeypatch.setattr(refresher, "ui", SimpleNamespace(context=SimpleNamespace(client=client)))
    monkeypatch.setattr(refresher, "background_tasks", SimpleNamespace(create=asyncio.ensure_future))
    monkeypatch.setattr(refresher, "_GRACE_SECONDS", 0)

    async def play():
        jobs, answers = asyncio.Queue(), asyncio.Queue()

        def submit(_):
            jobs.put_nowait(job := Future())
            return job

        async def work():
            answers.put_nowait(await workers.run(int))

        monkeypatch.setattr(workers._quick, "submit", submit)
        page = refresher.Refresher(work)
        page.request()
        first = await jobs.get()
        if reason == "asked again":
            page.request()
        else:
            client.has_socket_connection = False
        await asyncio.wait([asyncio.wrap_future(first)])
        assert first.cancelled()
        client.has_socket_connection = True
        (await jobs.get()).set_result("second")
        return await answers.get()

    assert run_async(asyncio.wait_for(play(), 60)) == "second"

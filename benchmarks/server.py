"""A real server under load: many clients at once, its memory, and the table during a simulation."""

import asyncio
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator

import httpx
import psutil

from benchmarks.measure import Figure
from fracas.core.registry import game_ids
from fracas.service.scenarios import example
from tests.web.browsing import Server

CLIENTS, FIGHTS, ACTIONS_EACH = 20, 4, 20
MOST_MEGABYTES = 400
MOST_SLOWDOWN = 3
TURNS = 60


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            yield from asyncio.run(_measure(server.url, psutil.Process(server.process.pid)))
        finally:
            server.stop()


async def _measure(url: str, process: psutil.Process) -> list[Figure]:
    async with httpx.AsyncClient(base_url=url, timeout=120, trust_env=False) as client:
        games = (list(game_ids()) * FIGHTS)[:FIGHTS]
        fights = [await _start(client, game) for game in games]
        crowd = await _crowd(client, fights)
        memory = _memory(process, "after that")
        idle = await _answer_time(client)
        busy, memory_when_busy = await _during_a_simulation(client, process)
    slowdown = Figure(
        "The table's answer while a simulation runs (median; an action and a look)",
        f"{busy * 1000:.1f} ms against {idle * 1000:.1f} ms idle: {busy / idle:.1f} times",
        f"within {MOST_SLOWDOWN} times",
        busy <= MOST_SLOWDOWN * idle,
    )
    return [crowd, memory, slowdown, memory_when_busy]


async def _start(client: httpx.AsyncClient, game: str) -> str:
    reply = await client.post("/api/v1/fights", params={"seed": 1}, json=example(game, "skirmish").to_dict())
    return f"/api/v1/fights/{reply.raise_for_status().json()['id']}"


async def _crowd(client: httpx.AsyncClient, fights: list[str]) -> Figure:
    """Each client opens a player's page, and races the others to write notes and to pass the turn."""
    sent: Counter[tuple[str, str]] = Counter()
    refusals = 0

    async def play(number: int) -> None:
        nonlocal refusals
        fight = fights[number % len(fights)]
        links = list((await client.get(f"{fight}/links")).json()["players"].values())
        (await client.get(links[number % len(links)])).raise_for_status()
        await client.post(f"{fight}/odds/attack", json={})
        for turn in range(ACTIONS_EACH):
            action, fields = ("next", {}) if turn % 2 else ("note", {"text": f"{number}/{turn}"})
            while not await _act(client, fight, action, fields):
                refusals += 1
            sent[fight, fields.get("text", action)] += 1

    await asyncio.gather(*map(play, range(CLIENTS)))
    logged: Counter[tuple[str, str]] = Counter()
    for fight in fights:
        entries = (await client.get(f"{fight}/log")).json()["entries"][1:]
        logged.update((fight, entry["fields"].get("text", entry["action"])) for entry in entries)
    lost, doubled = (sent - logged).total(), (logged - sent).total()
    return Figure(
        f"{CLIENTS} clients on {len(fights)} fights",
        f"{sent.total()} actions: {lost} lost, {doubled} doubled ({refusals} stale ones refused and resent)",
        "none lost",
        not lost and not doubled,
    )


async def _act(client: httpx.AsyncClient, fight: str, action: str, fields: dict[str, str]) -> bool:
    seen = (await client.get(fight)).raise_for_status().json()["revision"]
    reply = await client.post(f"{fight}/actions/{action}", json={"revision": seen, "fields": fields})
    return reply.status_code != 409 and reply.raise_for_status().is_success


async def _answer_time(client: httpx.AsyncClient) -> float:
    fight, times = await _start(client, game_ids()[0]), []
    for _ in range(TURNS):
        start = time.perf_counter()
        await _act(client, fight, "next", {})
        times.append(time.perf_counter() - start)
        await asyncio.sleep(0.02)
    return statistics.median(times)


async def _during_a_simulation(client: httpx.AsyncClient, process: psutil.Process) -> tuple[float, Figure]:
    scenario = example(game_ids()[0], "skirmish").to_dict()
    simulation = asyncio.create_task(client.post("/api/v1/simulate?fights=1000000", json=scenario))
    try:
        await asyncio.sleep(5)
        answer = await _answer_time(client)
        if simulation.done():
            raise RuntimeError(f"the simulation was not running: {simulation.result().text[:200]}")
        return answer, _memory(process, "during the simulation")
    finally:
        simulation.cancel()


def _memory(process: psutil.Process, when: str) -> Figure:
    own, *workers = (each.memory_info().rss / 2**20 for each in (process, *process.children(recursive=True)))
    return Figure(
        f"The server's resident memory {when}",
        f"{own:.0f} MB, and {sum(workers):.0f} MB in its {len(workers)} other processes",
        f"under {MOST_MEGABYTES} MB in all",
        own + sum(workers) < MOST_MEGABYTES,
    )

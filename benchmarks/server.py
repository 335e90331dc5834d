"""A real server with real browsers: many clients at once, its memory, and the table during a simulation.

Twenty pages in Chromium follow the four games' skirmishes: for each a game master, a shared screen and three
players. For each page a client races the others through the API, writing notes and passing the turn, and
resends what is stale. The logs must then hold each action once, and each page show the last revision.

Memory is the peak, sampled four times a second, of the server and all its workers together. It is their
proportional set size where the system gives that, or else their resident size.

The table's answer is timed inside the browser, from pressing "Next turn" until the page has the next attack's
odds. It is the median of 40 presses, first idle and then while a simulation of a million fights runs.
"""

import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from json import dumps
from select import select

import httpx
import psutil
from playwright.sync_api import Browser, Page, sync_playwright
from playwright.sync_api import TimeoutError as TimedOut

from benchmarks.measure import Figure
from fracas.core.registry import game_ids
from fracas.service.scenarios import example
from tests.web.browsing import DESKTOP, PATIENCE_MS, Server, find_chromium, visit

PLAYERS_EACH, ACTIONS_EACH, PRESSES = 3, 20, 40
MOST_MEGABYTES = 400
MOST_SLOWDOWN = 3

_TIMED_PRESS = """button => new Promise(resolve => {
  const board = document.querySelector("[data-revision]");
  const [seen, start] = [board.dataset.revision, performance.now()];
  const observer = new MutationObserver(() => {
    if (board.dataset.revision === seen || !board.querySelector(".odds-summary:not(.stale) .figure")) return;
    observer.disconnect();
    resolve(performance.now() - start);
  });
  observer.observe(board, { attributes: true, childList: true, subtree: true });
  button.click();
})"""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder).start()
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            with httpx.Client(base_url=f"{server.url}/api/v1", timeout=120, trust_env=False) as api:
                yield from _Bench(server, browser, api).figures()
        finally:
            server.stop()


class _Bench:
    def __init__(self, server: Server, browser: Browser, api: httpx.Client) -> None:
        self._server = server
        self._process = psutil.Process(server.process.pid)
        self._context = browser.new_context(base_url=server.url, viewport=DESKTOP)
        self._context.set_default_timeout(PATIENCE_MS)
        self._api = api

    def figures(self) -> list[Figure]:
        with self._sampling_memory() as crowded:
            crowd = self._crowd()
        table = self._open(f"/fights/{self._start('starwars', 'starter')}")
        _answer_time(table)  # The workers fill their caches.
        idle = _answer_time(table)
        with self._simulating():
            busy = _answer_time(table)
        return [
            crowd,
            Figure(
                "The server's peak memory meanwhile, with its workers",
                f"{max(crowded):.0f} MB",
                f"under {MOST_MEGABYTES} MB",
                max(crowded) < MOST_MEGABYTES,
            ),
            Figure(
                "The table's answer while a simulation runs",
                f"{busy:.0f} ms against {idle:.0f} ms idle: {busy / idle:.1f} times",
                f"within {MOST_SLOWDOWN} times",
                busy <= MOST_SLOWDOWN * idle,
            ),
        ]

    def _crowd(self) -> Figure:
        fights = [self._start(game, "skirmish") for game in game_ids()]
        seats = [(fight, self._open(path)) for fight in fights for path in self._pages_of(fight)]
        with ThreadPoolExecutor(len(seats)) as clients:
            played = clients.map(self._play, range(len(seats)), (fight for fight, _ in seats))
            sent = Counter(action for actions in played for action in actions)
        logged = Counter(
            (fight, entry["fields"].get("text", entry["action"]))
            for fight in fights
            for entry in self._get(f"/fights/{fight}/log")["entries"][1:]
        )
        lost, doubled = (sent - logged).total(), (logged - sent).total()
        behind = sum(not _shows(page, self._get(f"/fights/{fight}")["revision"]) for fight, page in seats)
        for _, page in seats:
            page.close()
        return Figure(
            f"{len(seats)} clients on {len(fights)} fights",
            f"{sent.total()} actions: {lost} lost, {doubled} doubled, {behind} pages left behind",
            "none lost",
            not (lost or doubled or behind),
        )

    def _play(self, number: int, fight: str) -> list[tuple[str, str]]:
        taken = []
        while (turn := len(taken)) < ACTIONS_EACH:
            action, fields = ("next", {}) if turn % 2 else ("note", {"text": f"{number}/{turn}"})
            body = {"revision": self._get(f"/fights/{fight}")["revision"], "fields": fields}
            reply = self._api.post(f"/fights/{fight}/actions/{action}", json=body)
            if reply.is_success:
                taken.append((fight, fields.get("text", action)))
            elif reply.status_code != httpx.codes.CONFLICT:
                raise RuntimeError(f"{action} was refused: {reply.text}")
        return taken

    def _start(self, game: str, name: str) -> str:
        reply = self._api.post("/fights", params={"seed": 1}, json=example(game, name).to_dict())
        return reply.raise_for_status().json()["id"]

    def _pages_of(self, fight: str) -> list[str]:
        links = self._get(f"/fights/{fight}/links")
        return [f"/fights/{fight}", links["screen"], *list(links["players"].values())[:PLAYERS_EACH]]

    def _get(self, path: str) -> dict:
        return self._api.get(path).raise_for_status().json()

    def _open(self, path: str) -> Page:
        return visit(self._context.new_page(), path)

    @contextmanager
    def _simulating(self) -> Iterator[None]:
        """From when its workers have had three seconds' work. Hanging up cancels it."""
        connection = HTTPConnection("127.0.0.1", self._server.port)
        before, body = self._workers_seconds(), dumps(example("starwars", "skirmish").to_dict())
        connection.request(
            "POST", "/api/v1/simulate?fights=1000000", body, {"Content-Type": "application/json"}
        )

        def require_running() -> None:
            if select([connection.sock], [], [], 0)[0]:
                raise RuntimeError(f"the simulation has ended: {connection.getresponse().read()[:200]!r}")

        while self._workers_seconds() < before + 3:
            require_running()
            time.sleep(0.2)
        yield
        require_running()
        connection.close()

    def _workers_seconds(self) -> float:
        return sum(each.cpu_times().user for each in self._process.children(recursive=True))

    @contextmanager
    def _sampling_memory(self) -> Iterator[list[float]]:
        megabytes, done = [], threading.Event()

        def sample() -> None:
            while not done.wait(0.25):
                with suppress(psutil.NoSuchProcess):
                    family = (self._process, *self._process.children(recursive=True))
                    sizes = (each.memory_full_info() for each in family)
                    megabytes.append(sum(getattr(size, "pss", size.rss) for size in sizes) / 2**20)

        threading.Thread(target=sample).start()
        try:
            yield megabytes
        finally:
            done.set()


def _shows(page: Page, revision: int) -> bool:
    try:
        page.wait_for_selector(f"[data-revision='{revision}']")
    except TimedOut:
        return False
    return True


def _answer_time(table: Page) -> float:
    button = table.get_by_role("button", name="Next turn")
    return statistics.median(button.evaluate(_TIMED_PRESS) for _ in range(PRESSES))

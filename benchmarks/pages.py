"""How soon the Odds page follows a change, in a real browser.

For each example, a number on the target's form is raised to values that no cache has seen. The time runs
in the browser, from the input event to the first frame after the new answer has arrived. The figure is the
median of five changes, made 300 ms apart.
"""

import tempfile
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import Figure
from fracas.core.registry import find_game, game_ids
from tests.web.browsing import DESKTOP, Server, find_chromium, visit

TARGET_MS = 200
CHANGES = 5

# The address is rewritten after the sentence and the chart, whether or not the change alters them.
_TIME_A_CHANGE = """async () => {
  const fields = [...document.querySelectorAll("[aria-label=Target] input[type=number]")];
  const field = fields.findLast((each) => each.value) ?? fields[0];
  const rewritten = new Promise((done) => (navigation.oncurrententrychange = done));
  const start = performance.now();
  field.value = Number(field.value || field.placeholder) + 1;
  field.dispatchEvent(new Event("input"));
  await rewritten;
  await new Promise(requestAnimationFrame);
  if (document.querySelector("#answer [role=alert]")) throw new Error("the change was refused");
  return performance.now() - start;
}"""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder).start()
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            page = browser.new_page(base_url=server.url, viewport=DESKTOP)
            for game in map(find_game, game_ids()):
                for name in game.examples():
                    times = _times(page, f"/odds?game={game.id}&example={name}")
                    yield Figure(
                        f"The Odds page follows a change: {game.title}, {name}",
                        f"{median(times):.0f} ms (slowest of {CHANGES}: {max(times):.0f})",
                        f"{TARGET_MS} ms",
                        median(times) <= TARGET_MS,
                    )
        finally:
            server.stop()


def _times(page: Page, address: str) -> list[float]:
    visit(page, address).wait_for_selector("#answer .figure", timeout=120_000)
    times = []
    for _ in range(CHANGES):
        page.wait_for_timeout(300)
        times.append(page.evaluate(_TIME_A_CHANGE))
    return times

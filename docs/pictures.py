"""Follows the tutorial in a browser, and takes its pictures: `python -m docs.pictures`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from tests.web.browsing import PATIENCE_MS, Server, find_chromium, region, visit
from tests.web.table.playing import arrived_at_a_fight, button, change, finish, headline, take

FOLDER = Path(__file__).with_name("tutorial")
_ANIMATION_MS = 1500


def take_picture(page: Page, name: str) -> None:
    page.evaluate("window.scrollTo(0, 0)")
    page.wait_for_timeout(_ANIMATION_MS)
    page.screenshot(path=FOLDER / f"{name}.png")


def follow_tutorial(page: Page) -> None:
    visit(page, "/")
    take_picture(page, "start")
    button(region(page, "Star Wars"), "Odds: Starter").click()
    expect(page.get_by_text("Mercenary hits Hunter").first).to_be_visible()
    take_picture(page, "odds")

    visit(page, "/")
    button(region(page, "Star Wars"), "Fight: Starter").click()
    arrived_at_a_fight(page)
    finish(page)
    expect(take(page)).to_be_visible()
    take_picture(page, "turn")
    while "The fight is over" not in headline(page).inner_text():
        can_attack = take(page).count() and take(page).is_enabled()
        change(page, take(page) if can_attack else button(page, "Next turn"))
        finish(page)
    take_picture(page, "victory")


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder).start()
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            page = browser.new_page(base_url=server.url, viewport={"width": 1180, "height": 840})
            page.set_default_timeout(PATIENCE_MS)
            follow_tutorial(page)
        finally:
            server.stop()

"""Follows the tutorial in a browser, and takes the pictures of all the docs: `python -m docs.pictures`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from fracas import example
from fracas.api.access import Access, Seat
from fracas.core.registry import find_game
from fracas.service.fights.folder import FightFolder
from fracas.store.table_settings import TableSettings
from tests.web.browsing import PATIENCE_MS, Server, arrive, field, find_chromium, region, visit
from tests.web.table.playing import button, change, finish, headline, take

FOLDER = Path(__file__).with_name("tutorial")
_ANIMATION_MS = 1500


def take_picture(page: Page, name: str, folder: Path = FOLDER) -> None:
    page.evaluate("window.scrollTo(0, 0)")
    page.wait_for_timeout(_ANIMATION_MS)
    page.screenshot(path=folder / f"{name}.png")


def bring_in_the_party(page: Page) -> None:
    visit(page, "/")
    take_picture(page, "start")
    button(page, "New campaign").click()
    field(page, "Name").fill("The Outer Rim")
    field(page.get_by_role("dialog"), "Game").select_option(label=find_game("starwars").title)
    button(page, "Create it").click()
    arrive(page, "/campaigns/")
    page.locator("input[type=file]").first.set_input_files(FOLDER / "party.toml")
    for name in ("Kessa", "Dax"):
        page.get_by_role("checkbox", name=name).check()
    button(page, "Take them").click()
    expect(region(page, "Kessa")).to_be_visible()
    take_picture(page, "party")


def tune_an_encounter(page: Page) -> None:
    button(page, "Prepare one").click()
    arrive(page, "/encounter")
    for foe in ("Troopers", "Sergeant"):
        button(page, "Add").last.click()
        field(page.get_by_role("dialog"), "Search").fill(foe)
        button(page, f"Choose {foe}").first.click()
        expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Find changes").click()
    expect(button(page, "Apply suggestion 1")).to_be_visible()
    page.wait_for_timeout(_ANIMATION_MS)
    region(page, "Balance it").screenshot(path=FOLDER / "balance.png")
    button(page, "Apply suggestion 1").click()
    field(page, "Name of the fight").fill("The docking bay")
    button(page, "Save in The Outer Rim").click()
    arrive(page, "/campaigns/")


def fight(page: Page) -> None:
    button(page, "Start The docking bay").click()
    arrive(page, "/fights/.+")
    expect(headline(page)).to_be_visible()
    finish(page)
    page.set_viewport_size({"width": 1180, "height": 1080})  # The odds are at the foot of the form.
    expect(region(page, "Odds")).to_be_visible()
    take_picture(page, "turn")
    while "The fight is over" not in headline(page).inner_text():
        can_attack = take(page).count() and take(page).is_enabled()
        change(page, take(page) if can_attack else button(page, "Next turn"))
        finish(page)
    take_picture(page, "victory")


def aim_a_cone(page: Page, folder: Path) -> None:
    fights = FightFolder(folder)
    ford = fights.create(example("gurps"), name="Dragon at the ford", seed=1)
    while fights.open(ford).show().turn != "Dragon":
        fights.open(ford).act("next")
    page.set_viewport_size({"width": 1360, "height": 1290})
    button(visit(page, f"/fights/{ford}"), "Stat block of Dragon").click()
    expect(region(page, "Odds")).to_contain_text("Caught")
    take_picture(page, "table", FOLDER.parent)


def watch_the_shared_screen(page: Page, folder: Path) -> None:
    fights = FightFolder(folder)
    skirmish = fights.create(example("starwars", "skirmish"), seed=1)
    encounter = fights.open(skirmish)
    # The screen draws a pool only for the players' side.
    TableSettings().with_player("Smuggler", asked=True).save(fights.path(skirmish))
    while encounter.show().turn != "Smuggler":
        encounter.act("next")
    encounter.act("attack", dice={"attack": "4 success, 2 advantage, 2 failure, 1 threat"})
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="dark")
    visit(page, Access(folder, needs_token=False).link(Seat(skirmish, None)))
    take_picture(page, "screen", FOLDER.parent)


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder).start()
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            page = browser.new_page(base_url=server.url, viewport={"width": 1180, "height": 840})
            page.set_default_timeout(PATIENCE_MS)
            bring_in_the_party(page)
            tune_an_encounter(page)
            fight(page)
            aim_a_cone(page, server.folder)
            watch_the_shared_screen(page, server.folder)
        finally:
            server.stop()

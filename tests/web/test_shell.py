import re

import httpx
import pytest
from playwright.sync_api import expect

import fracas
from fracas.core.registry import game_ids
from tests.web.browsing import PATIENCE_MS, PHONE, Server, field, press, region, visit

WIDER_THAN_THE_SCREEN = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
OPEN_EVERY_FORM = """[...document.querySelectorAll(".form > [aria-expanded=false]:not(.hidden)")]
  .map((each) => each.click()).length"""
UNNAMED_CONTROLS = """[...document.querySelectorAll("input, select, textarea, button, a")]
  .filter((each) => each.getClientRects().length && !each.closest("[aria-hidden=true], .q-uploader"))
  .filter((each) => !(each.ariaLabel || each.labels?.length || each.innerText.trim()))
  .map((each) => each.outerHTML)"""
SMALLER_THAN_A_FINGER = """[...document.querySelectorAll("input, select, textarea, button, a, summary")]
  .filter((each) => each.checkVisibility() && !each.closest(".q-uploader, .skip"))
  .filter((each) => {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  })
  .map((each) => each.outerHTML)"""
CUT_OFF = """[...document.querySelectorAll(".page-content *")].filter((each) => {
  if (!each.checkVisibility() || each.closest("svg, .q-ripple, .q-uploader, .q-table__middle")) return false;
  if (each.matches(".unlabelled :is(.control-label, .group-label)")) return false;
  const style = getComputedStyle(each);
  if (each.matches("select, input[type=text], input[type=number]")) {
    const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: style.font });
    const room = each.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return pen.measureText(each.selectedOptions?.[0]?.text ?? each.value).width > room + 1;
  }
  return style.overflowX !== "visible" && each.scrollWidth > each.clientWidth + 1;
}).map((each) => each.outerHTML.slice(0, 300))"""
WORDS = """() => {
  document.querySelectorAll(".q-icon").forEach((each) => (each.textContent = ""));
  return document.querySelector(".page-content").innerText;
}"""
FILE_OR_COMMAND_SYNTAX = re.compile(
    r".*(?:\[\[|\[attack]|\w = [\[{\"\w]+[a-z\"\]]|`|\s--\w|fracas \w|[a-z]_[a-z]).*"
)


@pytest.mark.parametrize(
    ("path", "ready"),
    [
        ("/", ".drop"),
        ("/rules", ".rule"),
        ("/weapon?game=gurps", "#answer .sentence"),
        ("/weapon?game=besm", "#answer .sentence"),
        ("/encounter?game=starwars&example=grenade", ".sentence"),
        ("/analysis?game=besm&run=compare", ".bars"),
        ("/encounter?game=gurps&example=skirmish", ".map-token"),
        ("/analysis?game=counts&run=design", ".bars"),
        *((f"/odds?game={game}", "#answer .figure") for game in game_ids()),
    ],
)
def test_a_page_fits_a_phone_and_names_its_controls(new_page, server, path, ready):
    if path == "/":
        # The Start page leads with the fight last played, which would otherwise be another test's.
        fracas.new_fight(fracas.example("counts"), server.folder / "in-progress.fight", seed=1)
    page = visit(new_page(viewport=PHONE, has_touch=True), path)
    page.wait_for_selector(ready)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    opened = page.evaluate(OPEN_EVERY_FORM)
    expect(page.locator("[aria-expanded=true]")).to_have_count(opened)
    assert not page.evaluate(WIDER_THAN_THE_SCREEN)
    for faulty in (UNNAMED_CONTROLS, SMALLER_THAN_A_FINGER, CUT_OFF):
        assert page.evaluate(faulty) == []
    words = page.evaluate(WORDS)
    assert FILE_OR_COMMAND_SYNTAX.findall(words) == []


def test_the_theme_follows_the_system_until_it_is_switched(new_page):
    page = visit(new_page(color_scheme="dark"), "/rules?search=pierce")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 21, 19)")
    press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 242, 234)")


def test_the_rules_can_be_searched(page):
    visit(page, "/rules?search=accurate")
    expect(page.get_by_role("heading", name="Accurate", exact=True)).to_have_count(2)
    field(page, "Game").select_option(label="Star Wars")
    expect(page.get_by_role("heading", name="Accurate", exact=True)).to_have_count(1)
    field(page, "Search").fill("autofire 2")
    expect(page.get_by_role("heading", name="Auto-fire", exact=True)).to_be_visible()
    field(page, "Search").fill("no such thing")
    expect(page.get_by_role("status")).to_contain_text("No trait matches")


def test_a_fifth_game_gets_the_pages_for_nothing(browser, snowballs, tmp_path):
    server = Server(tmp_path).start()
    try:
        page = browser.new_page(base_url=server.url)
        page.set_default_timeout(PATIENCE_MS)
        field(region(visit(page, "/odds?game=snowballs"), "Target"), "Name").fill("Green")
        expect(region(page, "The odds")).to_contain_text("Red hits Green")
        page.get_by_role("link", name="Weapon", exact=True).click()
        expect(region(page, "In use")).to_contain_text("Red hits Green")
        page.get_by_role("link", name="Encounter").click()
        press(page, "Simulate it")
        expect(region(page, "Who wins")).to_contain_text("Red")
        page.close()
    finally:
        server.stop()
    assert "Traceback" not in server.complaints


@pytest.mark.parametrize(
    ("path", "words", "has_links"),
    [("/nowhere", "There is no such page", True), ("/play/cut/short", "Ask the game master", False)],
)
def test_an_unknown_address_gets_a_page_of_our_own(server, path, words, has_links):
    reply = httpx.get(server.url + path)
    assert (reply.status_code, words in reply.text, "Encounter" in reply.text) == (404, True, has_links)


@pytest.mark.parametrize(
    ("route", "status", "fix"), [("nothing", 404, "openapi.json"), ("odds", 405, "POST")]
)
def test_an_unknown_route_of_the_api_gets_json(server, route, status, fix):
    reply = httpx.get(f"{server.url}/api/v1/{route}")
    assert (reply.status_code, reply.json()["place"]) == (status, f"GET /api/v1/{route}")
    assert fix in reply.json()["cause"]

"""Red has aim 1 and hits on a 3 or more on one die, so each point of aim adds one chance in six."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

import fracas
from tests.web.browsing import Server, connected, field, press, region, setup_address, visit

SHARP = {"name": "Sharp eyes", "kind": "knack", "modifiers": {"aim": 1}}
HOUSE_RULES = b'[[homebrew]]\nname = "Sharp eyes"\nkind = "knack"\nmodifiers = { aim = 1 }\n'


@pytest.fixture
def server(snowballs, tmp_path):
    running = Server(tmp_path).start()
    yield running
    running.stop()


def choose_file(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def suggestions(control):
    return control.evaluate("(input) => [...input.list.options].map((option) => option.value)")


def test_the_editor_follows_the_kind_marks_mistakes_and_shows_the_odds(page):
    press(visit(page, "/odds?game=snowballs"), "Make a trait")
    window = page.get_by_role("dialog")
    field(window, "Name").fill("Frozen")
    expect(field(window, "Use")).to_be_visible()
    expect(window.get_by_text("Harm each turn")).to_have_count(0)
    field(window, "Kind").select_option(label="Condition")
    expect(window.get_by_text("Harm each turn")).to_be_visible()
    expect(field(window, "Use")).to_have_count(0)
    field(window, "Aim").fill("-2")
    expect(region(page, "What it does")).to_contain_text(re.compile(r"If Red has it.*66.7%\s→\s33.3%"))
    press(window, "Done")

    press(page, "Make a trait")
    window = page.get_by_role("dialog", name="Make a trait").last
    expect(page.get_by_role("dialog")).to_have_count(1)
    field(window, "Name").fill("Sharp eyes")
    assert suggestions(field(window, "Condition"))[0] == "Frozen"
    aim = field(window, "Aim")
    aim.fill("2 * rnak")
    expect(aim).to_have_attribute("aria-invalid", "true")
    expect(aim).to_have_accessible_description(re.compile('Did you mean "rank"'))
    aim.fill("rank")
    expect(aim).not_to_have_attribute("aria-invalid", "true")
    expect(region(page, "What it does")).to_contain_text(re.compile(r"If Red has it.*66.7%\s→\s83.3%"))
    press(window, "Give it to Red")
    expect(region(page, "The odds")).to_contain_text("83.3%")
    expect(field(region(page, "Attacker"), "Knacks 1")).to_have_value("Sharp eyes 1")

    press(page, "Edit Sharp eyes")
    field(page.get_by_role("dialog", name="Edit Sharp eyes"), "Aim").fill("2")
    expect(region(page, "What it does")).to_contain_text(re.compile(r"As the setup stands.*83.3%\s→\s100%"))
    press(page, "Discard the changes")
    expect(region(page, "Homebrew")).to_contain_text("It adds rank aim.")


def test_homebrew_is_kept_from_a_dropped_file_to_the_fight(page, server):
    choose_file(visit(page, "/"), "Choose files", "house-rules.toml", HOUSE_RULES)
    expect(region(page, "Homebrew")).to_contain_text("Sharp eyes")
    connected(page)
    with page.expect_download() as download:
        press(page, "Download as a scenario file")
    saved = download.value.path().read_bytes()
    assert tomllib.loads(saved.decode())["homebrew"] == [SHARP]

    page.get_by_role("link", name="Rules", exact=True).click()
    page.wait_for_url(re.compile("/rules"))
    connected(page)
    field(page, "Search").fill("sharp eyes")
    expect(page.get_by_role("article")).to_have_text([re.compile("Sharp eyes.*Homebrew")])

    choose_file(visit(page, "/"), "Choose files", "mine.toml", saved)
    page.wait_for_url(re.compile("/odds"))
    connected(page)
    page.get_by_role("link", name="Encounter").click()
    page.wait_for_url(re.compile("/encounter"))
    connected(page)
    choose_file(page, "Load a file", "newer.toml", HOUSE_RULES.replace(b"1", b"2"))
    expect(region(page, "Homebrew").get_by_role("listitem")).to_have_text([re.compile("It adds 2 aim")])
    press(page, "Start the fight")
    page.wait_for_url(re.compile("/fights/"))
    fight = fracas.open_fight(server.folder / f"{page.url.rpartition('/')[2]}.fight")
    assert list(fight.state.setting.homebrew) == [SHARP | {"modifiers": {"aim": 2}}]

    broken = {"name": "Mittens", "kind": "knack", "modifiers": {"coat": "thick"}}
    children = [{"name": "Red", "knacks": ["Sharp eyes"]}, {"name": "Blue"}]
    visit(
        page,
        setup_address(
            "/encounter", {"game": "snowballs", "homebrew": [broken, SHARP], "combatants": children}
        ),
    )
    expect(region(page, "Homebrew").locator(".mistake")).to_have_text([re.compile("Mittens.*thick")])
    expect(region(page, "Side 1").locator(".mistake")).to_have_count(0)

import re

from playwright.sync_api import expect

import fracas
from tests.web.browsing import field, press, region, visit


def test_sides_are_put_together_and_the_fight_starts(page, server):
    visit(page, "/encounter?game=counts")
    press(page, "Add another Raider")
    expect(region(page, "Side 2")).to_contain_text("Raider 2")
    field(region(page, "Side 2"), "Side").fill("wolves")
    expect(region(page, "Ready?")).to_contain_text("gate (1) against wolves (2)")

    press(region(page, "Side 1"), "Add")
    field(page.get_by_role("dialog"), "Search").fill("poacher")
    press(page, "Choose Poacher")
    expect(page.get_by_role("dialog")).to_have_count(0)

    press(region(page, "Side 1"), "Make one")
    window = page.get_by_role("dialog")
    field(window, "Name").fill("=1+1")
    press(window, "Write one")
    field(window, "Stat line").fill("sward")
    expect(window.get_by_role("alert")).to_contain_text('Did you mean "sword"?')
    field(window, "Stat line").fill("sword")
    press(window, "Done")
    expect(region(page, "Side 1")).to_contain_text("=1+1")
    press(page, "Remove Guard")
    expect(region(page, "Side 1").get_by_role("listitem")).to_have_text(
        [re.compile("Poacher"), re.compile("sword")]
    )

    field(page, "Name of the fight").fill("Ford")
    press(page, "Start the fight")
    page.wait_for_url(re.compile("/fights/ford-"))
    fight = fracas.open_fight(server.folder / f"{page.url.rpartition('/')[2]}.fight")
    sides = {name: each.side for name, each in fight.state.combatants.items()}
    assert sides == {"Raider": "wolves", "Raider 2": "wolves", "Poacher": "gate", "=1+1": "gate"}


def test_one_side_alone_cannot_fight(page):
    press(region(visit(page, "/encounter?game=besm"), "Side 2"), "Remove this side")
    expect(page.get_by_role("alert")).to_contain_text("nobody to attack")
    expect(page.get_by_role("button", name="Start the fight")).to_be_disabled()
    page.get_by_role("link", name="Undo").click()
    expect(region(page, "Ready?")).to_contain_text("academy (1) against raiders (1)")

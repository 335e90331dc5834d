"""GURPS fights that are played to their end with the page's own buttons, and nothing set by hand."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsing import region
from tests.web.table.playing import button, change, finish, headline, next_press, open_table, take

MOST_PRESSES = 400


def play_to_the_end(page, fight):
    for _ in range(MOST_PRESSES):
        finish(page)
        if (view := fight.show()).over:
            break
        # Someone who is stunned is offered no attack.
        stunned = button(page, f"End stunned for {view.actors[0]}").count()
        change(page, button(page, "Next turn") if stunned else next_press(page, view))
    expect(headline(page)).to_contain_text("The fight is over")
    return fight.log().entries


def test_a_fight_in_drifting_gas(page, make_fight):
    fight = make_fight("gurps", "drifting-gas")
    open_table(page, fight)
    change(page, take(page))
    finish(page)
    expect(region(page, "Map").locator(".map-lasting")).to_have_count(1)
    expect(region(page, "Map")).to_contain_text("Gas flask, 10 s")
    told = " ".join(entry.summary for entry in play_to_the_end(page, fight))
    assert "Gas flask drifts 1 yard east. Gas flask strikes" in told


def test_three_delvers_against_three_monsters(page, make_fight, real_data):
    scenario = tomllib.loads(Path(__file__).with_name("gurps-party.toml").read_text(encoding="utf-8"))
    for combatant in scenario["combatants"]:
        combatant["from"] = str(real_data / combatant["from"])
    fight = make_fight(scenario)
    open_table(page, fight)
    assert "attack" in {entry.action for entry in play_to_the_end(page, fight)}

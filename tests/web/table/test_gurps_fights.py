"""GURPS fights that are played to their end with the page's own buttons, and nothing set by hand."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

import fracas
from tests.web.browsing import region
from tests.web.table.playing import button, change, finish, headline, next_press, open_table, take

MOST_PRESSES = 400


def play_to_the_end(page, fight):
    for _ in range(MOST_PRESSES):
        # To search the page takes far longer than to ask the fight.
        if (view := fight.show()).over:
            break
        if view.waiting:
            change(page, button(page, "Let Fracas finish"))
        elif fight.state.combatants[view.actors[0]].has("stunned"):
            # Someone who is stunned is offered no attack.
            change(page, button(page, "Next turn"))
        else:
            change(page, next_press(page, view))
    expect(headline(page)).to_contain_text("The fight is over")
    return fight.log().entries


def test_a_fight_in_drifting_gas(page, make_fight):
    # Each press is slow, so two people are left out, and the seed is one that ends the fight soon.
    scenario = fracas.load(fracas.example("gurps", "drifting-gas")).to_dict()
    scenario["combatants"] = [
        each for each in scenario["combatants"] if each["name"] not in ("Guard", "Lookout")
    ]
    fight = make_fight(scenario, seed=27)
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
    # The seed is one that ends the fight soon.
    fight = make_fight(scenario, seed=86)
    open_table(page, fight)
    assert "attack" in {entry.action for entry in play_to_the_end(page, fight)}

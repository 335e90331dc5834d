"""Each game, from the start page to a finished fight."""

import pytest
from playwright.sync_api import expect

from fracas import open_fight
from fracas.core.registry import find_game, game_ids
from tests.web.browsing import arrive, region, visit
from tests.web.table.fights import shootout
from tests.web.table.playing import (
    button,
    caught_up,
    change,
    finish,
    fits_its_window,
    headline,
    next_press,
    open_table,
    take,
)

MOST_PRESSES = 300


@pytest.mark.parametrize("game", game_ids())
def test_an_example_is_fought_to_its_end(page, server, game):
    visit(page, "/")
    button(region(page, find_game(game).title), "Fight: Starter").click()
    name = arrive(page, "/fights/.+")
    fight = open_fight(server.folder / f"{name}.fight")
    # A ruling keeps the fight short.
    while fight.show().waiting:
        fight.answer()
    for combatant in fight.show().combatants.values():
        fight.act("set-harm", {"who": combatant.name, "to": combatant.gauges[0].limit - 1})
    caught_up(page, fight)

    for _ in range(MOST_PRESSES):
        if (view := fight.show()).over:
            break
        change(page, next_press(page, view))
        finish(page)

    expect(headline(page)).to_contain_text("The fight is over")
    assert "attack" in {entry.action for entry in fight.log().entries}
    for combatant in view.combatants.values():
        expect(region(page, combatant.name).get_by_text("Down", exact=True)).to_have_count(
            int(combatant.defeated)
        )
    visit(page, "/fights")
    expect(page.locator(f"section:has(a[href$='{name}'])")).to_contain_text("Finished")


def test_survivors_take_their_wounds_into_the_next_fight(page, make_fight):
    fight = shootout(make_fight)
    fight.act("set-harm", {"who": "Hero", "to": 5})
    fight.act("set-harm", {"who": "Villain", "to": 31})
    open_table(page, fight)
    button(page, "Carry the survivors on").click()
    with page.expect_navigation():
        button(page, "Start it").click()
    expect(region(page, "Hero")).to_contain_text("5 of 13")
    expect(region(page, "Villain")).to_have_count(0)


@pytest.mark.parametrize("game", game_ids())
def test_a_crowded_table_fits_a_phone(phone, make_fight, game):
    open_table(phone, make_fight(game, "skirmish"))
    expect(take(phone)).to_be_visible()
    assert fits_its_window(phone)


def test_a_fight_that_is_gone_says_so(page):
    visit(page, "/fights/nowhere")
    expect(page.get_by_role("alert")).to_contain_text('no fight "nowhere"')

"""BESM's characters in the browser."""

import tomllib

from playwright.sync_api import expect

from fracas.core.registry import find_game
from tests.web.browsing import region
from tests.web.table.playing import button, caught_up, change, finish, open_table, take


def test_a_party_fights_a_villain_with_extra_actions_to_the_end(page, make_fight):
    hunt = tomllib.loads(find_game("besm").examples()["werewolf"])
    # A weaker villain keeps the test short.
    hunt["combatants"][-1]["health"] = 50
    fight = make_fight(hunt, seed=1)
    open_table(page, fight)
    attackers = []
    while not (view := fight.show()).over:
        caught_up(page, fight)
        if view.acted:
            change(page, button(page, "Next turn"))
        else:
            attackers.append((view.round, view.actors[0]))
            change(page, take(page))
            finish(page)
    assert attackers.count((1, "Werewolf")) == 2
    assert fight.show().combatants["Werewolf"].defeated
    expect(region(page, "Now")).to_contain_text("hunters", ignore_case=True)

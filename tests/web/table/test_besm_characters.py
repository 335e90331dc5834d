"""A BESM character from the Start page to the end of a fight."""

import tomllib

from playwright.sync_api import expect

from fracas.core.registry import find_game
from tests.games.besm.table import extra, scene
from tests.games.besm.test_pasted_character import TABLES
from tests.web.browsing import field, region, visit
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
            change(page, page.get_by_role("button", name="Next").first)
        else:
            attackers.append((view.round, view.actors[0]))
            change(page, take(page))
            finish(page)
    assert attackers.count((1, "Werewolf")) == 2
    assert fight.show().combatants["Werewolf"].defeated
    expect(region(page, "Now")).to_contain_text("hunters", ignore_case=True)


def test_a_pasted_character_and_the_targets_that_an_area_proposes(page, make_fight):
    field(visit(page, "/"), "Or paste a character").fill(TABLES)
    button(page, "Read it").click()
    expect(button(page, "Encounter: Cave Ogre")).to_be_visible()
    button(page, "Forget them all").click()
    button(page, "Forget them").click()
    expect(button(page, "Encounter: Cave Ogre")).to_have_count(0)

    blast = scene("Area 2, Range 3", ace={"acv": 30}, others=[extra("Imp")], distance=50, targets=["Foe"])
    open_table(page, make_fight(blast))
    expect(page.get_by_text("It would also catch Imp.")).to_be_visible()
    button(page, "Add to the targets").click()
    expect(page.get_by_text("It would also catch Imp.")).to_have_count(0)
    change(page, take(page))
    expect(page.get_by_text("Imp for").first).to_be_visible()

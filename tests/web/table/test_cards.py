"""The cards, the list of what is coming and the log tell what the rules then do."""

import re

from playwright.sync_api import expect

from fracas.service.fights.folder import FightFolder
from fracas.service.scenarios import example
from tests.web.browsing import field, region, visit
from tests.web.table.fights import scene, shootout
from tests.web.table.playing import button, change, confirm, finish, headline, open_card_action, open_table


def test_the_end_of_a_condition_is_nothing_to_play_out(page, make_fight):
    fight = shootout(make_fight)
    fight.act("add-condition", {"who": "Hero", "condition": "disoriented", "lasts": 2})
    fight.act("set-harm", {"who": "Villain", "to": 31})
    expect(region(open_table(page, fight), "Coming")).to_contain_text("disoriented ends")
    expect(region(page, "Now")).not_to_contain_text("still coming")


def test_a_fire_burns_on_after_the_last_foe_falls_until_it_is_ended(page, make_fight):
    fight = shootout(make_fight)
    dialog = open_card_action(open_table(page, fight), "Hero", "Add condition")
    for label, value in (("Condition", "burning"), ("Value", "5"), ("Turns it lasts", "3")):
        field(dialog, label).fill(value)
    confirm(page, "Add condition")
    fight.act("set-harm", {"who": "Villain", "to": 31})
    expect(headline(page)).to_contain_text("The fight is over")
    expect(region(page, "Now")).to_contain_text("still coming for Hero")
    change(page, button(page, "Next turn"))
    expect(region(page, "Hero")).to_contain_text("5 of 13")  # Its value is the harm after soak.

    change(page, region(page, "Coming").get_by_role("button", name=re.compile("burning ends")))
    expect(region(page, "Hero")).not_to_contain_text("Burning")
    expect(region(page, "Coming")).to_have_count(0)
    with page.expect_download() as download:
        button(page, "Export").click()
    assert download.value.path().read_text().strip().endswith("The fight is over: victory for party.")


def test_ending_a_condition_on_its_card_takes_it_off_what_is_coming(page, make_fight):
    fight = shootout(make_fight)
    fight.act("add-condition", {"who": "Villain", "condition": "burning", "value": 5, "lasts": 2})
    expect(region(open_table(page, fight), "Villain")).to_contain_text("2 turns left")
    expect(region(page, "Coming")).to_be_visible()
    change(page, page.get_by_role("button", name=re.compile("^End burning")))
    expect(region(page, "Coming")).to_have_count(0)
    change(page, button(page, "Next turn"))
    finish(page)
    expect(region(page, "Villain")).to_contain_text("0 of 30")


def test_a_fight_goes_by_the_name_that_it_was_given(page, server, make_fight):
    name = "Битва: Épisode II"
    FightFolder(server.folder).create(example("gurps", "starter"), name=name)
    shootout(make_fight).save_as(server.folder / "tower (copy).fight")
    for title in ("tower (copy)", name):
        visit(page, "/fights").get_by_role("link", name=title).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
    page.wait_for_function("window.did_handshake")
    with page.expect_download() as download:
        button(page, "Export").click()
    assert download.value.path().read_text(encoding="utf-8").splitlines()[0].endswith(name)


def test_a_ship_takes_hull_trauma_and_a_player_sees_how_many_minions_stand(page, make_fight, player):
    ship = {"name": "Gunboat", "type": "vehicle", "hull_threshold": 10, "system_threshold": 8}
    fight = make_fight(scene("starwars", {}, {"type": "minion", "count": 3, "wound_threshold": 5}, ship))
    dialog = open_card_action(open_table(page, fight), "Gunboat", "Set harm")
    expect(field(dialog, "Track").get_by_role("option")).to_contain_text(["Hull", "System"])
    field(dialog, "New total").fill("3")
    confirm(page, "Set harm")
    expect(region(page, "Gunboat")).to_contain_text(re.compile(r"Hull trauma taken\s*3 of 10"))
    fight.act("set-harm", {"who": "Villain", "to": 6})
    minions = region(player(fight, "Hero"), "Villain")
    expect(minions).to_contain_text("2 of 3 standing")
    expect(minions).not_to_contain_text("Wounds")

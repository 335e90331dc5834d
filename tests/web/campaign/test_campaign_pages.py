"""A campaign through its pages, and the links that go from one fight to the next."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from fracas.api.access import Access, Seat
from fracas.core.registry import find_game
from fracas.formats.scenario_file import to_toml
from fracas.service.campaigns.encounters import encounter_draft, find_encounter
from fracas.service.campaigns.party import with_sheets
from fracas.service.scenarios import example
from fracas.web.address import address
from tests.service.campaigns.playing import HEROES, make_campaign, open_folder
from tests.web.browsing import PHONE, Server, arrive, field, region, visit
from tests.web.table.playing import button, close_dialog, fits_its_window, headline


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A campaign would change the Start and Encounter pages of the other tests."""
    running = Server(tmp_path_factory.mktemp("campaigns")).start()
    yield running
    running.stop()


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    page.locator("input[type=file]").first.set_input_files(file)


def sheet_file(**fields):
    return to_toml(
        {"game": "starwars", "combatants": [{"name": "<b>Ann</b>", **HEROES["starwars"], **fields}]}
    )


def test_a_campaign_from_its_first_sheet_to_another_machine(page, server):
    button(visit(page, "/"), "New campaign").click()
    field(page, "Name").fill("Rim <i>run</i>")
    field(page.get_by_role("dialog"), "Game").select_option(label=find_game("starwars").title)
    button(page, "Create it").click()
    arrive(page, "/campaigns/rim")
    upload(page, "ann.toml", sheet_file())
    ann = region(page, "<b>Ann</b>")
    expect(ann).to_contain_text("0 of 12")

    button(page, "Prepare one").click()
    arrive(page, "/encounter")
    button(region(page, "Side 2"), "Add").click()
    page.get_by_role("button", name=re.compile("^Choose ")).first.click()
    expect(button(page, "Start the fight")).to_be_enabled()
    field(page, "Name of the fight").fill("The docks")
    button(page, "Save in Rim <i>run</i>").click()
    arrive(page, "/campaigns/rim")
    button(page, "Start The docks").click()
    fight = open_folder(server.folder)[1].open(arrive(page, "/fights/.+"))
    fight.act("set-harm", {"who": "<b>Ann</b>", "to": 5})

    expect(region(visit(page, "/"), "The docks")).to_contain_text("Go on with the fight")
    button(page, "Open the campaign").click()
    arrive(page, "/campaigns/rim")
    expect(ann).to_contain_text("5 of 12")
    button(page, "End the fight").click()
    expect(page.get_by_role("dialog")).to_contain_text("It is not over yet.")
    button(page, "End it").click()
    button(page, "Rest").click()
    button(page.get_by_role("dialog", name="Rest"), "Rest").click()
    expect(page.get_by_role("dialog", name="Rest")).to_contain_text("wounds taken from 5 to 4")
    button(page, "Undo").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Rest").click()
    button(page.get_by_role("dialog", name="Rest"), "Rest").click()
    button(page, "Done").click()
    expect(ann).to_contain_text("4 of 12")
    upload(page, "ann.toml", sheet_file(wound_threshold=14))
    expect(ann).to_contain_text("4 of 14")

    button(page, "Change <b>Ann</b>").click()
    page.get_by_role("menu").get_by_text("Heal", exact=True).click()
    field(page, "Wounds").fill("1")
    button(page, "Confirm").click()
    button(page, "Done").click()
    button(page, "Change <b>Ann</b>").click()
    page.get_by_role("menu").get_by_text("Edit the sheet").click()
    field(page.get_by_role("dialog", name="Edit"), "Name").first.fill("Anna")
    button(page.get_by_role("dialog", name="Edit"), "Done").click()
    expect(region(page, "Anna")).to_contain_text("3 of 14")

    button(page, "Add").click()
    button(page, "Choose Mercenary").click()
    expect(region(page, "Mercenary")).to_be_visible()
    button(page, "Make one").click()
    button(page.get_by_role("dialog", name="Edit"), "Done").click()
    expect(region(page, "Newcomer")).to_be_visible()

    first = page.url
    with page.expect_download() as download:
        button(page, "Export").click()
    exported = download.value.path().read_text()
    upload(visit(page, "/"), "newer.campaign", json.dumps(json.loads(exported) | {"format": 2}))
    expect(page.get_by_role("alert")).to_contain_text("newer Fracas")
    upload(page, download.value.suggested_filename, exported)
    arrive(page, "/campaigns/rim")
    assert page.url != first
    expect(region(page, "Anna")).to_contain_text("3 of 14")
    expect(button(page, "Start The docks")).to_be_visible()


def test_a_simulation_starts_the_party_with_its_present_harm(page, server):
    campaigns, fights = open_folder(server.folder)
    campaign = make_campaign(campaigns, "counts", "Sore feet")
    fight = campaigns.start_fight(campaign, "first", after=None)
    fights.open(fight).act("set-harm", {"who": "Bo", "to": 2})
    campaigns.end_fight(campaign, fight)
    saved = campaigns.read(campaign)
    draft = encounter_draft(saved, find_encounter(saved, "second"))
    button(visit(page, address("/analysis", draft, campaign=campaign)), "Play the fights").click()
    note = page.get_by_text("Starting with what earlier fights have left: Bo.")
    expect(note).to_be_visible()
    field(page, "Start the party with its present harm").uncheck()
    button(page, "Play the fights").click()
    expect(note).to_have_count(0)
    expect(region(page, "Who wins")).to_be_visible()


def test_one_link_is_revoked_alone_and_the_screen_follows(page, new_page, server):
    campaigns, fights = open_folder(server.folder)
    campaign = make_campaign(campaigns, "gurps")
    saved, link = campaigns.saved(campaign), Access(server.folder, needs_token=False).campaign_link
    code = link(campaign, saved.join_key)
    ann, late = (visit(new_page(viewport=PHONE), code) for _ in range(2))
    screen = visit(new_page(), link(campaign, saved.screen_key))
    button(ann, "Play Ann").click()
    expect(ann.get_by_text("No fight is in progress.")).to_be_visible()
    assert "Wolf" not in ann.content()
    button(late, "Play Ann").click()
    expect(late.get_by_text("Someone already plays Ann")).to_be_visible()
    button(late, "Play Bo").click()
    expect(button(visit(ann, code), "Bo is taken")).to_be_disabled()
    button(ann, "Go back to Ann").click()

    fight = fights.open(campaigns.start_fight(campaign, "first", after=None))
    for each in (ann, late, screen):
        expect(each.get_by_text("Wolf").first).to_be_visible()
    visit(page, f"/campaigns/{campaign}").set_viewport_size(PHONE)
    button(page, "Players").click()
    fight.act("remove-combatant", {"who": "Bo"})
    expect(late.get_by_text("Bo is not in this fight.")).to_be_visible()
    button(page, "Bring in Bo").click()
    button(page, "Revoke the link for Ann").click()
    expect(ann.get_by_text("This link does not work")).to_be_visible()
    expect(visit(ann, code).get_by_text("This link does not work")).to_be_visible()
    expect(region(late, "Wolf")).to_be_visible()
    close_dialog(page)
    assert fits_its_window(page)


def test_phones_follow_a_next_fight_outside_a_campaign_and_fights_are_renamed_and_restored(
    page, new_page, server
):
    campaigns, fights = open_folder(server.folder)
    first = fights.create(example("gurps"), name="Old <fight>")
    hero, foe = list(fights.open(first).state.combatants)[:2]
    link = Access(server.folder, needs_token=False).link
    goes, stays = (visit(new_page(viewport=PHONE), link(Seat(first, who))) for who in (hero, foe))
    button(visit(page, f"/fights/{first}"), "Next fight").click()
    with page.expect_navigation():
        button(page, "Start it").click()
    second = arrive(page, "/fights/.+")
    fights.open(second).act("add-combatant", {"like": hero, "name": "Newcomer"})
    expect(region(goes, "Newcomer")).to_be_visible()
    expect(stays.get_by_text("This fight is over")).to_be_visible()
    expect(headline(stays)).to_have_count(0)

    campaign = campaigns.create_from_fight("Kept", second, [fights.open(second).state.combatants[hero].side])
    campaigns.change_settings(campaign, lambda settings: settings.with_player(hero, asked=True))
    button(page, "Players").click()
    button(page, f"Revoke the link for {hero}").click()
    expect(goes.get_by_text("This link does not work")).to_be_visible()

    button(visit(page, "/fights"), "Rename Old <fight>").click()
    field(page, "Name").fill("The ford")
    button(page, "Save").click()
    button(page, "Delete The ford").click()
    expect(region(page, "The ford")).to_have_count(0)
    visit(page, "/fights").get_by_text("Deleted", exact=True).click()
    button(page, "Restore The ford").click()
    expect(region(page, "The ford")).to_be_visible()


def test_a_sheets_dialog_warns_before_a_reload_and_keeps_another_pages_edit(page, server):
    campaigns, _ = open_folder(server.folder)
    campaign = make_campaign(campaigns, "besm", name="Two pages")
    button(visit(page, f"/campaigns/{campaign}"), "Change Ann").click()
    page.get_by_role("menu").get_by_text("Edit the sheet").click()
    campaigns.change(campaign, partial(with_sheets, sheets=[{"name": "Ann", **HEROES["besm"], "soul": 6}]))
    asks_first = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not page.evaluate(asks_first)
    field(page, "Body").fill("9")
    page.wait_for_function(asks_first)
    button(page, "Done").click()
    expect(region(page, "Ann")).to_contain_text("0 of 75")
    assert not page.evaluate(asks_first)


def test_rules_that_come_with_a_sheet_are_not_dropped_in_silence(page, server):
    campaign = open_folder(server.folder)[0].create("Gate", "counts")
    file = {
        "game": "counts",
        "rules": {"move_counts": 2},
        "combatants": [{"name": "Ann", **HEROES["counts"]}],
    }
    upload(visit(page, f"/campaigns/{campaign}"), "ann.toml", to_toml(file))
    expect(page.get_by_role("note").filter(has_text="not taken")).to_contain_text("Move counts")


def test_a_house_rule_keeps_a_row_whose_name_is_zero(page, server):
    campaign = open_folder(server.folder)[0].create("Lots", "counts")
    button(visit(page, f"/campaigns/{campaign}"), "Change").click()
    for row, name in enumerate(("0", "-2"), start=1):
        button(page, "Add to lots").click()
        field(page, f"Lots {row}: name").fill(name)
        field(page, f"Lots {row}: value").fill("5")
    button(page, "Save").click()
    expect(region(page, "House rules")).to_contain_text("Lots: 0 5, -2 5")


def test_an_open_table_says_that_another_page_has_ended_its_fight(page, server):
    campaigns, _ = open_folder(server.folder)
    campaign = make_campaign(campaigns, "counts", name="Ended")
    fight = campaigns.start_fight(campaign, "first", after=None)
    visit(page, f"/fights/{fight}")
    campaigns.end_fight(campaign, fight)
    expect(page.get_by_text("This fight has been ended")).to_be_visible()

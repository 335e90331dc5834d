import json
import re

from playwright.sync_api import expect

from fracas.service.scenarios import example_text
from tests.web.browsing import connected, field, press, region, setup_address, visit

ARMORY = b"""Name,Level,Enhancements,Limiters
<b>Hail</b> gun,4,Range 2,Hands
Ember whip,3,Reach,
"""


def drop(page, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def forget(page):
    press(page, "Forget them all")
    press(page, "Forget them")
    expect(region(page, "What you have imported")).to_have_count(0)


def test_one_click_on_an_example_gives_its_odds(page):
    press(region(visit(page, "/"), "BESM 4e"), "Odds: Starter")
    expect(region(page, "The odds")).to_contain_text("Pilot hits Oni")


def test_a_pasted_line_finds_its_game(page):
    line = field(visit(page, "/"), "Stat line")
    line.fill("a stern look")
    line.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No game can read this line")
    line.fill("Weapon Level 2 “Cracker” (Flare: Sight 2)")
    press(page, "See its odds")
    expect(region(page, "The details")).to_contain_text("Blinded")


def test_imports_can_be_searched_and_tried(page):
    drop(visit(page, "/"), "armory.csv", ARMORY)
    imports = region(page, "What you have imported")
    expect(imports.get_by_role("listitem")).to_have_count(2)
    field(page, "Search your imports").fill("hail")
    expect(imports.get_by_role("listitem")).to_have_count(1)
    press(page, "Build: <b>Hail</b> gun")
    expect(region(page, "The card").get_by_role("heading").first).to_have_text("<b>Hail</b> gun")

    press(visit(page, "/"), "Forget them all")
    press(page, "Cancel")
    field(visit(page, "/"), "Search your imports").fill("armory.csv")
    expect(imports.get_by_role("listitem")).to_have_count(2)
    forget(page)


def test_a_table_that_does_not_tell_its_game_is_asked_about(page):
    drop(visit(page, "/"), "guns.csv", b"Name,Damage\nCarbine,4d pi\n")
    press(page, "Read it for GURPS 4e")
    expect(page.get_by_text("Read 1 weapon for GURPS 4e")).to_be_visible()
    forget(page)


def test_a_dropped_scenario_opens_but_may_not_name_a_file(page):
    scenario = example_text("counts")
    drop(visit(page, "/"), "mine.toml", scenario.replace('name = "Guard"', 'from = "guard.csv"').encode())
    expect(page.get_by_role("alert")).to_contain_text("no file is opened")
    drop(page, "mine.toml", scenario.replace("Guard", "Warden").encode())
    page.wait_for_url(re.compile("/odds"))
    connected(page)
    expect(region(page, "The odds")).to_contain_text("Warden hits Raider")


def test_damaged_imports_are_reported_until_their_file_is_deleted(page, server):
    file = server.folder / "imports.json"
    file.write_text('{"format": 1, "ite')
    try:
        drop(visit(page, "/"), "armory.csv", ARMORY)
        expect(page.get_by_role("alert")).to_contain_text("imports.json: is damaged")
        assert file.read_text() == '{"format": 1, "ite'
    finally:
        file.unlink()
    drop(page, "armory.csv", ARMORY)
    forget(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_unfinished_encounter_is_downloaded_and_opens_with_its_problems_marked(page):
    party = {"game": "counts", "combatants": [{"name": "Ash", "side": "us", "weapons": ["sward"]}]}
    with page.expect_download() as download:
        press(visit(page, setup_address("/encounter", party)), "Download as a scenario file")
    drop(visit(page, "/"), "party.toml", download.value.path().read_bytes())
    expect(region(page, "Side 1")).to_contain_text('Did you mean "sword"?')
    expect(region(page, "Ready?")).to_contain_text("Add someone to another side")


def test_foes_get_their_weapons_from_a_list_that_is_dropped_later(page):
    thug = {"name": "Dock thug", "type": "Rival", "derived": {"wounds": 9}, "weapons": ["Slugger"]}
    thug["characteristics"] = dict.fromkeys(("Brawn", "Agility", "Intellect", "Cunning", "Willpower"), 2)
    gun = {"name": "Slugger", "skill": "Ranged: Light", "damage": 4, "critical": 5, "range": "Short"}
    imports = region(visit(page, "/"), "What you have imported")
    drop(page, "thugs.json", json.dumps([thug]).encode())
    expect(imports).to_contain_text("Dock thug")
    drop(page, "weapons.json", json.dumps([gun]).encode())
    expect(imports.get_by_role("listitem").filter(has_text="Dock thug")).to_contain_text("Slugger")
    forget(page)


def test_a_weapon_from_a_list_asks_for_its_wielders_skill(page):
    drop(visit(page, "/"), "guns.csv", b"Name,Damage\nMusket,4d pi\n")
    press(page, "Read it for GURPS 4e")
    expect(page.get_by_text("Read 1 weapon")).to_be_visible()
    press(region(visit(page, "/odds?game=gurps"), "Weapon"), "Choose")
    press(page, "Choose Musket")
    press(page, "Take it")
    window = page.get_by_role("dialog", name="Complete Musket")
    expect(window.get_by_role("alert")).to_contain_text("Skill: a weapon cannot attack without this")
    field(window, "Skill").fill("13")
    field(window, "Skill").press("Enter")
    expect(field(region(page, "Weapon"), "Skill")).to_have_value("13")

    visit(page, "/analysis?game=gurps&ask=compare")
    field(page, "Rank my 1 imported weapon too").check()
    expect(field(page, "Max price")).to_be_visible()
    press(page, "Compare them")
    expect(page.locator(".bars").first).to_contain_text("Musket")
    forget(visit(page, "/"))

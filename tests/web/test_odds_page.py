import re
import tomllib
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

import fracas
from fracas.service.scenarios import example
from fracas.web.address import unpack
from tests.web.browsing import connected, field, press, region, setup_address, visit


def sentence(page):
    return region(page, "The odds").get_by_role("status")


def with_soak(soak):
    scenario = example("starwars").to_dict()
    scenario["combatants"][1]["soak"] = soak
    return fracas.odds(scenario).summary


def test_the_odds_follow_a_change_and_the_address_and_the_download_hold_it(page):
    visit(page, "/odds?game=starwars")
    expect(sentence(page)).to_have_text(with_soak(4))
    field(region(page, "Target"), "Soak").fill("7")
    expect(sentence(page)).to_have_text(with_soak(7))
    expect(page.get_by_role("img", name="Harm to Hunter, in wounds")).to_have_attribute(
        "aria-label", re.compile(" 4: ")
    )

    with page.expect_download() as download:
        press(page, "Download as a scenario file")
    assert tomllib.loads(download.value.path().read_text())["combatants"][1]["soak"] == 7
    page.reload()
    expect(field(region(page, "Target"), "Soak")).to_have_value("7")

    page.get_by_role("link", name="Rules", exact=True).click()
    page.wait_for_url("**/rules")
    page.get_by_role("link", name="Weapon", exact=True).click()
    expect(region(page, "In use")).to_contain_text(with_soak(7))


def test_a_pinned_setup_is_set_beside_the_next(page):
    visit(page, "/odds?game=starwars")
    press(page, "Pin to compare")
    expect(page.get_by_text(f"Pinned: {with_soak(4)}")).to_be_visible()
    field(region(page, "Target"), "Soak").press("ArrowUp")
    expect(page.get_by_role("row", name="Hunter: soak 4 5")).to_be_visible()
    expect(page.locator(".figure", has_text="Hits")).to_contain_text("no change")
    expect(page.locator(".figure", has_text="Average damage (wounds)")).to_contain_text("▼")
    page.reload()
    expect(page.get_by_role("row", name="Hunter: soak 4 5")).to_be_visible()


def test_a_mistake_is_explained_and_can_be_mended(page):
    visit(page, "/odds?game=starwars")
    line = field(region(page, "Weapon"), "Stat line")
    line.fill("Rifle (Ranged [Heavy]; Damage 9; Critical 3; Range [Long]; Auto-fire, Peirce 2)")
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "Pierce 2"?')
    line.fill("Rifle (Ranged [Heavy]; Damage 9; Critical 3; Range [Long]; Auto-fire, Pierce 2)")
    expect(page.get_by_role("alert")).to_have_count(0)

    press(page, "Edit as fields")
    field(region(page, "Weapon"), "Damage").fill("8")  # with Pierce 2, as hard a hit as the starter's 10
    expect(sentence(page)).to_have_text(with_soak(4))


def test_other_fields_come_on_request_and_the_keyboard_keeps_its_place(page):
    visit(page, "/odds?game=counts")
    target = region(page, "Target")
    expect(field(target, "Defense bonus")).to_have_count(0)
    target.get_by_role("button", name="more fields").press("Enter")
    field(target, "Defense bonus").fill("20")
    expect(sentence(page)).to_contain_text("Guard cannot hit Raider")

    attacker = field(region(page, "The attack"), "Attacker")
    attacker.press("ArrowDown")
    expect(sentence(page)).to_contain_text("Raider hits Guard")
    expect(attacker).to_be_focused()


def test_people_move_on_the_map_by_pointer_and_by_keyboard(page):
    visit(page, "/odds?game=gurps")
    knight = page.get_by_role("button", name="Knight (party)")
    knight.press("ArrowRight")
    knight.press("ArrowUp")
    moved = example("gurps").to_dict()
    moved["combatants"][1]["at"] = [9, 1]
    expect(sentence(page)).to_have_text(fracas.odds(moved).summary)

    dragon = page.get_by_role("button", name="Dragon (lair)").locator(".body")
    archer = page.get_by_role("button", name="Archer (party)")
    start, end = dragon.bounding_box(), archer.locator(".body").bounding_box()
    page.mouse.move(end["x"] + end["width"] / 2, end["y"] + end["height"] / 2)
    page.mouse.down()
    page.mouse.move((start["x"] + end["x"] + end["width"]) / 2, start["y"] + start["height"] / 2, steps=3)
    page.mouse.up()
    expect(archer).to_have_attribute("aria-label", re.compile("6 east, 0 north"))

    press(page, "Aim at a point")
    ground = page.get_by_role("group", name="Map")
    expect(ground).to_have_attribute("tabindex", "0")
    ground.press("Enter")
    expect(field(page, "Point: east")).not_to_be_empty()


def test_names_come_out_as_typed(page):
    names = ["<script>alert(1)</script>", "[bold]=1+1 {b} ${1}`", ":<img src=x onerror=alert(1)>"]
    scenario = example("gurps").to_dict() | {"attack": {}}
    for combatant, name in zip(scenario["combatants"], names, strict=True):
        combatant.update(name=name, side=name)
    visit(page, setup_address("/odds", scenario))
    expect(sentence(page)).to_contain_text(f"{names[0]} hits {names[1]}")
    expect(page.get_by_role("cell", name=names[2], exact=True).first).to_be_visible()
    expect(page.locator(".map-key")).to_contain_text(names[2])
    page.locator(".chart").first.hover()
    press(page, "Roll it")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text(names[0])
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)

    visit(page, setup_address("/analysis", scenario))
    field(page, "Fights").fill("5")
    press(page, "Play the fights")
    expect(region(page, "Who goes down")).to_contain_text(names[1])


def test_renaming_the_target_keeps_it_the_target(page):
    visit(page, "/odds?game=gurps")
    name = field(region(page, "Target"), "Name")
    name.clear()
    name.press_sequentially("Sir Kay")
    expect(sentence(page)).to_contain_text("Dragon hits Sir Kay")
    expect(field(region(page, "The attack"), "Sir Kay")).to_be_checked()


def test_another_game_or_example_can_be_chosen(page):
    press(visit(page, "/odds?game=besm"), "BESM 4e: change the game or the example")
    press(page, "Star Wars: Grenade")
    expect(sentence(page)).to_contain_text("Saboteur hits Troopers")


def test_a_long_table_is_summed_up_until_it_is_edited(page):
    scenario = example("gurps").to_dict()
    places = ("skull", "eye", "face", "neck", "torso", "vitals", "groin", "arm", "hand", "leg", "foot")
    scenario["combatants"][1]["dr"] = dict.fromkeys(places, 10)
    target = region(visit(page, setup_address("/odds", scenario)), "Target")
    expect(target).to_contain_text("skull 10, eye 10")
    press(target, "Edit DR")
    expect(field(target, "DR 11: name")).to_have_value("foot")


def test_a_link_cannot_name_a_file(page, server):
    (server.folder / "axes.csv").write_text("Name,Level\nHidden axe,3\n")
    scenario = example("besm").to_dict()
    scenario["combatants"][0]["weapons"] = [{"from": str(server.folder / "axes.csv")}]
    for path in ("/odds", "/weapon", "/encounter", "/analysis"):
        visit(page, setup_address(path, scenario))
        expect(page.get_by_text("no file is opened").first).to_be_visible()
        expect(page.get_by_text("Hidden axe")).to_have_count(0)


def test_a_damaged_link_says_so(page):
    visit(page, setup_address("/odds", example("besm").to_dict())[:-40])
    expect(page.get_by_role("alert")).to_contain_text("damaged or cut short")
    page.get_by_role("link", name="Start from an example").click()
    connected(page)
    expect(sentence(page)).to_contain_text("hits")


def test_a_change_and_a_pin_go_along_however_soon_the_page_is_left(new_page):
    page = visit(new_page(permissions=["clipboard-read", "clipboard-write"]), "/odds?game=starwars")
    press(page, "Pin to compare")
    # Both happen in one step, so the server has not answered the first when the second comes.
    change_and_press = """(soak, [value, selector]) => {
      soak.value = value;
      soak.dispatchEvent(new Event("input"));
      document.querySelector(selector).click();
    }"""
    soak = field(region(page, "Target"), "Soak")
    soak.evaluate(change_and_press, [6, "[aria-label^='Copy a link']"])
    expect(page.get_by_text("Copied.")).to_be_visible()
    copied = dict(parse_qsl(urlsplit(page.evaluate("navigator.clipboard.readText()")).query))
    assert unpack(copied["setup"]).combatants[1]["soak"] == 6

    soak.evaluate(change_and_press, [7, "nav a[href^='/weapon']"])
    expect(region(page, "In use")).to_contain_text(with_soak(7))
    press(page, "Full odds")
    expect(page.get_by_role("row", name="Hunter: soak 4 7")).to_be_visible()


def test_nothing_typed_is_erased_or_rounded_without_a_word(page):
    attacker = region(visit(page, "/odds?game=starwars"), "Attacker")
    press(attacker, "Write skills as a list")
    expect(field(attacker, "Skills 1")).to_have_value("Ranged (Heavy)")
    expect(page.get_by_role("alert")).to_contain_text("rank")
    expect(page.get_by_role("alert")).not_to_contain_text("=")
    press(attacker, "Write skills as a table")
    expect(sentence(page)).to_have_text(with_soak(4))
    expect(page.get_by_role("alert")).to_have_count(0)

    field(page, "Attacks in a row").fill("2.5")
    expect(page.get_by_role("alert")).to_contain_text('whole number from 1 up, not "2.5"')


def test_a_mistake_marks_its_field_until_it_is_fixed(page):
    visit(page, "/odds?game=starwars")
    press(page, "Edit as fields")
    for card, label, wrong, right in (("Target", "Soak", "-1", "4"), ("Weapon", "Damage", "lots", "10")):
        control = field(region(page, card), label)
        control.fill(wrong)
        expect(control).to_have_accessible_description(re.compile(wrong))
        expect(page.locator("[aria-invalid=true]")).to_have_count(1)
        control.fill(right)
        expect(page.locator("[aria-invalid=true]")).to_have_count(0)

    effort = field(region(visit(page, "/odds?game=counts"), "The attack"), "Effort")
    effort.fill("-1")
    expect(effort).to_have_attribute("aria-invalid", "true")

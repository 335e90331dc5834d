import re

from playwright.sync_api import expect

import fracas
from fracas.service.scenarios import example
from tests.web.browsing import field, press, region, setup_address, visit


def answer(page):
    return page.locator(".sentence").first


def test_a_simulation_can_be_stopped_run_replayed_and_downloaded(page):
    field(visit(page, "/analysis?game=besm"), "Fights").fill("5000000")
    press(page, "Play the fights")
    expect(page.get_by_text(re.compile(r"[1-9][\d,]* of 5,000,000"))).to_be_visible()
    press(page, "Stop")
    expect(answer(page)).to_contain_text("Stopped early")

    field(page, "Fights").fill("40")
    press(page, "Play the fights")
    expect(answer(page)).to_have_text(fracas.simulate(example("besm"), fights=40, seed=1).summary)
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert "fights,,,40" in download.value.path().read_text()
    press(page, "Replay the longest")
    expect(page.get_by_role("dialog")).to_contain_text("of seed 1")


def test_a_simulation_plays_to_a_margin_across_a_sweep(page):
    field(visit(page, "/analysis?game=counts"), "Play").select_option(label="Until the margin is 5%")
    expect(field(page, "Fights")).to_be_hidden()
    field(page, "Vary").locator("visible=true").select_option(label="Raider: Protection")
    expect(field(page, "To").locator("visible=true")).to_have_value("2")
    press(page, "Play the fights")
    expected = fracas.simulate(example("counts"), within="5%", sweep="Raider.protection=0..2")
    expect(answer(page)).to_have_text(expected.summary)


def test_weapons_are_compared_across_a_sweep(page):
    press(visit(page, "/analysis?game=counts"), "Compare")
    field(page, "Another weapon").fill("polearm")
    field(page, "Vary").locator("visible=true").select_option(label="Raider: Protection")
    field(page, "To").locator("visible=true").fill("2")
    press(page, "Compare them")
    expected = fracas.compare(example("counts"), ["spear", "polearm"], sweep="Raider.protection=0..2")
    expect(answer(page)).to_have_text(expected.summary)


def test_the_best_design_opens_on_the_odds_page(page):
    press(visit(page, "/analysis?game=counts&ask=design"), "Find the best")
    best = fracas.design(example("counts"))
    expect(answer(page)).to_have_text(best.summary)
    press(page, "See the best one's odds")
    expect(field(region(page, "The attack"), "Effort")).to_have_value(str(best.best["attack"]["effort"]))


def test_a_weapon_that_cannot_attack_keeps_its_row_and_each_tab_keeps_its_result(page):
    field(visit(page, "/analysis?game=starwars"), "Fights").fill("2.5")
    press(page, "Play the fights")
    expect(page.get_by_role("alert")).to_contain_text("Fights: give a whole number, not 2.5")
    field(page, "Fights").fill("5")
    press(page, "Play the fights")
    expect(region(page, "Who wins")).to_be_visible()

    press(page, "Compare")
    expect(region(page, "Who wins")).to_be_hidden()
    field(page, "Another weapon").fill("Knife (Melee; Damage +1; Critical 3; Range [Engaged])")
    press(page, "Compare them")
    expect(page.locator(".unranked")).to_contain_text(re.compile("Knife.*(range|reach)"))
    press(page, "Simulate")
    expect(region(page, "Who wins")).to_be_visible()


def test_every_result_says_what_it_did_not_count_and_who_did_nothing(page):
    scenario = example("counts").to_dict()
    scenario["combatants"][0]["assumptions"] = ["Its armor was read as mail."]
    line = page.locator(".not-applied")
    for path in ("/odds", "/weapon", "/encounter"):
        visit(page, setup_address(path, scenario))
        expect(line.locator("summary")).to_contain_text("Not counted: 1 detail that an import assumed")
    expect(region(page, "Side 1")).to_contain_text("1 assumption from its import")
    line.locator("summary").click()
    expect(line.get_by_text("Its armor was read as mail.")).to_be_visible()

    scenario = example("gurps").to_dict()
    scenario["combatants"][1]["assumptions"] = ["Its DR is against fire alone."]
    scenario["combatants"].append({"name": "Squire", "side": "party", "at": [9, 4]})
    field(visit(page, setup_address("/analysis", scenario)), "Fights").fill("5")
    press(page, "Play the fights")
    expect(page.locator(".sentence + .not-applied")).to_contain_text("Its DR is against fire alone.")
    expect(page.locator(".not-applied ~ .notice", has_text="Squire never attacked")).to_be_visible()


def test_a_sweep_offers_only_numbers_that_can_vary(page):
    vary = field(visit(page, "/analysis?game=starwars"), "Vary").locator("visible=true")
    offered = set(vary.locator("option").all_inner_texts())
    assert {"Hunter: Soak", "Hunter: Wounds", "Weapon: Damage", "Attack: Aim"} <= offered
    assert not {"Hunter: Hull", "Hunter: Count", "Weapon: Price"} & offered


def test_bars_are_scaled_to_the_rows_that_are_shown(page):
    press(visit(page, "/analysis?game=starwars&ask=design"), "Find the best")
    expect(page.locator(".bars .meter").first).to_have_attribute("style", re.compile("100.0%"))

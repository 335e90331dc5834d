from playwright.sync_api import expect

from tests.web.browsing import field, press, region, setup_address, visit

SCENARIO = {
    "game": "besm",
    "combatants": [{"name": "Ace", "weapons": ['Weapon Level 3 "Lance" (Range 2)']}, {"name": "Dummy"}],
}


def figure(page, label):
    return region(page, "The card").locator(".figure").filter(has=page.get_by_text(label, exact=True))


def trait(page, card, name):
    return region(page, card).get_by_role("listitem").filter(has=page.get_by_text(name, exact=True))


def test_a_trait_shows_its_worth_and_changes_the_card(page):
    visit(page, setup_address("/weapon", SCENARIO))
    expect(figure(page, "Points")).to_contain_text("6")
    expect(figure(page, "Effective level")).to_contain_text("1")
    expect(trait(page, "Add a trait", "Accurate")).to_contain_text("▲ Hits")
    expect(trait(page, "Add a trait", "Aura")).to_contain_text("Cannot go with Range")
    expect(page.get_by_role("button", name="Add Aura")).to_be_disabled()

    press(page, "Add Accurate")
    expect(figure(page, "Effective level")).to_contain_text("0")
    expect(field(page, "Stat line")).to_have_value('Weapon Level 3 "Lance" (Range 2, Accurate)')
    expect(trait(page, "Its traits", "Accurate")).to_contain_text("▲ Hits")

    page.emulate_media(media="print")
    expect(region(page, "The card")).to_be_visible()
    expect(region(page, "Its traits")).to_be_hidden()


def test_an_illegal_weapon_says_why_and_can_be_put_right(page):
    rank = field(visit(page, setup_address("/weapon", SCENARIO)), "Range: rank")
    rank.fill("6")
    expect(page.get_by_role("alert")).to_contain_text("Level")
    press(page, "Copy the line")
    expect(page.get_by_text("Fix the weapon first.")).to_be_visible()
    expect(page.get_by_text("Copied.")).to_have_count(0)
    rank.fill("1.5")
    expect(page.locator(".notice.bad")).to_contain_text("a rank is a whole number")
    rank.fill("1")
    expect(figure(page, "Effective level")).to_contain_text("2")
    expect(page.locator(".notice.bad")).to_have_count(0)

"""The game master's keys."""

from playwright.sync_api import expect

from tests.web.browsing import field, region
from tests.web.table.fights import shootout
from tests.web.table.playing import button, caught_up, chip, headline, open_table, take, target


def test_a_turn_is_played_by_keys(page, make_fight):
    fight = shootout(make_fight)
    fight.act("add-combatant", {"like": "Villain", "name": "Twin"})
    keys = open_table(page, fight).keyboard
    expect(button(page, "Aim")).to_be_visible()
    keys.press(str(page.locator(".numbered > button").all_inner_texts().index("Aim") + 1))
    expect(take(page, "Aim")).to_be_visible()
    keys.press("r")
    expect(take(page)).to_be_visible()
    keys.press("t")
    expect(target(page, "Twin")).to_have_attribute("aria-pressed", "true")
    keys.press("w")
    expect(chip(page, "Stun Setting")).to_be_visible()
    keys.press("Shift+W")
    expect(chip(page, "Auto-fire")).to_be_visible()
    keys.press("o")
    keys.press("Space")
    expect(chip(page, "Auto-fire")).to_have_attribute("aria-pressed", "true")
    expect(take(page)).to_be_enabled()
    keys.press("d")
    expect(region(page, "Question")).to_be_focused()
    # These letters are keys too, and none of them may fire.
    keys.type("1 success, 2 advantage\n")
    expect(page.locator(".options.numbered > button").first).to_contain_text("xtra hit")
    keys.press("1")
    expect(region(page, "Twin")).to_contain_text("12 of 30")  # Two hits of 9 + 1 success - 4 soak.
    expect(button(page, "Next turn")).to_be_focused()
    keys.press("n")
    expect(region(page, "Question")).to_contain_text("Who takes this slot?")
    keys.press("r")
    expect(headline(page)).to_have_text("Villain's turn")
    keys.press("s")
    expect(region(page, "Villain")).to_contain_text("Soak")
    keys.press("m")
    expect(page.get_by_role("menu")).to_contain_text("Game master")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    expect(take(page, "Move")).to_be_visible()
    expect(page.get_by_role("menu")).to_have_count(0)
    keys.press("z")
    expect(headline(page)).to_have_text("Hero's turn")


def test_no_key_fires_in_a_field_in_a_dialog_or_on_a_players_page(page, make_fight, player):
    fight = shootout(make_fight)
    keys = open_table(page, fight).keyboard
    phone = player(fight, "Hero")
    expect(take(phone)).to_be_visible()
    phone.keyboard.type("rn")
    field(page, "Boost").press_sequentially("nr2")
    expect(field(page, "Boost")).to_have_value("2")
    keys.press("Escape")
    keys.press("Control+n")
    keys.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Go to the next turn")
    keys.press("n")
    keys.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    caught_up(page, fight)
    assert fight.log().total == 1
    keys.press("n")
    expect(headline(page)).to_have_text("Villain's turn")

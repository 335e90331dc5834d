"""The game master's own actions."""

from playwright.sync_api import expect

from tests.web.browsing import field, region
from tests.web.table.fights import shootout
from tests.web.table.playing import button, change, choose, confirm, open_card_action, open_table, take


def test_a_condition_is_given_from_a_card(page, make_fight):
    open_table(page, shootout(make_fight))
    field(open_card_action(page, "Villain", "Add condition"), "Condition").fill("on the ledge")
    confirm(page, "Add condition")
    expect(region(page, "Villain")).to_contain_text("On the ledge")


def test_one_of_two_conditions_with_a_name_is_ended(page, make_fight):
    fight = shootout(make_fight)
    for limb in ("arm", "leg"):
        fight.act("add-condition", {"who": "Hero", "condition": "tied", "detail": limb})
    open_table(page, fight)
    change(page, button(page, "End tied (leg) for Hero"))
    assert [each.text for each in fight.show().combatants["Hero"].conditions] == ["tied (arm)"]


def test_a_sheets_field_opens_with_its_present_value(page, make_fight):
    fight = shootout(make_fight)
    open_table(page, fight)
    dialog = open_card_action(page, "Villain", "Set field")
    field(dialog, "Field").select_option(label="Wound threshold")
    expect(field(dialog, "New value")).to_have_value("30")
    field(dialog, "New value").fill("17")
    confirm(page, "Set field")
    expect(region(page, "Villain")).to_contain_text("0 of 17")


def test_reinforcements_come_and_go(page, make_fight):
    open_table(page, shootout(make_fight))
    choose(page, "Add combatant")
    dialog = page.get_by_role("dialog")
    expect(field(dialog, "Copy of").get_by_role("option").first).to_have_text("Nobody")
    field(dialog, "Copy of").select_option("Villain")
    field(dialog, "Name").fill("Hero")
    take(dialog, "Add combatant").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Hero is already in the fight")
    field(dialog, "Name").fill("Twin")
    confirm(page, "Add combatant")
    expect(region(page, "Twin")).to_contain_text("0 of 30")
    open_card_action(page, "Villain", "Remove combatant")
    confirm(page, "Remove combatant")
    expect(region(page, "Villain")).to_have_count(0)
    # The attack in hand was aimed at the one who has left.
    expect(page.get_by_role("group", name="Targets").get_by_role("button", pressed=True)).to_contain_text(
        "Twin"
    )
    expect(region(page, "Odds")).to_contain_text("Twin")


def test_a_newcomer_joins_one_of_the_sides_and_enter_confirms(page, make_fight):
    fight = shootout(make_fight)
    choose(open_table(page, fight), "Add combatant")
    dialog = page.get_by_role("dialog")
    expect(field(dialog, "Side").get_by_role("option")).to_have_text(["party", "foes", "A new side"])
    field(dialog, "Name").press_sequentially("Guard\n")
    expect(dialog).to_have_count(0)

    choose(page, "Add combatant")
    field(dialog, "Copy of").select_option("Hero")
    expect(field(dialog, "Side")).to_have_value("party")
    field(dialog, "Side").select_option("A new side")
    field(dialog, "Name of the new side").fill("pirates")
    page.mouse.click(5, 300)  # A tap beside the dialog leaves it as it is.
    field(dialog, "Name").press_sequentially("Corsair\n")
    expect(dialog).to_have_count(0)
    assert [each.side for each in fight.show().combatants.values()] == ["party", "foes", "foes", "pirates"]


def test_harm_opens_with_the_total_of_the_kind_that_is_chosen(page, make_fight):
    fight = shootout(make_fight)
    fight.act("set-harm", {"who": "Hero", "to": 5})
    dialog = open_card_action(open_table(page, fight), "Hero", "Set harm")
    expect(field(dialog, "New total")).to_have_value("5")
    expect(field(dialog, "Track")).not_to_contain_text("Default")
    field(dialog, "Track").select_option("Strain")
    expect(field(dialog, "New total")).to_have_value("0")
    field(dialog, "New total").fill("")
    take(dialog, "Set harm").click()
    expect(dialog.get_by_role("alert")).to_contain_text("New total: ")


def test_three_quick_undos_are_three(phone, make_fight):
    fight = shootout(make_fight)
    for number in range(4):
        fight.act("note", {"text": f"number {number};"})
    open_table(phone, fight)
    for name, last in (("Undo", "number 0;"), ("Redo", "number 3;")):
        button(phone, name).click(click_count=3)
        expect(region(phone, "Now")).to_contain_text(last)
    assert fight.log().total == 5

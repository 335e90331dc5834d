"""The game master's own actions."""

from playwright.sync_api import expect

from tests.web.browsing import field, region
from tests.web.table.scenes import shootout
from tests.web.table.seats import button, change, choose, confirm, rule_on, sit, take


def test_a_condition_is_given_from_a_card(page, lay):
    sit(page, shootout(lay))
    field(rule_on(page, "Villain", "Add condition"), "Condition").fill("on the ledge")
    confirm(page, "Add condition")
    expect(region(page, "Villain")).to_contain_text("On the ledge")


def test_one_of_two_conditions_with_a_name_is_ended(page, lay):
    fight = shootout(lay)
    for limb in ("arm", "leg"):
        fight.act("add-condition", {"who": "Hero", "condition": "tied", "detail": limb})
    sit(page, fight)
    change(page, button(page, "End tied (leg) for Hero"))
    assert [each.text for each in fight.show().combatants["Hero"].conditions] == ["tied (arm)"]


def test_a_sheets_field_opens_with_its_present_value(page, lay):
    fight = shootout(lay)
    sit(page, fight)
    dialog = rule_on(page, "Villain", "Set field")
    field(dialog, "Field").select_option(label="Wound threshold")
    expect(field(dialog, "New value")).to_have_value("30")
    field(dialog, "New value").fill("17")
    confirm(page, "Set field")
    expect(region(page, "Villain")).to_contain_text("0 of 17")


def test_reinforcements_come_and_go(page, lay):
    sit(page, shootout(lay))
    choose(page, "Add combatant")
    dialog = page.get_by_role("dialog")
    field(dialog, "Copy of").select_option("Villain")
    field(dialog, "Name").fill("Hero")
    take(dialog, "Add combatant").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Hero is already in the fight")
    field(dialog, "Name").fill("Twin")
    confirm(page, "Add combatant")
    expect(region(page, "Twin")).to_contain_text("0 of 30")
    rule_on(page, "Villain", "Remove combatant")
    confirm(page, "Remove combatant")
    expect(region(page, "Villain")).to_have_count(0)
    # The attack in hand was aimed at the one who has left.
    expect(page.get_by_role("group", name="Targets").get_by_role("button", pressed=True)).to_contain_text(
        "Twin"
    )
    expect(region(page, "Odds")).to_contain_text("Twin")


def test_a_newcomer_joins_one_of_the_sides_and_enter_confirms(page, lay):
    fight = shootout(lay)
    choose(sit(page, fight), "Add combatant")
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


def test_harm_opens_with_the_total_of_the_kind_that_is_chosen(page, lay):
    fight = shootout(lay)
    fight.act("set-harm", {"who": "Hero", "to": 5})
    dialog = rule_on(sit(page, fight), "Hero", "Set harm")
    expect(field(dialog, "New total")).to_have_value("5")
    field(dialog, "Track").select_option("Strain")
    expect(field(dialog, "New total")).to_have_value("0")
    field(dialog, "New total").fill("")
    take(dialog, "Set harm").click()
    expect(dialog.get_by_role("alert")).to_contain_text("New total: ")


def test_three_quick_undos_are_three(phone, lay):
    fight = shootout(lay)
    for number in range(4):
        fight.act("note", {"text": f"number {number};"})
    sit(phone, fight)
    for name, last in (("Undo", "number 0;"), ("Redo", "number 3;")):
        button(phone, name).click(click_count=3)
        expect(region(phone, "Now")).to_contain_text(last)
    assert fight.log().total == 5

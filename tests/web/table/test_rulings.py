"""The game master's own actions."""

from playwright.sync_api import expect

from tests.web.browsing import field, region
from tests.web.table.scenes import shootout
from tests.web.table.seats import button, change, choose, confirm, sit, take


def rule_on(page, who, action):
    button(page, f"Change {who}").click()
    page.get_by_role("menu").get_by_text(action, exact=True).click()
    return page.get_by_role("dialog")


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
    field(dialog, "Like").select_option("Villain")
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

import re

from playwright.sync_api import expect

import fracas
from tests.web.browsing import connected, field, press, region, setup_address, visit


def test_sides_are_put_together_and_the_fight_starts(page, server):
    visit(page, "/encounter?game=counts")
    press(page, "Add another Raider")
    expect(region(page, "Side 2")).to_contain_text("Raider 2")
    field(region(page, "Side 2"), "Side").fill("wolves")
    expect(region(page, "Ready?")).to_contain_text("gate (1) against wolves (2)")

    press(region(page, "Side 1"), "Add")
    field(page.get_by_role("dialog"), "Search").fill("poacher")
    press(page, "Choose Poacher")
    expect(page.get_by_role("dialog")).to_have_count(0)

    press(region(page, "Side 1"), "Make one")
    window = page.get_by_role("dialog")
    field(window, "Name").fill("=1+1")
    press(window, "Write one")
    field(window, "Stat line").fill("sward")
    expect(window.get_by_role("alert")).to_contain_text('Did you mean "sword"?')
    field(window, "Stat line").fill("sword")
    press(window, "Done")
    expect(region(page, "Side 1")).to_contain_text("=1+1")
    press(page, "Remove Guard")
    expect(region(page, "Side 1").get_by_role("listitem")).to_have_text(
        [re.compile("Poacher"), re.compile("sword")]
    )

    field(page, "Name of the fight").fill("Ford")
    press(page, "Start the fight")
    page.wait_for_url(re.compile("/fights/ford-"))
    fight = fracas.open_fight(server.folder / f"{page.url.rpartition('/')[2]}.fight")
    sides = {name: each.side for name, each in fight.state.combatants.items()}
    assert sides == {"Raider": "wolves", "Raider 2": "wolves", "Poacher": "gate", "=1+1": "gate"}


def test_one_side_alone_cannot_fight(page):
    press(region(visit(page, "/encounter?game=besm"), "Side 2"), "Remove this side")
    expect(page.get_by_role("alert")).to_contain_text("nobody to attack")
    expect(page.get_by_role("button", name="Start the fight")).to_be_disabled()
    press(page, "Undo")
    expect(region(page, "Ready?")).to_contain_text("academy (1) against raiders (1)")


def members(page, side):
    return region(page, f"Side {side}").locator(".strong")


def started(page, server):
    page.wait_for_url(re.compile("/fights/"))
    return fracas.open_fight(server.folder / f"{page.url.rpartition('/')[2]}.fight")


def test_a_double_click_acts_once_and_each_removal_can_be_undone(page, server):
    crowd = [{"name": name, "side": "us"} for name in ("Ash", "Birch", "Cedar")]
    visit(page, setup_address("/encounter", {"game": "counts", "combatants": [*crowd, {"name": "Wolf"}]}))
    field(page, "Name of the fight").fill("Twice")
    page.get_by_role("button", name="Remove Ash").dblclick(delay=150)
    expect(members(page, 1)).to_have_text(["Birch", "Cedar"])
    press(page, "Remove Cedar")
    expect(members(page, 1)).to_have_text(["Birch"])
    press(page, "Undo")
    expect(members(page, 1)).to_have_text(["Birch", "Cedar"])
    press(page, "Undo")
    expect(members(page, 1)).to_have_text(["Ash", "Birch", "Cedar"])

    page.get_by_role("button", name="Start the fight").dblclick()
    started(page, server)
    assert len(list(server.folder.glob("twice-*.fight"))) == 1


def test_sides_and_the_fight_keep_the_names_that_are_typed(page):
    visit(page, "/encounter?game=counts")
    first = field(region(page, "Side 1"), "Side")
    field(region(page, "Side 2"), "Side").fill("Rebels")
    first.fill("")
    first.press_sequentially("Rebels")
    expect(region(page, "Side 1").get_by_role("alert")).to_contain_text('Another side is called "Rebels"')
    expect(page.get_by_role("button", name="Start the fight")).to_be_disabled()
    first.fill("Gate")
    expect(region(page, "Ready?")).to_contain_text("Gate (1) against Rebels (1)")

    field(page, "Name of the fight").fill("Битва & co")
    press(page, "Simulate it")
    page.get_by_role("link", name="Change the sides").click()
    expect(field(page, "Name of the fight")).to_have_value("Битва & co")


def test_the_next_fight_is_the_one_that_the_page_shows(page, server):
    crew = [{"name": name, "side": "crew", "wound_threshold": 20, "engaged_with": ["Thug"]} for name in "AB"]
    brawl = {"game": "starwars", "combatants": [*crew, {"name": "Thug", "wound_threshold": 1}]}
    last = fracas.new_fight(brawl, server.folder / "brawl.fight")
    for who in ("B", "Thug"):
        last.act("set-harm", {"who": who, "to": 7})
    press(visit(page, "/fights/brawl"), "Next fight")
    expect(page.get_by_role("dialog")).to_contain_text("Mercenary, A and B against Hunter")
    press(page, "Choose their foes")
    page.wait_for_url(re.compile("/encounter"))
    connected(page)
    press(page, "Remove A")
    press(page, "Edit B")
    field(page.get_by_role("dialog"), "Name").fill("Captain")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(region(page, "Side 2"), "Add")
    field(page, "Search").fill("hunter")
    page.keyboard.press("Enter")
    expect(members(page, 2)).to_have_text(["Hunter"])

    for place in ("Rules", "Encounter"):
        page.get_by_role("link", name=place, exact=True).click()
        page.wait_for_url(re.compile(place.lower()))
    expect(region(page, "Side 1")).to_contain_text("Harm so far: 7 wounds")
    connected(page)
    press(page, "Start the fight")
    combatants = started(page, server).state.combatants
    assert {name: each.harm["wounds"] for name, each in combatants.items()} == {"Captain": 7, "Hunter": 0}


def test_a_minion_group_shows_its_count_and_a_newcomer_needs_no_coordinates(page):
    troopers = {"name": "Troopers", "type": "minion", "count": 4, "wound_threshold": 5}
    visit(page, setup_address("/encounter", {"game": "starwars", "combatants": [troopers]}))
    expect(region(page, "Side 1")).to_contain_text("4 of 4 standing")

    press(visit(page, "/encounter?game=gurps"), "Add another Knight")
    expect(region(page, "Ready?")).to_contain_text("party (3)")
    expect(region(page, "Ready?")).not_to_contain_text("[x, y]")


def test_a_suggestion_is_applied_with_one_press_and_can_be_undone(page):
    # With no dice, equal daggers make a draw, and one point of Pain decides it.
    duel = [{"name": name, "pain_limit": 6, "weapons": ["dagger"]} for name in ("Hero", "Ogre")]
    visit(page, setup_address("/encounter", {"game": "counts", "combatants": duel}))
    card = region(page, "Balance it")
    field(card, "Chance to win (%)").fill("99")
    press(card, "Find changes")
    expect(card).to_contain_text("Lower Ogre's Pain limit from 6 to 4.")
    press(card, "Apply suggestion 1")
    expect(region(page, "Side 2")).to_contain_text("4 Pain")
    expect(card).not_to_contain_text("Lower")
    press(page, "Undo")
    expect(region(page, "Side 2")).to_contain_text("6 Pain")

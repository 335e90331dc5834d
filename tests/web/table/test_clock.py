"""Players in the Count game, where only the game master runs the clock."""

from playwright.sync_api import expect

from tests.web.browsing import region, visit
from tests.web.table.fights import melee, scene
from tests.web.table.playing import button, caught_up, change, open_table, take


def test_two_players_declare_at_once_and_neither_runs_the_clock(page, new_page, make_fight, player, link):
    fight = melee(make_fight)
    open_table(page, fight)
    hero, villain = player(fight, "Hero"), visit(new_page(), link(fight, "Villain"))
    seen = fight.revision
    change(hero, take(hero))
    caught_up(villain, fight)
    villain.locator("[data-revision]").evaluate("(board, seen) => board.dataset.revision = seen", seen)
    take(villain).click()
    expect(region(page, "Now")).to_contain_text("Everyone has declared")
    for each in (hero, villain):
        caught_up(each, fight)
        expect(button(each, "Run the clock")).to_have_count(0)


def test_a_held_shot_is_offered_and_the_game_master_defends_against_it(page, make_fight, player):
    archer = {"prowess": 5, "weapons": ["bow"]}
    fight = make_fight(
        scene("counts", archer, {"prowess": 5, "weapons": ["sword"]}, attack={"distance": "bowshot"})
    )
    fight.act("ready", {"who": "Hero"})
    fight.act("wait", {"who": "Villain", "counts": 20})
    fight.act("next")
    expect(region(open_table(page, fight), "The clock")).to_contain_text("Holds a shot")
    phone = player(fight, "Hero")
    expect(take(phone, "Loose")).to_be_enabled()
    button(phone, "Attack").click()
    expect(region(phone, "Actions")).to_contain_text("gives it up")
    button(phone, "Loose first").click()
    change(phone, take(phone, "Loose"))
    expect(region(page, "Question")).to_contain_text("How does Villain defend?")
    expect(region(phone, "Question").get_by_role("button", name="actively")).to_have_count(0)

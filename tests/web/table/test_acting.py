"""The game master takes an action: odds, dice, choices, undo."""

import re

from playwright.sync_api import expect

from fracas import Ask
from tests.web.browsing import field, region
from tests.web.table.fights import melee, scene, shootout, swordplay
from tests.web.table.playing import (
    button,
    change,
    chip,
    finish,
    headline,
    open_table,
    option,
    take,
    tap,
)


def test_the_odds_come_first_and_follow_the_form(page, make_fight):
    fight = swordplay(make_fight)
    open_table(page, fight)
    expect(region(page, "Odds")).to_contain_text("74.1%")  # 160 of the 216 rolls of 3d are 12 or less.
    field(page, "Modifier").fill("-2")
    expect(region(page, "Odds")).to_contain_text("50.0%")
    page.get_by_text("Chart and working").click()
    expect(region(page, "Odds").locator(".chart").first).to_be_visible()
    assert fight.log().total == 1


def test_symbols_are_tapped_in_and_then_spent(page, make_fight):
    open_table(page, shootout(make_fight, auto_fire=True))
    change(page, button(page, "Use real dice"))
    for symbol in ("success", "advantage", "success", "advantage", "threat"):
        button(page, symbol).click()
    button(page, "Take back the last tap").click()
    expect(field(page, "What the dice show")).to_have_value("2 success, 2 advantage")
    tap(page)
    change(page, option(page, "extra hit"))
    # Two hits of 9 + 2 successes - 4 soak.
    expect(region(page, "Villain")).to_contain_text("14 of 30")
    expect(region(page, "Log")).to_contain_text("4 soak")


def test_faces_are_tapped_in_for_each_roll(page, make_fight):
    open_table(page, swordplay(make_fight))
    change(page, button(page, "Use real dice"))
    tap(page, "3", "3", "4")
    if option(page, "dodge").count():
        change(page, option(page, "dodge"))
    expect(region(page, "Question")).to_contain_text("Villain rolls")
    tap(page, "6", "5", "4")
    tap(page, "2", "3")
    expect(region(page, "Villain")).to_contain_text("5 of 20")


def test_impossible_dice_are_refused_and_asked_for_again(page, make_fight):
    fight = swordplay(make_fight)
    open_table(page, fight)
    change(page, button(page, "Use real dice"))
    field(page, "What the dice show").fill("7 7 7")
    page.keyboard.press("Enter")
    expect(region(page, "Question").get_by_role("alert")).to_be_visible()
    change(page, button(page, "Cancel"))
    expect(take(page)).to_be_visible()
    assert fight.log().total == 1


def test_an_emptied_field_does_not_fall_back_to_the_scenarios(page, make_fight):
    open_table(page, shootout(make_fight, auto_fire=True, boost=2))
    field(page, "Boost").fill("")
    chip(page, "Auto-fire").click()
    change(page, button(page, "Use real dice"))
    expect(region(page, "Question").get_by_role("heading").first).to_contain_text("3 ability, 2 difficulty")


def test_one_targets_cover_is_not_the_nexts(page, make_fight):
    fight = shootout(make_fight, cover=1)
    fight.act("add-combatant", {"like": "Villain", "name": "Twin"})
    open_table(page, fight)
    page.get_by_role("group", name="Targets").get_by_role("button", name="Twin").click()
    expect(region(page, "Odds")).to_contain_text("Twin")
    change(page, button(page, "Use real dice"))
    expect(region(page, "Question").get_by_role("heading").first).to_have_text(re.compile("2 difficulty$"))


def test_another_weapon_does_not_inherit_auto_fire(page, make_fight):
    open_table(page, shootout(make_fight, auto_fire=True))
    expect(chip(page, "Auto-fire")).to_have_attribute("aria-pressed", "true")
    expect(field(page, "Weapon")).to_have_value("Carbine (in hand)")
    field(page, "Weapon").select_option("Unarmed")
    expect(chip(page, "Stun Setting")).to_be_visible()
    expect(chip(page, "Auto-fire")).to_have_count(0)
    field(page, "Weapon").select_option("Carbine (in hand)")
    expect(chip(page, "Auto-fire")).to_have_attribute("aria-pressed", "false")


def test_undo_redo_and_reroll(page, make_fight):
    fight = shootout(make_fight)
    fight.act("attack", dice={"attack": "1 success"})
    open_table(page, fight)
    change(page, button(page, "Undo"))
    expect(region(page, "Villain")).to_contain_text("0 of 30")
    change(page, button(page, "Redo"))
    expect(region(page, "Villain")).to_contain_text("6 of 30")
    change(page, button(page, "Undo"))
    field(page, "Reroll").check()
    change(page, take(page))
    finish(page)
    expect(region(page, "Log").get_by_text("Rerolled", exact=True)).to_be_visible()


def test_a_forbidden_attack_says_why_and_can_be_overruled(page, make_fight):
    open_table(page, swordplay(make_fight, apart=6))
    expect(region(page, "Actions")).to_contain_text("6 yards away")
    expect(take(page)).to_be_disabled()
    field(page, "Overrule").check()
    change(page, take(page))
    finish(page)
    expect(region(page, "Log").locator(".badge")).to_have_text("Overruled")


def test_a_forbidden_attack_offers_the_step_that_leads_to_it(page, make_fight):
    fight = swordplay(make_fight, apart=6)
    open_table(page, fight)
    button(page, "Move first").click()
    change(page, take(page, "Move"))
    assert fight.show().combatants["Hero"].at == (5, 0)


def test_the_order_of_play_is_told_in_words(page, make_fight):
    open_table(page, shootout(make_fight))
    order = page.get_by_role("list", name="Order of play").get_by_role("listitem")
    expect(order).to_contain_text(["Hero, acts now", "Villain, yet to act"])
    change(page, button(page, "Next turn"))
    expect(order).to_contain_text(["Hero, has acted", "Villain, acts now"])
    expect(field(page, "Who acts")).to_have_value("Villain")


def test_the_latest_event_stays_up_and_never_names_an_old_turn(page, make_fight):
    fight = shootout(make_fight)
    fight.act("attack", dice={"attack": "1 success"})
    for _ in range(3):
        fight.act("next")
    open_table(page, fight)
    expect(region(page, "Now").locator(".log-line")).to_have_text("Hero hits Villain for 6 wounds.")


def test_initiative_takes_real_dice(page, make_fight):
    open_table(page, make_fight(scene("starwars", {"weapons": ["Damage 5; Critical 3"]}, {}), ask=True))
    tap(page, "success")
    tap(page, "success", "success")
    finish(page)
    expect(headline(page)).to_have_text("Villain's turn")


def test_the_clock_shows_when_each_blow_falls(page, make_fight):
    open_table(page, melee(make_fight))
    for effort in ("2", "4"):
        field(page, "Effort").fill(effort)
        change(page, take(page))
    expect(region(page, "The clock").locator(".clock-runs")).to_contain_text(["on Count 2", "on Count 4"])
    change(page, button(page, "Run the clock"))
    finish(page)
    expect(headline(page)).to_have_text("Hero to declare")
    expect(region(page, "The clock").locator(".clock-ticks span").first).to_have_text("2")


def test_the_log_goes_back_to_the_start_and_exports(page, make_fight):
    fight = shootout(make_fight)
    for number in range(14):
        fight.act("note", {"text": f"number {number};"})
    open_table(page, fight)
    expect(region(page, "Log")).not_to_contain_text("number 0;")
    button(page, "Show earlier").click()
    expect(region(page, "Log")).to_contain_text("number 0;")
    with page.expect_download() as download:
        button(page, "Export").click()
    exported = download.value.path().read_text()
    assert exported == fight.log().to_markdown()
    assert exported.startswith(f"# A fight in Star Wars: {fight.path.stem}\n")


def test_a_full_stop_in_a_name_does_not_make_a_turn_an_event(page, make_fight):
    fight = shootout(make_fight)
    fight.act("attack", dice={"attack": "1 success"})
    fight.act("add-combatant", {"like": "Villain", "name": "Dr. Vane"})
    while fight.show().turn != "Dr. Vane":
        fight.act("next")
    expect(region(open_table(page, fight), "Now").locator(".log-line")).to_have_text(
        "Dr. Vane joins the fight."
    )


def test_finishing_the_first_question_does_not_ask_a_player_for_initiative_again(page, make_fight, link):
    fight = make_fight("starwars", "skirmish", ask=Ask(decisions=True))
    link(fight, "Smuggler")
    expect(region(open_table(page, fight), "Question")).to_be_focused()
    expect(headline(page)).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0
    finish(page)
    assert fight.show().waiting is None

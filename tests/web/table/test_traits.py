"""Reminders, optional traits, conditions made in mid-fight, and the plain roll."""

import re

from playwright.sync_api import expect

from tests.web.browsing import field, region
from tests.web.table.fights import scene, shootout, swordplay
from tests.web.table.playing import (
    button,
    caught_up,
    change,
    chip,
    confirm,
    fits_its_window,
    open_card_action,
    open_table,
    option,
    take,
    tap,
)

RIFLE = "Rifle (Ranged [Heavy]; Damage 9; Critical 3; Range [Medium])"


def duel(make_fight, hero, villain, **rest):
    armed = {"agility": 3, "soak": 2, "wound_threshold": 20, "strain_threshold": 12, "weapons": [RIFLE]}
    first = {"initiative:Hero": "2 success", "initiative:Villain": "1 success"}
    fight = scene("starwars", armed | hero, armed | villain, attack={"range": "medium"}, **rest)
    return make_fight(fight, dice=first)


def test_reminders_are_on_the_cards_and_the_odds_and_a_player_sees_no_foes(page, make_fight, player):
    hero = {"talents": ["Sixth Toe"], "descriptions": {"Sixth Toe": "Never slips on ice."}}
    villain = {"talents": ["Third Eye"], "descriptions": {"Third Eye": "Sees through smoke."}}
    fight = duel(make_fight, hero, villain)
    card, odds = region(open_table(page, fight), "Villain"), region(page, "Odds")
    expect(card).to_contain_text("Reminders: Third Eye")
    button(card, "Stat block of Villain").click()
    expect(card.get_by_role("group", name="Defenses")).to_contain_text(re.compile(r"Soak\s*2"))
    card.get_by_role("group", name="Reminders").get_by_text("Third Eye").click()
    fight.act("set-harm", {"who": "Villain", "to": 3})
    expect(card).to_contain_text("3 of 20")
    expect(card.get_by_text("Sees through smoke.")).to_be_visible()
    odds.get_by_text("Not counted: 2 traits").click()
    expect(odds.get_by_text("Never slips on ice.")).to_be_visible()

    phone = player(fight, "Hero")
    expect(button(phone, "Stat block of Villain")).to_have_count(0)
    button(phone, "Stat block of Hero").click()
    expect(region(phone, "Hero")).to_contain_text("Never slips on ice.")
    assert fits_its_window(phone)
    assert not any(words in phone.content() for words in ("Third Eye", "through smoke"))


def test_a_player_uses_a_trait_and_is_offered_a_reaction(page, make_fight, player):
    rest = {"name": "Breather", "use": "maneuver", "harm": {"wounds": -2}, "summary": "Heals 2 wounds."}
    brace = {"name": "Hunker", "use": "reaction", "cost": {"strain": 1}, "modifiers": {"soak": 3}}
    homebrew = [{"kind": "talent", **each} for each in (rest, brace | {"summary": "Soaks 3 more."})]
    fight = duel(make_fight, {"talents": ["Breather", "Hunker"]}, {}, homebrew=homebrew)
    fight.act("set-harm", {"who": "Hero", "to": 5})
    open_table(page, fight)
    phone = player(fight, "Hero")
    button(phone, "Use Breather").click()
    expect(region(phone, "Actions")).to_contain_text("Heals 2 wounds.")
    change(phone, take(phone, "Use a trait"))
    expect(region(phone, "Hero")).to_contain_text("3 of 20")

    fight.act("next")
    fight.act("attack", dice={"attack": "1 success"}, ask=True)
    caught_up(page, fight)
    expect(region(phone, "Question")).to_contain_text("Soaks 3 more.")
    change(phone, option(phone, "use Hunker, for 1 strain"))
    expect(region(phone, "Hero")).to_contain_text("8 of 20")  # 3 + 9 + 1 success - 2 soak - 3.
    expect(button(page, "Use Breather")).to_have_count(0)


def test_a_talent_is_a_chip_with_its_price_and_the_odds_and_the_dice_follow_it(page, make_fight):
    talent = {"kind": "talent", "name": "Focus", "use": "attack", "cost": {"strain": 2}}
    homebrew = [talent | {"modifiers": {"boost": 1}, "summary": "Adds a Boost."}]
    fight = duel(make_fight, {"talents": ["Focus"], "agility": 1}, {}, homebrew=homebrew)
    focus, actions = chip(open_table(page, fight), "Use Focus, for 2 strain"), region(page, "Actions")
    button(page, "Other options").click()
    page.get_by_role("menu").get_by_label("Difficulty", exact=True).click()
    expect(page.get_by_role("spinbutton", name="Difficulty", exact=True)).to_be_focused()
    page.keyboard.type("0")
    # An Ability die has a success on 4 of its 8 faces, and a Boost die on 2 of its 6.
    expect(region(page, "Odds")).to_contain_text("66.7%")
    expect(focus).to_have_attribute("aria-pressed", "true")
    expect(actions.get_by_role("img", name="1 boost")).to_be_visible()
    focus.click()
    expect(region(page, "Odds")).to_contain_text("50.0%")
    expect(actions.get_by_role("img", name="1 boost")).to_have_count(0)
    change(page, button(page, "Use real dice"))
    tap(page, "success")
    expect(region(page, "Log").get_by_role("img", name="1 success").first).to_be_visible()
    assert fight.show().combatants["Hero"].harm["strain"] == 0


def test_the_game_master_makes_a_condition_in_a_few_presses(page, make_fight):
    fight = shootout(make_fight)
    dialog = open_card_action(open_table(page, fight), "Hero", "Make a condition")
    field(dialog, "Added to").select_option("Boost")
    expect(dialog).to_contain_text("Hero gets +1 Boost until the end of Hero's next turn.")
    confirm(page, "Make a condition")
    expect(region(page, "Hero")).to_contain_text("+1 Boost")
    fight.act("attack", dice={"attack": "1 failure"})
    expect(region(page, "Log")).to_contain_text("1 boost")

    open_card_action(page, "Villain", "Make a condition")
    field(dialog, "Added to").select_option("Soak")
    field(dialog, "Amount").fill("-2")
    button(dialog, "More options").click()
    expect(field(dialog, "Soak")).to_have_value("-2")
    field(dialog, "Name").fill("corroded")
    confirm(page, "Make a condition")
    fight.act("attack", {"attacker": "Hero"}, dice={"attack": "1 success"}, overrule=True)
    expect(region(page, "Villain")).to_contain_text("8 of 30")  # 9 + 1 success - (4 - 2) soak.

    for _ in range(3):
        fight.act("next")
    caught_up(page, fight)
    expect(region(page, "Hero")).not_to_contain_text("Boost")


def test_a_player_rolls_out_of_turn_and_the_game_master_in_secret(page, make_fight, player):
    fight = swordplay(make_fight)
    open_table(page, fight)
    phone = player(fight, "Villain")
    button(phone, "Roll dice").click()
    dialog = phone.get_by_role("dialog")
    field(dialog, "What to roll").fill("12")
    field(dialog, "What it is for").fill("Perception")
    expect(dialog).to_contain_text("74.1%")  # 160 of the 216 rolls of 3d are 12 or less.
    change(phone, button(dialog, "Use real dice"))
    tap(phone, "3", "3", "4")
    expect(region(page, "Log")).to_contain_text("Villain rolls for Perception. 10 against 12")

    button(page, "Roll dice").click()
    expect(field(page, "In secret")).not_to_be_checked()
    field(page, "In secret").check()
    field(page, "What to roll").press_sequentially("17\n")
    expect(region(page, "Log")).to_contain_text("against 17")
    expect(region(phone, "Log")).to_contain_text("The game master rolls in secret.")
    expect(region(phone, "Log")).not_to_contain_text("against 17")
    assert fight.show().turn == "Hero"

"""Several browsers at one fight, and what outlasts a connection."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from fracas import open_fight
from tests.web.browsing import arrive, field, region, visit
from tests.web.table.fights import blast, melee, shootout, swordplay
from tests.web.table.playing import (
    button,
    caught_up,
    change,
    chip,
    choose,
    finish,
    fits_its_window,
    headline,
    link_of,
    open_table,
    option,
    take,
    tap,
)


def excuse_lost_connections(faults):
    faults[:] = [
        each for each in faults if not re.search("net::ERR_|WebSocket|Failed to load resource", each)
    ]


@contextmanager
def locked(phone):
    phone.context.set_offline(True)
    phone.evaluate("window.socket.io.engine.close(); null")
    phone.wait_for_function("!window.socket.connected")
    yield
    phone.context.set_offline(False)
    phone.wait_for_function("window.socket?.connected")


def test_two_browsers_and_the_command_line_see_each_others_actions(page, new_page, make_fight):
    fight = shootout(make_fight)
    other = open_table(new_page(), fight)
    open_table(page, fight)
    change(page, button(page, "Use real dice"))
    tap(other, "success")
    expect(region(page, "Villain")).to_contain_text("6 of 30")
    fight.act("next")
    for each in (page, other):
        expect(headline(each)).to_have_text("Villain's turn")


def test_a_press_on_an_old_screen_does_nothing(page, make_fight):
    fight = shootout(make_fight)
    open_table(page, fight)
    seen = fight.revision
    fight.act("next")
    caught_up(page, fight)
    page.locator("[data-revision]").evaluate("(board, seen) => board.dataset.revision = seen", seen)
    button(page, "Next turn").click()
    expect(page.get_by_text("The fight had moved on")).to_be_visible()
    assert fight.show().turn == "Villain"


def test_a_restarted_server_has_the_fight_its_question_and_its_links(
    page, make_fight, player, server, faults
):
    fight = shootout(make_fight)
    open_table(page, fight)
    phone = player(fight, "Hero")
    change(phone, button(phone, "Use real dice"))
    for each in (page, phone):
        each.evaluate("window.beforeTheRestart = true")
    server.restart()
    for each in (page, phone):
        each.wait_for_function("!window.beforeTheRestart && window.did_handshake", timeout=120_000)
    tap(phone, "success")
    expect(region(page, "Villain")).to_contain_text("6 of 30")
    excuse_lost_connections(faults)


def test_a_phone_that_was_away_catches_up_and_keeps_what_was_tapped(page, make_fight, player, faults):
    fight = shootout(make_fight)
    open_table(page, fight)
    phone = player(fight, "Hero")
    change(phone, button(phone, "Use real dice"))
    button(phone, "success").click()
    with locked(phone):
        expect(region(page, "Question")).to_be_visible()
    tap(phone, "success")
    expect(region(page, "Villain")).to_contain_text("7 of 30")

    with locked(phone):
        change(page, button(page, "Next turn"))
    expect(headline(phone)).to_have_text("Villain's turn")
    excuse_lost_connections(faults)


def test_a_player_rolls_spends_and_ends_the_turn(page, make_fight, player):
    fight = shootout(make_fight)
    open_table(page, fight)
    phone = player(fight, "Hero")
    expect(headline(phone)).to_have_text("Your turn")
    chip(phone, "Auto-fire").click()
    change(phone, button(phone, "Use real dice"))
    tap(phone, "success", "advantage", "advantage")
    assert fits_its_window(phone)
    expect(button(phone, "Cancel")).to_have_count(0)
    change(phone, option(phone, "extra hit"))
    expect(region(page, "Villain")).to_contain_text("12 of 30")
    change(phone, button(phone, "End my turn"))
    expect(headline(page)).to_have_text("Villain's turn")


def test_a_player_defends_and_nobody_else_is_asked(new_page, make_fight, player, link):
    fight = swordplay(make_fight)
    attacker = visit(new_page(), link(fight, "Hero"))
    defender = player(fight, "Villain")
    change(attacker, button(attacker, "Use real dice"))
    caught_up(defender, fight)
    expect(region(defender, "Question").get_by_role("button")).to_have_count(0)
    tap(attacker, "3", "3", "4")
    expect(headline(attacker)).to_have_text("Waiting for Villain")
    expect(region(attacker, "Question").get_by_role("button")).to_have_count(0)
    expect(headline(defender)).to_have_text("Waiting for you")
    if option(defender, "dodge").count():
        change(defender, option(defender, "dodge"))
    tap(defender, "2", "2", "3")
    assert fight.show().waiting is None
    assert fight.show().combatants["Villain"].harm["hp"] == 0


def test_players_declare_at_once_and_one_defends_when_the_clock_runs(page, make_fight, player):
    fight = melee(make_fight)
    open_table(page, fight)
    phone = player(fight, "Villain")
    field(phone, "Effort").fill("3")
    field(page, "Effort").fill("2")
    change(page, take(page))
    caught_up(phone, fight)
    change(phone, take(phone))
    expect(region(page, "The clock")).to_contain_text("on Count 3")
    change(page, button(page, "Run the clock"))
    expect(region(phone, "Question")).to_contain_text("How does Villain defend?")
    change(phone, option(phone, "actively"))
    caught_up(page, fight)
    finish(page)
    assert fight.show().round == 2


def test_a_player_has_no_say_out_of_turn_and_no_rulings(make_fight, player):
    fight = shootout(make_fight)
    phone = player(fight, "Villain")
    choose(phone, "Attack")
    expect(take(phone)).to_be_disabled()
    for name in ("End my turn", "Next turn", "Undo", "Players", "Change Hero", "Change Villain"):
        expect(button(phone, name)).to_have_count(0)
    for label in ("Who acts", "Overrule", "Reroll"):
        expect(field(phone, label)).to_be_hidden()
    button(phone, "More actions").click()
    expect(phone.get_by_role("menu")).to_contain_text("It is Hero's turn, not Villain's.")
    expect(phone.get_by_role("menu")).not_to_contain_text("Set harm")


def test_a_link_that_is_cut_short_or_outlives_its_combatant_says_so(page, phone, make_fight):
    fight = shootout(make_fight)
    open_table(page, fight)
    link = link_of(page, "Villain")
    expect(visit(phone, link[:-3]).get_by_role("heading")).to_have_text("This link leads to no fight")
    visit(phone, link)
    fight.act("remove-combatant", {"who": "Villain"})
    caught_up(phone, fight)
    expect(region(phone, "Actions")).to_be_hidden()
    expect(visit(phone, link).get_by_role("heading")).to_have_text("This link leads to no fight")


def test_damaged_settings_are_reported_and_kept_while_the_fight_goes_on(page, make_fight):
    fight = shootout(make_fight)
    settings = fight.path.with_suffix(".table")
    settings.write_text('{"format": 1, "pla')
    expect(open_table(page, fight).get_by_text(f"{settings.name}: is damaged")).to_be_visible()
    change(page, button(page, "Next turn"))
    button(page, "Players").click()
    field(page, "Use real dice for what falls due between turns").check()
    expect(page.locator(".q-notification")).to_contain_text("is damaged")
    assert settings.read_text() == '{"format": 1, "pla'


def test_a_player_lets_fracas_roll_the_rest(make_fight, player):
    fight = blast(make_fight, "Grenade: 2d cr ex [1d]; range 40; skill 16")
    phone = player(fight, "Hero")
    change(phone, button(phone, "Use real dice"))
    tap(phone, "3", "3", "3")
    change(phone, button(phone, "Let Fracas roll the rest"))
    assert fight.show().waiting is None
    assert len(fight.log().entries[-1].report.dice) > 2


def test_any_player_of_a_side_claims_its_first_slot(page, server, player):
    visit(page, "/")
    button(region(page, "Star Wars"), "Fight: Skirmish").click()
    fight = open_fight(server.folder / f"{arrive(page, '/fights/.+')}.fight")
    expect(region(page, "Question")).to_contain_text("Who takes this slot?")
    question = fight.show().waiting.question
    claimant = next(name for name in question.options if name != question.by)
    phone = player(fight, claimant)
    expect(headline(phone)).to_have_text("Waiting for you")
    change(phone, option(phone, claimant))
    expect(headline(phone)).to_have_text("Your turn")

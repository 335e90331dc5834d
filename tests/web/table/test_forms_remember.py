"""What has been entered for an attack outlasts whatever is done first."""

from playwright.sync_api import expect

from tests.web.browsing import field, region
from tests.web.table.fights import scene, shootout
from tests.web.table.playing import button, caught_up, change, chip, finish, open_table, take, target


def expect_target(page, name):
    expect(target(page, name)).to_have_attribute("aria-pressed", "true")


def test_an_attack_is_the_same_after_an_aim_and_after_an_undo(page, make_fight):
    fight = shootout(make_fight, boost=1)
    fight.act("add-combatant", {"like": "Villain", "name": "Twin"})
    target(open_table(page, fight), "Twin").click()
    field(page, "Boost").fill("2")
    chip(page, "Auto-fire").click()
    button(page, "Aim").click()
    change(page, take(page, "Aim"))
    change(page, take(page))
    finish(page)
    asked = fight.log().entries[-1].fields
    assert (asked["targets"], asked["boost"], asked["auto_fire"]) == (["Twin"], 2, True)

    change(page, button(page, "Undo"))
    expect(field(page, "Boost")).to_have_value("2")
    change(page, button(page, "Redo"))
    while (view := fight.show()).round == 1 or view.turn != "Hero":
        fight.act("next")
    caught_up(page, fight)
    # The target lasts, and the bonus was for one attack.
    expect(field(page, "Boost")).to_have_value("1")
    expect_target(page, "Twin")


def test_the_target_and_weapon_outlast_a_move_and_an_aim_that_take_the_turn(page, make_fight):
    weapons = ["Pistol: 2d pi; range 150/1800; acc 2; skill 12", "Sword: 2d cr; reach 1; skill 12"]
    hero = {"at": [0, 0], "basic_speed": 7, "weapons": weapons}
    fight = make_fight(scene("gurps", hero, {"at": [-2, 0]}, {"name": "Lookout", "at": [6, 0]}))

    def play_a_round():
        for _ in range(3):
            fight.act("next")
        caught_up(page, fight)

    target(open_table(page, fight), "Lookout").click()
    button(page, "Aim").click()
    expect(field(page, "Target")).to_have_value("Lookout")
    change(page, take(page, "Aim"))
    play_a_round()
    expect_target(page, "Lookout")
    field(page, "Weapon").select_option("Sword")
    for first in ("Ready", "Move"):
        button(page, f"{first} first").click()
        change(page, take(page, first))
        play_a_round()
    expect_target(page, "Lookout")
    expect(field(page, "Weapon")).to_have_value("Sword (in hand)")

    fight.act("add-condition", {"who": "Lookout", "condition": "dead"})
    expect(region(page, "Lookout")).to_contain_text("Down")
    expect_target(page, "Villain")
    expect(field(page, "Weapon")).to_have_value("Sword (in hand)")

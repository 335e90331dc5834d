"""The map of a GURPS fight."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.browsing import field, region
from tests.web.table.fights import blast, scene, swordplay
from tests.web.table.playing import (
    button,
    centre,
    change,
    confirm,
    finish,
    open_table,
    take,
    tap,
    token,
    touch,
)

CONE = "Breath: 2d burn; cone 20x4; skill 16"
GRENADE = "Grenade: 1d cr ex; range 40; skill 10"


def pixels(page, fight):
    """From yards to the screen, going by where Hero and Villain are drawn on their west-east line."""
    page.locator(".map").scroll_into_view_if_needed()
    boxes = [token(page, name).locator(".ring").bounding_box() for name in ("Hero", "Villain")]
    (west, y), (east, _) = ((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes)
    yard = (east - west) / fight.show().combatants["Villain"].at[0]
    return lambda x, north: (west + x * yard, y - north * yard)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def caught(page):
    return region(page, "Map").get_by_role("button", name=re.compile("caught"))


def test_the_game_master_drags_someone_into_reach(page, make_fight):
    fight = swordplay(make_fight, apart=6)
    open_table(page, fight)
    expect(take(page)).to_be_disabled()
    at = pixels(page, fight)
    drag(page, at(6, 0), at(1, 0))
    expect(take(page)).to_be_enabled()
    assert fight.show().combatants["Villain"].at == (1, 0)


def test_arrow_keys_move_a_token(page, make_fight):
    fight = swordplay(make_fight, apart=6)
    open_table(page, fight)
    for _ in range(3):
        token(page, "Villain").press("ArrowLeft")
    expect(region(page, "Villain")).to_contain_text("3 yards")


def test_a_wall_is_drawn(page, make_fight):
    fight = swordplay(make_fight, apart=6)
    open_table(page, fight)
    button(page, "Wall").click()
    expect(button(page, "Wall")).to_have_attribute("aria-pressed", "true")
    at = pixels(page, fight)
    drag(page, at(3, -2), at(3, 2))
    field(page.get_by_role("dialog"), re.compile("^DR$", re.IGNORECASE)).fill("12")
    confirm(page, "Add wall")
    assert [wall[:2] for wall in fight.show().sketch.walls] == [((3, -2), (3, 2))]
    expect(region(page, "Map")).to_contain_text("DR 12")


def test_a_cone_catches_whoever_it_is_turned_on(page, make_fight):
    open_table(page, blast(make_fight, CONE))
    expect(caught(page)).to_have_accessible_name(re.compile("^Villain"))
    token(page, "Lookout").locator(".ring").click(force=True)
    expect(region(page, "Odds").locator(".caught")).to_contain_text("Lookout")
    expect(token(page, "Lookout")).to_have_accessible_name(re.compile("caught"))


def test_an_area_is_aimed_at_a_point_and_shows_its_scatter(page, make_fight):
    fight = blast(make_fight, GRENADE)
    open_table(page, fight)
    expect(region(page, "Map")).to_contain_text("where it may land")
    expect(page.locator(".map-scatter")).not_to_have_count(0)
    button(page, "Point").click()
    expect(button(page, "Point")).to_have_attribute("aria-pressed", "true")
    page.mouse.click(*pixels(page, fight)(10, 4))
    expect(field(page, "Point: north")).to_have_value("4")
    change(page, take(page))
    finish(page)
    assert fight.log().entries[-1].fields["point"] == [10, 4]


def test_a_players_drag_is_a_move_that_the_rules_judge(make_fight, player):
    fight = swordplay(make_fight, apart=9)
    phone = player(fight, "Hero")
    expect(take(phone)).to_be_visible()
    at = pixels(phone, fight)
    drag(phone, at(0, 0), at(8, 0))
    expect(take(phone, "Move")).to_be_disabled()  # Hero's Move is 7.
    at = pixels(phone, fight)
    drag(phone, at(0, 0), at(4, 0))
    change(phone, take(phone, "Move"))
    assert [each.at for each in fight.show().combatants.values()] == [(4, 0), (9, 0)]
    expect(token(phone, "Villain")).not_to_have_class(re.compile("movable"))


def test_a_finger_drags_pans_and_pinches(phone, make_fight):
    fight = swordplay(make_fight, apart=6)
    expect(take(open_table(phone, fight))).to_be_disabled()
    at = pixels(phone, fight)
    touch(phone, (at(6, 0), at(3, 2)), end="touchCancel")
    expect(token(phone, "Villain")).to_have_accessible_name(re.compile("6 east, 0 north"))
    touch(phone, (at(6, 0), at(4, -2)))
    expect(region(phone, "Villain")).to_contain_text(re.compile("From Hero: [45]"))
    assert fight.show().combatants["Villain"].at == (4, -2)

    def drawn_at(name):
        return centre(token(phone, name).locator(".ring"))

    phone.locator(".map").scroll_into_view_if_needed()
    (x, y), (far, _) = drawn_at("Hero"), drawn_at("Villain")
    touch(phone, ((x + 80, y - 60), (x + 100, y - 20)))
    assert drawn_at("Hero") == pytest.approx((x + 20, y + 40), abs=1)
    touch(phone, ((x + 60, y), (x + 70, y)), ((x + 100, y), (x + 90, y)))
    assert drawn_at("Villain")[0] - drawn_at("Hero")[0] == pytest.approx((far - x) / 2, abs=2)
    assert fight.log().total == 2


def test_everyone_in_a_crowd_has_a_label_of_their_own(phone, make_fight):
    guards = [{"name": f"Guard of the inner gate {n}", "at": [30 + n % 3, n // 3]} for n in range(9)]
    fight = make_fight(scene("gurps", {"at": [0, 0]}, *guards))
    fight.act("add-wall", {"ends": [[29, -1], [29, 2]], "dr": 5})
    labels = open_table(phone, fight).locator(".map-label")
    expect(labels).to_have_count(11)
    assert len(set(labels.all_text_contents())) == 11
    frame, *boxes = phone.locator(".map > svg, .map-label").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert all(frame["left"] <= box["left"] and box["right"] <= frame["right"] for box in boxes)
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) <= 1


def test_a_player_is_told_who_screens_them_and_none_of_its_numbers(page, make_fight, player):
    dragon = {"at": [0, 0], "basic_speed": 8, "weapons": ["Breath: 30 burn; cone 20x4; skill 18"]}
    fight = make_fight(
        scene("gurps", {"at": [10, 0], "hp": 40}, dragon, {"name": "Ogre", "at": [5, 0], "hp": 17})
    )
    stay = {"dive:Hero": "stay", "dive:Ogre": "stay"}
    fight.act("attack", dice={"attack": "1 2 3"}, choices=stay)
    expect(region(open_table(page, fight), "Log")).to_contain_text("17 for Ogre")
    log = region(player(fight, "Hero"), "Log")
    expect(log).to_contain_text("Hero is screened by Ogre")
    expect(log).not_to_contain_text("17")


def test_a_blast_is_on_every_map_with_the_places_to_dive_to(page, make_fight, player):
    fight = blast(make_fight, "Grenade: 2d cr ex [1d]; range 40; skill 16")
    open_table(page, fight)
    phone = player(fight, "Hero")
    change(page, button(page, "Use real dice"))
    tap(page, "3", "3", "3")
    expect(region(page, "Question")).to_contain_text(re.compile("dive", re.IGNORECASE))
    for each in (page, phone):
        expect(each.locator(".map-area")).to_have_count(1)
    expect(phone.locator(".map-spot")).to_have_count(0)
    marks = page.locator(".map-spot").all_text_contents()
    assert marks
    assert set(marks) == set(page.locator(".place-number").all_text_contents())
    assert all(page.locator(".map-spot").nth(index).is_visible() for index in range(len(marks)))

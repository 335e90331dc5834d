"""The page for a television."""

import pytest
from playwright.sync_api import expect

from fracas.core.registry import game_ids
from tests.web.browsing import region
from tests.web.table.fights import scene, shootout
from tests.web.table.playing import caught_up, headline

# It gives each text that is under 20 px, or that reaches past the top or the bottom of what holds it.
UNREADABLE = """() => [...document.querySelectorAll("body *")].filter((each) => {
  const hasText = [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  if (!hasText || !each.checkVisibility()) return false;
  if (each.closest(".screen-reader-only, .nicegui-error-popup")) return false;
  const own = each.getBoundingClientRect();
  const frame = (each.closest(".card, li, .screen") ?? each).getBoundingClientRect();
  const outside = own.top < frame.top - 1 || own.bottom > Math.min(frame.bottom + 1, innerHeight);
  return outside || own.right > innerWidth || parseFloat(getComputedStyle(each).fontSize) < 20;
}).map((each) => each.textContent)"""
SCROLLS = (
    "[document.documentElement, document.querySelector('.screen')].some((each) => each.scrollHeight > 1080)"
)


def reinforce(fight, total):
    names = list(fight.show().combatants)
    for number in range(len(names), total):
        name = f"Sir Bartholomew Featherstonehaugh of the Eastern Marches {number}"
        fight.act("add-combatant", {"like": names[-1], "name": name})


@pytest.mark.parametrize("game", game_ids())
def test_a_crowd_with_long_names_fits_with_no_small_type(television, make_fight, game):
    fight = make_fight(game, "starter")
    screen = television(fight)
    for total in (8, 18):
        reinforce(fight, total)
        *_, last = fight.show().combatants
        for condition in ("on the ledge", "soaked to the skin", "out of breath", "far from home"):
            fight.act("add-condition", {"who": last, "condition": condition})
        fight.act("attack", overrule=True)
        caught_up(screen, fight)
        expect(screen.locator(".screen-combatant")).to_have_count(total)
        assert screen.evaluate(UNREADABLE) == []
        assert not screen.evaluate(SCROLLS)


def test_a_breath_that_catches_a_crowd_fits_under_the_map(television, make_fight):
    dragon = {"at": [0, 0], "basic_speed": 9, "weapons": ["Breath: 6d burn; area 8; range 100; skill 18"]}
    knights = [{"name": f"Sir Bartholomew {number}", "at": [10 + number, 0]} for number in range(6)]
    fight = make_fight(scene("gurps", dragon, *knights, {"name": "Al", "at": [9, 0]}))
    fight.act("attack", dice={"attack": 10})
    screen = television(fight)
    expect(region(screen, "Latest action")).to_contain_text("more rolls")
    assert screen.evaluate(UNREADABLE) == []
    assert not screen.evaluate(SCROLLS)


def test_it_shows_who_attacks_whom_the_dice_and_the_outcome_and_takes_no_press(television, make_fight, link):
    fight = shootout(make_fight)
    link(fight, "Hero")
    screen = television(fight)
    action = region(screen, "Latest action")
    fight.act("attack", {"targets": ["Villain"]}, ask=True)
    expect(headline(screen)).to_have_text("Waiting for Hero")
    expect(action.locator(".screen-who > *")).to_have_text(["Hero", "attacks", "Villain"])
    fight.answer("2 success")
    expect(action).to_contain_text("Hero hits Villain")
    expect(action.get_by_role("img")).to_have_text(["3 ability", "2 difficulty", "2 success"])
    assert not any(figure in screen.locator(".screen").inner_text() for figure in ("13", "30", "7 wounds"))
    expect(screen.locator(".screen").get_by_role("button")).to_have_count(0)
    reinforce(fight, 40)
    expect(screen.get_by_text("And 5 more")).to_be_visible()
    assert screen.evaluate(UNREADABLE) == []

"""What is sent to a player's browser. The foes' numbers are long, so that they cannot turn up by chance."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from fracas import FracasError
from fracas.core.actions import naming_fields
from fracas.service.fights.preview import preview
from tests.web.browsing import region, visit
from tests.web.table.fights import scene
from tests.web.table.playing import button, caught_up, change, open_table, take, token

SEED = 918273645
LIMIT, ARMOR, HARM = 871543, 52817, 364219
SOAK = 977
"""It cannot be long, so it is known by its name."""
NUMBERS = "|".join(f"{number}|{number:,}" for number in (SEED, LIMIT, ARMOR, HARM))
SECRETS = re.compile(rf"(?<!\d)(?:{NUMBERS})(?!\d)|{SOAK} soak|[Ss]oak:? {SOAK}|a trapdoor")

RIFLE = "Rifle (Ranged [Heavy]; Damage 9; Critical 3; Range [Long]; Burn 2)"
CANNON = 'Weapon Level 4 "Cannon" (Range 3; Ammo 1)'
CARBINE = "Carbine: 2d pi; range 100/500; skill 18"
SCENES = {
    "starwars": ({"weapons": [RIFLE], "agility": 6}, {"wound_threshold": LIMIT, "soak": SOAK}),
    "besm": ({"weapons": [CANNON], "acv": 20}, {"health": LIMIT, "armour_rating": ARMOR, "acv": 4}),
    "gurps": ({"weapons": [CARBINE], "at": [0, 0]}, {"hp": LIMIT, "dr": ARMOR, "at": [3, 0], "dodge": 3}),
    "counts": ({"weapons": ["sword"], "prowess": 6}, {"pain_limit": LIMIT}),
}


@pytest.fixture(params=SCENES)
def fight(request, make_fight):
    """It is Hero's turn."""
    hero, villain = SCENES[request.param]
    fight = make_fight(scene(request.param, hero, hero | villain), seed=SEED)
    if "Hero" not in fight.show().actors:
        fight.act("next")
    return fight


def record_traffic(page):
    """Gives a function that gives all that the page has been sent, over HTTP and over its socket."""
    frames, requests = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    page.on("requestfinished", lambda request: requests.append(request))
    # Scripts and fonts are the same for everyone, and hold all manner of numbers.
    shared = ("script", "stylesheet", "font")
    return lambda: "\n".join(
        frames + [each.response().text() for each in requests if each.resource_type not in shared]
    )


def test_the_foes_numbers_and_the_seed_are_never_sent(page, phone, new_page, link, fight):
    screen = new_page()
    traffic = {each: record_traffic(each) for each in (page, phone, screen)}
    open_table(page, fight)
    visit(screen, link(fight))
    visit(phone, link(fight, "Hero"))
    fight.act("set-harm", {"who": "Villain", "to": HARM})
    fight.act("note", {"text": "a trapdoor", "secret": True})
    fight.act("add-combatant", {"like": "Villain", "name": "Twin"})
    for each in traffic:
        caught_up(each, fight)

    for each in (page, phone):
        button(each, "Stat block of Hero").click()
        expect(region(each, "Hero").get_by_role("group", name="Weapons")).to_be_visible()
    change(phone, take(phone))
    while fight.show().waiting:
        fight.answer()
    assert fight.show().clock or any(
        fight.act("attack", {"attacker": "Hero"}, overrule=True).hit for _ in range(9)
    )
    caught_up(page, fight)
    fight.act("attack", {"attacker": "Villain", "targets": ["Hero"]}, ask=True, overrule=True)
    for action in ("next", "next", None):
        while fight.show().waiting:
            caught_up(phone, fight)
            fight.answer()
        if action:
            fight.act(action, ask=True)
    for each in traffic:
        caught_up(each, fight)
    with phone.expect_download() as download:
        button(phone, "Export").click()

    assert not SECRETS.findall(download.value.path().read_text())
    for each in (phone, screen):
        assert "Twin" in traffic[each]()
        assert not SECRETS.findall(traffic[each]())
        assert "% of the time" not in traffic[each]()
    # The game master's traffic does hold them, which shows that the recording works.
    caught = set(SECRETS.findall(traffic[page]()))
    assert caught >= {str(SEED), str(LIMIT), str(HARM), "a trapdoor"}
    assert fight.show().clock or caught & {str(ARMOR), f"{SOAK} soak"}


def test_no_preview_or_refusal_gives_them_away(fight):
    fight.act("set-harm", {"who": "Villain", "to": HARM})
    hero, said = fight.as_player("Hero"), []
    for offer in hero.actions():
        naming = [field for field in naming_fields(offer.model, "combatant") if field in offer.fields]
        at_the_foe = [{field: name} for field, name in product(naming, ("Villain", ["Villain"]))]
        for fields in ({}, *at_the_foe, *({field: "?"} for field in offer.fields)):
            try:
                said.append(repr(preview(fight.path, hero.viewer, offer.id, fields)))
            except FracasError as error:
                said.append(str(error))
    assert any("Villain" in each for each in said)
    assert not [each for each in said if SECRETS.search(each) or fight.path.name in each]


def test_a_damaged_file_is_not_named_to_a_player(page, make_fight, television):
    fight = make_fight("starwars", "skirmish")
    open_table(page, fight)
    phone = television(fight)
    whole = fight.path.read_bytes()
    fight.path.write_bytes(b"not a fight" * 500)
    expect(page.locator(".fight-page").get_by_role("alert").first).to_contain_text(fight.path.name)
    expect(phone.get_by_role("alert")).to_contain_text("Tell the game master")
    assert fight.path.name not in phone.content()
    fight.path.write_bytes(whole)
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_names_and_notes_stay_text(page, make_fight, player):
    name, words = "<img src=x onerror=alert(1)>", "<b id=planted>{{ 7 * 6 }}</b> `${x}` </script>"
    hero = {"name": name, "side": words, "at": [0, 0], "basic_speed": 7, "weapons": [CARBINE]}
    fight = make_fight(scene("gurps", hero, {"at": [3, 0]}))
    fight.act("note", {"text": words})
    fight.act("add-condition", {"who": name, "condition": words})
    open_table(page, fight)
    expect(region(page, "Odds")).to_contain_text(name)
    for each in (page, player(fight, name)):
        expect(region(each, "Log")).to_contain_text(words)
        expect(region(each, name)).to_contain_text(words)
        expect(token(each, name)).to_be_visible()
        expect(each.locator(".map-label").first).to_contain_text("<img")
        expect(each.locator("#planted, img[src=x]")).to_have_count(0)
    expect(visit(page, "/fights").locator(f"section:has(a[href$='{fight.path.stem}'])")).to_contain_text(
        words
    )

"""With tokens in force, a player's link opens their page and nothing else."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from fracas.api.access import Access, Seat
from fracas.api.guard import COOKIE
from tests.web.browsing import PHONE, Server, find_chromium, region, visit
from tests.web.room import NAME
from tests.web.table.fights import scene, swordplay
from tests.web.table.playing import button, caught_up, change, headline, open_table, take

EMIT = "([event, sent]) => getElement(document.querySelector('.map')).$emit(event, sent)"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program = (sys.executable, Path(__file__).parent.parent / "room.py")
    running = Server(tmp_path_factory.mktemp("room"), program=program).start()
    yield running
    running.stop()


@pytest.fixture
def page(page, server):
    """The game master's."""
    return visit(page, f"/?token={Access(server.folder, needs_token=True).token}")


@pytest.fixture
def plain_http(browser, server):
    """Opens pages by the server's name, so that they have no clipboard API. The name leads to loopback."""
    launched = browser.browser_type.launch(
        executable_path=find_chromium(SimpleNamespace(chromium=browser.browser_type)),
        args=[f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"],
    )
    yield lambda **options: launched.new_page(base_url=f"http://{NAME}:{server.port}", **options)
    launched.close()


def pasted(page):
    """What is on the clipboard."""
    page.evaluate("document.querySelector('.q-dialog .card').append(document.createElement('textarea'))")
    area = page.locator(".q-dialog textarea").last
    area.press("ControlOrMeta+V")
    return area.input_value()


def test_a_link_is_copied_over_plain_http_and_seats_a_phone(plain_http, server, make_fight):
    fight, access = swordplay(make_fight), Access(server.folder, needs_token=True)
    page = plain_http()
    assert page.goto("/").status == page.goto("/?token=wrong").status == 401
    visit(page, f"/?token={access.token}")
    assert page.url == f"http://{NAME}:{server.port}/"
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator, document.cookie]") == [False, False, ""]

    button(open_table(page, fight), "Players").click()
    button(page, "Copy link for Hero").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    expect(page.get_by_role("dialog")).not_to_contain_text("only on this computer")
    link = pasted(page)
    assert link == f"http://{NAME}:{server.port}{access.link(Seat(fight.path.stem, 'Hero'))}"

    phone = visit(plain_http(viewport=PHONE), link)
    expect(headline(phone)).to_have_text("Your turn")
    assert access.token not in phone.content()
    assert COOKIE not in [cookie["name"] for cookie in phone.context.cookies()]

    page.evaluate("document.execCommand = () => false; null")
    button(page, "Copy link for Villain").click()
    expect(page.get_by_text("would not copy")).to_be_visible()


def test_links_copied_at_a_loopback_address_have_the_rooms_address(page, server, make_fight):
    button(open_table(page, swordplay(make_fight)), "Players").click()
    button(page, "Copy link for Hero").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    assert pasted(page).startswith(f"http://{NAME}:{server.port}/play/")


def test_a_link_is_enough_to_play_and_opens_no_other_page(page, make_fight, player):
    fight = swordplay(make_fight)
    open_table(page, fight)
    phone = player(fight, "Hero")
    change(phone, take(phone))
    assert fight.show().waiting or fight.log().entries[-1].actor == "Hero"
    with phone.expect_download():
        button(phone, "Export").click()
    name = fight.path.stem
    for path in ("/", "/fights", f"/fights/{name}", f"/api/v1/fights/{name}", f"/encounter?survivors={name}"):
        assert phone.request.get(path).status == 401
        assert page.request.get(path).status == 200


def test_a_players_page_holds_no_way_to_a_next_fight(page, make_fight, player):
    fight = swordplay(make_fight)
    fight.act("set-harm", {"who": "Villain", "to": 999})
    fight.act("add-condition", {"who": "Villain", "condition": "dead"})
    expect(button(open_table(page, fight), "Carry the survivors on")).to_be_visible()
    phone = player(fight, "Hero")
    expect(region(phone, "Now")).to_contain_text("The fight is over")
    assert "survivors" not in phone.content()


def test_a_players_map_moves_nobody_else_and_draws_no_wall(make_fight, player):
    fight = swordplay(make_fight, apart=6)
    phone, revision = player(fight, "Hero"), fight.revision
    phone.evaluate(EMIT, ["move", {"name": "Villain", "to": [9, 9]}])
    phone.evaluate(EMIT, ["wall", {"from": [1, 1], "to": [1, 5]}])
    # Events keep their order, so the others have been heard once this one has.
    phone.evaluate(EMIT, ["move", {"name": "Hero", "to": [2, 0]}])
    expect(take(phone, "Move")).to_be_enabled()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert fight.revision == revision


def test_a_name_stays_text_in_the_title_of_its_page(make_fight, player):
    name = "</title><b id=planted>"
    fight = make_fight(scene("counts", {"name": name, "weapons": ["sword"]}, {}))
    phone = player(fight, name)
    caught_up(phone, fight)
    expect(phone).to_have_title(f"{name} · Fracas")
    expect(phone.locator("#planted")).to_have_count(0)

"""A game master and two phones play two fights in each game, across a restart, with tokens in force."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fracas.api.access import Access
from fracas.core.registry import game_ids
from fracas.service.fights.preview import preview
from fracas.service.fights.viewer import Viewer
from tests.service.campaigns.playing import make_campaign, open_folder
from tests.web.browsing import PHONE, Server, connected, region, visit
from tests.web.table.playing import (
    arrived_at_a_fight,
    button,
    caught_up,
    change,
    close_dialog,
    headline,
    take,
)

MOST_STEPS = 60


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program = (sys.executable, Path(__file__).parent.parent / "room.py")
    running = Server(tmp_path_factory.mktemp("room"), program=program).start()
    yield running
    running.stop()


def join(page, phones):
    """The join code is the only link that the game master hands out. Return it."""
    button(page, "Players").click()
    expect(page.get_by_role("img", name="The join code")).to_be_visible()
    code = page.get_by_role("link", name="Open the page for joining").get_attribute("href")
    for name, phone in phones.items():
        button(visit(phone, code), f"Play {name}").click()
        expect(page.get_by_role("listitem", name=name, exact=True)).to_contain_text("Joined")
    close_dialog(page)
    return code


def can_attack(fight, name):
    """The server picks the seed, and a critical miss may cost a weapon."""
    return not preview(fight.path, Viewer(player=name), "attack", {}).refusal


def play(page, phones, fight, foe):
    """The phones make the party's attacks. The game master's part is done in the file, to save time."""
    for phone in phones.values():
        expect(region(phone, foe)).to_be_visible()
        connected(phone)
    for _ in range(MOST_STEPS):
        view = fight.show()
        player = next((name for name in view.actors if name in phones and can_attack(fight, name)), None)
        if view.waiting:
            fight.answer(ask=False)
        elif view.over:
            break
        elif player and not view.acted:
            caught_up(phones[player], fight)
            change(phones[player], take(phones[player]))
        elif view.clock and view.actors:
            fight.act("wait")
        else:
            fight.act("next")
    for each in (page, *phones.values()):
        expect(headline(each)).to_contain_text("The fight is over")
    assert {entry.actor for entry in fight.log().entries if entry.action == "attack"} <= {"Ann", "Bo"}


def test_two_phones_join_once_and_play_two_fights_in_each_game(page, new_page, server, faults):
    campaigns, fights = open_folder(server.folder)
    phones = {name: new_page(viewport=PHONE) for name in ("Ann", "Bo")}
    visit(page, f"/?token={Access(server.folder, needs_token=True).token}")
    played = {}
    for game in game_ids():
        make_campaign(campaigns, game, name=game)
        button(visit(page, "/"), "Start The first").click()
        fight = fights.open(arrived_at_a_fight(page))
        code = join(page, phones)
        play(page, phones, fight, "Wolf")
        fight.act("set-harm", {"who": "Ann", "to": 3})
        assert not any(
            each in phones["Ann"].content() for each in ("Secret lich", code, phones["Bo"].url[-24:])
        )
        played[game] = page.url, {name: phone.url for name, phone in phones.items()}

    server.restart()
    # The phones stay open in the last game, and go to its next fight by themselves.
    for number, (table, links) in enumerate(reversed(played.values())):
        button(visit(page, table), "Carry the survivors on").click()
        with page.expect_navigation():
            button(page, "Start The second").click()
        fight = fights.open(arrived_at_a_fight(page))
        for name, link in links.items() if number else ():
            visit(phones[name], link)
        expect(region(phones["Ann"], "Secret lich")).to_be_visible()
        expect(region(phones["Ann"], "Ann")).to_contain_text("3 of ")
        play(page, phones, fight, "Secret lich")
        assert {name: phone.url for name, phone in phones.items()} == links
    faults[:] = [each for each in faults if "ERR_CONNECTION" not in each and "WebSocket" not in each]

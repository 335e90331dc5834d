"""A game master and two phones play two fights in each game, across a restart, with tokens in force.

Loading pages is most of its cost. So the steps that are the same in every game, which are starting the first
fight and scanning the code, go through the pages only in the first game.
"""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fracas.api.access import Access
from fracas.core.registry import game_ids
from fracas.service.fights.preview import preview
from fracas.service.fights.viewer import Viewer
from tests.service.campaigns.playing import make_campaign, open_folder
from tests.web.browsing import PHONE, Server, arrive, connected, region, visit
from tests.web.table.playing import (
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


def start_and_join_by_the_pages(page, phones):
    """The join code is the only link that the game master hands out."""
    button(page, "Start The first").click()
    arrive(page, "/fights/.+")
    button(page, "Players").click()
    expect(page.get_by_role("img", name="The join code")).to_be_visible()
    code = page.get_by_role("link", name="Open the page for joining").get_attribute("href")
    for name, phone in phones.items():
        button(visit(phone, code), f"Play {name}").click()
        expect(page.get_by_role("listitem", name=name, exact=True)).to_contain_text("Joined")
    close_dialog(page)


def can_attack(fight, name):
    """A critical miss may cost a weapon."""
    return not preview(fight.path, Viewer(player=name), "attack", {}).refusal


def play(page, phones, fight, foe, player):
    """That player's phone makes the first attack. The rest is played in the file, and every page follows."""
    for phone in phones.values():
        expect(region(phone, foe)).to_be_visible()
        connected(phone)
    attackers = []
    for _ in range(MOST_STEPS):
        view = fight.show()
        able = (name for name in view.actors if name in (phones if attackers else [player]))
        attacker = None if view.acted else next((name for name in able if can_attack(fight, name)), None)
        if view.waiting:
            fight.answer(ask=False)
        elif view.over:
            break
        elif attacker and attackers:
            fight.act("attack", {"attacker": attacker})
        elif attacker:
            caught_up(phones[attacker], fight)
            change(phones[attacker], take(phones[attacker]))
            attackers.append(attacker)
        elif view.clock and view.actors:
            fight.act("wait")
        else:
            fight.act("next")
    for each in (page, *phones.values()):
        expect(headline(each)).to_contain_text("The fight is over")
    assert next(entry.actor for entry in fight.log().entries if entry.action == "attack") == player


def test_two_phones_join_once_and_play_two_fights_in_each_game(new_page, server, faults):
    campaigns, fights = open_folder(server.folder)
    access = Access(server.folder, needs_token=True)
    page = new_page(reduced_motion="reduce")
    phones = {name: new_page(viewport=PHONE, reduced_motion="reduce") for name in ("Ann", "Bo")}
    played = {}
    for game in game_ids():
        campaign = make_campaign(campaigns, game, name=game)
        code = campaigns.saved(campaign).join_key
        if played:
            visit(page, f"/fights/{campaigns.start_fight(campaign, 'first', after=None)}")
            for name, phone in phones.items():
                visit(phone, access.campaign_link(campaign, campaigns.join(campaign, code, name)))
        else:
            start_and_join_by_the_pages(visit(page, f"/?token={access.token}"), phones)
        fight = fights.open(arrive(page, "/fights/.+"))
        play(page, phones, fight, "Wolf", "Ann")
        fight.act("set-harm", {"who": "Ann", "to": 3})
        secrets = ("Secret lich", access.campaign_link(campaign, code), phones["Bo"].url[-24:])
        content = phones["Ann"].content()
        assert not any(each in content for each in secrets)
        played[game] = page.url, {name: phone.url for name, phone in phones.items()}

    server.restart()
    # The phones stay open in the last game, and go to its next fight by themselves.
    for number, (table, links) in enumerate(reversed(played.values())):
        button(visit(page, table), "Carry the survivors on").click()
        with page.expect_navigation():
            button(page, "Start The second").click()
        fight = fights.open(arrive(page, "/fights/.+"))
        for name, link in links.items() if number else ():
            visit(phones[name], link)
        expect(region(phones["Ann"], "Secret lich")).to_be_visible()
        expect(region(phones["Ann"], "Ann")).to_contain_text("3 of ")
        play(page, phones, fight, "Secret lich", "Bo")
        assert {name: phone.url for name, phone in phones.items()} == links
    faults[:] = [each for each in faults if "ERR_CONNECTION" not in each and "WebSocket" not in each]

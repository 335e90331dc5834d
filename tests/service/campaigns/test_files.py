"""A campaign's file: kills, exports, bad input, and deleting."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from fracas.core.errors import FracasError, IllegalAction
from fracas.service.campaigns.links import holder_of, revoked, seat_of
from fracas.service.campaigns.party import load_party
from fracas.service.campaigns.transfer import export_text, read_export
from fracas.service.fights.folder import Seat
from fracas.store.campaign_file import changed
from fracas.store.errors import StaleRevision, StorageError
from fracas.store.table_settings import TableSettings
from tests.service.campaigns.playing import open_folder


class Killed(BaseException):
    pass


@pytest.mark.parametrize("syncs", range(4))
def test_a_kill_on_the_way_to_the_next_fight_loses_nothing(played, tmp_path, monkeypatch, syncs):
    campaign = played("starwars")
    campaign.start("first").act("set-harm", {"who": "Ann", "to": 5})
    left = iter(range(syncs))

    def sync(_):
        if next(left, None) is None:
            raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync)
        with pytest.raises(Killed):
            campaign.start("second")
    campaign.campaigns, campaign.fights = open_folder(tmp_path)
    assert campaign.character("Ann").harm["wounds"] == 5
    assert campaign.start("second").state.combatants["Ann"].harm["wounds"] == 5


def test_a_page_that_is_out_of_date_starts_nothing(played):
    campaign = played("counts")
    campaign.start("first")
    with pytest.raises(StaleRevision):
        campaign.campaigns.start_fight(campaign.id, "first", after=None)
    assert len(campaign.fights.ids()) == 1


def test_a_fight_that_is_lost_is_reported_and_can_be_ended_without_its_results(played):
    campaign = played("counts")
    campaign.hurt("Ann", pain=2)
    campaign.start("second").path.write_text("lost")
    with pytest.raises(StorageError):
        campaign.end()
    campaign.end(keep_results=False)
    assert campaign.character("Ann").harm["pain"] == 2


def test_an_export_has_the_party_as_it_stands_and_no_link(played, tmp_path):
    campaign = played("starwars")
    key = campaign.campaigns.join(campaign.id, campaign.read().join_key, "Ann")
    campaign.start("first").act("set-harm", {"who": "Ann", "to": 5})
    here, text = campaign.read(), export_text(campaign.read())
    assert not any(each in text for each in (key, here.join_key, here.screen_key))
    (tmp_path / "other").mkdir()
    campaigns, fights = open_folder(tmp_path / "other")
    there = campaigns.add(read_export("road.campaign", text.encode()))
    assert campaigns.join(there, campaigns.saved(there).join_key, "Ann") != key
    fight = fights.open(campaigns.start_fight(there, "second", after=None))
    assert fight.state.combatants["Ann"].harm["wounds"] == 5


def _set(data, path, value):
    *outer, last = path
    for key in outer:
        data = data[key]
    data[last] = value


ANN = ("characters", 0)
DUE = {"when": [1, 0], "kind": "no such rule", "text": "", "data": [], "source": None}


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], 2, "newer Fracas, in format 2"),
        (["format"], "one", "is not a campaign"),
        (["game"], "chess", "chess"),
        (["extra"], 1, "damaged at extra"),
        (["setting"], {"homebrew": [{"from": "rules.toml"}]}, "homebrew"),
        ([*ANN, "name"], "bo", "level: two characters have one name"),
        ([*ANN, "sheet", "name"], "Cy", "someone else"),
        ([*ANN, "sheet", "agility"], "high", "Ann.*agility"),
        ([*ANN, "sheet", "from"], "ann.json", "Ann.*from"),
        ([*ANN, "state", "harm"], {"wounds": 10**30}, "characters 0 state harm wounds"),
        ([*ANN, "state", "harm"], {"wonds": 3}, 'Ann: .*"wonds". Did you mean "wounds"'),
        ([*ANN, "state", "due"], [DUE], "is damaged"),
        (["encounters", 0, "scenario", "combatants"], 7, "not a scenario"),
        (["encounters", 0, "scenario", "rules"], 7, "is damaged"),
        (["encounters", 0, "scenario", "destiny"], float("nan"), "is not a campaign"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(played, path, value, message):
    data = json.loads(export_text(played("starwars").read()))
    _set(data, path, value)
    with pytest.raises(FracasError, match=f"^road.campaign: .*{message}"):
        read_export("road.campaign", json.dumps(data).encode())


def test_a_slip_in_an_export_that_was_edited_is_found_by_its_line(played):
    edited = export_text(played("counts").read()).replace('"format": 1,', '"format": 1')
    with pytest.raises(FracasError, match="at line 3"):
        read_export("road.campaign", edited.encode())


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff\xfe", b'{"format": 1', b"[" * 100_000, b"SQLite format 3\0"]
)
def test_another_kind_of_file_is_refused(content):
    with pytest.raises(FracasError, match=r"^road\.campaign: "):
        read_export("road.campaign", content)


def test_an_import_cannot_take_over_a_fight_or_bring_its_own_keys(played):
    campaign = played("besm")
    key = campaign.campaigns.join(campaign.id, campaign.read().join_key, "Ann")
    campaign.start("first")
    copy = campaign.campaigns.saved(campaign.campaigns.add(read_export("a", campaign.file.read_bytes())))
    assert (copy.fight, holder_of(copy, key)) == (None, None)
    assert copy.join_key not in ("", campaign.read().join_key)


@pytest.mark.parametrize(("content", "message"), [('{"format": 2}', "newer Fracas"), ("{", "is damaged")])
def test_a_file_that_cannot_be_read_is_left_as_it_is(played, content, message):
    campaign = played("besm")
    campaign.file.write_text(content)
    with pytest.raises(StorageError, match=message):
        campaign.start("first")
    assert campaign.file.read_text() == content


def test_a_character_is_taken_once_and_a_revoked_phone_cannot_take_it_back(played):
    campaign = played("gurps")
    join, code = campaign.campaigns.join, campaign.read().join_key
    ann, bo = (join(campaign.id, code, name) for name in ("Ann", "Bo"))
    with pytest.raises(IllegalAction, match="someone already plays Ann"):
        join(campaign.id, code, "ann")
    campaign.start("first")
    fight = campaign.start("second").path
    assert TableSettings.load(fight).players == ("Ann", "Bo")
    saved = campaign.change(revoked, name="Ann")
    seats = [seat_of(saved, key, saved.names) for key in (ann, bo, code)]
    assert seats == [None, Seat(fight.stem, "Bo"), None]
    with pytest.raises(IllegalAction, match="has been replaced"):
        join(campaign.id, code, "Ann")
    assert join(campaign.id, saved.join_key, "Ann") != ann


def test_a_link_to_one_fight_of_a_campaign_ends_with_it(played):
    campaign = played("gurps")
    guest = Seat(campaign.start("first").path.stem, "Wolf")
    assert campaign.fights.newest_seat(guest) == guest
    campaign.end()
    assert campaign.fights.newest_seat(guest) is None


def test_a_deleted_campaign_comes_back_and_its_fight_in_progress_cannot_be_deleted(played):
    campaign = played("counts")
    fight = campaign.start("first").path.stem
    with pytest.raises(IllegalAction, match="in progress in The long road"):
        campaign.campaigns.delete_fight(fight)
    campaign.campaigns.delete(campaign.id)
    assert (campaign.campaigns.ids(), campaign.campaigns.deleted()) == ([], {campaign.id: "The long road"})
    campaign.campaigns.restore(campaign.id)
    assert campaign.read().fight.id == fight


def test_a_fight_becomes_a_campaign_with_its_harm(played):
    campaign = played("starwars")
    fight = campaign.start("first")
    fight.act("set-harm", {"who": "Bo", "to": 4})
    copy = fight.save_as(fight.path.with_name("copy.fight")).path.stem
    party = load_party(campaign.campaigns.read(campaign.campaigns.create_from_fight("New", copy, ["party"])))
    assert {name: each.harm["wounds"] for name, each in party.combatants.items()} == {"Ann": 0, "Bo": 4}


def test_revoking_ends_a_link_from_before_the_fight_became_a_campaign(played):
    campaign = played("starwars")
    fight = campaign.start("first")
    older = fight.save_as(fight.path.with_name("older.fight")).path.stem
    made = campaign.campaigns.create_from_fight("New", older, ["party"])

    def revoked_seats():
        return [who for who in ("Ann", "Bo", "Wolf", None) if campaign.fights.is_revoked(Seat(older, who))]

    assert revoked_seats() == []
    campaign.campaigns.revoke(made, "Ann")
    assert revoked_seats() == ["Ann"]
    campaign.campaigns.revoke(made, None)
    campaign.campaigns.delete(made)
    assert revoked_seats() == ["Ann", None]


def test_a_copy_of_a_fight_that_was_ended_has_links_of_its_own(played, tmp_path):
    campaign = played("gurps")
    fight = campaign.start("first")
    campaign.end()
    fight.save_as(tmp_path / "copy.fight")
    assert campaign.fights.newest_seat(Seat("copy", "Ann")) == Seat("copy", "Ann")


def test_two_servers_on_one_folder_lose_no_change(played, tmp_path):
    campaign = played("counts")

    def tick(campaigns):
        for _ in range(10):
            campaigns.change(campaign.id, lambda saved: changed(saved, time=saved.time + 1))

    with ThreadPoolExecutor() as threads:
        list(threads.map(tick, (campaign.campaigns, open_folder(tmp_path)[0])))
    assert campaign.read().time == 21

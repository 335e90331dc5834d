import os
import shutil
from urllib.parse import quote

import pytest

from fracas.api.access import Seat
from fracas.api.host import Host
from fracas.core.errors import LimitExceeded
from fracas.service.fights.encounter import new_fight
from fracas.service.fights.folder import FightFolder, NoSuchFight
from fracas.service.scenarios import example
from fracas.store.errors import StorageError
from fracas.store.json_file import JsonFile


@pytest.fixture
def shelf(tmp_path):
    return FightFolder(tmp_path)


@pytest.mark.parametrize("name", ["Jabba's Palace: Épisode II", "Битва", "../a/b?c#d", "<b>50%</b>"])
def test_a_fight_keeps_its_name_under_an_id_that_needs_no_quoting(shelf, tmp_path, name):
    fight = shelf.create(example("starwars"), name=name)
    assert quote(fight, safe="") == fight
    assert FightFolder(tmp_path).name(fight) == name


def test_a_name_is_one_line_of_limited_length(shelf):
    assert shelf.name(shelf.create(example("starwars"), name=" a\n\x1bb\ud800")) == "a b"
    with pytest.raises(LimitExceeded, match="200"):
        shelf.create(example("starwars"), name="x" * 201)


@pytest.mark.parametrize("stem", ["tower (copy)", "Битва", "50% #1", "-", "a.b"])
def test_a_copy_is_listed_under_its_own_name_and_has_links(tmp_path, stem):
    host = Host(tmp_path)
    fight = host.fights.create(example("starwars"), name="Tower")
    shutil.copy(tmp_path / f"{fight}.fight", tmp_path / f"{stem}.fight")
    assert set(host.fights.ids()) == {fight, stem}
    assert host.fights.name(stem) == stem
    assert host.fights.open(stem).show().round == 1
    assert host.access.seat(host.access.link(Seat(stem, "A")).removeprefix("/play/")) == (stem, "A")


def test_a_copy_that_adds_to_the_id_adds_to_the_name(shelf, tmp_path):
    fight = shelf.create(example("starwars"), name="Битва")
    shutil.copy(tmp_path / f"{fight}.fight", tmp_path / f"{fight} (copy).fight")
    assert shelf.name(f"{fight} (copy)") == "Битва (copy)"


def test_a_fight_with_no_saved_name_is_called_after_its_file(shelf, tmp_path):
    new_fight(example("starwars"), tmp_path / "crew-v-guild-0a1b2c.fight")
    (tmp_path / "broken.fight").write_text("not a fight")
    assert shelf.name("crew-v-guild-0a1b2c") == "Crew v guild"
    assert shelf.name("broken") == "broken"


@pytest.mark.skipif(os.name == "nt", reason="It needs links and pipes.")
def test_entries_that_are_not_ordinary_files_are_no_fights(shelf, tmp_path):
    (tmp_path / "dangling.fight").symlink_to(tmp_path / "gone")
    (tmp_path / "loop.fight").symlink_to(tmp_path / "loop.fight")
    (tmp_path / "folder.fight").mkdir()
    os.mkfifo(tmp_path / "pipe.fight")
    for hidden in ("._a.fight", ".fight", "folder.fight/a.fight"):
        (tmp_path / hidden).touch()
    assert shelf.ids() == []
    for fight in ("dangling", "loop", "folder", "pipe", "", "folder.fight/a", "a\0", "x" * 5000, "\udcff"):
        with pytest.raises(NoSuchFight):
            shelf.open(fight)


@pytest.mark.skipif(os.name == "nt", reason="It needs a pipe.")
def test_a_pipe_in_place_of_a_kept_file_is_reported(tmp_path):
    os.mkfifo(tmp_path / "imports.json")
    with pytest.raises(StorageError, match="not an ordinary file"):
        JsonFile.read(tmp_path / "imports.json")

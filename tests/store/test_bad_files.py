import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

import fracas


@pytest.fixture
def path(tmp_path):
    fight = fracas.new_fight(fracas.example("counts"), tmp_path / "gate.fight", seed=1)
    fight.act("attack")
    fight.act("next")
    return fight.path


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def refused_untouched(path, message):
    before = path.read_bytes()
    with pytest.raises(fracas.StorageError, match=message) as refused:
        fracas.open_fight(path).act("next")
    assert str(refused.value).startswith(f"{path}: ")
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b'game = "counts"\n', bytes(range(256)) * 40])
def test_a_file_of_another_kind(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    refused_untouched(tmp_path / "other", "is not a saved fight")


def test_another_programs_database(tmp_path):
    execute(tmp_path / "other.db", "CREATE TABLE fight (key)")
    refused_untouched(tmp_path / "other.db", "is not a saved fight")


def test_a_newer_format(path):
    execute(path, "PRAGMA user_version = 2")
    refused_untouched(path, "newer Fracas, in format 2")


def test_a_file_cut_short(path):
    path.write_bytes(path.read_bytes()[:-5000])
    refused_untouched(path, "is damaged")


def test_a_changed_number_is_noticed(path):
    path.write_bytes(path.read_bytes().replace(b'"harm":{"pain":3}', b'"harm":{"pain":4}'))
    refused_untouched(path, "is damaged")


def test_one_row_cannot_pass_for_another(path):
    execute(path, "UPDATE OR REPLACE states SET key = 3 WHERE key = 2")
    refused_untouched(path, "is damaged")


def test_damage_anywhere_gives_the_same_fight_or_says_so(path):
    def told():
        fight = fracas.open_fight(path)
        return fight.show().to_dict(), fight.log().to_dict()

    whole, expected, generator = path.read_bytes(), told(), Random(1)
    used = [index for index, byte in enumerate(whole) if byte]
    for _ in range(150):
        content = bytearray(whole)
        content[generator.choice(used)] = generator.randrange(256)
        path.write_bytes(content)
        with suppress(fracas.StorageError):
            assert (found := told()) == expected or "is damaged" in str(found)
        assert path.read_bytes() == content


@pytest.mark.parametrize("name", ["missing.fight", ".", "no/folder.fight", "x" * 300, "nul\0"])
def test_opening_what_is_not_there_makes_no_file(tmp_path, name):
    with pytest.raises(fracas.StorageError):
        fracas.open_fight(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_new_does_not_overwrite(path):
    before = path.read_bytes()
    with pytest.raises(fracas.StorageError, match="already exists"):
        fracas.new_fight(fracas.example("counts"), path)
    assert path.read_bytes() == before


def test_a_fight_that_cannot_begin_leaves_no_file(tmp_path):
    with pytest.raises(fracas.InvalidInput):
        fracas.new_fight(fracas.example("counts"), tmp_path / "x.fight", dice={"no such roll": 1})
    assert not list(tmp_path.iterdir())


def test_each_sheet_is_stored_once(path):
    assert execute(path, "SELECT count(*) FROM states") == [(4,)]
    assert execute(path, "SELECT count(*) FROM records") == [(3,)]

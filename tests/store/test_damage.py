"""One damaged row costs what it held, and no more."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

import fracas
from fracas.store.database import sqlite_uri

RELEASED = sorted((Path(__file__).parent / "format_1").glob("*.fight"))
DAMAGE = [
    "UPDATE {} SET key = 987",
    "UPDATE {} SET body = substr(body, 1, length(body) / 2)",
    "UPDATE {} SET body = CAST(x'ff00fe' AS TEXT)",
    "UPDATE {} SET checksum = CAST(x'ff' AS TEXT)",
    "DELETE FROM {}",
]


def execute(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def spoil(path, table, *keys):
    for key in keys:
        execute(path, f"UPDATE {table} SET body = 'x' WHERE key = ?", key)


def summaries(fight):
    return [entry.summary for entry in fight.log().entries]


def noted(path, game="counts"):
    """Entry 1 begins the fight, and entries 2 to 4 are notes."""
    fight = fracas.new_fight(fracas.example(game), path, seed=1)
    for number in (2, 3, 4):
        fight.act("note", {"text": f"n{number}."})
    return fight


@pytest.fixture
def fight(tmp_path):
    return noted(tmp_path / "a.fight")


def test_play_goes_on_after_damage_to_any_column_of_any_row(tmp_path):
    whole, path = noted(tmp_path / "whole.fight", "starwars"), tmp_path / "a.fight"
    before, tables = (whole.show().to_dict(), summaries(whole)), ("fight", "records", "states", "entries")
    rows = [(table, key) for table in tables for (key,) in execute(whole.path, f"SELECT key FROM {table}")]
    for table, key in rows:
        for damage in DAMAGE:
            shutil.copy(whole.path, path)
            execute(path, f"{damage.format(table)} WHERE key = ?", key)
            fight = fracas.open_fight(path)
            found = fight.show().to_dict(), summaries(fight)
            assert found == before or "is damaged" in str(found), (table, key, damage)
            assert len(set(found[1]) & set(before[1])) >= 4 - (table == "entries")
            fight.undo()
            assert fight.act("note", {"text": "On we go."}).done


def test_a_damaged_entry_leaves_a_gap_in_the_log_and_can_be_undone(fight):
    spoil(fight.path, "entries", 4)
    assert summaries(fight)[1:3] == ["Note: n2.", "Note: n3."]
    assert fight.log().entries[3].action == "lost"
    assert "is damaged" in fight.undo().summary
    assert fight.log().total == 3


def test_a_damaged_current_state_stops_play_until_it_is_undone(fight):
    spoil(fight.path, "states", 4, 3)
    with pytest.raises(fracas.StorageError, match="Undo goes back to entry 2"):
        fight.act("attack")
    assert "Undo goes back to entry 2" in fight.show().warnings[0]
    assert summaries(fight.as_player("Guard"))[-1] == "Note: n4."
    assert "after entry 3 and entry 4 is lost" in fight.undo().summary
    assert (fight.log().total, fight.show().warnings) == (2, ())
    with pytest.raises(fracas.IllegalAction, match="damaged"):
        fight.redo()
    assert fight.act("attack").done


def test_undo_and_redo_step_over_a_damaged_state(fight):
    spoil(fight.path, "states", 3)
    assert fight.undo().summary.startswith("Undone: Note: n4. Note: n3. The fight's file is damaged")
    assert fight.redo().summary.startswith("Redone: Note: n3. Note: n4. The fight's file is damaged")
    assert fight.log().total == 4


def test_a_fight_with_only_its_opening_intact_begins_again(fight):
    spoil(fight.path, "states", 1, 2, 3, 4)
    assert fight.show().can_undo
    assert "begins again" in fight.undo().summary
    assert fight.act("attack").done


def test_a_damaged_head_is_rebuilt_and_the_log_says_so(fight):
    seen = fight.revision
    spoil(fight.path, "fight", "head")
    with pytest.raises(fracas.StaleRevision):
        fight.act("attack", revision=seen)
    assert any("place in the log is lost" in step.text for step in fight.act("attack").steps)
    assert (fight.log().total, fight.show().warnings) == (5, ())


def test_a_damaged_sheet_is_named_and_can_be_given_again(fight):
    execute(fight.path, """UPDATE records SET body = '' WHERE body LIKE '%"Raider"%'""")
    (warning,) = fight.show().warnings
    assert warning.startswith("Raider's sheet is damaged")
    fight.act("set-field", {"who": "Raider", "key": "weapons", "to": []})
    assert fight.show().warnings == ()


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
def test_a_released_file_outlives_its_only_origin_and_any_record(tmp_path, released):
    path = tmp_path / "a.fight"
    shutil.copy(released, path)
    before = summaries(fracas.open_fight(path))
    for table, key in [("fight", "origin"), *execute(path, "SELECT 'records', key FROM records")]:
        shutil.copy(released, path)
        spoil(path, table, key)
        fight = fracas.open_fight(path)
        assert (fight.game.id, summaries(fight)) == (released.stem, before)
        fight.undo()
        with suppress(fracas.IllegalAction):
            fight.act("next")
        assert fight.show().combatants


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a.fight"), "file:////nas/games/a.fight"),
        (PureWindowsPath(r"C:\my games\a.fight"), "file:///C:/my%20games/a.fight"),
        (PurePosixPath("/games/50%?#.fight"), "file:///games/50%25%3F%23.fight"),
    ],
)
def test_sqlite_is_never_given_a_host(path, uri):
    assert sqlite_uri(path) == uri

"""A fight that an earlier Fracas saved, with something in it that this one would refuse."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

import fracas

DUEL = {
    "game": "besm",
    "rules": {"energy_recovery": False},
    "combatants": [
        {"name": "Ronin", "body": 7, "soul": 5, "weapons": ['Weapon Level 4 "Katana"']},
        {"name": "Oni", "body": 9, "soul": 4},
    ],
}
ILLEGAL = 'Weapon Level 1 "Wand" (Range 6)'


def saved_with(path, holding, changes):
    """The duel after one blow, as a Fracas that accepted those changes would have written it."""
    fight = fracas.new_fight(DUEL, path, seed=1)
    fight.act("attack", {"attacker": "Ronin"}, dice={"attack": 12, "defence": 2}, overrule=True)
    told, harm = fight.log().to_dict(), fight.show().combatants["Oni"].harm
    with closing(sqlite3.connect(path)) as connection, connection:
        [(key, old)] = connection.execute("SELECT key, body FROM records WHERE instr(body, ?)", [holding])
        body = json.dumps(json.loads(old) | changes)
        row = (body, zlib.crc32(f"{key}:{body}".encode()), key)
        connection.execute("UPDATE records SET body = ?, checksum = ? WHERE key = ?", row)
    fight = fracas.open_fight(path)
    assert (fight.log().to_dict(), fight.show().combatants["Oni"].harm) == (told, harm)
    return fight


@pytest.fixture
def fight(tmp_path):
    changes = {"weapons": [ILLEGAL, 'Weapon Level 4 "Katana"'], "mind": 2, "luck": 3}
    return saved_with(tmp_path / "old.fight", "Ronin", changes)


def test_only_what_is_refused_is_left_out_and_the_game_master_is_told(fight):
    view = fight.show()
    assert view.combatants["Ronin"].weapons[0] == "Katana"
    assert view.combatants["Ronin"].gauges[0].limit == (7 + 5) * 5
    [warning] = view.warnings
    assert warning.startswith("Ronin: this Fracas refuses what was saved under weapons and luck")
    assert not fight.as_player("Oni").show().warnings


def test_it_plays_on_and_the_log_records_the_loss(fight):
    assert "Left out: Ronin" in fight.act("next").report.explanation
    assert not fight.show().warnings
    fight.undo()
    assert fight.show().warnings


def test_a_refused_switch_does_not_cost_the_others(tmp_path):
    changes = {"rules": {"energy_recovery": False, "withdrawn": True}}
    fight = saved_with(tmp_path / "old.fight", "rules", changes)
    assert fight.state.setting.source == {"rules": {"energy_recovery": False}}
    assert "set-scene" in fight.show().warnings[0]

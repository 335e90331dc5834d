"""Fights saved in format 1 open in every later Fracas."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import fracas
from fracas.core.agenda import agenda, run_until
from fracas.core.explained_chance import ExplainedChance
from tests.service.fights.playing import GAMES, plain, sensible_move
from tests.store.format_1.make import FOLDER, outline


@pytest.fixture(params=GAMES)
def fight(request, tmp_path):
    return fracas.open_fight(shutil.copy(FOLDER / f"{request.param}.fight", tmp_path))


def test_it_opens_whole(fight):
    assert outline(fight) == json.loads((FOLDER / f"{fight.game.id}.json").read_text(encoding="utf-8"))
    assert not fight.show().warnings
    total = fight.log().total
    fight.cancel()
    while fight.show().can_undo:
        fight.undo()
    assert "Latecomer" not in fight.show().combatants
    while fight.show().can_redo:
        fight.redo()
    assert fight.log().total == total + 1


def test_it_can_be_played_on(fight):
    total = fight.log().total
    assert fight.answer(ask=False).done
    for _ in range(20):
        fight.act(*sensible_move(fight.state))
    assert fight.log().total == total + 21


def test_every_state_reads_as_it_was_written_and_what_was_due_in_it_can_fall(fight):
    with closing(sqlite3.connect(fight.path)) as connection:
        written = {key: json.loads(body) for key, body in connection.execute("SELECT key, body FROM states")}
    fight.cancel()
    for number in range(fight.log().total, 1, -1):
        state = fight.state
        for read, saved in zip(plain(state)["combatants"], written[number]["combatants"], strict=True):
            assert read | {"sheet": None} == saved | {"sheet": None}
        for who, entry in agenda(state):
            later = run_until(state, entry.when, ExplainedChance("seed"))
            assert entry not in later.combatants[who].due
        fight.undo()

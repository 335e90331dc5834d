"""Fights saved in format 1 open in every later Fracas."""

import json
import shutil

import pytest

import fracas
from tests.service.fights.playing import GAMES, sensible_move
from tests.store.format_1.make import FOLDER, outline


@pytest.fixture(params=GAMES)
def fight(request, tmp_path):
    return fracas.open_fight(shutil.copy(FOLDER / f"{request.param}.fight", tmp_path))


def test_it_opens_whole(fight):
    assert outline(fight) == json.loads((FOLDER / f"{fight.game.id}.json").read_text(encoding="utf-8"))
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

"""Real processes, really killed. They are forked, so that each costs milliseconds."""

import itertools
import os
import signal
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

import fracas

resource = pytest.importorskip("resource", reason="needs a system that can fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture
def fight(tmp_path):
    fight = fracas.new_fight(fracas.example("counts"), tmp_path / "gate.fight", seed=1)
    fight.act("note", {"text": "start"})
    return fight


def forked(work, *given):
    if child := os.fork():
        return child
    try:
        work(*given)
        os._exit(0)
    finally:
        os._exit(1)


def succeeds(child):
    return os.waitpid(child, 0)[1] == 0


def notes(fight, last=None):
    return [entry.fields.get("text") for entry in fracas.open_fight(fight.path).log(last).entries]


def test_a_writer_killed_at_200_moments_loses_no_acknowledged_action(fight):
    def write(life, pipe):
        for number in itertools.count():
            fight.act("note", {"text": f"{life}.{number}"})
            os.write(pipe, b".")

    started = time.perf_counter()
    fight.act("note", {"text": "timed"})
    one_action = time.perf_counter() - started
    generator, expected, torn = Random(1), notes(fight), 0
    for life in range(200):
        reader, writer = os.pipe()
        child = forked(write, life, writer)
        os.close(writer)
        with os.fdopen(reader, "rb") as acknowledgements:
            first = acknowledgements.read(1)
            time.sleep(generator.uniform(0, 2 * one_action))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            acknowledged = len(first + acknowledgements.read())
        torn += fight.path.with_name("gate.fight-journal").exists()
        saved = fracas.open_fight(fight.path).log(1).total - len(expected)
        assert 1 <= acknowledged <= saved <= acknowledged + 1
        expected += [f"{life}.{number}" for number in range(saved)]
    assert notes(fight) == expected
    assert torn, "no kill came in the middle of a write"
    with closing(sqlite3.connect(fight.path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("room", [-20_000, 0, 9_000])
def test_a_full_disk_loses_nothing_that_was_saved(fight, tmp_path, room):
    def fill(pipe):
        resource.setrlimit(resource.RLIMIT_FSIZE, (fight.path.stat().st_size + room,) * 2)
        with pytest.raises(fracas.StorageError, match="disk is full"):  # noqa: PT012
            for _ in range(100):
                fight.act("note", {"text": "x" * 900})
                os.write(pipe, b".")

    reader, writer = os.pipe()
    assert succeeds(forked(fill, writer))
    os.close(writer)
    with os.fdopen(reader, "rb") as acknowledgements:
        assert notes(fight) == [None, "start", *["x" * 900] * len(acknowledgements.read())]
    assert fight.act("next").done


def test_a_new_fight_on_a_full_disk_leaves_no_file(tmp_path):
    def start():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
        with pytest.raises(fracas.StorageError, match="disk is full"):
            fracas.new_fight(fracas.example("counts"), tmp_path / "new.fight")

    assert succeeds(forked(start))
    assert not list(tmp_path.iterdir())


def test_eight_writers_at_once_lose_no_action(fight):
    def write(writer):
        for number in range(12):
            fracas.open_fight(fight.path).act("note", {"text": f"{writer}.{number}"})

    assert all([succeeds(child) for child in [forked(write, writer) for writer in range(8)]])  # noqa: C419
    assert sorted(notes(fight)[2:]) == sorted(f"{writer}.{n}" for writer in range(8) for n in range(12))


def test_of_eight_writers_who_saw_one_revision_only_one_acts(fight):
    seen = fight.revision
    children = [forked(lambda: fight.act("note", {"text": "mine"}, revision=seen)) for _ in range(8)]
    assert sum(map(succeeds, children)) == 1
    assert notes(fight)[2:] == ["mine"]

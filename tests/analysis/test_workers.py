import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from threading import Event, Lock
from types import SimpleNamespace

import pytest

import fracas
from fracas.analysis import workers
from fracas.analysis.pool import Pool

SKIRMISH = fracas.example("starwars", "skirmish")
QUESTIONS = (
    partial(
        fracas.simulate, SKIRMISH, 40, 7, tactics={"crew": lambda turn: turn.foes[::-1], "empire": "best"}
    ),
    partial(fracas.compare, fracas.example("starwars"), sweep="soak=0..3"),
    partial(fracas.design, fracas.example("besm"), {"points": 10, "turns": 1}),
)
EXECUTORS = {
    "one process": partial(Pool, 1),
    "three processes": partial(Pool, 3),
    "threads": partial(ThreadPoolExecutor, 2),
    # Each has a hash seed of its own, as other machines would.
    "spawned processes": partial(ProcessPoolExecutor, 2, get_context("spawn")),
}


def answers(executor=None):
    return [ask(executor=executor).to_dict() for ask in QUESTIONS]


@pytest.fixture(scope="module")
def alone():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "cores", lambda: 1)
        return answers()


@pytest.fixture
def eager(monkeypatch):
    """Any work looks worth a pool."""
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers._Chunker, "worth_a_pool", lambda pace: pace.done > 0)


@pytest.mark.parametrize("kind", EXECUTORS)
def test_one_seed_gives_one_answer_whoever_works(kind, alone):
    with EXECUTORS[kind]() as executor:
        assert answers(executor) == alone


@pytest.mark.usefixtures("eager")
def test_long_work_moves_to_other_processes_by_itself(alone):
    with workers.Workers() as crew:
        first, *later = crew.map(lambda chunk: [os.getpid() for _ in chunk], range(9))
    assert first == os.getpid() not in later
    assert answers() == alone


@pytest.mark.usefixtures("eager")
def test_a_tactic_that_cannot_travel_stays_here_unless_an_executor_was_named():
    lock = Lock()

    def careful(turn):
        with lock:
            return turn.foes

    assert fracas.simulate(SKIRMISH, 5, tactics=careful).fights == 5
    with Pool(1) as pool, pytest.raises(fracas.InvalidInput, match="cannot be sent to workers"):
        fracas.simulate(SKIRMISH, 5, tactics=careful, executor=pool)


def test_a_mistake_in_a_worker_comes_back_whole():
    with Pool(1) as pool, pytest.raises(fracas.InvalidInput, match=r"Return one of turn\.foes"):
        fracas.simulate(SKIRMISH, 5, tactics=lambda _: 7, executor=pool)


def test_a_worker_that_dies_is_reported():
    with Pool(1) as pool, pytest.raises(fracas.FracasError, match="the workers were lost") as lost:
        fracas.simulate(SKIRMISH, 5, tactics=lambda _: os._exit(1), executor=pool)
    assert "__main__" not in str(lost.value)


class Dying(ProcessPoolExecutor):
    """It does some chunks in this process, and then behaves as if its workers were killed."""

    def __init__(self, chunks):
        self.chunks = chunks

    def submit(self, function, *arguments):
        self.chunks -= 1
        future = Future()
        if self.chunks < 0:
            future.set_exception(BrokenExecutor())
        else:
            future.set_result(function(*arguments))
        return future


def test_a_worker_that_dies_later_leaves_the_result_so_far():
    result = fracas.simulate(SKIRMISH, 100, executor=Dying(3))
    assert (result.partial, result.fights) == (True, 3)
    assert "killed" in result.warnings[-1]
    assert "__main__" not in str(result)


@pytest.mark.parametrize(
    ("file", "advised"), [("odds.py", True), ("fracas/__main__.py", False), (None, False)]
)
def test_only_a_script_is_told_of_its_guard(monkeypatch, file, advised):
    monkeypatch.setattr(sys.modules["__main__"], "__file__", file, raising=False)
    with pytest.raises(fracas.FracasError) as lost:
        fracas.simulate(SKIRMISH, 5, executor=Dying(0))
    assert ("__main__" in str(lost.value)) == advised


def test_a_script_with_threads_is_not_forked_and_needs_no_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, threading\n"
        "from fracas.analysis.pool import Pool\n"
        "print('ran', flush=True)\n"
        "os.fork = None\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "with Pool(1) as pool:\n"
        "    print(pool.submit(abs, -7).result())\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["ran", "7"]


def test_windows_is_asked_for_61_processes_at_most(monkeypatch):
    sizes = []
    monkeypatch.setattr("fracas.analysis.pool.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda pool, size, *_: sizes.append(size))
    Pool(), Pool(100), Pool(8)
    assert sizes == [61, 61, 8]


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_stop_gives_just_the_fights_played_so_far(by_hand):
    cancel, heard = Event(), []

    def progress(done, total):
        heard.append((done, total))
        if done >= 5:
            interrupt() if by_hand else cancel.set()

    result = fracas.simulate(SKIRMISH, 10**6, progress=progress, cancel=cancel)
    assert result.partial
    assert heard[-1] == (result.fights, 10**6)
    assert result.summary.startswith("Stopped early.")
    assert result.harm == fracas.simulate(SKIRMISH, result.fights).harm


def test_a_stop_before_anything_is_done_still_gives_a_result(tmp_path):
    result = fracas.simulate(SKIRMISH, tactics=lambda _: interrupt())
    assert str(result).startswith("Stopped before any fight was over.")
    assert result.to_dict()["margins"]["wins"] == {"crew": 1, "empire": 1}
    result.plot(tmp_path / "nothing.png")

"""Each game's `skirmish` example, side by side with the released commit.

The release's source comes from this repository's history. Each version plays its own example in its own
process, from cold caches, without workers or the verdict. The two take turns at short batches of fights, so
that a busy spell slows both. A figure is the processor time of all the batches, divided by the fights.
"""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure

RELEASE = "e636734"
ROOT = Path(__file__).parents[1]
CASES = (
    ("gurps", "focus", 1_000, 1 / 3),
    ("gurps", "best", 20, 1),
    ("starwars", "focus", 1_000, 1.25),
    ("besm", "focus", 1_000, 1.25),
    ("counts", "focus", 1_000, 1.25),
)
"""Each has a game, a tactic, the number of fights, and the most time as a multiple of the release's."""
BATCHES = 100

PLAY = """
import gc, sys, time
import fracas
from fracas.analysis.simulation import totals
from fracas.service.studies import simulation

game, tactic = sys.argv[1:]
if hasattr(totals, "FightBatch"):
    batch, setup = totals.FightBatch, simulation.simulation_setup
else:  # The release has other names for them.
    batch, setup = totals.Fights, simulation.arena_for
play = batch(setup(fracas.example(game, "skirmish"), 1, tactic, None))
gc.disable()
for line in sys.stdin:
    start = time.process_time()
    play(range(*map(int, line.split())))
    print(time.process_time() - start, flush=True)
"""


def unpack_release(folder: str) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    return Path(folder, "src")


def start_player(source: Path, game: str, tactic: str) -> subprocess.Popen:
    command, env = [sys.executable, "-c", PLAY, game, tactic], os.environ | {"PYTHONPATH": str(source)}
    return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def seconds_for(player: subprocess.Popen, first: int, fights: int) -> float:
    print(first, first + fights, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def seconds_a_fight(sources: Iterable[Path], game: str, tactic: str, fights: int) -> list[float]:
    size = max(1, fights // BATCHES)
    with ExitStack() as stack:
        players = [stack.enter_context(start_player(each, game, tactic)) for each in sources]
        times = [[seconds_for(each, n, size) for each in players] for n in range(1, fights + 1, size)]
    return [sum(each) / (size * len(times)) for each in zip(*times, strict=True)]


def figures(cases=CASES) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        sources = ROOT / "src", unpack_release(folder)
        for game, tactic, fights, most in cases:
            ours, released = seconds_a_fight(sources, game, tactic, fights)
            measured = f"{ours / released:.2f} x ({ours * 1e3:.1f} ms; the release {released * 1e3:.1f} ms)"
            what = f"A fight of the {game} skirmish with the tactic {tactic}, against the release"
            yield Figure(what, measured, f"at most {most:.2f} x", ours <= most * released)

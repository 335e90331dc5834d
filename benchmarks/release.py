"""Each game's `skirmish` example, side by side with the released commit.

The release's source comes from this repository's history. Each version plays its own example in its own
process, from cold caches, and the two take turns. A figure is the least processor time of several runs,
divided by the number of fights. The fights are played in one batch, without workers or the verdict.
"""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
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

PLAY = """
import gc, sys, time
import fracas
from fracas.analysis.simulation import totals
from fracas.service.studies.simulation import arena_for

game, tactic, fights = sys.argv[1:]
batch = totals.FightBatch if hasattr(totals, "FightBatch") else totals.Fights
play = batch(arena_for(fracas.example(game, "skirmish"), 1, tactic, None))
gc.disable()
start = time.process_time()
play(range(1, int(fights) + 1))
print((time.process_time() - start) / int(fights))
"""


def unpack_release(folder: str) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    return Path(folder, "src")


def seconds_a_fight(source: Path, game: str, tactic: str, fights: int) -> float:
    command = [sys.executable, "-c", PLAY, game, tactic, str(fights)]
    return float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)}))


def figures(cases=CASES, runs: int = 3) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        sources = ROOT / "src", unpack_release(folder)
        for game, tactic, fights, most in cases:
            times = [[seconds_a_fight(each, game, tactic, fights) for each in sources] for _ in range(runs)]
            ours, released = map(min, zip(*times, strict=True))
            measured = f"{ours / released:.2f} x ({ours * 1e3:.1f} ms; the release {released * 1e3:.1f} ms)"
            what = f"A fight of the {game} skirmish with the tactic {tactic}, against the release"
            yield Figure(what, measured, f"at most {most:.2f} x", ours <= most * released)

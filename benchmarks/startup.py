"""A whole `fracas odds` command against importing its libraries, and how soon each limit is refused.

Times are by the clock, in 1 GB of address space, with bytecode cached as in an installed copy. The command
and the bare imports take turns, and each counts at its least of 15 runs.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import fracas
from benchmarks.measure import Figure
from fracas.service.scenarios import example_text

FRACAS = str(Path(sys.executable).with_name("fracas"))
ENV = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def best_of(runs: int, *command: object, status: int = 0) -> tuple[float, float]:
    """The least seconds on the clock, and the most megabytes."""
    times, sizes = [], []
    for _ in range(runs):
        start = time.perf_counter()
        quiet = subprocess.DEVNULL
        child = subprocess.Popen(
            list(map(str, command)), stdout=quiet, stderr=quiet, env=ENV, preexec_fn=cap_memory
        )
        _, ended, usage = os.wait4(child.pid, 0)
        times.append(time.perf_counter() - start)
        sizes.append(usage.ru_maxrss / 1024)
        assert os.waitstatus_to_exitcode(ended) == status, command
    return min(times), max(sizes)


def over_limits(folder: Path) -> dict[str, list[object]]:
    crowd = {"game": "counts", "combatants": [{"name": str(number)} for number in range(501)]}
    (folder / "crowd.json").write_text(json.dumps(crowd))
    blast = fracas.example("gurps").to_dict()
    blast["combatants"] += [{"name": str(n), "side": "party", "at": [10 + n / 4, 0.9]} for n in range(30)]
    (folder / "blast.json").write_text(json.dumps(blast))
    return {
        "41 narrative dice": ["odds", "starwars", "--pool", "y" * 41, "--weapon", "Damage 9"],
        "201 six-sided dice": ["weapon", "gurps", "201d burn"],
        "501 combatants": ["odds", folder / "crowd.json"],
        "a rank of 1,001": ["weapon", "starwars", "Damage 9; Pierce 1001"],
        "three breaths on 32 people": ["odds", folder / "blast.json", "--repeat", 3],
        "100 shots with criticals": ["odds", "starwars", "--weapon", "Damage 9; Critical 2", "--repeat", 100],
    }


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        (scenario := Path(name) / "starter.toml").write_text(example_text("starwars"))
        commands = (sys.executable, "-c", "import numpy, pydantic, typer"), (FRACAS, "odds", scenario)
        bares, wholes = zip(*([best_of(1, *each) for each in commands] for _ in range(15)), strict=True)
        (bare, _), (whole, size) = min(bares), min(wholes)
        measured = f"{whole / bare:.1f}× ({whole * 1000:.0f} ms)"
        yield Figure(
            "`fracas odds`, against importing NumPy, Pydantic and Typer",
            measured,
            "≤ 2.5×",
            whole <= 2.5 * bare,
        )
        yield Figure("`fracas odds`, memory", f"{size:.0f} MB", "< 150 MB", size < 150)
        for what, arguments in over_limits(Path(name)).items():
            took, _ = best_of(2, FRACAS, *arguments, status=2)
            yield Figure(f"Refusing {what}, whole command", f"{took:.2f} s", "≤ 1 s", took <= 1)

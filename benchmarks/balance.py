"""How true `balance` is and what it costs, on `starwars-party.toml`. It needs FRACAS_REAL_DATA.

The cost is processor time on one core from cold caches, against 2,500 fights of the encounter as it stands,
with no other tactics tried. Each suggestion is then played again with another seed, on all cores, until its
margin is 2.5 points. That is about 20,000 fights in all, which take several minutes.
"""

import os
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fracas
from benchmarks.measure import Figure, chill

FIGHTS = 2_500
TARGETS = (0.3, 0.9)
MARGIN = 0.025


def party(folder: str) -> fracas.Scenario:
    data = tomllib.loads(Path(__file__).with_name("starwars-party.toml").read_text(encoding="utf-8"))
    for table in data["combatants"]:
        if "from" in table:
            table["from"] = str(Path(folder, table["from"]))
    return fracas.load(data)


def timed(question, *arguments, **options):
    chill()
    with ThreadPoolExecutor(1) as thread:
        start = time.process_time()
        return question(*arguments, **options, executor=thread), time.process_time() - start


def for_target(scenario: fracas.Scenario, target: float, one_simulation: float) -> Iterator[Figure]:
    result, seconds = timed(fracas.balance, scenario, side="party", win=target)
    what, times = f"Balance to {target:.0%}", seconds / one_simulation
    measured = f"{times:.1f} x ({seconds:.0f} s, {result.fights:,} fights)"
    yield Figure(f"{what}: cost", measured, f"at most 5 x {FIGHTS:,} fights", times <= 5)
    if not result.suggestions:
        yield Figure(f"{what}: suggestions", result.summary, "on target", result.reached)
    for number, each in enumerate(result.suggestions, start=1):
        again = fracas.simulate(each.scenario, seed=2, within=MARGIN, tactic_fights=0).wins["party"]
        met = abs(again - each.wins) <= 0.05 and abs(again - target) <= 0.07
        measured = f"{' '.join(each.changes)} It says {float(each.wins):.1%}, and gives {float(again):.1%}"
        yield Figure(f"{what}: suggestion {number}", measured, "within 5 points, and 7 of the target", met)


def figures() -> Iterator[Figure]:
    if folder := os.environ.get("FRACAS_REAL_DATA"):
        scenario = party(folder)
        result, one_simulation = timed(fracas.simulate, scenario, FIGHTS, tactic_fights=0)
        measured = f"{one_simulation:.0f} s, and the party wins {float(result.wins['party']):.1%}"
        yield Figure(f"{FIGHTS:,} fights as it stands", measured, "none", True)
        for target in TARGETS:
            yield from for_target(scenario, target, one_simulation)

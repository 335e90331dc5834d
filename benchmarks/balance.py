"""How true `balance` is and what it costs, on `starwars-party.toml`. It needs FRACAS_REAL_DATA.

The cost is processor time from cold caches, against 2,500 fights of the encounter as it stands, with no other
tactics tried. Each suggestion is then played again with another seed, until its margin is 2.5 points.
That is about 20,000 fights in all, so each of those jobs keeps to one core, and they run side by side.
"""

import os
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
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


def timed(question, *arguments, **options) -> tuple[dict, float]:
    """Return the result's JSON, and the processor time that it took on one core."""
    chill()
    with ThreadPoolExecutor(1) as thread:
        start = time.process_time()
        result = question(*arguments, **options, executor=thread)
        return result.to_dict(), time.process_time() - start


def cost(target: float, result: dict, seconds: float, one_simulation: float) -> Figure:
    times = seconds / one_simulation
    measured = f"{times:.1f} x ({seconds:.0f} s, {result['fights']:,} fights). {result['summary']}"
    met = times <= 5 and result["reached"]
    return Figure(f"Balance to {target:.0%}: cost", measured, f"at most 5 x {FIGHTS:,} fights", met)


def accuracy(target: float, number: int, suggestion: dict, again: float) -> Figure:
    met = abs(again - suggestion["wins"]) <= 0.05 and abs(again - target) <= 0.07
    measured = f"{' '.join(suggestion['changes'])} It says {suggestion['wins']:.1%}, and gives {again:.1%}"
    what = f"Balance to {target:.0%}: suggestion {number}"
    return Figure(what, measured, "within 5 points, and 7 of the target", met)


def figures() -> Iterator[Figure]:
    if not (folder := os.environ.get("FRACAS_REAL_DATA")):
        return
    scenario = party(folder)
    with ProcessPoolExecutor() as pool:
        plain = pool.submit(timed, fracas.simulate, scenario, FIGHTS, tactic_fights=0)
        searches = {each: pool.submit(timed, fracas.balance, scenario, "party", each) for each in TARGETS}
        result, one_simulation = plain.result()
        measured = f"{one_simulation:.0f} s, and the party wins {result['wins']['party']:.1%}"
        yield Figure(f"{FIGHTS:,} fights as it stands", measured, "none", True)
        # The search for 30% is the longer, so it starts first and is waited for last.
        for target in reversed(TARGETS):
            result, seconds = searches[target].result()
            yield cost(target, result, seconds, one_simulation)
            checks = [
                pool.submit(timed, fracas.simulate, each["scenario"], seed=2, within=MARGIN, tactic_fights=0)
                for each in result["suggestions"]
            ]
            for number, (each, check) in enumerate(zip(result["suggestions"], checks, strict=True), start=1):
                yield accuracy(target, number, each, check.result()[0]["wins"]["party"])

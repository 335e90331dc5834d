"""Files: each limit is refused at once, and below the limits cost grows with size and no faster."""

import json
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Figure, chill, seconds
from fracas.core import limits
from fracas.formats.imports import read_uploads
from fracas.formats.scenario_file import parse_scenario

MOST_GROWTH = 12
MEMORY_CAP = 2**30
NEARLY_FULL = limits.FILE_BYTES.most - 2**10

# The clock starts after the imports, which the start-up benchmark measures.
REFUSAL = f"""
import os, resource, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
from fracas.core.errors import LimitExceeded
from fracas.formats.imports import read_files
from fracas.formats.scenario_file import load_scenario
start = time.process_time()
try:
    load_scenario(sys.argv[1]) if "scenario" in sys.argv[1] else read_files([sys.argv[1]])
except LimitExceeded:
    print(time.process_time() - start)
"""


def oggdude(count: int) -> str:
    record = (
        "<Weapon><Key>K{0}</Key><Name>Gun {0}</Name><SkillKey>RANGLT</SkillKey><Damage>6</Damage>"
        "<Crit>3</Crit><RangeValue>wrShort</RangeValue>"
        "<Qualities><Quality><Key>PIERCE</Key><Count>2</Count></Quality></Qualities></Weapon>\n"
    )
    return f"<Weapons>{''.join(map(record.format, range(count)))}</Weapons>"


def adversaries(count: int) -> str:
    """All of one name, and each with a typo: the costliest kind of record."""
    gun = {
        "name": "Gun",
        "skill": "Ranged: Hleavy",
        "damage": "9",
        "range": "Long",
        "qualities": ["Autofire"],
    }
    guard = {"name": "Guard", "type": "Minion", "derived": {"soak": 4, "wounds": 5}, "weapons": [gun]}
    return json.dumps([guard] * count)


def equipment(count: int) -> str:
    use = {"id": "W", "range": "x3.5", "shots": "1", "calc": {"damage": "4d cr ex [2d cut]"}}
    rows = [{"description": f"Bomb {number}", "weapons": [use]} for number in range(count)]
    return json.dumps({"version": 5, "rows": rows})


def spreadsheet(count: int) -> str:
    rows = (f'Gun {number},9,4,"Autofire 3, Range 4","Ammo, Hands",18\n' for number in range(count))
    return "Name,Level,Effective Level,Enhancements,Limiters,Points\n" + "".join(rows)


def scenario(count: int) -> str:
    tables = (f'[[combatants]]\nname = "Guard {number}"\nweapons = ["spear"]\n' for number in range(count))
    return 'game = "counts"\n' + "".join(tables)


def entity_bomb() -> str:
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
    return f'<!DOCTYPE Weapons [<!ENTITY e0 "ha">{entities}]><Weapons>&e12;</Weapons>'


OVER_A_LIMIT: dict[str, tuple[str, Callable[[], str]]] = {
    "a file over the limit on size": ("big.json", lambda: " " * (limits.FILE_BYTES.most + 1)),
    "32 MB of nested JSON": ("deep.json", lambda: "[" * NEARLY_FULL),
    "32 MB of JSON, too deep only at its end": (
        "late.json",
        lambda: '["",' + '"",' * (NEARLY_FULL // 3) + "[" * 65,
    ),
    "32 MB of nested XML": ("deep.xml", lambda: "<a>" * (NEARLY_FULL // 3)),
    "32 MB of XML, too deep only at its end": (
        "late.xml",
        lambda: "<a>" + "<b>1</b>" * (NEARLY_FULL // 8) + "<a>" * 65,
    ),
    "32 MB of nested TOML arrays": ("scenario.toml", lambda: "a = " + "[" * NEARLY_FULL),
    "32 MB of one dotted TOML key": ("scenario.toml", lambda: "a." * (NEARLY_FULL // 2) + "a = 1"),
    "XML entity expansion": ("bomb.xml", entity_bomb),
    "one combatant too many": ("scenario.toml", lambda: scenario(limits.COMBATANTS.most + 1)),
}


def imported(name: str, content: bytes) -> object:
    return read_uploads({name: content})


GROWING = {
    "OggDude weapons": (partial(imported, "Weapons.xml"), oggdude, 500),
    "SW Adversaries": (partial(imported, "guards.json"), adversaries, 300),
    "GCS equipment": (partial(imported, "gear.eqp"), equipment, 300),
    "CSV": (partial(imported, "weapons.csv"), spreadsheet, 300),
    "scenario": (partial(parse_scenario, "crowd.toml"), scenario, limits.COMBATANTS.most // 10),
}


def peak_bytes(work: Callable[[], object]) -> int:
    chill()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def refusals() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for what, (name, content) in OVER_A_LIMIT.items():
            (Path(folder) / name).write_text(content())
            command = [sys.executable, "-c", REFUSAL, name]
            answer = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout
            measured = f"{float(answer):.2f} s" if answer else "not refused"
            yield Figure(f"Refusing {what}", measured, "1 s, in 1 GB", bool(answer) and float(answer) <= 1)


def growth() -> Iterator[Figure]:
    for what, (read, write, count) in GROWING.items():
        small, large = (partial(read, write(size).encode()) for size in (count, 10 * count))
        small()
        time = seconds(large) / seconds(small)
        memory = peak_bytes(large) / peak_bytes(small)
        yield Figure(
            f"Ten times the file: {what}",
            f"{time:.1f}× the time, {memory:.1f}× the memory",
            f"{MOST_GROWTH}× of each",
            max(time, memory) <= MOST_GROWTH,
        )


def figures() -> Iterator[Figure]:
    yield from refusals()
    yield from growth()

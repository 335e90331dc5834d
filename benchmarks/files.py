"""Files: each limit is refused at once, and below the limits cost grows with size and no faster.

A refusal is the processor time of the whole `fracas` command, start-up included, with its address space
capped at 1 GB: the least of three runs. Growth compares made-up files of two sizes, read in this process:
processor time, and peak memory by `tracemalloc`.
"""

import json
import os
import resource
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
from tests.formats.samples import parse_scenario

MOST_GROWTH = 12
RUNS = 3
MEMORY_CAP = 2**30
NEARLY_FULL = limits.FILE_BYTES.most - 2**10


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


def duel(game: str, weapon: str) -> str:
    armed = f'[[combatants]]\nname = "A"\nweapons = ["{weapon}"]\n'
    return f'game = "{game}"\n{armed}[[combatants]]\nname = "B"\n'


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
    "32 MB of combatants in TOML": ("scenario.toml", lambda: scenario(NEARLY_FULL // 60)),
    "32 MB of combatants in JSON": (
        "scenario.json",
        lambda: '{"game": "counts", "combatants": [' + "{}," * (NEARLY_FULL // 3) + "{}]}",
    ),
    "a rating too high": ("scenario.toml", lambda: duel("starwars", "Damage 5; Pierce 1001")),
    "too many narrative dice": ("scenario.toml", lambda: duel("starwars", "Damage 5; Accurate 1000")),
    "too many six-sided dice": ("scenario.toml", lambda: duel("gurps", "Bomb: 201d cr; skill 12")),
}


def imported(name: str, content: bytes) -> object:
    return read_uploads({name: content})


GROWING: dict[str, tuple[Callable[[bytes], object], Callable[[int], str], int]] = {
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


def refusal_seconds(path: Path) -> float | None:
    """None unless the command names a limit, and exits as for any mistake."""
    before = os.times()
    run = subprocess.run(
        [sys.executable, "-m", "fracas", "odds" if path.stem == "scenario" else "import", path],
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return spent if run.returncode == 2 and "over the limit on" in run.stderr else None


def refusals() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for what, (name, content) in OVER_A_LIMIT.items():
            (path := Path(folder, name)).write_text(content())
            runs = [refusal_seconds(path) for _ in range(RUNS)]
            least = None if None in runs else min(filter(None, runs))
            measured = f"{least:.2f} s" if least else "not refused"
            yield Figure(f"Refusing {what}", measured, "1 s, in 1 GB", least is not None and least <= 1)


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

"""A fight of 500 combatants against one of 50, in processor time.

The first fight of a scenario fills the caches. Later fights gain more from them in the smaller crowd, where
the same pairs meet again. So both are measured.
In "closing in" each side repeats the eight of the `skirmish` example, and starts at its distance.
In "shooting" all are copies of its first combatant, who is in range, so nobody moves.
"""

import time
from collections.abc import Iterator

import fracas
from benchmarks.measure import Figure
from fracas.analysis.garbage import uncollected
from fracas.analysis.simulation.totals import FightBatch
from fracas.service.studies.simulation import arena_for


def crowd(game: str, size: int, kinds: int) -> fracas.Scenario:
    data = fracas.example(game, "skirmish").to_dict()
    models = data["combatants"][:kinds]
    tables = (models[number // 2 % kinds] for number in range(size))
    named = [each | {"name": f"No. {n}", "side": "AB"[n % 2]} for n, each in enumerate(tables)]
    return fracas.load(data | {"combatants": named})


def seconds_a_fight(game: str, size: int, kinds: int) -> tuple[float, float]:
    """Return the time of a first fight and of a later one. Each is a mean over 500 combatants' fights."""
    plays = [FightBatch(arena_for(crowd(game, size, kinds), 1, "focus", None)) for _ in range(500 // size)]
    numbers = range(1, len(plays) + 1)
    with uncollected():
        start = time.process_time()
        for number, play in zip(numbers, plays, strict=True):
            play([number])
        middle = time.process_time()
        plays[-1]([len(plays) + number for number in numbers])
        return (middle - start) / len(plays), (time.process_time() - middle) / len(plays)


def figures() -> Iterator[Figure]:
    for game in ("starwars", "besm"):
        for what, kinds in (("shooting", 1), ("closing in", 8)):
            times = zip(*(seconds_a_fight(game, size, kinds) for size in (50, 500)), strict=True)
            for which, (few, many) in zip(("first fight", "later fights"), times, strict=True):
                title = f"{fracas.example(game).game.title}: 500 combatants against 50, {what}, {which}"
                yield Figure(title, f"{many / few:.0f} x ({many:.1f} s)", "at most 15 x", many <= 15 * few)

"""A fight of 500 combatants against one of 50, in processor time, after one fight that warms the caches.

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


def seconds_a_fight(scenario: fracas.Scenario, fights: int) -> float:
    play = FightBatch(arena_for(scenario, 1, "focus", None))
    with uncollected():
        play([1])
        start = time.process_time()
        play(range(2, 2 + fights))
        return (time.process_time() - start) / fights


def figures() -> Iterator[Figure]:
    for game in ("starwars", "besm"):
        for what, kinds in (("shooting", 1), ("closing in", 8)):
            few, many = (seconds_a_fight(crowd(game, size, kinds), 500 // size) for size in (50, 500))
            title = f"{fracas.example(game).game.title}: 500 combatants against 50, {what}"
            yield Figure(title, f"{many / few:.0f} x ({many:.1f} s)", "at most 15 x", many <= 15 * few)

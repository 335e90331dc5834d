"""The simulator against the `d20` dice roller, how it scales, and a catalogue's ranking against Icepool."""

import time
import tracemalloc
from collections.abc import Iterator
from functools import partial

import d20

import fracas
from benchmarks.measure import Figure, seconds
from fracas.analysis.simulation.totals import Fights
from fracas.service.studies.simulation import arena_for

ROLLS = 2_000


def attack_cost(game: str, fights: int = 40, runs: int = 15) -> tuple[float, float]:
    """Seconds for one attack, with its share of all else in the fight; and for one `d20.roll("3d6")`.

    They take turns, so that a busy spell slows both. Each run plays fights that no cache has seen.
    """
    play = Fights(arena_for(fracas.example(game, "skirmish"), 1, "focus", None))
    play(range(1, 10 * fights))
    attacks = spent = rolling = 0
    for run in range(10, 10 + runs):
        start = time.process_time()
        attacks += play(range(run * fights, (run + 1) * fights)).attacks
        middle = time.process_time()
        for _ in range(ROLLS):
            d20.roll("3d6")
        spent += middle - start
        rolling += time.process_time() - middle
    return spent / attacks, rolling / (runs * ROLLS)


def against_d20(game: str) -> Figure:
    attack, roll = attack_cost(game)
    measured = f"{attack / roll:.1f} x ({attack * 1e6:.0f} µs; d20 {roll * 1e6:.1f} µs)"
    what = f"{fracas.example(game).game.title}: a simulated attack, four against four"
    return Figure(what, measured, 'at most 8 x `d20.roll("3d6")`', attack <= 8 * roll)

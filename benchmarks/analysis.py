"""The simulator against the `d20` dice roller, how it scales, and a catalogue's ranking against Icepool.

An attack's cost is the processor time of a game's `skirmish` example, played with focus fire, divided by the
attacks made in it: initiative, moves and all bookkeeping are in, and a burst of several hits is one attack.
It is taken over 1,000 new fights, after 400 that warm the caches. Cores are compared by the clock, with the
start of the pool. Memory is Python's peak, once the caches are warm.

The catalogue is `oggdude/Weapons.xml` under FRACAS_REAL_DATA. Fracas ranks it all against a rival, on one
core from cold caches. Icepool finds the mean wounds of an even sample of the personal weapons, each from its
own pool; its answers must be equal, and its time is scaled to the whole. In "the same question" Advantage
buys only Linked hits. The other figure is Fracas's default plan, against the same time for Icepool.
"""

import gc
import os
import time
import tracemalloc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from pathlib import Path

import d20

import fracas
from benchmarks.measure import Figure, chill, seconds
from benchmarks.starwars import icepool_sum
from fracas.analysis.garbage import uncollected
from fracas.analysis.pool import Pool
from fracas.analysis.simulation.totals import FightBatch
from fracas.service.studies.simulation import simulation_setup

ROLLS = 2_000
WARM_UP = 400
BRAWN, SOAK = 4, 4
SAMPLE = 20
HITS_ONLY = ["linked*"]
NOT_PLAIN = ("Inferior", "Ion", "Superior", "Tractor")


def attack_cost(game: str, fights: int = 40, batches: int = 25, runs: int = 3) -> tuple[float, float]:
    """Seconds for one attack, and for one `d20.roll("3d6")`.

    Batches of each take turns, so that a busy spell slows both, and each batch counts at its least of
    several runs. A run starts from cold caches and plays no fight twice, so none is simply remembered.
    """
    fighting, rolling = [inf] * batches, [inf] * batches
    for _ in range(runs):
        chill()
        play = FightBatch(simulation_setup(fracas.example(game, "skirmish"), 1, "focus", None))
        play(range(1, WARM_UP))
        attacks = 0
        for batch in range(batches):
            first = WARM_UP + batch * fights
            gc.collect()
            start = time.process_time()
            with uncollected():
                attacks += play(range(first, first + fights)).attacks
                # As a worker does, the fights hold off the collector and then pay for their own garbage.
                gc.collect(0)
            fighting[batch] = min(fighting[batch], time.process_time() - start)
            rolling[batch] = min(rolling[batch], seconds(roll_d20, 1, before=tuple))
    return sum(fighting) / attacks, sum(rolling) / (batches * ROLLS)


def roll_d20() -> None:
    for _ in range(ROLLS):
        d20.roll("3d6")


def against_d20(game: str) -> Figure:
    attack, roll = attack_cost(game)
    measured = f"{attack / roll:.1f} x ({attack * 1e6:.0f} µs; d20 {roll * 1e6:.1f} µs)"
    what = f"{fracas.example(game).game.title}: a simulated attack, four against four"
    return Figure(what, measured, 'at most 8 x `d20.roll("3d6")`', attack <= 8 * roll)


def two_cores(fights: int = 5_000) -> Figure:
    def by_the_clock(workers: int) -> float:
        start = time.perf_counter()
        with Pool(workers) as pool:
            fracas.simulate(fracas.example("besm", "skirmish"), fights, executor=pool)
        return time.perf_counter() - start

    one, two = map(min, zip(*((by_the_clock(1), by_the_clock(2)) for _ in range(3)), strict=True))
    measured = f"{one / two:.2f} x ({two:.1f} s; one core {one:.1f} s)"
    return Figure(
        f"{fights:,} simulated fights on two cores", measured, "at least 1.7 x one", one >= 1.7 * two
    )


def on_one_core(question, *arguments):
    with ThreadPoolExecutor(1) as thread:
        return question(*arguments, executor=thread)


def ten_times(fights: int = 500) -> Iterator[Figure]:
    # By default only the longer run would go on to try the other tactics.
    play = partial(on_one_core, partial(fracas.simulate, tactic_fights=0), fracas.example("besm", "skirmish"))
    # The short run is timed ten times over, so that both meet as much noise.
    few = seconds(lambda: [play(fights, seed) for seed in range(10)], 2, before=tuple) / 10
    many = seconds(partial(play, 10 * fights, 10), 2, before=tuple)
    what = f"{10 * fights:,} fights against {fights:,}"
    yield Figure(f"{what}: time", f"{many / few:.1f} x", "at most 11 x", many <= 11 * few)

    def peak(count: int, seed: int) -> int:
        tracemalloc.start()
        play(count, seed)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    few, many = peak(fights, 11), peak(10 * fights, 12)
    measured = f"{many / 2**20:.2f} MB against {few / 2**20:.2f} MB"
    yield Figure(f"{what}: memory", measured, "within 1 MB", many - few <= 2**20)


def proving_ground(weapon=None, **attack):
    """With no range given, each weapon is used at its own: engaged, short or close."""
    skills = ("Brawl", "Gunnery", "Lightsaber", "Mechanics", "Melee", "Ranged (Heavy)", "Ranged (Light)")
    hero = {"name": "Hero", "brawn": BRAWN, "agility": 4, "skills": dict.fromkeys(skills, 3)}
    foe = {"name": "Foe", "type": "rival", "soak": SOAK, "wound_threshold": 20, "adversary": 1}
    combatants = [
        hero | {"weapons": [weapon] if weapon else []},
        foe | {"melee_defense": 1, "ranged_defense": 1},
    ]
    return fracas.load({"game": "starwars", "combatants": combatants, "attack": {"boost": 1, **attack}})


def icepool_wounds(weapon, pool):
    ranks = dict(each.rpartition(" ")[::2] for each in weapon.get("qualities", ()))
    damage = weapon["damage"] if isinstance(weapon["damage"], int) else BRAWN + int(weapon["damage"])
    soak = max(0, SOAK - int(ranks.get("Pierce", 0)) - 10 * int(ranks.get("Breach", 0)))

    def wounds(success, advantage, triumph):
        hits = 1 + min(int(ranks.get("Linked", 0)), max(0, advantage) // 2 + triumph)
        return hits * max(0, damage + success - soak) if success > 0 else 0

    return icepool_sum(pool).map(wounds, star=True).mean()


def catalogue(path: Path) -> Iterator[Figure]:
    weapons = fracas.read(path).weapons
    plain = [
        each
        for each in weapons
        if "scale" not in each
        and not any(quality.startswith(NOT_PLAIN) for quality in each.get("qualities", ()))
    ]
    theirs = 0
    for weapon in plain[:: len(plain) // SAMPLE][:SAMPLE]:
        odds = fracas.odds(proving_ground(weapon, spend=HITS_ONLY))
        pool = next(step.values["letters"] for step in odds.steps if "letters" in step.values)
        if odds.combatants["Foe"].mean("wounds") != icepool_wounds(weapon, pool):
            raise AssertionError(f"Fracas and Icepool disagree on {weapon['name']}")
        theirs += seconds(partial(icepool_wounds, weapon, pool), 3) * len(weapons) / SAMPLE
    for what, plan in (("the same question", {"spend": HITS_ONLY}), ("with criticals and qualities too", {})):
        ours = seconds(partial(on_one_core, fracas.compare, proving_ground(**plan), weapons), 3)
        measured = f"{theirs / ours:.1f} x Icepool's speed ({ours:.2f} s; Icepool {theirs:.1f} s)"
        yield Figure(
            f"Ranking {len(weapons)} weapons, {what}", measured, "at least 20 x", theirs >= 20 * ours
        )


def figures() -> Iterator[Figure]:
    yield from map(against_d20, ("starwars", "besm"))
    yield two_cores()
    yield from ten_times()
    if folder := os.environ.get("FRACAS_REAL_DATA"):
        yield from catalogue(Path(folder, "oggdude", "Weapons.xml"))

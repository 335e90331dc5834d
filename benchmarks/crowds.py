"""A fight of 500 combatants against one of 50, with focus fire, in processor time.

Both sides are alike. In a "mixed" crowd each repeats the eight of the game's `skirmish` example. In a
"uniform" one all are copies of its first combatant. They start at the example's distance, or on a map in the
two lines that the game gives to those who have no place.

A first fight starts from cold caches. Later fights gain more from the caches in the smaller crowd, where the
same pairs meet again, so both are measured. The two sizes take turns, with five small fights on each side of
a large one, so that a busy spell slows both. That is repeated for some seconds, and the means are compared.
"""

import time
from collections.abc import Iterator
from itertools import count, islice, product
from statistics import fmean
from typing import NamedTuple

import fracas
from benchmarks.measure import Figure, chill
from fracas.analysis.garbage import uncollected
from fracas.analysis.simulation.totals import FightBatch
from fracas.service.studies.simulation import simulation_setup

GAMES = "starwars", "besm", "gurps", "counts"
CROWDS = {"uniform": 1, "mixed": 8}
"""Each has that many kinds of combatant."""
FEW, MANY = 50, 500
SECONDS = 6
"""A figure begins no more fights after this much processor time."""


class Cost(NamedTuple):
    seconds: float
    attacks: float


def crowd(game: str, size: int, kinds: int) -> fracas.Scenario:
    data = fracas.example(game, "skirmish").to_dict()
    models = [without(each, "at") for each in data["combatants"][:kinds]]
    named = [models[n // 2 % kinds] | {"name": f"No. {n}", "side": "AB"[n % 2]} for n in range(size)]
    attack = without(data["attack"], "attacker", "targets")
    return fracas.load(without(data, "walls") | {"combatants": named, "attack": attack})


def without(table: dict, *keys: str) -> dict:
    return {key: value for key, value in table.items() if key not in keys}


def cost_of(play: FightBatch, number: int) -> Cost:
    with uncollected():
        start = time.process_time()
        attacks = play([number]).attacks
        return Cost(time.process_time() - start, attacks)


def first_fights(game: str, size: int, kinds: int) -> Iterator[Cost]:
    for number in count(1):
        chill()
        yield cost_of(FightBatch(simulation_setup(crowd(game, size, kinds), 1, "focus", None)), number)


def later_fights(game: str, size: int, kinds: int) -> Iterator[Cost]:
    play = FightBatch(simulation_setup(crowd(game, size, kinds), 1, "focus", None))
    play(range(1, MANY // size + 1))
    return (cost_of(play, number) for number in count(MANY // size + 1))


def mean(costs: list[Cost]) -> Cost:
    return Cost(*map(fmean, zip(*costs, strict=True)))


def by_turns(small: Iterator[Cost], large: Iterator[Cost]) -> tuple[Cost, Cost]:
    few, many, end = [], [], time.process_time() + SECONDS
    while time.process_time() < end:
        few += islice(small, 5)
        many.append(next(large))
        few += islice(small, 5)
    return mean(few), mean(many)


def figures(games=GAMES) -> Iterator[Figure]:
    kinds_of_fight = {"first fight": first_fights, "later fights": later_fights}
    for game, (name, kinds), (which, fights) in product(games, CROWDS.items(), kinds_of_fight.items()):
        few, many = by_turns(fights(game, FEW, kinds), fights(game, MANY, kinds))
        ratio, attacks = many.seconds / few.seconds, many.attacks / few.attacks
        what = f"{fracas.example(game).game.title}: {MANY} combatants against {FEW}, {name}, {which}"
        measured = f"{ratio:.1f} x ({many.seconds:.2f} s, with {attacks:.1f} x the attacks)"
        yield Figure(what, measured, "at most 15 x", ratio <= 15)

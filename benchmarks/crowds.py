"""A fight of 500 combatants against one of 50, with focus fire, in processor time.

Both sides are alike. In a "mixed" crowd each repeats the eight of the game's `skirmish` example. In a
"uniform" one all are copies of its first combatant. They start at the example's distance, or on a map in the
two lines that the game gives to those who have no place.

A first fight starts from cold caches. Later fights gain more from the caches in the smaller crowd, where the
same pairs meet again, so both are measured. Each figure compares one large fight with the mean of ten small.
"""

import time
from collections.abc import Iterator
from typing import NamedTuple

import fracas
from benchmarks.measure import Figure, chill
from fracas.analysis.garbage import uncollected
from fracas.analysis.simulation.totals import FightBatch
from fracas.service.studies.simulation import arena_for

GAMES = "starwars", "besm", "gurps", "counts"
CROWDS = {"uniform": 1, "mixed": 8}
"""Each has that many kinds of combatant."""
FEW, MANY = 50, 500


class Cost(NamedTuple):
    seconds: float
    attacks: int


def crowd(game: str, size: int, kinds: int) -> fracas.Scenario:
    data = fracas.example(game, "skirmish").to_dict()
    models = [without(each, "at") for each in data["combatants"][:kinds]]
    named = [models[n // 2 % kinds] | {"name": f"No. {n}", "side": "AB"[n % 2]} for n in range(size)]
    attack = without(data["attack"], "attacker", "targets")
    return fracas.load(without(data, "walls") | {"combatants": named, "attack": attack})


def without(table: dict, *keys: str) -> dict:
    return {key: value for key, value in table.items() if key not in keys}


def cost_of(play: FightBatch, numbers: range) -> Cost:
    with uncollected():
        start = time.process_time()
        attacks = play(numbers).attacks
        return Cost(time.process_time() - start, attacks)


def first_and_later(game: str, size: int, kinds: int) -> tuple[Cost, Cost]:
    fights, firsts = MANY // size, []
    for number in range(1, fights + 1):
        chill()
        play = FightBatch(arena_for(crowd(game, size, kinds), 1, "focus", None))
        firsts.append(cost_of(play, range(number, number + 1)))
    return Cost(*map(sum, zip(*firsts, strict=True))), cost_of(play, range(fights + 1, 2 * fights + 1))


def figures(games=GAMES) -> Iterator[Figure]:
    for game in games:
        for name, kinds in CROWDS.items():
            costs = zip(*(first_and_later(game, size, kinds) for size in (FEW, MANY)), strict=True)
            for which, (few, many) in zip(("first fight", "later fights"), costs, strict=True):
                ratio, attacks = (MANY / FEW * more / less for more, less in zip(many, few, strict=True))
                what = f"{fracas.example(game).game.title}: {MANY} combatants against {FEW}, {name}, {which}"
                measured = f"{ratio:.0f} x ({many.seconds:.1f} s, with {attacks:.0f} x the attacks)"
                yield Figure(what, measured, "at most 15 x", ratio <= 15)

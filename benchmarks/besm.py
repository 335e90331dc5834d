"""BESM's exact odds against Icepool's, and the cost of letting time pass.

Each works out the chance to hit, the damage and the chance of defeat for one Autofire burst against a Force
Field of 3 levels, and the answers must be equal. The scenario is loaded beforehand, the two take turns,
and each counts at its least of 200 runs. The last figure starts a fight, lands one burst, and lets 1,000 days
pass, against 30.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import icepool

import fracas
from benchmarks.measure import Figure, by_turns, seconds
from fracas.core.scenario import Scenario
from fracas.testing import Bout

# Level 8 less Autofire 3, times 5, plus ACV 6, against DCV 5, 60 Health and a Force Field of 3 levels.
DAMAGE, ACV, DCV, HEALTH, FIELD = 31, 6, 5, 60, 3


def burst(edge: int = 0) -> Scenario:
    gunner = {"name": "Gunner", "acv": ACV, "weapons": ['Weapon Level 8 "Gun" (Autofire 3)']}
    target = {"name": "Target", "dcv": DCV, "health": HEALTH, "force_field": FIELD}
    return fracas.load({"game": "besm", "combatants": [gunner, target], "attack": {"edge": edge}})


def by_fracas(scenario: Scenario) -> tuple[object, ...]:
    odds = fracas.odds(scenario)
    target = odds.combatants["Target"]
    return odds.hit, dict(target.harm["health"]), target.defeated


def by_icepool(edge: int) -> tuple[object, ...]:
    def harm(margin: int) -> int:
        taken, levels = 0, FIELD
        for _ in range(0 if margin < 0 else max(1, (margin + 2) // 3)):
            taken += max(0, DAMAGE - 10 * levels)
            levels -= 0 < 10 * levels < DAMAGE
        return taken

    d6 = icepool.Die(range(1, 7))
    attack = d6.highest(2 + edge, 2) if edge else 2 @ d6
    margin = attack + ACV - (2 @ d6 + DCV)
    taken = margin.map(harm)
    chances = {amount: Fraction(ways, taken.denominator()) for amount, ways in taken.items()}
    return margin.probability(">=", 0), chances, taken.probability(">=", HEALTH)


def figures() -> Iterator[Figure]:
    for edge, what in ((0, "Autofire burst against a Force Field"), (2, "The same with a major edge")):
        scenario = burst(edge)
        if by_fracas(scenario) != by_icepool(edge):
            raise AssertionError(f"{what}: Fracas and Icepool disagree")
        ours, theirs = by_turns(partial(by_fracas, scenario), partial(by_icepool, edge), runs=200)
        measured = f"{ours * 1000:.2f} ms; Icepool {theirs * 1000:.2f} ms"
        yield Figure(f"BESM: {what}", measured, "no slower than Icepool", ours <= theirs)
    day, years = (seconds(partial(_rest, days)) for days in (30, 1000))
    measured = f"{years * 1000:.1f} ms; 30 days {day * 1000:.1f} ms"
    yield Figure("BESM: 1,000 days pass after a wound", measured, "at most twice 30 days", years <= 2 * day)


def _rest(days: int) -> None:
    bout = Bout(burst(), initiative=["Gunner", "Target"])
    bout.do("attack", dice={"attack": 12, "defence": 5})
    bout.do("pass-time", days=days)

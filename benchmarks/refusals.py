"""How long the limit on work takes to refuse a question, and that heavy ones below it are still answered.

Each time is the lesser processor time of two calls of `fracas.odds` on a loaded scenario, with cold caches.
"""

from collections.abc import Iterator
from functools import partial

import fracas
from benchmarks.measure import Figure, seconds

MOST_SECONDS = 3
QUALITIES = (
    "Auto-fire, Linked 3, Burn 2, Blast 5, Stun 3, Sunder, Knockdown, Disorient 2, Ensnare 2, Concussive 1"
)
GRENADE = "4d cr ex [2d cut]; skill 12"


def duel(game: str, weapon: str, target: dict, **attack: object) -> dict:
    combatants = [{"name": "A", "weapons": [weapon]}, {"name": "B", **target}]
    return {"game": game, "combatants": combatants, "attack": attack}


def starwars(figures: str, threshold: int, **attack: object) -> dict:
    weapon = f"Gun (Ranged [Heavy]; Range [Long]; {figures})"
    return duel("starwars", weapon, {"wound_threshold": threshold}, **attack)


def gurps(weapon: str, victims: int, hp: int) -> dict:
    row = [{"name": f"B{n}", "side": "b", "at": [10 + n, 0], "hp": hp} for n in range(victims)]
    return {"game": "gurps", "combatants": [{"name": "A", "at": [0, 0], "weapons": [weapon]}, *row]}


BEST_SPEND = starwars(
    f"Damage 3; Critical 1; {QUALITIES}", 500, pool="y" * 10 + "b" * 10, auto_fire=True, spend="best"
)
TOO_MUCH = {
    "the best spend of 20 dice on ten qualities": (BEST_SPEND, 1),
    "100 Star Wars attacks on a threshold of a million": (
        starwars("Damage 9; Critical 3", 10**6, pool="yygpp"),
        100,
    ),
    "an explosion of 200d, with fragments, on three": (
        gurps("200d cr ex [12d]; skill 12; range 100/200", 3, 100),
        1,
    ),
    "a burst of 1,000 shots of 200d": (gurps("200d pi; skill 30; range 100; RoF 1000; Rcl 1", 1, 10**6), 1),
    "four GURPS grenades in a row, on three": (gurps(GRENADE, 3, 12), 4),
}
HEAVY = {
    "100 BESM bursts on 100,000 Health": (
        duel("besm", 'Weapon Level 8 "Gun" (Autofire 3)', {"health": 10**5}),
        100,
    ),
    "ten GURPS blows that knock back": (gurps("2d+2 cr; skill 14", 1, 10), 10),
    "a GURPS grenade on five": (gurps(GRENADE, 5, 12), 1),
    "ten GURPS bursts in a row": (gurps("2d pi; skill 14; range 100; RoF 3; Rcl 2", 1, 30), 10),
    "four GURPS cones in a row, on two": (fracas.example("gurps"), 4),
}


def timed(data: object, repeat: int) -> tuple[float, bool]:
    """The time, and whether it was refused."""
    refusals = []

    def ask(scenario: fracas.Scenario) -> None:
        try:
            fracas.odds(scenario, repeat=repeat)
        except fracas.TooMuchWork:
            refusals.append(True)

    return seconds(partial(ask, fracas.load(data)), runs=2), bool(refusals)


def figures() -> Iterator[Figure]:
    for what, question in TOO_MUCH.items():
        took, refused = timed(*question)
        measured = f"{'refused' if refused else 'answered'} in {took:.2f} s"
        yield Figure(f"Too much work: {what}", measured, f"under {MOST_SECONDS} s", took < MOST_SECONDS)
    for what, question in HEAVY.items():
        took, refused = timed(*question)
        measured = f"{'refused' if refused else 'answered'} in {took:.2f} s"
        yield Figure(f"Heavy: {what}", measured, "answered", not refused)

"""GURPS odds: many victims, a cone beside Icepool, a grenade with and without its fragments, and repeats.

Each time is the least processor time of several calls of `fracas.odds` on a loaded scenario, with cold
caches. The two sides of a ratio take turns. Icepool's injuries are first checked to equal ours.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import atan2, ceil, cos, dist, floor, radians, sin
from pathlib import Path

import icepool

import fracas
from benchmarks.measure import Figure, by_turns, seconds
from fracas.games.gurps.success_rolls import range_penalty
from fracas.service.pages.draft_odds import draft_odds

SKILL, RANGE, WIDTH, DICE = 16, 20, 8, 4
CONE = f"{DICE}d burn; cone {RANGE}x{WIDTH}; dissipation; skill {SKILL}"
# None of these can screen another, so the Icepool version needs no rule for cover.
TRIO = [(8, 0), (12, 2.2), (15, -2.8)]
SQUAD = [(15, 0), (17, 1), (13, -2), (19, -3), (15, 5)]
# Four people stand in a row beside two walls, and the attacker's own area catches it too.
CROWDED = Path(__file__).with_name("gurps-repeat-3.json")


def scene(weapon: str, places: list[tuple[float, float]], dives: bool | None) -> fracas.Scenario:
    """No two victims are alike, so that none is answered from another's cache."""
    victims = [
        {"name": f"P{n}", "side": "them", "at": at, "hp": 10 + n % 5, "ht": 10 + n % 3, "dr": n % 4}
        for n, at in enumerate(places)
    ]
    attacker = {"name": "Attacker", "at": [0, 0], "dives": False, "weapons": [weapon]}
    return fracas.load({"game": "gurps", "combatants": [attacker, *(v | {"dives": dives} for v in victims)]})


def odds(weapon: str, places: list[tuple[float, float]], dives: bool | None = None) -> Callable[[], object]:
    return partial(fracas.odds, scene(weapon, places, dives))


def icepool_cone() -> list[icepool.Die]:
    """Each of TRIO's injury, and whether it is caught, prone, stunned or unconscious. Everyone dives."""
    three, (x, y) = 3 @ icepool.d6, TRIO[0]
    skill = SKILL + range_penalty(round(dist((0, 0), TRIO[0])))

    def bearing(roll: int, pip: int) -> float:
        off = 0 if roll <= max(4, min(skill, 16)) else min(max(1, roll - skill), ceil(x / 2))
        return atan2(y - off * sin(radians(60 * (pip - 1))), x + off * cos(radians(60 * (pip - 1))))

    def width_at(line: float, at: tuple[float, float]) -> Fraction:
        """Zero outside the cone."""
        distance, aside = dist((0, 0), at), at[1] * cos(line) - at[0] * sin(line)
        ahead = at[0] * cos(line) + at[1] * sin(line)
        inside = distance <= RANGE and abs(aside) <= max(1, ahead * WIDTH / RANGE) / 2
        return max(Fraction(1), Fraction(floor(distance + 0.5) * WIDTH, RANGE)) * inside

    def victim(number: int, at: tuple[float, float]) -> icepool.Die:
        hp, ht, dr = 10 + number % 5, 10 + number % 3, number % 4

        def dive(line: float, dodged: bool) -> tuple[Fraction, bool]:
            if not width_at(line, at):
                return Fraction(0), False
            side = dodged * (1 if at[1] * cos(line) - at[0] * sin(line) > 1e-7 else -1)
            return width_at(line, (at[0] - side * sin(line), at[1] + side * cos(line))), True

        def burn(width: Fraction, prone: bool) -> icepool.Die:
            injury = (DICE @ icepool.d6).map(lambda rolled: max(0, rolled // width - dr) if width else 0)
            return icepool.map(partial(knockdown, bool(width), prone), injury, shaken)

        def knockdown(caught: bool, prone: bool, injury: int, result: int) -> tuple[int, bool, bool, int]:
            result *= 2 * injury > hp
            return injury, caught, prone or result > 0, result

        shaken = three.map(lambda roll: 0 if roll <= ht else 1 if roll < min(ht + 5, 17) else 2)
        return icepool.map(dive, lines, three <= 11).map(burn)

    lines = icepool.map(bearing, three, icepool.d6)
    return [victim(number, at) for number, at in enumerate(TRIO)]


def check_agreement() -> None:
    ours = fracas.odds(scene(CONE, TRIO, dives=True)).combatants
    for number, die in enumerate(icepool_cone()):
        injury = die.marginals[0]
        theirs = {hp: Fraction(ways, injury.denominator()) for hp, ways in injury.items()}
        if ours[f"P{number}"].harm["hp"] != theirs:
            raise AssertionError("Fracas and Icepool disagree, so their times cannot be compared.")


def after_an_edit(scenario: fracas.Scenario) -> float:
    """The time of the Odds page's question, each time with a DR that it has not seen."""
    data = scenario.to_dict()
    draft_odds(data)

    def edit() -> None:
        data["combatants"][1]["dr"]["torso"] += 1

    return seconds(partial(draft_odds, data), before=edit)


def figures() -> Iterator[Figure]:
    crowd = [(8 + n % 10, (n // 10 - 1) * 1.2) for n in range(30)]
    for name, weapon in (("cone", CONE), ("explosion", "4d cr ex; skill 14")):
        few, many = by_turns(odds(weapon, crowd[4::10]), odds(weapon, crowd[4:] + crowd[:4]))
        measured = f"{many / few:.1f}x ({many * 1e3:.0f} ms against {few * 1e3:.1f} ms)"
        yield Figure(f"GURPS {name}, 30 victims against 3", measured, "at most 12x", many <= 12 * few)

    check_agreement()
    ours, theirs = by_turns(odds(CONE, TRIO, dives=True), icepool_cone, runs=40)
    measured = f"{ours * 1e3:.1f} ms against {theirs * 1e3:.1f} ms"
    yield Figure("GURPS cone on 3 victims, beside Icepool", measured, "no slower", ours <= theirs)

    for who, dives in (("who dive when it helps", None), ("who stand still", False)):
        plain, fragments = by_turns(
            odds("4d cr ex; skill 12", SQUAD, dives), odds("4d cr ex [2d cut]; skill 12", SQUAD, dives)
        )
        measured = f"{fragments / plain:.1f}x ({fragments * 1e3:.0f} ms against {plain * 1e3:.0f} ms)"
        what = f"GURPS grenade among five {who}, with fragments against without"
        yield Figure(what, measured, "at most 20x", fragments <= 20 * plain)

    grenade = fracas.load(fracas.example("gurps", "grenade"))
    cold, edited = seconds(partial(fracas.odds, grenade)), after_an_edit(grenade)
    measured = f"{edited * 1e3:.0f} ms ({cold * 1e3:.0f} ms from cold)"
    yield Figure("GURPS grenade, after the target's DR is edited", measured, "under 150 ms", edited < 0.15)

    took = seconds(partial(fracas.odds, fracas.load(CROWDED), repeat=3), 2)
    yield Figure("GURPS area on three and on its own maker, repeat 3", f"{took:.1f} s", "under 9 s", took < 9)

    took = seconds(partial(fracas.odds, fracas.example("gurps"), repeat=3), 3)
    yield Figure("GURPS starter, a cone on two people, repeat 3", f"{took:.2f} s", "under 3 s", took < 3)

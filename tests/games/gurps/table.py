"""Small GURPS scenes for the tests."""

from fractions import Fraction
from itertools import product

import fracas
from fracas.testing import Bout

HIT, MISS = 8, 16
"""Attack rolls that do and do not make the usual skill."""
NO_TABLES = {"critical_tables": False}
"""Rules under which a critical hit does its usual damage."""


def person(name="Target", at=(10, 0), **sheet):
    return {"name": name, "side": "them", "at": list(at), "dives": False} | sheet


def scene(weapon, *people, attack=None, attacker=None, **setting):
    weapon = f"{weapon}; skill 14" if isinstance(weapon, str) and "skill" not in weapon else weapon
    first = person("Attacker", (0, 0), side="us", weapons=[weapon]) | (attacker or {})
    combatants = [first, *(people or [person()])]
    return {"game": "gurps", "combatants": combatants, "attack": attack or {}} | setting


def wall(start, end, dr):
    return {"ends": [list(start), list(end)], "dr": dr}


def rolled(scenario, **dice):
    """An attack with real dice. `damage_Target_2` is the roll `damage:Target:2`."""
    entered = {name.replace("_", ":"): str(result) for name, result in ({"attack": HIT} | dice).items()}
    result = fracas.attack(scenario, dice=entered, seed=0)
    assert not result.report.warnings
    return result.report


def injury(report, who="Target"):
    return report.combatants[who].harm["hp"]


def conditions(report, who="Target"):
    return set(report.combatants[who].conditions)


def chances(scenario, who="Target", **options):
    return fracas.odds(scenario, **options).combatants[who]


def bout(scenario):
    """A fight in which people act in the order that they are written."""
    return Bout(scenario, initiative=[each["name"] for each in scenario["combatants"]])


def at_most(target):
    """The chance of 3d6 showing that or less."""
    return Fraction(sum(sum(faces) <= target for faces in product(range(1, 7), repeat=3)), 216)

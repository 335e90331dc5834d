"""Short ways to set a scene."""

import fracas
from fracas.testing import Bout


def fighter(name, *weapons, prowess=5, **fields):
    return {"name": name, "prowess": prowess, "weapons": list(weapons), **fields}


def scene(*combatants, rules=None, **attack):
    return {"game": "counts", "rules": rules or {}, "combatants": list(combatants), "attack": attack}


def swing(weapon="sword", at=None, **attack):
    """An attacker of Prowess 5 against a target of Prowess 4."""
    return scene(fighter("Attacker", weapon), fighter("Target", **{"prowess": 4, **(at or {})}), **attack)


def strike(weapon="sword", at=None, dice=None, **attack):
    return fracas.attack(swing(weapon, at, **attack), dice=dice or {}, seed=0).report


def pain(report, who="Target"):
    return report.combatants[who].harm["pain"]


def bout(*combatants, **fields):
    return Bout(scene(*combatants, **fields))


def pains(fight):
    return {name: each.harm["pain"] for name, each in fight.fight.combatants.items()}


def standing(fight):
    return [each.name for each in fight.fight.standing()]


def status(fight, who):
    return fight.fight.game.status(fight.fight, fight[who])


def apart(fight, one, other):
    return fight.fight.game.distance_text(fight.fight, one, other)

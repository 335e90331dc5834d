"""Two sides across a table, for tests that read like play."""

import fracas
from fracas.testing import Bout

BLANK = "blank"


def rifle(qualities="", damage=8, critical=3, reach="Long", name="Rifle", skill="Ranged [Heavy]"):
    return f"{name} ({skill}; Damage {damage}; Critical {critical}; Range [{reach}]; {qualities})"


def blade(qualities="", damage="+2", name="Blade"):
    return rifle(qualities, damage, reach="Engaged", name=name, skill="Melee")


def cannon(qualities="", damage=6, reach="Close"):
    return rifle(qualities, damage, reach=reach, name="Cannon", skill="Gunnery")


def hero(*weapons, **fields):
    """Rolls two proficiency dice and an ability die with any combat skill."""
    skills = {"Ranged (Heavy)": 2, "Ranged (Light)": 2, "Melee": 2, "Gunnery": 2}
    usual = {
        "name": "Hero",
        "side": "rebels",
        "brawn": 3,
        "agility": 3,
        "skills": skills,
        "wound_threshold": 30,
    }
    return usual | {"weapons": list(weapons or [rifle()])} | fields


def foe(*weapons, **fields):
    usual = {"name": "Foe", "side": "empire", "type": "nemesis", "soak": 4, "wound_threshold": 60}
    return hero(*weapons) | usual | {"strain_threshold": 30} | fields


def minions(count=3, **fields):
    return foe(type="minion", count=count, soak=5, wound_threshold=5, skills=["Ranged (Heavy)"]) | fields


def ship(*weapons, **fields):
    usual = {"name": "Foe", "side": "empire", "type": "vehicle", "silhouette": 4, "agility": 3}
    figures = {"skills": {"Gunnery": 2}, "armor_rating": 2, "hull_threshold": 60, "system_threshold": 30}
    return usual | figures | {"weapons": list(weapons or [cannon()])} | fields


def own_ship(*weapons, **fields):
    return ship(*weapons, name="Hero", side="rebels", **fields)


def scene(*combatants, rules=None, **attack):
    return {"game": "starwars", "rules": rules or {}, "combatants": list(combatants), "attack": attack}


def shoot(*combatants, roll="1 success", dice=None, choices=None, **attack):
    """Any critical that is not entered is a 30, which changes nothing."""
    entered = {"attack": roll} | dict.fromkeys(("critical", "critical:2", "critical:3"), 30) | (dice or {})
    return fracas.attack(scene(*combatants, **attack), seed=0, dice=entered, choices=choices)


def harm(result, who="Foe"):
    return {track: amount for track, amount in result.combatants[who].harm.items() if amount}


def conditions(result, who="Foe"):
    return set(result.combatants[who].conditions)


def letters(report):
    """The pool that an attack rolled."""
    return next(step.values["letters"] for step in report.steps if "letters" in step.values)


def pool(*combatants, **attack):
    return letters(fracas.odds(scene(*combatants, **attack)))


def bout(*combatants, **attack):
    """A fight in which they act in the order written."""
    return Bout(scene(*combatants, **attack), initiative=[each["name"] for each in combatants])


def miss(fight, **fields):
    return fight.do("attack", {"attack": BLANK}, **fields)

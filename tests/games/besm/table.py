"""Two fighters at the table.

Ace has ACV 6, 70 Health and 65 Energy, and deals 21 with an effective Level of 3.
Foe has Body 5, Mind 4, Soul 7, DCV 5, 60 Health and 55 Energy.
"""

import fracas
from fracas.games.besm.traits.hooks import REGISTRY, WeaponTrait
from fracas.games.besm.weapons.statline import read_line
from fracas.testing import Bout

TRAITS = sorted(REGISTRY.of(WeaponTrait).values(), key=lambda trait: (trait.kind, trait.name))

HIT = {"attack": 7, "defence": 7}
MISS = {"attack": 5, "defence": 12}


def arm(traits="", level=3, name="Arm"):
    """A stat line with those traits, bought up to that effective Level."""
    lists = f" ({traits})" if traits else ""
    bought = level - read_line(f"Weapon Level 0{lists}").effective_level
    return f'Weapon Level {bought} "{name}"{lists}'


def scene(traits="", level=3, *, ace=None, foe=None, others=(), rules=None, **attack):
    return {
        "game": "besm",
        "rules": rules or {},
        "combatants": [
            {"name": "Ace", "side": "us", "body": 7, "mind": 6, "soul": 7, "weapons": [arm(traits, level)]}
            | (ace or {}),
            {"name": "Foe", "side": "them", "body": 5, "mind": 4, "soul": 7} | (foe or {}),
            *others,
        ],
        "attack": attack,
    }


def extra(name, side="them", **fields):
    """Has 4 in each Stat: DCV 4 and 40 Health."""
    return {"name": name, "side": side, **fields}


def strike(traits="", level=3, *, dice=None, **setting):
    """An attack that hits by 1, unless `dice` say otherwise."""
    defence = {} if setting.get("others") or setting.get("surprise") else {"defence": 7}
    return fracas.attack(
        scene(traits, level, **setting), seed=1, dice={"attack": 7, **defence, **(dice or {})}
    )


def bout(traits="", level=3, **setting):
    """A fight in which Ace has the first turn."""
    scenario = scene(traits, level, **setting)
    return Bout(scenario, initiative=[each["name"] for each in scenario["combatants"]])


def lost(result, track="health", who="Foe"):
    return result.combatants[who].harm[track]


def conditions(result, who="Foe"):
    return set(result.combatants[who].conditions)


def dice_of(result, roll):
    return next(
        step.values["dice"]
        for step in result.steps
        if step.rule.startswith(roll) and "result" in step.values and "dice" in step.values
    )


def rounds_until_free(fight, condition, who="Foe"):
    """How many of its own turns it spends with the condition."""
    turns = 0
    while True:
        fight.until_turn_of(who)
        if not fight[who].has(condition):
            return turns
        turns += 1


PLAIN = "2d6"
MINOR_EDGE, MAJOR_EDGE = "3d6, keeping the best 2", "4d6, keeping the best 2"
MINOR_OBSTACLE, MAJOR_OBSTACLE = "3d6, keeping the worst 2", "4d6, keeping the worst 2"

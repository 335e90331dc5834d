"""For each game, a scenario and the actions that put every kind of thing on its agenda."""


def _combatant(name, side, *weapons, **fields):
    return {"name": name, "side": side, "weapons": list(weapons), **fields}


def _attack(attacker, target, weapon, dice=None, **fields):
    return "attack", {"attacker": attacker, "targets": [target], "weapon": weapon, **fields}, dice


def _starwars_weapon(name, qualities, skill="Ranged [Heavy]"):
    return f"{name} ({skill}; Damage 8; Critical 1; Range [Long]; {qualities})"


def _critical(attacker, target, weapon, total):
    dice = {"attack": "1 success, 1 advantage", "critical": 50}
    return _attack(attacker, target, weapon, dice, spend=["critical"], critical_bonus=total - 50)


_TOUGH = {"type": "nemesis", "wound_threshold": 60, "strain_threshold": 30}
_SHIP = {"type": "vehicle", "silhouette": 4, "armor_rating": 2, "hull_threshold": 40, "system_threshold": 20}
_STARWARS = (
    [
        _combatant(
            "Gunner",
            "crew",
            _starwars_weapon("Flamer", "Burn 3, Ensnare 2"),
            _starwars_weapon("Missile tube", "Guided 2, Limited Ammo 3, Slow-Firing 2"),
            _starwars_weapon("Mortar", "Prepare 2"),
            **_TOUGH,
        ),
        _combatant("Freighter", "crew", _starwars_weapon("Cannon", "Accurate 1", "Gunnery"), **_SHIP),
        *(_combatant(name, "guild", **_TOUGH) for name in ("Hunter", "Tracker", "Slicer")),
        _combatant("Cutter", "guild", **_SHIP),
    ],
    [
        _attack(
            "Gunner", "Hunter", "Flamer", {"attack": "1 success, 4 advantage"}, spend=["burn", "ensnare"]
        ),
        _attack("Gunner", "Hunter", "Missile tube", {"attack": "1 failure, 3 advantage"}, spend=["guided"]),
        _critical("Gunner", "Hunter", "Flamer", 135),
        _critical("Gunner", "Tracker", "Flamer", 145),
        _critical("Freighter", "Cutter", "Cannon", 130),
        _critical("Gunner", "Slicer", "Flamer", 78),
        ("prepare", {"who": "Gunner", "weapon": "Mortar"}, None),
        ("aim", {"who": "Gunner"}, None),
        ("move", {"who": "Tracker"}, None),
    ],
)

_STATS = {"body": 8, "mind": 6, "soul": 6, "health": 400}
_BESM_WEAPONS = {
    "Foxfire": "Continuing 2, Flare: Sight, Range 3; Ammo 2",
    "Venom": "Continuing: hourly, Range 3",
    "Curse": "Incurable 2, Range 3; Charges",
    "Bite": "Vampiric 4, Drain: Body, Range 3",
    "Turret": "Helper, Penetrating, Range 3",
    "Rocket": "Range 3; Stoppable 2",
    "Seeker": "Homing: heat, Range 3",
    "Beam": "Range 3; Activation 2",
}
_HIT, _NEAR_MISS = {"attack": 11, "defence": 3}, {"attack": 6, "defence": 7}
_BESM = (
    [
        _combatant(
            "Witch",
            "coven",
            *(f'Weapon Level 12 "{name}" ({traits})' for name, traits in _BESM_WEAPONS.items()),
            **_STATS,
        ),
        _combatant("Monk", "temple", 'Weapon Level 3 "Staff" (Reach)', force_field=2, **_STATS),
    ],
    [
        _attack("Witch", "Monk", "Seeker", _NEAR_MISS),
        *(_attack("Witch", "Monk", name, _HIT) for name in list(_BESM_WEAPONS)[:-2]),
        ("prepare", {"who": "Witch", "weapon": "Beam"}, None),
        ("force-field", {"who": "Monk"}, None),
        ("pass-time", {"rounds": 1}, None),
    ],
)

_GURPS = (
    [
        _combatant(
            "Alchemist",
            "town",
            {
                "name": "Stun gas",
                "skill": 16,
                "max_range": 40,
                "area": 3,
                "resist": "HT-4",
                "ignores_dr": True,
            },
            "Musket: 4d pi++; range 100/1500; Acc 2; shots 1(15); skill 16",
            at=[0, 0],
        ),
        _combatant("Orc", "raiders", "Axe: sw+2 cut; reach 1; skill 12", at=[9, 0], hp=30),
        _combatant("Goblin", "raiders", "Knife: thr imp; reach 1; skill 11", at=[0, 9], hp=20),
    ],
    [
        _attack("Alchemist", "Orc", "Stun gas", {"attack": 9, "resist": 16}),
        _attack("Alchemist", "Goblin", "Musket", {"attack": 9, "damage": 9}),
        ("reload", {"who": "Alchemist"}, None),
        ("aim", {"who": "Alchemist"}, None),
        ("lie-down", {"who": "Goblin"}, None),
    ],
)

_COUNTS = (
    [
        _combatant("Archer", "gate", "bow", prowess=6, pain_limit=40),
        _combatant("Guard", "gate", "sword", prowess=6, pain_limit=40),
        _combatant("Scout", "gate", "dagger", prowess=4, pain_limit=40),
        _combatant("Raider", "raiders", "handaxe", prowess=5, pain_limit=40, defends="active"),
        _combatant("Looter", "raiders", "dagger", prowess=3, pain_limit=40),
    ],
    [
        ("ready", {"who": "Archer"}, None),
        _attack("Guard", "Raider", "sword"),
        ("move", {"who": "Scout", "to": "bowshot", "counts": 9}, None),
        ("declare", {"who": "Looter", "what": "picks the lock", "counts": 9}, None),
        *[("next", {}, None)] * 4,
        ("aim", {"who": "Archer", "counts": 1}, None),
        ("wait", {"who": "Guard", "counts": 6}, None),
        ("next", {}, None),
        ("loose", {"who": "Archer"}, None),
    ],
)

SCRIPTS = {"starwars": _STARWARS, "besm": _BESM, "gurps": _GURPS, "counts": _COUNTS}

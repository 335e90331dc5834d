"""Random homebrew for the contract suite."""

from fracas.games.besm.traits.vocabulary import MODIFIERS

TESTS = [
    {},
    {},
    {"target_is": "dragon"},
    {"target_has": "hexed"},
    {"target_has": "not fallen"},
    {"attack_type": "melee"},
    {"health_percent": {"most": 75}},
    {"target_has_acted": False},
]


def modifiers(generator, use):
    names = sorted(name for name, each in MODIFIERS.items() if not use or use in each.uses)
    return {name: generator.choice([-1, 1, 2, "rank"]) for name in generator.sample(names, 4)}


def with_random_homebrew(scenario, generator):
    def row(name, kind, **parts):
        return {
            "name": name,
            "kind": kind,
            "when": generator.choice(TESTS),
            "modifiers": modifiers(generator, parts.get("use")),
        } | parts

    def use(when):
        return generator.choice(
            [{}, {"use": when, "cost": {"energy": 20}}, {"use": when, "per": "encounter"}]
        )

    inflicts = {"condition": "hexed", "lasts": 2, "on": generator.choice(["target", "owner", "allies"])}
    ace, foe, *others = scenario["combatants"]
    return scenario | {
        "homebrew": [
            row("Hex", "attribute", inflicts=inflicts, **use("attack")),
            row("Ward", "attribute", **use("reaction")),
            row("Flaw", "defect"),
            row("hexed", "condition", each_turn={"health": generator.choice([3, -3])}),
        ],
        "combatants": [
            ace | {"attributes": ["Hex 2"]},
            foe | {"attributes": ["Ward"], "defects": ["Flaw"]},
            *others,
        ],
    }

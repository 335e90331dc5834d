from contextlib import suppress
from random import Random
from typing import ClassVar

from fracas import FracasError
from fracas.games.counts.armor import ARMORS, SHIELDS
from fracas.games.counts.weapons.model import EXAMPLES
from fracas.testing import Bout, Contract, Proof
from tests.games.counts.table import fighter, pains, scene, swing

BUCKLER = {"shield": {"name": "buckler", "bonus": 1}}
OWN_WEAPONS = ["Pike: large, Reach", {"name": "dagger", "effort": [1, 4], "notes": "venom"}]
ODD_WEAPONS = ["Saber: medium, Odd 2", "Glaive: large, Reach, Odd", "Dart: quick, Odd"]


def random_homebrew(generator):
    """The property Odd, and the condition that it inflicts."""
    pick = generator.choice

    attacking, defending = ("offense", "damage", "protection_ignored"), ("defense", "protection")

    def modifiers(names=attacking + defending):
        return {name: pick([-2, 1, "rank", "pain"]) for name in generator.sample(names, 2)}

    when = pick([{}, {"target_has": "not shaken"}, {"target_pain": {"least": 2}}, {"target_busy": True}])
    inflicts = {"condition": "shaken", "lasts": pick([2, 5]), "on": pick(["target", "owner", "allies"])}
    parts = [
        {"modifiers": modifiers(), "inflicts": inflicts},
        {"modifiers": modifiers(attacking), "inflicts": inflicts, "use": "attack", "cost": {"pain": 1}},
        {"modifiers": modifiers(defending), "use": "reaction", "per": "encounter"},
        {"inflicts": inflicts, "use": "action"},
    ]
    each_turn = pick([None, {"pain": 1}, {"pain": -1}])
    return [
        {"name": "Odd", "kind": "property", "ranks": 2, "when": when, **pick(parts)},
        {"name": "shaken", "kind": "condition", "modifiers": modifiers(), "each_turn": each_turn},
    ]


def one_exchange(scenario):
    fight = Bout(scenario)
    for who in fight.actors:
        fight.do("attack", attacker=who)
    while fight["Attacker"].due:
        fight.next()
    return pains(fight)


def against_a_sword(weapon, **attack):
    return scene(fighter("Attacker", weapon, pain_limit=4), fighter("Target", "sword"), **attack)


def shot_while_stabbed(aim):
    return scene(fighter("Attacker", "thrown weapon"), fighter("Target", "sword"), aim=aim)


def lands_at_all(scenario):
    return one_exchange(scenario)["Target"] > 0


class TestCounts(Contract):
    game = "counts"
    proofs: ClassVar = {
        "Reach": Proof(against_a_sword("staff, Reach"), against_a_sword("staff"), one_exchange),
        "Rush": Proof(swing(shift=-1), swing()),
        "Take Care": Proof(swing(shift=1), swing()),
        "Careful Aim": Proof(swing("bow", aim=2), swing("bow")),
        "Held Shot": Proof(shot_while_stabbed(aim=3), shot_while_stabbed(aim=0), lands_at_all),
        "Shieldwork": Proof(swing(at=BUCKLER, defense="shieldwork"), swing(at=BUCKLER, defense="active")),
        "Cast Lots": Proof(swing(rules={"lots": {"miss": 1, "0": 1}}), swing()),
        "Test Your Mettle": Proof(swing(at={"pain_limit": 5}), swing()),
    }

    def generate(self, generator):
        pick, between = generator.choice, generator.randint

        homebrew = pick([[], random_homebrew(generator)])

        def combatant(name, side):
            return fighter(
                name,
                *generator.sample(ODD_WEAPONS, bool(homebrew)),
                *generator.sample([*EXAMPLES, *OWN_WEAPONS], between(0, 2)),
                side=side,
                prowess=between(1, 8),
                armor=pick([*ARMORS, {"protection": 2, "bulk": 1}]),
                protection=pick([0, 0, 1]),
                shield=pick([None, *SHIELDS, BUCKLER["shield"]]),
                defense_bonus=pick([0, 0, -1, 1]),
                bulk=between(0, 2),
                defends=pick(["none", "active"]),
                pain=between(0, 3),
                pain_limit=pick([None, 5, 12]),
            )

        rules = {
            "lots": pick([None, {"-2": 1, "0": 3, "2": 1}, {"miss": 1, "hit": 1, "1": 2}]),
            "negative_accuracy_lowers_damage": pick([False, True]),
            "held_shot_lost_on": pick(["damage", "pain"]),
            "maneuver_counts": pick([0, 0, 2]),
            "move_counts": pick([None, 3]),
        }
        return scene(
            *(combatant(name, side) for name, side in zip("ABCD", "xyxy"[: between(2, 4)], strict=False)),
            rules=rules,
            **pick(
                [{}, {}, {}, {"shift": between(-2, 2)}, {"aim": between(1, 3)}, {"effort": between(2, 4)}]
            ),
            defense=pick([None, "none", "active", "shieldwork"]),
            shield_applies=pick([True, True, False]),
            circumstance=pick([0, 0, -2, 1]),
            strike_first=pick([True, False]),
            distance=pick(["arm's reach"] * 5 + ["spear's reach", "bowshot", "flight"]),
        ) | {"homebrew": homebrew}


def test_any_run_of_actions_even_overruled_keeps_the_clock_sound():
    for seed in range(40):
        generator = Random(seed)
        fight = Bout(TestCounts().generate(generator), seed=seed)
        for _ in range(60):
            before = fight.fight.time
            with suppress(FracasError):
                fight.take(any_action(fight, generator))
            if generator.random() < 0.4:
                fight.next()
            assert fight.fight.time >= before, seed
            for each in fight.fight.combatants.values():
                assert all(entry.when.time >= fight.fight.time for entry in each.due), seed
                assert sum(entry.kind != "each_turn" for entry in each.due) <= 1, seed


def any_action(fight, generator):
    pick, kind = generator.choice, generator.choice(fight.fight.game.actions)
    who, other = generator.sample(list(fight.fight.combatants), 2)
    fields = {
        **dict.fromkeys(("who", "attacker"), who),
        **dict.fromkeys(("target", "targets"), other),
        "counts": pick([1, 2, 4]),
        "shift": pick([0, 0, -5, 1]),
        "aim": pick([0, 0, 2]),
        "after": pick([None, 0, 2]),
        "to": pick(["arm's reach", "spear's reach", "flight"]),
        "faster_than_stride": pick([True, False]),
        "result": pick(["holds", "holds", "out"]),
        "what": "shout",
        "trait": "Odd",
        "pain": 3,
    }
    return fight.order(kind.id, **{key: fields[key] for key in fields if key in kind.model_fields})

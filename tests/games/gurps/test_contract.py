from fracas.testing import Contract, Proof
from tests.games.gurps.attack.proofs import MODIFIER_PROOFS
from tests.games.gurps.table import bout, person, scene, wall
from tests.games.gurps.traits.worked import WORKED

WEAPONS = [
    "1d burn; cone 8x4; dissipation",
    "1d+3 cr; cone; range 8; 1/2D 3",
    "1d tox; area 2; dissipation",
    "1d(2) cr ex",
    "1 cr ex [1d-4]",
    "HT-2; area 2; ignores DR; effect coughing",
    "1 tox; HT-3; area 1; effect paralyzed",
    "1 fat; HT-1(0.5); cone 8x4; dissipation",
    "1d cor; area 4; emanation",
    "2 tox; area 1; persistent 3; drifting",
    "1d-3 pi; follow-up 2 tox, cyclic 2, HT",
    "1d pi; RoF 5; Rcl 3; shots 6(2); Acc 2",
    "sw+2 cut; reach 1-4",
    "thr+9 imp; range x1/x2",
]

TRAITS = [
    *(
        "Berserk",
        "Ablative 2",
        "Tough Skin",
        "Unkillable (Bane: Fire)",
        "Supernatural Durability",
        "Combustible",
    ),
    *("Regeneration (Very Fast; not vs. fire)", "Unnatural", "Hard to Kill 2", "Doesn't Breathe", "No Eyes"),
]
TESTS = [
    {},
    {"target_has": "prone"},
    {"target_has": "not stunned"},
    {"attacker_has": "not marked"},
    {"owner_has": "marked"},
    {"yards": {"most": 3}},
    {"attack": "area"},
    {"target_has_acted": False},
]
MODIFIERS = ["skill", "damage", "dodge", "defense", "dr", "skill_against", "ht_rolls", "shock", "move"]


def random_homebrew(generator):
    def modifiers():
        return {name: generator.choice([-2, -1, 1, 7]) for name in generator.sample(MODIFIERS, 2)}

    marks = {
        "condition": "marked",
        "lasts": generator.randint(1, 2),
        "on": generator.choice(["target", "owner"]),
    }
    return [
        {"name": "Knack", "kind": "trait", "when": generator.choice(TESTS), "modifiers": modifiers()},
        {"name": "Marking", "kind": "trait", "when": generator.choice(TESTS), "inflicts": marks},
        {"name": "marked", "kind": "condition", "modifiers": modifiers()},
    ]


def weapon_proof(having, lacking, **sheet):
    people = person(at=(3, 0), dr=2, **sheet), person("Other", (4, 1))
    return Proof(scene(having, *people), scene(lacking, *people))


def sheet_proof(**sheet):
    return Proof(scene("2d imp", person(**sheet)), scene("2d imp"))


def parry_proof(trait, blow="1 cut", parrying=None, observe=None):
    """The trait is on the parrying weapon if that is given, and otherwise on the blow."""

    def duel(more):
        weapon = f"{parrying}{more}" if parrying else "1 cr; innate"
        target = person(at=(1, 0), defense="parry", retreats=True, weapons=[f"{weapon}; reach 1; skill 12"])
        return scene(f"{blow}{'' if parrying else more}; reach 1", target)

    return Proof(duel(f"; {trait}"), duel(""), *filter(None, [observe]))


def odds_after_the_targets_attack(scenario):
    fight = bout(scenario)
    fight.next()
    fight.do("attack", {"attack": 15})
    fight.next()
    return fight.odds("attack").combatants["Target"].harm


class TestGurps(Contract):
    game = "gurps"
    proofs = {
        **MODIFIER_PROOFS,
        "Unbalanced": parry_proof("Unbalanced", parrying="1 cr", observe=odds_after_the_targets_attack),
        "Fencing": parry_proof("Fencing", parrying="1 imp"),
        **{name: parry_proof(name, parrying="1 cr; innate") for name in ("Boxing", "Karate", "Striker")},
        "Flail": parry_proof("Flail"),
        "Swung": parry_proof("Swung", "1 imp"),
        "Thrust": parry_proof("Thrust"),
        "Area Effect": weapon_proof("1d burn; area 2", "1d burn"),
        "Armor Divisor": weapon_proof("1d(2) burn", "1d burn"),
        "Cone": weapon_proof("1d burn; cone 9x9", "1d burn"),
        "Dissipation": weapon_proof("1d burn; cone 9x9; dissipation", "1d burn; cone 9x9"),
        "Emanation": weapon_proof("1d burn; area 3; emanation", "1d burn; area 3"),
        "Explosion": weapon_proof("1d burn ex", "1d burn; area 2"),
        "Fragmentation": weapon_proof("1d burn ex [1d-3]", "1d burn ex"),
        "Ignores DR": weapon_proof("1d burn; ignores DR", "1d burn"),
        "Rapid Fire": weapon_proof("1d burn; RoF 2", "1d burn"),
        "Resistible": weapon_proof("1d burn; HT-2", "1d burn"),
        "Unliving": sheet_proof(tolerance="unliving"),
        "Homogeneous": sheet_proof(tolerance="homogeneous"),
        "Diffuse": sheet_proof(tolerance="diffuse"),
        "Flying": Proof(scene("1d burn; area 2", person(flying=True)), scene("1d burn; area 2")),
        "Underwater": Proof(
            scene("1d burn; area 2", person(traits=["Underwater"])), scene("1d burn; area 2")
        ),
        **{name: each.proof for name, each in WORKED.items()},
    }

    def generate(self, generator):
        pick = generator.choice
        weapon = pick(WEAPONS)

        homebrew = random_homebrew(generator) if generator.random() < 0.5 else []
        traits = [each["name"] for each in homebrew if each["kind"] == "trait"]

        def victim(name):
            return person(
                name,
                (generator.randint(2, 4), generator.randint(-1, 1)),
                hp=pick([4, 10, 25]),
                injury=pick([0, 0, 7]),
                ht=pick([9, 12, 17]),
                sm=pick([-1, 0, 1]),
                dr=pick([0, 1, {"torso": {"all": 3, "cr": 1}, "eye": 0}]),
                dives=pick([True, False, None]),
                retreats=pick([True, None]),
                flying=pick([True, False]),
                shield=pick([None, 14]),
                tolerance=pick(["living", "living", "unliving", "homogeneous", "diffuse"]),
                high_pain_threshold=pick([True, False]),
                traits=[*traits, *generator.sample(TRAITS, pick([0, 0, 2]))],
                weapons=[f"{pick(WEAPONS)}; skill 12"],
            )

        # Fragments give a victim very many states, so to keep the repeats quick they get just one.
        names = ["Target"] if "[" in weapon else ["Target", "Other"][: pick([1, 1, 2])]
        return scene(
            f"{weapon}; skill {pick([12, 18])}",
            *map(victim, names),
            attacker={"dr": 30, "st": 11, "hp": 11, "traits": traits},
            homebrew=homebrew,
            attack={"aim": pick([0, 2]), "modifier": pick([0, -1]), "location": pick([None, None, "arm"])},
            rules={"grid": pick(["open", "hex"]), "eyes_count": pick([True, False])},
            walls=pick([[], [wall((1.5, 0.3), (2.5, 2), 2) | {"solid": pick([True, False])}]]),
            wind=[0, 1],
        )

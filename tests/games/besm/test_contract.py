from contextlib import suppress

import fracas
from fracas.games.besm.traits.hooks import REGISTRY, CharacterTrait
from fracas.games.besm.weapons.design import printed
from fracas.testing import Bout, Contract, Proof
from tests.games.besm.random_homebrew import with_random_homebrew
from tests.games.besm.table import TRAITS, arm, extra, scene

DETAILS = {
    "Continuing": ["", "hourly", "daily"],
    "Drain": ["Body", "Mind", "Soul"],
    "Exclusive": ["dragon"],
    "Flare": ["Sight", "Hearing", "smell"],
    "Homing": ["radar"],
    "Tag": ["silver"],
    "Targetted": ["dragon", "Foe"],
}
OPTIONS = {
    "Autofire": [{"spray": True}, {"single_shot": True}],
    "Backblast": [{"behind": ["Pal"]}],
    "Contact": [{"brief_contact": True}],
    "Flare": [{"looking_away": ["Foe"]}],
    "Flexible": [{"manoeuvre": "trip"}, {"manoeuvre": "disarm"}],
    "Indirect": [{"indirect": True}],
    "Ingest": [{"swallowed": False}],
    "Quake": [{"bystanders": ["Pal"]}],
    "Selective": [{"spare": ["Imp"]}],
    **{name: [{"targets": ["Foe", "Imp"]}] for name in ("Area", "Spreading", "Targets")},
}
DEFENCES = {
    "armour_rating": [3, 5, 12],
    "force_field": [1, 3],
    "immutable": [1],
    "mind_shield": [2],
    "health": [8, 30],
    "body": [1, 9],
    "incorporeal": [True],
    "living": [False],
    "tags": [["dragon"]],
    "sensory_block": [["radar"]],
    "undetectable": [["radar"]],
}
# Those that only ask for a ruling would crowd out the rest.
RULED = [
    trait for trait in TRAITS if trait.name != "Linked" and not (trait.kind == "limiter" and trait.left_to_gm)
]


def random_traits(generator, count):
    kinds = generator.sample(RULED, count)
    kinds += [
        trait
        for trait in TRAITS
        if trait not in kinds and any(trait.name in kind.needs[:1] for kind in kinds)
    ]
    return [
        kind(generator.choice(kind.legal_ranks[:3] or [0]), generator.choice(DETAILS.get(kind.name, [""])))
        for kind in kinds
    ]


def random_arm(generator, traits, name):
    return arm(", ".join(map(printed, traits)), generator.randint(-1, 5), name)


def later(action, dice=None, **fields):
    """Observes the harm done by an attack that hits, and then by another action."""

    def observe(scenario):
        fight = Bout(scenario, initiative=[each["name"] for each in scenario["combatants"]])
        fight.do("attack", {"attack": 12, "defence": 2})
        fight.until_turn_of("Ace")
        report = fight.do(action, dice, **fields)
        return report.hit, [dict(each.harm) for each in fight.fight.combatants.values()]

    return observe


def proof(traits, besides="", *observe, **setting):
    return Proof(scene(f"{besides}, {traits}", **setting), scene(besides, **setting), *observe)


def allowed(traits, besides, **fields):
    """For a trait without which the attack's fields would be refused."""
    crowd = [extra("Imp", aboard="Ace")]
    return Proof(scene(f"{besides}, {traits}", others=crowd, **fields), scene(besides, others=crowd))


PLAIN = "Accurate Autofire Blight Contagious Continuing Deplete Duration Enervation Flare"
PLAIN += " Inaccurate Incapacitating Inconspicuous Ingest Irritant Quake Spreading Tangle Trap Unreliable"
ARMOURED = {"foe": {"armour_rating": 10, "force_field": 1}}
BOTH = {"targets": ["Foe", "Imp"]}


def points(scenario):
    return Bout(scenario)["Ace"].weapon().design.points


def listed(who, entry, *observe, traits="", field="attributes", **setting):
    """For an Attribute or a Defect of Ace's or of Foe's."""
    rest = setting.pop(who, {})
    having, lacking = (scene(traits, **setting, **{who: rest | own}) for own in ({field: [entry]}, {}))
    return Proof(having, lacking, *observe)


def defect(who, entry, *observe, **setting):
    return listed(who, entry, *observe, field="defects", **setting)


def statuses(scenario):
    return [each["status"] for each in fracas.check(scenario).to_dict()["traits"]]


def twice(scenario):
    return fracas.odds(scenario, repeat=2).odds


def while_blinded(scenario):
    fight = Bout(scenario, initiative=["Foe", "Ace"])
    fight.do("attack", {"attack": 12, "defence": 2, "flare": 2})
    fight.next()
    return fight.odds("attack").hit


def aces_gauges(scenario):
    fight = Bout(scenario)
    return fight.fight.game.gauges(fight["Ace"])


def bane(scenario):
    fight = Bout(scenario)
    with suppress(fracas.FracasError):
        fight.do("bane", target="Foe")
    return fight["Foe"].harm["health"]


def fists(entry, *observe):
    return listed("ace", entry, *observe, weapon="Unarmed")


DAZZLER = {"foe": {"weapons": [arm("Flare")]}}
CHARACTER_PROOFS = {
    **{
        trait.name: listed("ace", trait.name, statuses, field=f"{trait.kind}s")
        for trait in REGISTRY.of(CharacterTrait).values()
        if trait.status in ("no_effect", "reminder")
    },
    **{
        name: listed("ace", name)
        for name in ("Attack Mastery", "Massive Damage", "Superstrength", "Melee Attack", "Mulligan")
    },
    **{name: listed("foe", name) for name in ("Defence Mastery", "Armour", "Force Field", "Melee Defence")},
    **{name: listed("ace", name, aces_gauges) for name in ("Tough", "Energised")},
    **{name: listed("foe", name, traits="Range") for name in ("Ranged Defence", "Reflection")},
    **{name: defect("ace", name) for name in ("Inept Attack", "Reduced Damage")},
    "Size": listed("ace", "Size 1"),
    "Achilles Heel": defect("foe", "Achilles Heel: arm"),
    "Awkward Size": defect("foe", "Awkward Size", traits="Range"),
    "Bane": defect("foe", "Bane", bane),
    "Blind Fighting": listed("ace", "Blind Fighting", while_blinded, **DAZZLER),
    "Blind Shooting": listed("ace", "Blind Shooting", while_blinded, traits="Range", **DAZZLER),
    "Brutal": fists("Brutal"),
    "Combat Technique": fists("Combat Technique: Brutal"),
    "Enemy Attack": listed("ace", "Enemy Attack: Foe"),
    "Enemy Defence": listed("foe", "Enemy Defence: Ace"),
    "Extended Range": listed(
        "ace", "Extended Range", lambda scenario: refused(scenario, "attack"), traits="Range", distance=6
    ),
    "Extra Actions": listed("ace", "Extra Actions", twice, foe={"attributes": ["Regeneration"]}),
    "Fragile": defect("ace", "Fragile", aces_gauges),
    "Healing": listed("ace", "Healing", lambda scenario: refused(scenario, "healing")),
    "Immutable": listed("foe", "Immutable", traits="Insidious"),
    "Inept Defence": defect("foe", "Inept Defence"),
    "Lethal Blow": fists("Lethal Blow", later("pass-time", hours=1)),
    "Lightning Reflexes": listed(
        "foe", "Lightning Reflexes", lambda scenario: [Bout(scenario, seed=n).actors for n in range(20)]
    ),
    "Mind Shield": listed("foe", "Mind Shield", traits="Psychic"),
    "Ranged Attack": listed("ace", "Ranged Attack", traits="Range"),
    "Regeneration": listed("foe", "Regeneration", twice),
    "Superspeed": listed("ace", "Superspeed", lambda scenario: refused(scenario, "move", metres=80)),
    "Tag": proof("Tag: silver", foe={"defects": ["Achilles Heel: silver"]}),
}


def refused(scenario, action, **fields):
    fight = Bout(scenario, initiative=["Ace", "Foe"])
    return fight.order(action, **fields).refusal(fight.fight)


ATTRIBUTES = ["Extra Actions", "Regeneration 2", "Size -1", "Size 1", "Melee Attack", "Ranged Defence"]
ATTRIBUTES += ["Mulligan", "Reflection", "Healing 3", "Brutal", "Blind Fighting", "Extended Range"]
DEFECTS = ["Achilles Heel: arm", "Inept Defence: melee", "Reduced Damage", "Awkward Size"]


def with_random_characters(scenario, generator):
    ace, foe, *others = scenario["combatants"]
    ace, foe = (
        each | {"attributes": generator.sample(ATTRIBUTES, 3), "defects": generator.sample(DEFECTS, 1)}
        for each in (ace, foe)
    )
    rules = {"energy_on_rolls": generator.random() < 0.3}
    return scenario | {"combatants": [ace, foe, *others], "rules": rules}


class TestBesm(Contract):
    game = "besm"
    scenarios = 40
    proofs = {
        **CHARACTER_PROOFS,
        **{trait.name: proof(trait.name) for trait in TRAITS if trait.left_to_gm},
        **{name: proof(name) for name in PLAIN.split()},
        **{
            name: proof(name, **ARMOURED)
            for name in ("Insidious", "Non-Penetrating", "Penetrating", "Piercing", "Psychic")
        },
        **{name: proof(f"{name} 3", "", later("attack")) for name in ("Activation", "Ammo", "Charges")},
        "Alt-Munition": proof("Alt-Munition", "", points),
        "Area": allowed("Area", "", **BOTH),
        "Aura": proof("Aura", "", later("touch", target="Foe")),
        "Backblast": proof("Backblast 2"),
        "Drain": proof("Drain: Mind"),
        "Exclusive": proof("Exclusive: dragon"),
        "Fieldless": proof("Fieldless", ace={"force_field": 1}),
        "Flexible": allowed("Flexible", "", manoeuvre="trip"),
        "Hands": proof("Hands", ace={"free_hands": 1}),
        "Helper": allowed("Helper", "", attacker="Imp", mount="Ace", targets=["Foe"]),
        "Homing": proof("Homing: radar"),
        "Incorporeal": Proof(scene(foe={"incorporeal": True}), scene()),
        "Incurable": proof("Incurable", "", later("heal", target="Foe", points=5)),
        "Indirect": allowed("Indirect", "Range", indirect=True),
        "Linked": Proof(
            *(scene(ace={"weapons": [arm(), arm(link, name="Venom")]}) for link in ("Linked: Arm", ""))
        ),
        "Multidimensional": proof("Multidimensional", foe={"incorporeal": True}),
        "Muscle": proof("Muscle", "Range", ace={"superstrength": 1}),
        "Potent": proof("Potent", "", later("check", {"check": 4}, weapon="Arm")),
        "Range": proof("Range", ace={"superstrength": 1}),
        "Reach": Proof(
            scene("Reach"), scene(), lambda scenario: Bout(scenario, initiative=["Foe", "Ace"]).actors
        ),
        "Selective": Proof(
            scene("Area, Selective", others=[extra("Imp")], spare=["Imp"], **BOTH),
            scene("Area", others=[extra("Imp")], **BOTH),
        ),
        "Stoppable": proof("Stoppable 2", "", later("check", {"check": 4})),
        "Stun": proof("Stun", "", later("pass-time", hours=1)),
        "Targets": allowed("Targets", "", **BOTH),
        "Targetted": proof("Targetted: Foe"),
        "Toxic": proof("Toxic", foe={"living": False}),
        "Vampiric": proof("Vampiric 4"),
    }

    def generate(self, generator):
        traits = random_traits(generator, generator.randint(1, 4))
        weapons = [random_arm(generator, traits, "Arm")]
        if generator.random() < 0.2:
            link = ", ".join(["Linked: Arm", *map(printed, random_traits(generator, 1))])
            weapons.append(arm(link, 2, "Venom"))
        attack = {"edge": generator.randint(-2, 2), "defence_edge": generator.randint(-1, 1)}
        attack |= {"surprise": generator.random() < 0.1, "distance": generator.choice([0, 0, 2, 3])}
        for trait in traits:
            attack |= generator.choice([{}, *OPTIONS.get(trait.name, [])])
        foe = {key: generator.choice(DEFENCES[key]) for key in generator.sample(sorted(DEFENCES), 3)}
        foe["weapons"] = [random_arm(generator, random_traits(generator, 2), "Claw")]
        ace = {
            "weapons": weapons,
            "superstrength": generator.randint(0, 1),
            "force_field": generator.randint(0, 1),
        }
        scenario = scene(ace=ace, foe=foe, others=[extra("Imp"), extra("Pal", "us")], **attack)
        if (luck := generator.random()) < 0.4:
            return with_random_homebrew(scenario, generator)
        return with_random_characters(scenario, generator) if luck < 0.7 else scenario

"""A case for each talent, with the figures that the rules give with it and without it.

Hero rolls two Proficiency dice and an Ability die. Its rifle does 8 and its blade 5. Foe has soak 4.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import fracas
from fracas.core.errors import IllegalAction
from fracas.games.starwars.criticals.roll import suffered
from fracas.testing import Bout
from tests.games.starwars.table import blade, foe, hero, letters, minions, rifle, scene

HIT = "1 success"
FISTS = rifle(reach="Engaged", skill="Brawl")
SABER = rifle(reach="Engaged", skill="Lightsaber")


class Case(NamedTuple):
    having: dict
    lacking: dict
    observe: Callable
    expected: tuple
    """What is observed with the talent, and without it."""


def case(talent, observe, expected, own=None, theirs=None, *others, owner="Hero", **attack):
    def scenario(talents):
        sheets = [own or hero(), theirs or foe(), *others]
        return scene(
            *(
                each | {"talents": [*each.get("talents", ()), *talents]} if each["name"] == owner else each
                for each in sheets
            ),
            **{"targets": ["Foe"]} | attack,
        )

    return Case(scenario([talent]), scenario([]), observe, expected)


def foes_case(*given, **attack):
    return case(*given, owner="Foe", **attack)


def with_destiny(plain):
    points = {"destiny": {"light": 1, "dark": 1}}
    return plain._replace(having=plain.having | points, lacking=plain.lacking | points)


def attack(scenario, roll=HIT, **choices):
    return fracas.attack(scenario, seed=0, dice={"attack": roll, "critical": 30}, choices=choices)


def pool(scenario):
    return letters(fracas.odds(scenario))


def pool_using(talent, answer="yes"):
    return lambda scenario: letters(attack(scenario, **{f"use:Hero:{talent}": answer}))


def harm(roll=HIT, who="Foe", track="wounds"):
    return lambda scenario: attack(scenario, roll).combatants[who].harm.get(track, 0)


def has(condition, roll):
    return lambda scenario: condition in attack(scenario, roll).combatants["Foe"].conditions


def start(scenario):
    return Bout(scenario, initiative=[each["name"] for each in scenario["combatants"]])


def play(*steps, then):
    """Takes each step that is legal, and gives what `then` reads. A step is a name, or an action's parts."""

    def observe(scenario):
        fight = start(scenario)
        for step in steps:
            if isinstance(step, str):
                fight.until_turn_of(step)
            elif step[0] != "use" or fight["Hero"].sheet.uses:
                with suppress(IllegalAction):
                    fight.do(step[0], *step[2:], **step[1])
        return then(fight)

    return observe


def use(trait, dice=None, **fields):
    return "use", {"trait": trait, **fields}, dice


def taken(who, track="strain"):
    return lambda fight: fight[who].harm[track]


def next_pool(who, target):
    return lambda fight: letters(fight.do("attack", {"attack": "blank"}, attacker=who, targets=[target]))


def check(skill):
    def observe(scenario):
        steps = start(scenario).do("check", {"check": "blank"}, skill=skill, difficulty=0).steps
        return [str(step.values["change"]) for step in steps if "change" in step.values]

    return observe


def limit(track):
    return lambda scenario: fracas.load(scenario).opening.combatants["Foe"].sheet.thresholds[track]


def first_to_act(scenario):
    return Bout(scenario, dice={"initiative:Hero": HIT, "initiative:Foe": "2 success"}).actors[0]


def ally(name="Ally", **fields):
    return hero(name=name) | fields


def skilled(weapon=None, **ranks):
    return hero(weapon or rifle(), skills={"Ranged (Heavy)": 2, **ranks})


UNSTATED = {key: value for key, value in foe().items() if "soak" not in key and "threshold" not in key}
ARMORED = UNSTATED | {"armor": {"soak": 2}}
SQUAD = minions(name="Squad", side="rebels")
MOVE, AIM = ("move", {"away_from": "Foe"}), ("aim", {})
CLOSE_IN = "move", {"toward": "Foe"}
THREE_WEAPONS = hero(rifle(), blade(), blade(name="Knife"))
DRAW_BLADE, DRAW_KNIFE = ("draw", {"weapon": "Blade"}), ("draw", {"weapon": "Knife"})
RHETORIC = use("Inspiring Rhetoric", {"check": "1 success, 1 advantage"})
TIRADE = use("Scathing Tirade", {"check": "1 success, 2 advantage"})
OPENING = "1 success, 3 threat"
CRITICAL = "1 success, 3 advantage"
MISS = "attack", {}, {"attack": "blank"}


def if_legal(observe):
    def guarded(scenario):
        with suppress(IllegalAction):
            return observe(scenario)
        return None

    return guarded


def critical_suffered(d100, **dice):
    def observe(scenario):
        fight = start(scenario)
        fight.do("attack", {"attack": CRITICAL, "critical": d100} | dice)
        return list(suffered(fight["Foe"]))

    return observe


def wounds_and_criticals(fight):
    return fight["Foe"].harm["wounds"], fight["Foe"].values["criticals"]


def initiative_dice(scenario):
    return next(
        step.values["dice"] for step in Bout(scenario).reports[0].steps if step.rule == "initiative:Hero"
    )


def distance(fight):
    return fight.fight.distance("Hero", "Foe")


def extra_maneuvers(fight):
    return sum(each.has("extra_maneuver") for each in fight.fight.combatants.values())


CASES = {
    # Dice
    "Awkward": case("Awkward", pool, ("yygppkkk", "yygpp"), hero(blade())),
    "Burly": case("Burly 1", pool, ("yygpp", "yygppp"), hero(rifle("Cumbersome 5"))),
    "Dodge": foes_case("Dodge 2", pool, ("yygrrp", "yygppp"), range="long"),
    "Frenzied Attack": case("Frenzied Attack 2", pool, ("yyygpp", "yygpp"), hero(blade())),
    "Intense Focus": case("Intense Focus", pool, ("yyyp", "yygp")),
    "Plated Hide": foes_case("Plated Hide 2", pool, ("yygpkk", "yygp")),
    "Precise Aim": case(
        "Precise Aim 3",
        pool_using("Precise Aim", "rank 3"),
        ("yygpk", "yygpkkk"),
        None,
        foe(ranged_defense=2),
        setback=1,
    ),
    "Quick Strike": case("Quick Strike 2", pool, ("yygbbp", "yygp")),
    "Rain of Death": case("Rain of Death", pool, ("yygp", "yygpp"), hero(rifle("Auto-fire")), auto_fire=True),
    "Stubborn and Dependable": case("Stubborn and Dependable", pool, ("yygpk", "yygpkk"), setback=2),
    "True Aim": case("True Aim 1", pool, ("yyybp", "yygp")),
    "Uncanny Reactions": case(
        "Uncanny Reactions 2", check("Vigilance"), (["Uncanny Reactions: +2 boost"], [])
    ),
    "Kill with Kindness": case(
        "Kill with Kindness 2", check("Leadership"), (["Kill with Kindness: -2 setback"], [])
    ),
    "Plausible Deniability": case(
        "Plausible Deniability 1", check("Coercion"), (["Plausible Deniability: -1 setback"], [])
    ),
    "Uncanny Senses": case("Uncanny Senses 1", check("Perception"), (["Uncanny Senses: +1 boost"], [])),
    **{
        f"{form} Technique": case(f"{form} Technique", pool, ("gggggpp", "gggpp"), hero(SABER, **{which: 5}))
        for form, which in {
            "Ataru": "agility",
            "Makashi": "presence",
            "Niman": "willpower",
            "Shien": "cunning",
            "Soresu": "intellect",
        }.items()
    },
    # Defense, soak and thresholds. With no stated soak, Foe has its Brawn of 3.
    "Sixth Sense": foes_case("Sixth Sense", pool, ("yygpk", "yygp")),
    "Superior Reflexes": foes_case("Superior Reflexes", pool, ("yygppk", "yygpp"), hero(blade())),
    "Armor Master (Improved)": foes_case("Improved Armor Master", pool, ("yygpk", "yygp"), None, ARMORED),
    "Armor Master": foes_case("Armor Master", harm(), (9 - 6, 9 - 5), None, ARMORED),
    "Enduring": foes_case("Enduring 2", harm(), (9 - 5, 9 - 3), None, UNSTATED),
    "Blubber": foes_case("Blubber", harm(), (9 - 4, 9 - 3), None, UNSTATED),
    "Toughened": foes_case("Toughened 2", limit("wounds"), (17, 13), None, UNSTATED),
    "Grit": foes_case("Grit 2", limit("strain"), (14, 12), None, UNSTATED),
    "Resolve": foes_case("Resolve 2", harm(track="strain"), (3, 5), hero(rifle("Stun Damage"))),
    "Moving Target": case("Moving Target 2", play("Foe", then=next_pool("Foe", "Hero")), ("yygpkk", "yygp")),
    "Side Step": case(
        "Side Step 2", play(use("Side Step", rank=1), "Foe", then=next_pool("Foe", "Hero")), ("yygr", "yygp")
    ),
    "Defensive Stance": case(
        "Defensive Stance 2",
        play(use("Defensive Stance"), "Foe", then=next_pool("Foe", "Hero")),
        ("yygrr", "yygpp"),
        hero(blade()),
        foe(blade()),
    ),
    # Damage and criticals
    "Ambush": case("Ambush", harm(), (8, 5), skilled(Stealth=3) | {"conditions": ["cover"]}),
    "Blind Spot": case(
        "Blind Spot", has("critical", "1 success, 2 advantage"), (True, False), hero(conditions=["cover"])
    ),
    "Deadly Accuracy": case("Deadly Accuracy", harm(), (7, 5), skilled()),
    **{
        f"Deadly Accuracy ({skill})": case(
            f"Deadly Accuracy ({skill})",
            harm(),
            (8, 5),
            hero(rifle(skill=skill, reach=reach), skills={skill: 3}),
        )
        for skill, reach in {
            "Brawl": "Engaged",
            "Melee": "Engaged",
            "Lightsaber": "Engaged",
            "Gunnery": "Long",
            "Ranged: Heavy": "Long",
            "Ranged: Light": "Long",
        }.items()
    },
    "Wookiee Rage": case("Wookiee Rage", harm(), (3, 2), hero(blade(), wounds=1)),
    "Powerful Blast": case("Powerful Blast 2", harm("3 advantage"), (4, 2), hero(rifle("Blast 6"))),
    "Sorry About the Mess": case(
        "Sorry About the Mess", has("critical", "1 success, 2 advantage"), (True, False)
    ),
    "Knockdown (talent)": case("Knockdown", has("prone", "2 triumph"), (True, False), hero(blade())),
    "Crippling Blow": case(
        "Crippling Blow",
        play(
            ("attack", {}, {"attack": HIT, "use:Hero:Crippling Blow": "yes"}),
            "Foe",
            ("move", {}),
            then=taken("Foe"),
        ),
        (1, 0),
    ),
    "Acklay's Scything Strike": case("Acklay's Scything Strike", harm(), (7, 5), hero(FISTS, force_rating=2)),
    "Iron Body": case(
        "Iron Body 2", has("critical", "3 success, 3 advantage"), (True, False), weapon="Unarmed"
    ),
    "Master Grenadier": case("Master Grenadier", harm("2 advantage"), (2, 0), hero(rifle("Blast 6"))),
    # Destiny points
    "Soft Spot": with_destiny(case("Soft Spot", harm(), (5 + 4, 5), hero(cunning=4))),
    "Targeted Blow": with_destiny(case("Targeted Blow", harm(), (5 + 3, 5))),
    "Deathblow": with_destiny(case("Deathblow", harm(), (5 + 2, 5))),
    "Bring It Down": with_destiny(case("Bring It Down", harm(), (5 + 6, 5), None, foe(brawn=6))),
    "Temple Training": with_destiny(case("Temple Training", harm(), (5 + 1, 5), skilled(SABER, Lore=1))),
    "Baleful Gaze": with_destiny(
        foes_case("Baleful Gaze", pool, ("yygrp", "yygp"), None, foe(skills={"Coercion": 2}))
    ),
    # Parry and Reflect. Hero has its Brawn of 3 as soak.
    "Parry (Improved)": foes_case(
        "Parry (Improved)",
        harm(OPENING, "Hero"),
        (7 - 3, 0),
        hero(blade()),
        foe(blade(damage="+4"), talents=["Parry 1"]),
    ),
    "Reflect (Improved)": foes_case(
        "Improved Reflect",
        harm(OPENING, "Hero"),
        (9 - 3, 0),
        None,
        foe(talents=["Reflect 1"]),
        range="medium",
    ),
    "Parry (Supreme)": foes_case(
        "Supreme Parry", harm(track="strain"), (1, 3), hero(blade()), foe(talents=["Parry 1"])
    ),
    "Reflect (Supreme)": foes_case(
        "Reflect (Supreme)", harm(track="strain"), (1, 3), None, foe(talents=["Reflect 1"])
    ),
    "Unarmed Parry": foes_case(
        "Unarmed Parry", harm(track="strain"), (2, 3), hero(blade()), foe(talents=["Parry 1"])
    ),
    # The turn. A second maneuver costs 2 strain, and there is no third.
    "Rapid Reaction": case("Rapid Reaction 2", first_to_act, ("Hero", "Foe")),
    "Quick Draw": case("Quick Draw", play(DRAW_BLADE, AIM, then=taken("Hero")), (0, 2), THREE_WEAPONS),
    "Quick Draw (Improved)": case(
        "Improved Quick Draw",
        play(DRAW_BLADE, DRAW_KNIFE, AIM, then=taken("Hero")),
        (0, 2),
        THREE_WEAPONS | {"talents": ["Quick Draw"]},
    ),
    "Jump Up": case(
        "Jump Up", play(("stand", {}), AIM, then=taken("Hero")), (0, 2), hero(conditions=["prone"])
    ),
    "Additional Limbs": case("Additional Limbs", play(AIM, AIM, then=taken("Hero")), (0, 2)),
    "Ponderous": case("Ponderous", play(CLOSE_IN, CLOSE_IN, then=distance), (1, 0), range="medium"),
    "Immobile": case("Immobile", play(MOVE, then=distance), (1, 2)),
    "Momentum": case(
        "Momentum",
        play(CLOSE_IN, CLOSE_IN, ("attack", {}, {"attack": HIT}), then=taken("Foe", "wounds")),
        (2 + 2, 2),
        hero(blade(), ranges={"Foe": "medium"}),
    ),
    "Tactical Evasion": case(
        "Tactical Evasion", play(MOVE, "Foe", then=next_pool("Foe", "Hero")), ("yygrp", "yygpp")
    ),
    # On allies and foes. A group of three minions has two ranks.
    "Tactical Direction": case(
        "Tactical Direction",
        play(use("Tactical Direction"), "Squad", then=next_pool("Squad", "Foe")),
        ("yygbp", "yygp"),
        None,
        None,
        SQUAD,
    ),
    "Overwhelming Fire": case(
        "Overwhelming Fire",
        play(
            use("Overwhelming Fire"),
            *[("attack", {"attacker": "Squad", "targets": ["Foe"]}, {"attack": HIT})] * 2,
            then=taken("Foe", "wounds"),
        ),
        (5, 0),
        None,
        None,
        SQUAD,
    ),
    "Pirate Leader": case(
        "Pirate Leader",
        play(use("Pirate Leader"), "Ally", then=next_pool("Ally", "Foe")),
        ("yygbp", "yygp"),
        None,
        None,
        ally(),
    ),
    "Field Commander": case(
        "Field Commander",
        play(use("Field Commander", {"check": HIT}), *[("aim", {"who": "Ally"})] * 2, then=taken("Ally")),
        (1, 0),
        None,
        None,
        ally(),
    ),
    "Field Commander (Improved)": case(
        "Field Commander (Improved)",
        play(use("Field Commander", {"check": HIT}), then=extra_maneuvers),
        (2, 1),
        hero(presence=1, talents=["Field Commander"]),
        None,
        *map(ally, "ABC"),
    ),
    "Body Guard": case(
        "Body Guard 2",
        play(use("Body Guard", target="Ally"), "Foe", then=next_pool("Foe", "Ally")),
        ("yygrp", "yygp"),
        None,
        None,
        ally(engaged_with=["Hero"]),
    ),
    "Coordinated Assault": case(
        "Coordinated Assault 2",
        play(
            use("Coordinated Assault"),
            "Ally",
            ("attack", {"attacker": "Ally"}, {"attack": "1 success, 2 advantage", "critical": 30}),
            then=lambda fight: fight["Foe"].values["criticals"],
        ),
        (1, 0),
        skilled(Leadership=1),
        None,
        ally(),
    ),
    "Covering Fire": case(
        "Covering Fire",
        play(use("Covering Fire"), "Foe", then=next_pool("Foe", "Ally")),
        ("yygpk", "yygp"),
        None,
        None,
        ally(),
    ),
    "Inspiring Rhetoric": case(
        "Inspiring Rhetoric", play(RHETORIC, then=taken("Ally")), (3, 5), None, None, ally(strain=5)
    ),
    "Inspiring Rhetoric (Improved)": case(
        "Improved Inspiring Rhetoric",
        play(RHETORIC, "Ally", then=next_pool("Ally", "Foe")),
        ("yygbp", "yygp"),
        skilled(Leadership=1),
        None,
        ally(),
    ),
    "Inspiring Rhetoric (Supreme)": case(
        "Inspiring Rhetoric (Supreme)",
        play(use("Inspiring Rhetoric (Supreme)", {"check": HIT}), then=taken("Ally")),
        (4, 5),
        None,
        None,
        ally(strain=5),
    ),
    "Scathing Tirade": case("Scathing Tirade", play(TIRADE, then=taken("Foe")), (3, 0)),
    "Scathing Tirade (Improved)": case(
        "Scathing Tirade (Improved)",
        play(TIRADE, "Foe", then=next_pool("Foe", "Hero")),
        ("yygpk", "yygp"),
        skilled(Coercion=1),
    ),
    "Scathing Tirade (Supreme)": case(
        "Scathing Tirade (Supreme)",
        play(use("Scathing Tirade (Supreme)", {"check": HIT}), then=taken("Foe")),
        (1, 0),
    ),
    "Aura of Command": case(
        "Aura of Command",
        play(
            use("Aura of Command"),
            *[("attack", {"attacker": "Squad", "targets": ["Foe"]}, {"attack": HIT})] * 2,
            then=taken("Foe", "wounds"),
        ),
        (5, 0),
        None,
        None,
        SQUAD,
    ),
    "Inspiring Leadership": case(
        "Inspiring Leadership",
        play(use("Inspiring Leadership", {"check": HIT}), "Ally", MISS, then=taken("Foe", "wounds")),
        (5, 0),
        None,
        None,
        ally(),
    ),
    "Pack Instincts": case(
        "Pack Instincts",
        play(("assist", {"ally": "Ally"}), "Ally", then=next_pool("Ally", "Foe")),
        ("yygbbp", "yygbp"),
        None,
        None,
        ally(engaged_with=["Hero"]),
    ),
    "Body Guard (Improved)": case(
        "Body Guard (Improved)",
        play(
            use("Body Guard", target="Ally"),
            "Foe",
            ("attack", {"targets": ["Ally"]}, {"attack": HIT, "critical": 30}),
            then=taken("Hero", "wounds"),
        ),
        (9 - 3, 0),
        hero(talents=["Body Guard 1"]),
        None,
        ally(engaged_with=["Hero"], wounds=28),
    ),
    # Aiming and range
    "Steady Aim": case(
        "Steady Aim", play(AIM, ("take-cover", {}), then=next_pool("Hero", "Foe")), ("yygbp", "yygp")
    ),
    "Prophetic Aim": case(
        "Prophetic Aim", harm("2 success, 1 despair"), (5, 0), None, None, ally(engaged_with=["Foe"]), aim=1
    ),
    "Sniper Shot": case(
        "Sniper Shot 2",
        if_legal(pool),
        ("yygrrp", None),
        hero(rifle(reach="Short")),
        range="long",
        sniper_shot=True,
    ),
    "Rapid Fire": case(
        "Rapid Fire",
        if_legal(harm("1 success, 2 advantage")),
        (2 * 5, None),
        hero(rifle(skill="Ranged [Light]")),
        auto_fire=True,
    ),
    # Close combat and criticals. Unarmed does Hero's Brawn of 3.
    "Pressure Point": case(
        "Pressure Point",
        harm(track="strain"),
        (3 + 1 + 2, 0),
        skilled(Medicine=2),
        weapon="Unarmed",
        stun=True,
    ),
    "Prey on the Weak": case("Prey on the Weak 2", harm(), (7, 5), None, foe(conditions=["disoriented"])),
    "Precision Strike": case("Precision Strike", has("staggered", CRITICAL), (True, False), hero(blade())),
    "Precision Strike (Improved)": case(
        "Improved Precision Strike",
        lambda scenario: (
            "prone"
            in attack(scenario, CRITICAL, **{"use:Hero:Precision Strike (Improved)": "Bowled Over"})
            .combatants["Foe"]
            .conditions
        ),
        (True, False),
        hero(blade()),
    ),
    "Armor Master (Supreme)": foes_case(
        "Supreme Armor Master", critical_suffered(73), (["Stunned"], ["Hamstrung"])
    ),
    "Makashi Finish": case(
        "Makashi Finish",
        critical_suffered(13, force="2 light"),
        (["Stunned"], ["Sudden Jolt"]),
        hero(SABER, force_rating=1),
    ),
    "Juyo Savagery": with_destiny(
        case("Juyo Savagery", critical_suffered(28), (["Stunned"], ["Discouraging Wound"]), hero(SABER))
    ),
    "Vaapad Control": with_destiny(
        case("Vaapad Control", pool, ("gggrp", "gggrr"), hero(SABER), foe(adversary=2))
    ),
    "Essential Kill": case(
        "Essential Kill",
        play(
            ("attack", {}, {"attack": "blank", "force": "3 light", "critical": 30}), then=wounds_and_criticals
        ),
        ((5, 1), (0, 0)),
        hero(force_rating=2),
    ),
    "Marked for Death": case(
        "Marked for Death",
        play(
            use("Marked for Death"),
            ("attack", {}, {"attack": "1 success, 1 advantage", "critical": 30}),
            then=wounds_and_criticals,
        ),
        ((5, 1), (5, 0)),
        hero(force_rating=1),
    ),
    "Trample": case(
        "Trample",
        play(CLOSE_IN, ("attack", {}, {"attack": HIT}), then=taken("Foe", "wounds")),
        (2 + 2, 2),
        hero(blade(), ranges={"Foe": "short"}),
    ),
    "Force Hunter": case("Force Hunter", pool, ("yygbp", "yygp"), None, foe(force_rating=1)),
    "Cornered Fury": case("Cornered Fury", pool, ("yyypp", "yygpp"), hero(blade()), minions(2)),
    "Duelist's Training": case("Duelist's Training", pool, ("yygbpp", "yygpp"), hero(blade())),
    **{
        name: case(
            name, play(use(name), then=next_pool("Hero", "Foe")), ("yygggp", "yygp"), hero(**{which: 5})
        )
        for name, which in {
            "Works Like a Charm": "presence",
            "Clever Solution": "cunning",
            "Stroke of Genius": "intellect",
        }.items()
    },
    # An ally's or a foe's talent
    "Suppressing Fire": case(
        "Suppressing Fire 2", harm("1 advantage", track="strain"), (2, 0), None, None, ally(), owner="Ally"
    ),
    "Prime Positions": case(
        "Prime Positions 2", harm(), (3, 5), None, foe(conditions=["cover"]), foe(name="Mate"), owner="Mate"
    ),
    "Coordination Dodge": with_destiny(
        foes_case("Coordination Dodge", harm("3 success"), (5, 7), None, foe(skills={"Coordination": 2}))
    ),
    "Overbalance": foes_case(
        "Overbalance",
        lambda scenario: "staggered" in attack(scenario, "3 threat").combatants["Hero"].conditions,
        (True, False),
        hero(blade()),
    ),
    "Side Step (Improved)": case(
        "Improved Side Step",
        play(use("Side Step"), "Foe", ("attack", {}, {"attack": "1 despair"}), then=taken("Foe", "wounds")),
        (8 - 4, 0),
        hero(talents=["Side Step 1"]),
    ),
    "Dodge (Improved)": foes_case(
        "Improved Dodge",
        play(MISS, *[("move", {"who": "Foe", "away_from": "Hero"})] * 2, then=distance),
        (2, 1),
        None,
        foe(talents=["Dodge 1"]),
    ),
    # Initiative and fear
    "Constant Vigilance": case(
        "Constant Vigilance",
        initiative_dice,
        ("2 proficiency", "2 ability"),
        skilled(Vigilance=2) | {"initiative": "cool"},
    ),
    "Cunning Ambusher": foes_case(
        "Cunning Ambusher 2", initiative_dice, ("2 ability, 2 setback", "2 ability")
    ),
    "Fearless": case(
        "Fearless",
        play(("fear", {}, {"fear": "blank"}), then=lambda fight: fight["Hero"].has("afraid")),
        (False, True),
    ),
}


def many_at_once(small):
    """Scenarios in which both sides have talents that read harm, hands, conditions or the order of turns."""
    brawler = ["Frenzied Attack 1", "Wookiee Rage", "Knockdown", "Sorry About the Mess", "Momentum"]
    gunner = [
        "True Aim 1",
        "Quick Strike 1",
        "Powerful Blast 1",
        "Rapid Reaction 1",
        "Deadly Accuracy (Melee)",
    ]
    duelist = ["Parry (Improved) 1", "Unarmed Parry", "Dodge 1", "Additional Limbs"]
    jedi = ["Reflect (Improved) 1", "Reflect (Supreme)", "Moving Target 1", "Resolve 1"]
    return {
        "close combat": scene(hero(blade(), talents=brawler, **small), foe(blade(), talents=duelist)),
        "shooting": scene(hero(rifle("Stun 3, Blast 5"), talents=gunner, **small), foe(talents=jedi)),
        "scene talents": scene(
            hero(blade(), talents=["Precision Strike", "Essential Kill"], force_rating=1, **small),
            foe(talents=["Overbalance", "Supreme Armor Master", "Suppressing Fire 1", "Blind Spot"]),
        ),
        "destiny": scene(hero(talents=["Soft Spot"], **small), foe(talents=["Reflect 1"]))
        | {"destiny": {"light": 1, "dark": 0}},
        "hit back": scene(
            hero(rifle(critical=6), agility=1, skills={}, wound_threshold=4),
            foe(talents=["Reflect (Improved) 1"], strain_threshold=5),
            range="medium",
            threat=["strain*"],
        ),
    }

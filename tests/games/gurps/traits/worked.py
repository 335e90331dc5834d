"""For each trait, a figure with it and without it, worked by hand. The contract suite uses them too."""

from collections.abc import Callable
from typing import NamedTuple

import fracas
from fracas.core.errors import IllegalAction
from fracas.games.gurps import state
from fracas.testing import Proof
from tests.games.gurps.table import HIT, NO_TABLES, bout, person, scene

SURE = {"knockdown:Target": 3, "death:Target": 3, "dodge:Target": 17, "parry:Target": 17, "block:Target": 17}
"""Unless a case says otherwise, the target fails to defend, and makes every other roll."""


class Worked(NamedTuple):
    proof: Proof
    having: object
    lacking: object


def duel(weapon, attacker=(), attack=None, **target):
    return scene(weapon, person(at=(1, 0), **target), attacker=dict(attacker), attack=attack, rules=NO_TABLES)


def play(scenario, **dice):
    entered = (
        {"attack": HIT} | SURE | {f"{name.replace('_', '-')}:Target": roll for name, roll in dice.items()}
    )
    fight = bout(scenario)
    fight.do("attack", entered)
    return fight


def hp(**dice) -> Callable:
    return lambda scenario: play(scenario, **dice)["Target"].harm["hp"]


def held(**dice) -> Callable:
    return lambda scenario: {each.name for each in play(scenario, **dice)["Target"].conditions}


def skill(scenario):
    return next(
        step.values["skill"] for step in fracas.attack(scenario, seed=0).steps if "skill" in step.values
    )


def can_attack(scenario):
    try:
        play(scenario)
    except IllegalAction:
        return False
    return True


def attacks_in_a_turn(scenario):
    fight = play(scenario)
    for made in range(1, 9):
        try:
            fight.do("attack", {"attack": HIT} | SURE)
        except IllegalAction:
            return made
    raise AssertionError("the turn never ends")


def hp_after_two_hits(scenario):
    fight = play(scenario)
    fight.until_turn_of("Attacker")
    fight.do("attack", {"attack": HIT} | SURE)
    return fight["Target"].harm["hp"]


def on_its_turn(look, **dice):
    def observe(scenario):
        fight = play(scenario)
        fight.next({f"{name}:Target": roll for name, roll in dice.items()})
        return look(fight["Target"])

    return observe


def of_target(trait, weapon, observe, having, lacking, attack=None, **sheet):
    others = sheet.pop("traits", [])
    pair = (duel(weapon, attack=attack, traits=traits, **sheet) for traits in ([*others, trait], others))
    return Worked(Proof(*pair, observe), having, lacking)


def of_attacker(trait, weapon, observe, having, lacking, attack=None, **sheet):
    pair = (duel(weapon, {"traits": traits} | sheet, attack, hp=50) for traits in ([trait], []))
    return Worked(Proof(*pair, observe), having, lacking)


def of_weapon(trait, weapon, observe, having, lacking, **sheet):
    return Worked(Proof(duel(f"{weapon}; {trait}", **sheet), duel(weapon, **sheet), observe), having, lacking)


def harms_in_a_simulation(scenario):
    return bool(fracas.simulate(scenario, fights=2, seed=1, limit=5).to_dict()["harm"])


def move(scenario):
    return state.move(bout(scenario)["Attacker"])


def biggest_missile(scenario):
    """The most energy that three seconds of casting can give."""
    for energy in range(9, 0, -1):
        try:
            bout(scenario).do("cast", energy=energy)
        except (IllegalAction, fracas.InvalidInput):
            continue
        return energy
    return 0


SWORD, GAS, SHOT = "4 cut; reach 1", "HT-2; area 2; ignores DR; effect coughing", "4 pi; range 100"
PARRYING = {"defense": "parry", "weapons": ["1 cut; reach 1; skill 12"]}
DOWN = {"prone", "stunned"}

WORKED = {
    # A cut of 4 is 6 injury, less 1.5 for each point of DR.
    "Damage Resistance": of_target("Damage Resistance 2", SWORD, hp(), 3, 6),
    "Nictitating Membrane": of_target(
        "Nictitating Membrane 3", SHOT + "; skill 20", hp(), 4, 16, {"location": "eye"}
    ),
    "Tough Skin": of_target("Tough Skin", "11 cr nkb; reach 1", hp(), 2, 0, dr=12),
    # The first hit of 4 leaves DR 2 of 6.
    "Ablative": of_target("Ablative", SWORD, hp_after_two_hits, 3, 0, dr=6),
    # The first hit of 20 passes nothing and leaves DR 18.
    "Semi-Ablative": of_target("Semi-Ablative", "20 burn; reach 1", hp_after_two_hits, 2, 0, dr=20),
    # DR 10 is 3 against a divisor of 3, and 2 against 5.
    "Hardened": of_target("Hardened 1", "6(5) pi; range 100", hp(), 3, 4, dr=10),
    # 3 pass DR, and 3 x 3 x 1.5 is 13.
    "Vulnerability": of_target("Vulnerability x3: cut", SWORD, hp(), 13, 4, dr=1),
    "Damage Reduction": of_target("Damage Reduction 4", SWORD, hp(), 1, 6),
    "No Vitals": of_target("No Vitals", SHOT, hp(), 4, 12, {"location": "vitals"}),
    "Injury Tolerance": of_target(
        "Injury Tolerance (No Blood, No Vitals)", SHOT, hp(), 4, 12, {"location": "vitals"}
    ),
    "No Brain": of_target("No Brain", SHOT + "; skill 20", hp(), 4, 16, {"location": "eye"}),
    **{
        name: of_target(name, SHOT + "; skill 20", can_attack, False, True, {"location": location})
        for name, location in {
            "No Head": "skull",
            "No Neck": "neck",
            "No Eyes": "eye",
            "No Legs": "leg",
            "Aerial": "foot",
        }.items()
    },
    "No Blood": of_target("No Blood", "4 tox; range 9; Blood Agent", hp(), 0, 4),
    # HT 10 - 2 fails on 11, and succeeds with 3 more.
    "Resistant": of_target("Resistant to Poison", GAS, held(resist=11), set(), {"coughing"}),
    "Immunity": of_target("Immunity to Poison", "4 tox; range 9", hp(), 0, 4),
    "Doesn't Breathe": of_target("Doesn't Breathe", GAS, held(resist=17), set(), {"coughing"}),
    "Sealed": of_target("Sealed", "4 tox; area 2; Contact Agent; ignores DR", hp(), 0, 4),
    "Magic Resistance": of_target(
        "Magic Resistance 3", GAS + "; Magical", held(resist=11), set(), {"coughing"}
    ),
    "Not Subject to Fatigue": of_target(
        "Not Subject to Fatigue", "4 fat; range 9", lambda it: play(it)["Target"].harm["fp"], 0, 4
    ),
    # 6 injury is a major wound, and HT 10 rolls against knockdown.
    "Fit": of_target("Fit", SWORD, held(knockdown=11), set(), DOWN),
    "Very Fit": of_target("Very Fit", SWORD, held(knockdown=12), set(), DOWN),
    "Unfit": of_target("Unfit", SWORD, held(knockdown=10), DOWN, set()),
    "Very Unfit": of_target("Very Unfit", SWORD, held(knockdown=9), DOWN, set()),
    "High Pain Threshold": of_target("High Pain Threshold", SWORD, held(knockdown=13), set(), DOWN),
    "Low Pain Threshold": of_target(
        "Low Pain Threshold", "3 pi; range 9", on_its_turn(lambda who: who.values["shock"]), 6, 3
    ),
    # 3 injury is over a quarter of 10 HP.
    "Berserk": of_target("Berserk (9)", "3 pi; range 9", held(self_control=10), {"berserk"}, set()),
    # 20 injury leaves -1 x HP, and HT 10 rolls against death.
    "Hard to Kill": of_target("Hard to Kill 3", "20 pi; range 9", held(death=13), {"unconscious"}, {"dead"}),
    "Easy to Kill": of_target(
        "Easy to Kill 1", "20 pi; range 9", held(death=10), {"mortally_wounded"}, set()
    ),
    "Brittle": of_target("Brittle", "20 pi; range 9", held(death=11), {"dead"}, {"mortally_wounded"}),
    "Unnatural": of_target("Unnatural", "20 pi; range 9", held(), {"dead"}, set()),
    "Fragile": of_target("Fragile (Unnatural)", "20 pi; range 9", held(), {"dead"}, set()),
    "Combustible": of_target("Combustible", "6 burn; range 9", held(ignition=11), {"burning"}, set()),
    "Unkillable": of_target("Unkillable", "109 pi; range 9", held(), set(), {"dead"}),
    "Supernatural Durability": of_target(
        "Supernatural Durability", "99 pi; range 9", held(), set(), {"dead"}
    ),
    "Hard to Subdue": of_target(
        "Hard to Subdue 2",
        "10 pi; range 9",
        on_its_turn(lambda who: who.has("unconscious"), consciousness=12),
        False,
        True,
    ),
    "Regeneration": of_target(
        "Regeneration (Very Fast)", SHOT, on_its_turn(lambda who: who.harm["hp"]), 3, 4
    ),
    # 7 crushing is a yard for ST 8, and none for ST 10.
    "Skinny": of_target("Skinny", "7 cr; reach 1", lambda it: play(it)["Target"].at, (2, 0), (1, 0)),
    # Dodge is 8, and Parry and Block are 9.
    "Combat Reflexes": of_target("Combat Reflexes", SWORD, hp(dodge=9), 0, 6),
    "Enhanced Dodge": of_target("Enhanced Dodge 2", SWORD, hp(dodge=10), 0, 6),
    "Enhanced Parry": of_target("Enhanced Parry 2", SWORD, hp(parry=11), 0, 6, **PARRYING),
    "Enhanced Block": of_target("Enhanced Block 2", SWORD, hp(block=11), 0, 6, shield=12),
    "Peripheral Vision": of_target("Peripheral Vision", SWORD, hp(dodge=6), 0, 6, {"direction": "behind"}),
    "360° Vision": of_target("360° Vision", SWORD, hp(dodge=8), 0, 6, {"direction": "behind"}),
    # The attacker's skill is 14.
    "Big Eye": of_target("Big Eye", SHOT, skill, 7, 5, {"location": "eye"}),
    "Mind Shield": of_target(
        "Mind Shield 2", "Mind blast: HT-1; range 9", held(resist=11), set(), {"stunned"}
    ),
    "One Eye": of_attacker("One Eye", SHOT, skill, 11, 14),
    "Bad Sight": of_attacker("Bad Sight (Nearsighted)", SWORD, skill, 12, 14),
    "Invisibility": of_target("Invisibility", SWORD, skill, 8, 14),
    "See Invisible": Worked(
        Proof(
            *(duel(SWORD, {"traits": each}, traits=["Invisibility"]) for each in (["See Invisible"], [])),
            skill,
        ),
        14,
        8,
    ),
    "Night Vision": of_attacker("Night Vision 5", SWORD, skill, 12, 7, {"darkness": 7}),
    "Infravision": of_attacker("Infravision", SWORD, skill, 14, 7, {"darkness": 7}),
    "Dark Vision": of_attacker("Dark Vision", SWORD, skill, 14, 4, {"darkness": 10}),
    "Ambidexterity": of_attacker("Ambidexterity", SWORD, skill, 14, 10, {"off_hand": True}),
    "Weapon Bond": of_attacker("Weapon Bond (Rapier)", f"Rapier: {SWORD}", skill, 15, 14),
    "Bad Grip": of_attacker("Bad Grip 2", SWORD, skill, 10, 14),
    "Trained by a Master": of_attacker("Trained by a Master", SWORD, skill, 11, 8, {"rapid_strike": True}),
    # Skill 14 is DX + 4, so two dice gain 4.
    "Weapon Master": of_attacker("Weapon Master (Staff)", "Staff: 2d cr nkb; reach 1", hp(damage=7), 11, 7),
    # A swing is 1d at ST 10, and 1d+2 at ST 12.
    "Striking ST": of_attacker("Striking ST 2", "sw cr; reach 1", hp(damage=3), 5, 3),
    "Extra Attack": of_attacker("Extra Attack 2", SWORD + "; innate", attacks_in_a_turn, 3, 1),
    "Altered Time Rate": of_attacker("Altered Time Rate 1", SWORD, attacks_in_a_turn, 2, 1),
    "Flight": of_attacker("Flight", SWORD, move, 11, 5, flying=True, basic_speed=5.5),
    "Magery": of_attacker("Magery 2", "1d burn; range 50; missile spell 15", biggest_missile, 6, 3),
    **{
        name: of_weapon(name, "4 tox; range 9", hp(), 4, 1, dr=3)
        for name in ("Respiratory Agent", "Blood Agent", "Contact Agent")
    },
    "Uncontrollable": of_weapon("Uncontrollable", "9 pi; range 9", harms_in_a_simulation, False, True),
    "Silver": of_weapon("Silver", SWORD, hp(), 12, 6, traits=["Vulnerability (Silver x2)"]),
    "Magical": of_weapon("Magical", SWORD, hp(), 6, 0, traits=["Damage Resistance 4 (Bane: Magic)"]),
}

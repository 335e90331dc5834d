"""The words that a GURPS trait may use when it is written as data. Each is promised for good."""

from functools import partial
from math import ceil

from fracas.core.chance import Chance
from fracas.core.data_traits.vocabulary import (
    ATTACK,
    CONDITION,
    CONDITION_TESTS,
    REACTION,
    FlagTest,
    Kind,
    Modifier,
    NumberTest,
    Resource,
    Timing,
    Vocabulary,
    WordTest,
)
from fracas.core.effects import Harm
from fracas.core.fight import Fight
from fracas.core.names import name_key, unknown
from fracas.core.rounds import why_action_is_spent
from fracas.games.gurps.body import PENALTIES, kind_of
from fracas.games.gurps.maneuvers import spend_maneuver
from fracas.games.gurps.state import FP, HP, GurpsCombatant, fp_left, hp_left, without_aim
from fracas.games.gurps.traits.hooks import (
    REGISTRY,
    Advantage,
    CharacterTrait,
    Disadvantage,
    Enhancement,
    GurpsCondition,
    Situation,
)
from fracas.games.gurps.weapons.damage_line import DamageType

_OUTSIDE = "It is read outside any attack."

_OF_AN_ATTACKER = {
    name: Modifier(text, matters_to_target=False, uses=(ATTACK,))
    for name, text in {
        "skill": "Added to its owner's rolls to hit.",
        "damage": "Added to its owner's damage rolls, before any multiplier. Fragments do not get it.",
        "damage_per_die": "The same, once for each die of damage.",
    }.items()
}
_OF_A_VICTIM = {
    name: Modifier(text, uses=(REACTION,))
    for name, text in {
        "dodge": "Added to its owner's Dodge, before injury halves that.",
        "parry": "Added to its owner's Parry, if it has one.",
        "block": "Added to its owner's Block, if it has one.",
        "defense": "Added to each of its owner's defense rolls.",
        "dr": "Added to the DR of each of its owner's hit locations, which stays 0 or more.",
        "resist": "Added to its owner's rolls to resist an attack.",
        "knockdown": "Added to its owner's rolls against knockdown.",
    }.items()
}
_NEVER_AN_OPTION = {
    name: Modifier(text, uses=())
    for name, text in {
        "skill_against": "Added to the roll to hit its owner with a single blow or shot.",
        "ht_rolls": "Added to all of its owner's HT rolls.",
        "dx_rolls": f"Added to its owner's rolls against DX and its skills, but not to hit. {_OUTSIDE}",
        "iq_rolls": f"Added to its owner's rolls against IQ and its skills. {_OUTSIDE}",
        "attribute_rolls": f"Added to its owner's rolls against any skill or attribute but HT. {_OUTSIDE}",
        "death": f"Added to its owner's rolls to stay alive. {_OUTSIDE}",
        "consciousness": f"Added to its owner's rolls to stay conscious. {_OUTSIDE}",
        "recovery": f"Added to its owner's rolls to recover from a stun. {_OUTSIDE}",
        "shock": f"Added to the size of any shock that its owner suffers, so -4 cancels it. {_OUTSIDE}",
        "move": f"Added to its owner's Move, before injury halves that. {_OUTSIDE}",
    }.items()
}
MODIFIERS = _OF_AN_ATTACKER | _OF_A_VICTIM | _NEVER_AN_OPTION

READ_BEFORE_DEFENSE = frozenset(("skill_against", "dr", "move"))
"""An attack reads these before the victim's own rolls: to hit, for cover and to dive."""


def _damage_type(word: str) -> str:
    if (found := DamageType.named(word)) is None:
        raise unknown("damage type", word, DamageType)
    return found


def _trait_names(who: GurpsCombatant | None) -> frozenset[str]:
    return who.sheet.trait_keys if who else frozenset()


def _attack_kind(situation: Situation, owner: GurpsCombatant) -> str | None:
    weapon = situation.carrier or situation.weapon
    if weapon is None:
        return None
    return "area" if weapon.shape else "melee" if weapon.melee else "ranged"


TESTS = {
    **CONDITION_TESTS,
    "attack": WordTest(
        "The kind of attack. An area is also a cone or an explosion, and a fragment is ranged.",
        _attack_kind,
        ("melee", "ranged", "area"),
    ),
    "damage_type": WordTest(
        "The attack's damage type.",
        lambda it, _: it.weapon and it.weapon.damage_type,
        tuple(map(str, DamageType)),
        _damage_type,
    ),
    "weapon": WordTest(
        "The name of the attack's weapon.",
        lambda it, _: it.weapon and name_key((it.carrier or it.weapon).name),
    ),
    "yards": NumberTest("The distance from the attacker to the target.", lambda it, _: it.yards),
    "location": WordTest(
        "The hit location that a single blow or shot is aimed at.",
        lambda it, _: it.location and kind_of(it.location),
        tuple(PENALTIES),
    ),
    "target_trait": WordTest(
        "Any name among the target's traits, known or not.", lambda it, _: _trait_names(it.target)
    ),
    "attacker_trait": WordTest(
        "Any name among the attacker's traits, known or not.", lambda it, _: _trait_names(it.attacker)
    ),
    "target_has_acted": FlagTest(
        "Whether the target has had its turn in this round.", lambda it, _: it.target_has_acted
    ),
}


def _spare_fp(who: GurpsCombatant) -> int:
    """A plan keeps a third of FP, below which exhaustion sets in."""
    return fp_left(who) - ceil(who.sheet.full_fp / 3)


def _spare_hp(who: GurpsCombatant) -> int:
    """A plan keeps half of HP."""
    return hp_left(who) - ceil(who.sheet.hp / 2)


def _take_the_turn(fight: Fight, who: str, chance: Chance) -> Fight:
    return spend_maneuver(fight.put(without_aim(fight.combatants[who])), who)


_PARTS = ("inflicts", "use")

REGISTRY.vocabulary = Vocabulary(
    kinds={
        "trait": Kind("Any trait of a combatant.", CharacterTrait, MODIFIERS, _PARTS),
        "advantage": Kind("A trait that is listed as an advantage.", Advantage, MODIFIERS, _PARTS),
        "disadvantage": Kind("A trait that is listed as a disadvantage.", Disadvantage, MODIFIERS, _PARTS),
        "enhancement": Kind(
            "An enhancement or a limitation of a weapon.", Enhancement, _OF_AN_ATTACKER, _PARTS
        ),
        CONDITION: Kind("Something that happens to a combatant.", GurpsCondition, MODIFIERS),
    },
    modifiers=MODIFIERS,
    tests=TESTS,
    tracks=(HP, FP),
    units={HP: "HP", FP: "FP"},
    scores={
        "ST": lambda who: who.sheet.st,
        "DX": lambda who: who.sheet.dx,
        "HT": lambda who: who.sheet.ht,
        "HP": lambda who: who.sheet.hp,
        "FP": lambda who: who.sheet.full_fp,
        "SM": lambda who: who.sheet.sm,
    },
    resources={
        FP: Resource("Fatigue points.", fp_left, _spare_fp, partial(Harm, FP)),
        HP: Resource(
            "Hit points, which cause no shock.", lambda who: hp_left(who) - 1, _spare_hp, partial(Harm, HP)
        ),
    },
    timings={
        "maneuver": Timing("It takes the turn's maneuver.", why_action_is_spent, _take_the_turn),
        "free": Timing(
            "It is a free action on its owner's turn.",
            lambda fight, who: None,
            lambda fight, who, chance: fight,
        ),
    },
)

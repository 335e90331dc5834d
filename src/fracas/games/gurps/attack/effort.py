"""The rolls that any effort takes at 0 HP or 0 FP."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Inflict
from fracas.games.gurps.attributes import attribute_roll, attribute_score
from fracas.games.gurps.maneuvers import RESTING, without_counters
from fracas.games.gurps.state import (
    COLLAPSED,
    FALL,
    FP,
    UNCONSCIOUS,
    GurpsCombatant,
    can_act,
    defeated,
    fp_left,
    hp_left,
)
from fracas.games.gurps.traits.groups import ht_modifiers


def exert(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    """Someone who has been doing nothing makes the rolls that it was spared as its turn started."""
    return keep_going(without_counters(who, RESTING), chance) if RESTING in who.values else who


def keep_going(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    who = stay_conscious(who, chance)
    if FP not in who.harm or fp_left(who) > 0 or not can_act(who):
        return who
    terms, results = attribute_score(who, "Will"), ("goes on", "collapses")
    if attribute_roll("will", who.name, terms, "Will to go on at 0 FP", results, chance):
        return who
    return who.after(FALL, Inflict(Condition(COLLAPSED)))


def stay_conscious(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    if not rolls_to_stay_conscious(who):
        return who
    terms = [
        (who.sheet.ht, "HT"),
        (-(-hp_left(who) // who.sheet.hp), "for injury"),
        *ht_modifiers("consciousness", who),
    ]
    results = "stays conscious", "passes out"
    if attribute_roll("consciousness", who.name, terms, "HT to stay conscious", results, chance):
        chance.say("{who} stays conscious.", who=who.name)
        return who
    return who.after(Inflict(Condition(UNCONSCIOUS)))


def rolls_to_stay_conscious(who: GurpsCombatant) -> bool:
    return hp_left(who) <= 0 and not (defeated(who) or who.sheet.character_traits.stays_conscious)

"""A victim without the conditions and counters that no later attack reads."""

from fracas.core.combatant import IN_HAND
from fracas.core.trait_registry import TraitRegistry
from fracas.games.gurps.limbs import LEG, SHIELD_ARM, WEAPON_ARM, role
from fracas.games.gurps.maneuvers import BLOCKED, PARRIED, without_counters
from fracas.games.gurps.shortcuts.reads import all_reads
from fracas.games.gurps.state import (
    IRRELEVANT_TO_TARGETS,
    GurpsCombatant,
    defeated,
)
from fracas.games.gurps.traits.hooks import GurpsCondition

LIMB_LOCATIONS = {LEG: "leg", WEAPON_ARM: "arm", SHIELD_ARM: "shield arm"}
"""This maps what a limb is needed for to one location that stands for all such limbs."""


def reduce_victim(victim: GurpsCombatant) -> GurpsCombatant:
    """Its own turn comes before the next attack, and gives it back its parries and its block."""
    return without_unread(without_counters(victim, (PARRIED, BLOCKED)))


def without_unread(victim: GurpsCombatant) -> GurpsCombatant:
    registry = victim.sheet.known_traits
    if registry.derived(all_reads).anything:
        return victim
    values = victim.values
    for counter in IRRELEVANT_TO_TARGETS:
        values = values.without(counter)
    if IN_HAND in values and defeated(victim):
        values = values.without(IN_HAND)
    irrelevant = registry.derived(_irrelevant_conditions)
    # A useless arm hinders a parry or a block.
    kept = [
        each
        for each in victim.conditions
        if each.name not in irrelevant or role(each.detail) in (WEAPON_ARM, SHIELD_ARM)
    ]
    return victim._replace(conditions=tuple(kept), values=values)


def _irrelevant_conditions(registry: TraitRegistry) -> frozenset[str]:
    return frozenset(name for name in registry.of(GurpsCondition) if not registry.matters_to_target(name))

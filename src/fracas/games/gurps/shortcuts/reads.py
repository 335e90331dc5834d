"""What the traits in play read. A key or a state may leave out only what none of them reads."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from fracas.core.data_traits.definition import Among
from fracas.core.data_traits.vocabulary import ConditionTest
from fracas.core.trait_registry import TraitRegistry
from fracas.games.gurps.limbs import CRIPPLED, DISABLED, SEVERED
from fracas.games.gurps.traits.hooks import GurpsCondition, GurpsTrait
from fracas.games.gurps.traits.vocabulary import TESTS


class Reads(NamedTuple):
    """What some traits read, or may read, besides sheets and the weapon."""

    anything: bool
    """Whether one is a class that has not declared that it reads no combatant."""
    attacker: bool
    """Whether a victim's part reads the attacker's place or conditions."""
    timing: bool
    conditions: frozenset[str]
    """Those that a trait tests for."""


def reads_of(traits: Iterable[type[GurpsTrait]]) -> Reads:
    anything = attacker = timing = False
    conditions: set[str] = set()
    for trait in traits:
        hooked = trait.overrides("modifier") or trait.overrides("inflicts")
        anything |= hooked and trait.reads_combatants
        timing |= trait.overrides("inflicts")
        if issubclass(trait, GurpsCondition):
            attacker |= trait.overrides("inflicts") or modifies(trait, ("damage", "damage_per_die"))
        if definition := trait.definition:
            timing |= bool(definition.inflicts or definition.each_turn or definition.per)
            for test, wanted in (pair for clause in definition.clauses for pair in clause.when.items()):
                attacker |= test in (TESTS["yards"], TESTS["attacker_has"], TESTS["owner_has"])
                timing |= test is TESTS["target_has_acted"]
                if isinstance(test, ConditionTest) and isinstance(wanted, Among):
                    conditions |= wanted.wanted | wanted.barred
    return Reads(anything, attacker or anything, timing or anything, frozenset(conditions))


def modifies(trait: type[GurpsTrait], names: Collection[str]) -> bool:
    if trait.definition:
        return any(name in names for clause in trait.definition.clauses for name in clause.modifiers)
    return trait.overrides("modifier") and (
        trait.modifies is None or any(name in names for name in trait.modifies)
    )


def all_reads(registry: TraitRegistry) -> Reads:
    return reads_of(each for each in registry.all() if issubclass(each, GurpsTrait))


def reads_crippling(registry: TraitRegistry) -> bool:
    return registry.derived(all_reads).anything or registry.matters_to_target(CRIPPLED)


def reads_lost_limbs(registry: TraitRegistry) -> bool:
    return any(map(registry.matters_to_target, (CRIPPLED, DISABLED, SEVERED)))

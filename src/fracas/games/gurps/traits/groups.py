"""The traits of one sheet, weapon or set of conditions, indexed by the modifiers that they add to."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from fracas.core.combatant import Condition
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.trait_registry import TraitRegistry
from fracas.core.wording import Term, as_words
from fracas.games.gurps.traits.hooks import (
    NO_ATTACK,
    CharacterTrait,
    GurpsCondition,
    GurpsTrait,
    Situation,
    condition_class,
)

if TYPE_CHECKING:
    from fracas.games.gurps.state import GurpsCombatant
    from fracas.games.gurps.weapons.profile import WeaponProfile

T = TypeVar("T", bound=GurpsTrait, covariant=True)


class _EveryName:
    def __contains__(self, name: object) -> bool:
        return True

    def isdisjoint(self, names: Iterable[str]) -> bool:
        return False


class TraitGroup(Generic[T]):
    def __init__(self, ranked: Iterable[tuple[T, int]] = ()) -> None:
        ranked = list(ranked)
        self.all = tuple(trait for trait, _ in ranked)
        self.rows = TraitSet.of(ranked)
        """The traits that are rows of data."""
        self.classes = tuple(each for each in self.all if not each.definition)
        definitions = [each.definition for each in self.all if each.definition]
        self.uses = frozenset(each.use for each in definitions if each.use)
        """The moments at which its owner may choose to use one."""
        self.can_inflict = any(each.inflicts for each in definitions) or any(
            each.overrides("inflicts") for each in self.classes
        )
        self.prevents_stun = any(each.prevents_stun for each in self.classes)
        self._modifying = [each for each in self.classes if each.overrides("modifier")]
        names = {name for each in definitions for clause in each.clauses for name in clause.modifiers}
        names.update(name for each in self._modifying for name in each.modifies or ())
        open_ended = any(each.modifies is None for each in self._modifying)
        self.modifies = _EveryName() if open_ended else names

    def terms(self, name: str, owner: GurpsCombatant, situation: Situation) -> list[Term]:
        found = self.rows.terms(name, owner, situation)
        for trait in self._modifying:
            asked = trait.modifies is None or name in trait.modifies
            if asked and (amount := trait.modifier(name, owner, situation)):
                found.append((amount, trait.label or as_words(trait.name)))
        return found


class _ByHook(dict[str, tuple[CharacterTrait, ...]]):
    def __init__(self, traits: tuple[CharacterTrait, ...]) -> None:
        self._traits = traits

    def __missing__(self, hook: str) -> tuple[CharacterTrait, ...]:
        usual = getattr(CharacterTrait, hook)
        self[hook] = tuple(each for each in self._traits if getattr(type(each), hook) is not usual)
        return self[hook]


class CharacterTraits(TraitGroup[CharacterTrait]):
    """One sheet's traits, and their joint answers to what the rules ask."""

    def __init__(self, ranked: Iterable[tuple[CharacterTrait, int]] = ()) -> None:
        super().__init__(sorted(ranked, key=lambda pair: pair[0].outlives_certain_death))
        traits = self.classes
        self.having = _ByHook(traits)
        """The traits that override each hook, by the hook's name."""
        self.timed = tuple(
            each for each in traits if each.overrides("start_turn") or each.overrides("end_turn")
        )
        self.extra_attacks = sum(each.extra_attacks() for each in traits)
        self.multi_strike = any(each.allows_multi_strike() for each in traits)
        self.striking_st = sum(each.striking_st() for each in traits)
        self.extra_maneuvers = sum(each.extra_maneuvers() for each in traits)
        self.ambidextrous = any(each.ambidextrous for each in traits)
        self.has_one_eye = any(each.has_one_eye for each in traits)
        self.tires = all(each.tires for each in traits)
        self.stays_conscious = any(each.stays_conscious for each in traits)
        self.outlives_certain_death = any(each.outlives_certain_death for each in traits)
        self.reads_stopped_damage = any(each.reads_stopped_damage for each in traits)
        self.shock_multiplier = max((each.shock_multiplier for each in traits), default=1)
        self.knockback_st = sum(each.knockback_st for each in traits)
        self.lacks = frozenset(part for each in traits for part in each.lacks)

    def has_mastered(self, weapon: WeaponProfile) -> bool:
        return any(each.has_mastered(weapon) for each in self.having["has_mastered"])

    def darkness_penalty(self, usual: int, situation: Situation) -> int:
        """The best sense counts."""
        senses = self.having["darkness_penalty"]
        return max((each.darkness_penalty(usual, situation) for each in senses), default=usual)

    def facing_penalty(self, usual: int | None, behind: bool) -> int | None:
        for each in self.having["facing_penalty"]:
            usual = each.facing_penalty(usual, behind)
        return usual

    def pain_penalty(self, usual: int) -> int:
        for each in self.having["pain_penalty"]:
            usual = each.pain_penalty(usual)
        return usual


class ConditionGroup(TraitGroup[GurpsCondition]):
    def __init__(self, conditions: Iterable[GurpsCondition]) -> None:
        super().__init__((each, each.condition.value) for each in conditions)
        self.incapacity = next((each.name for each in self.all if each.incapacitates), None)
        self.prevents_defense = any(each.prevents_defense for each in self.all)
        self.all_out_only = any(each.all_out_only for each in self.all)


def conditions_of(who: GurpsCombatant) -> ConditionGroup:
    """Of several conditions with one name, only the strongest counts."""
    return _condition_group(who.sheet.known_traits, who.conditions)


@lru_cache(maxsize=1024)
def _condition_group(registry: TraitRegistry, held: tuple[Condition, ...]) -> ConditionGroup:
    strongest = {each.name: each for each in sorted(held, key=lambda each: (each.name, each.value))}
    return ConditionGroup(condition_class(registry, name)(each) for name, each in strongest.items())


def cannot_be_stunned(who: GurpsCombatant) -> bool:
    return who.sheet.character_traits.prevents_stun or (
        bool(who.conditions) and conditions_of(who).prevents_stun
    )


def may_modify(names: frozenset[str], owner: GurpsCombatant, used: TraitSet) -> bool:
    """Whether the owner's traits, conditions or chosen options could add to any of those modifiers."""
    if used.traits or not owner.sheet.character_traits.modifies.isdisjoint(names):
        return True
    return bool(owner.conditions) and not conditions_of(owner).modifies.isdisjoint(names)


def modifiers(
    name: str, owner: GurpsCombatant, situation: Situation = NO_ATTACK, used: TraitSet = NO_TRAITS
) -> list[Term]:
    """What the owner's traits and conditions add to that modifier. `used` are the options that it chose."""
    traits = owner.sheet.character_traits
    found = traits.terms(name, owner, situation) if name in traits.modifies else []
    if owner.conditions and name in (conditions := conditions_of(owner)).modifies:
        found += conditions.terms(name, owner, situation)
    return found + used.terms(name, owner, situation) if used.traits else found


def attack_modifiers(name: str, owner: GurpsCombatant, situation: Situation, used: TraitSet) -> list[Term]:
    """The same for an attacker, whose weapon's enhancements count too."""
    found, weapon = modifiers(name, owner, situation, used), situation.weapon
    if weapon and name in weapon.enhancements.modifies:
        found += weapon.enhancements.terms(name, owner, situation)
    return found


def ht_modifiers(
    roll: str, owner: GurpsCombatant, situation: Situation = NO_ATTACK, used: TraitSet = NO_TRAITS
) -> list[Term]:
    """The modifiers of every HT roll, and those of this roll."""
    return modifiers("ht_rolls", owner, situation, used) + modifiers(roll, owner, situation, used)

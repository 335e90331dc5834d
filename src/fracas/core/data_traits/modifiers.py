"""What a combatant's data traits add to a figure."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from fracas.core.combatant import Combatant
from fracas.core.data_traits.amounts import Formula
from fracas.core.data_traits.definition import Ranked, Requirements
from fracas.core.data_traits.vocabulary import Situation
from fracas.core.wording import Term, as_words

if TYPE_CHECKING:
    from fracas.core.trait_registry import TraitRegistry
    from fracas.core.traits import Trait

T = TypeVar("T")

_MOST_REMEMBERED = 512


class _Tested(Generic[T]):
    """Finds the items whose `when` holds. It caches by the facts, so many items cost no more than a few."""

    def __init__(self, items: Sequence[tuple[Requirements, T]]) -> None:
        self._items = items
        self._tests = tuple(dict.fromkeys(test for when, _ in items for test in when))
        self._by_facts: dict[tuple[Hashable, ...], tuple[T, ...]] = {}

    def holding(self, situation: Situation, owner: Combatant) -> tuple[T, ...]:
        # The key is every fact that any of the tests reads, so it cannot leave out one that matters.
        facts = tuple([test.read(situation, owner) for test in self._tests])
        found = self._by_facts.get(facts)
        if found is None:
            fact = dict(zip(self._tests, facts, strict=True))
            found = tuple(
                item for when, item in self._items if all(when[test].holds(fact[test]) for test in when)
            )
            if len(self._by_facts) < _MOST_REMEMBERED:
                self._by_facts[facts] = found
        return found


class TraitSet:
    """The data traits of one sheet, weapon or suit of armor. Build it once, and keep it there."""

    def __init__(self, traits: Iterable[Ranked] = (), *, in_use: bool = False) -> None:
        """A trait that has a `use` applies only if the set is `in_use`. Otherwise it is only offered."""
        self.traits = tuple(traits)
        self._in_use = in_use
        applying = [each for each in self.traits if in_use or not each.definition.use]
        clauses: dict[str, list[tuple[Requirements, tuple[Formula, int, str]]]] = {}
        for definition, rank in applying:
            for when, modifiers in definition.clauses:
                for name, formula in modifiers.items():
                    clauses.setdefault(name, []).append((when, (formula, rank, as_words(definition.name))))
        self._modifiers = {name: _Tested(each) for name, each in clauses.items()}
        inflicting = [each for each in applying if each.definition.inflicts]
        self._inflicting = (
            _Tested([(each.definition.when, each) for each in inflicting]) if inflicting else None
        )
        self._any = _Tested([(when, True) for each in self.traits for when, _ in each.definition.clauses])
        options = [each for each in self.traits if each not in applying]
        self._options = {
            use: _Tested([(each.definition.when, each) for each in options if each.definition.use == use])
            for use in {each.definition.use for each in options}
        }

    @staticmethod
    def of(traits: Iterable[tuple[Trait, int]]) -> TraitSet:
        """Build one from traits and their ranks. It skips those that are classes, and takes rank 0 as 1."""
        found = [Ranked(trait.definition, rank or 1) for trait, rank in traits if trait.definition]
        return TraitSet(found) if found else NO_TRAITS

    def terms(self, name: str, owner: Combatant, situation: Situation) -> list[Term]:
        """What each trait adds to the modifier of that name, with the trait's name."""
        tested = self._modifiers.get(name)
        if tested is None:
            return []
        return [(formula.value(rank, owner), why) for formula, rank, why in tested.holding(situation, owner)]

    def any_holds(self, owner: Combatant, situation: Situation) -> bool:
        """Whether any of its traits applies or is offered. If none does, a game can skip each modifier."""
        return bool(self._any.holding(situation, owner))

    def inflicting(self, owner: Combatant, situation: Situation) -> tuple[Ranked, ...]:
        """Those that inflict a condition on a hit."""
        return self._inflicting.holding(situation, owner) if self._inflicting else ()

    def options(self, use: str, owner: Combatant, situation: Situation) -> tuple[Ranked, ...]:
        """Those that have that `use`, and whose tests hold."""
        return self._options[use].holding(situation, owner) if use in self._options else ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TraitSet) and (self.traits, self._in_use) == (other.traits, other._in_use)

    def __hash__(self) -> int:
        return hash(self.traits)


NO_TRAITS = TraitSet()


def terms(name: str, owner: Combatant, situation: Situation, *sets: TraitSet) -> list[Term]:
    """What those sets, and the owner's conditions, add to the modifier of that name."""
    found = []
    for each in (*sets, condition_traits(owner)) if owner.conditions else sets:
        if name in each._modifiers:
            found += each.terms(name, owner, situation)
    return found


def total(name: str, owner: Combatant, situation: Situation, *sets: TraitSet) -> int:
    found = terms(name, owner, situation, *sets)
    return sum([amount for amount, _ in found]) if found else 0


def condition_traits(combatant: Combatant) -> TraitSet:
    """The combatant's conditions that are data traits. Of several with one name, the strongest counts."""
    held = tuple([(each.name, each.value) for each in combatant.conditions])
    return _condition_traits(combatant.sheet.known_traits, held)


@lru_cache(maxsize=1024)
def _condition_traits(registry: TraitRegistry, held: tuple[tuple[str, int], ...]) -> TraitSet:
    definitions = ((registry.condition(name).definition, value) for name, value in dict(sorted(held)).items())
    return TraitSet(Ranked(definition, value or 1) for definition, value in definitions if definition)

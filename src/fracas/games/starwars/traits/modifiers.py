"""Asks each of a combatant's traits and conditions what it adds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.combatant import Condition, Phase, When
from fracas.core.data_traits.inflicting import inflicted
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet, condition_traits
from fracas.core.data_traits.schema import Recipient
from fracas.games.starwars.state import Fighter, Give, Moment, why_unused
from fracas.games.starwars.traits.hooks import (
    OWN,
    PROTECTIVE,
    Modifiers,
    Situation,
    StarWarsTrait,
    TraitGroup,
)

if TYPE_CHECKING:
    from fracas.games.starwars.weapons.model import Weapon


class Addition(NamedTuple):
    """What one trait adds to one modifier."""

    modifier: str
    amount: int
    why: str
    from_condition: bool = False
    """Everyone can see a condition, while a talent is its owner's secret."""


def amount_of(modifier: str, additions: Sequence[Addition]) -> int:
    return sum([each.amount for each in additions if each.modifier == modifier]) if additions else 0


def critical_price(rating: int, additions: Sequence[Addition]) -> int:
    return max(1, rating + amount_of("critical_rating", additions))


def groups_for_check(owner: Fighter, weapon: Weapon | None) -> list[TraitGroup]:
    """Its talents, what it wears, and the weapon that it uses."""
    sheet = owner.sheet
    worn = [item.trait_group for item in sheet.worn_with_modifiers if not why_unused(owner, item)]
    return [sheet.trait_group, *worn, weapon.trait_group] if weapon else [sheet.trait_group, *worn]


def groups_in_use(owner: Fighter) -> list[TraitGroup]:
    """Its talents, what it wears, and what it holds. All of a vehicle's weapons count as held."""
    sheet = owner.sheet
    held = [
        each.trait_group
        for each in sheet.weapons_with_modifiers
        if sheet.vehicle or not why_unused(owner, each)
    ]
    return groups_for_check(owner, None) + held


def own_additions(owner: Fighter, situation: Situation, used: TraitSet = NO_TRAITS) -> list[Addition]:
    """What it adds to its own check. `used` holds the traits that it has chosen to use."""
    return _additions(OWN, owner, situation, groups_for_check(owner, situation.weapon), used)


def protective_additions(owner: Fighter, situation: Situation, used: TraitSet = NO_TRAITS) -> list[Addition]:
    """What it adds to an attack on it."""
    return _additions(PROTECTIVE, owner, situation, groups_in_use(owner), used)


def _additions(
    names: Sequence[str], owner: Fighter, situation: Situation, groups: list[TraitGroup], used: TraitSet
) -> list[Addition]:
    found: list[Addition] = []
    for data, classes in (*groups, (used, ())):
        for name in names if data.traits else ():
            for amount, why in data.terms(name, owner, situation):
                found.append(Addition(name, amount, why))
        for trait in classes:
            found += as_additions(trait.modifiers(owner, situation), names, trait.name, False)
    return found + _from_conditions(names, owner, situation) if owner.conditions else found


def _from_conditions(names: Sequence[str], owner: Fighter, situation: Situation) -> list[Addition]:
    data = condition_traits(owner)
    found = [
        Addition(name, amount, why.title(), True)
        for name in (names if data.traits else ())
        for amount, why in data.terms(name, owner, situation)
    ]
    # A condition with no value counts once, however often it was given.
    for condition in {(each.name, each.value and each.detail): each for each in owner.conditions}.values():
        rule = owner.sheet.known_conditions[condition.name]
        if rule.modifiers is not StarWarsTrait.modifiers:
            found += as_additions(rule(condition).modifiers(owner, situation), names, rule.title(), True)
    return found


def as_additions(
    modifiers: Modifiers | None, names: Sequence[str], why: str, from_condition: bool
) -> list[Addition]:
    if modifiers is None:
        return []
    return [Addition(name, n, why, from_condition) for name in names if (n := getattr(modifiers, name))]


class OnHit(NamedTuple):
    """A condition that a data trait inflicts on a hit."""

    trait: str
    price: int | None
    """With None, it follows every hit."""
    on: Recipient
    condition: Condition
    """Its end counts from its holder's next turn, as if that were in round 0."""

    @property
    def purchase(self) -> str:
        return self.trait.lower()

    def effect(self, moment: Moment) -> Give:
        ends = self.condition.ends
        return Give(
            self.condition._replace(ends=ends and When(ends.time + moment.next_turn, ends.phase)), moment
        )


def inflictions(owner: Fighter, situation: Situation, used: TraitSet) -> list[OnHit]:
    sets = (*(group.data for group in groups_for_check(owner, situation.weapon)), used)
    return [
        OnHit(
            trait.definition.name,
            trait.definition.price,
            inflicts.on,
            inflicted(trait, owner, When(0, Phase.TURN_START)).condition,
        )
        for each in sets
        for trait in each.inflicting(owner, situation)
        if (inflicts := trait.definition.inflicts)
    ]

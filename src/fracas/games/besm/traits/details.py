"""How the detail of an Attribute or a Defect, as in "Melee Attack 2: swords", narrows what it applies to."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.core.data_traits.amounts import Formula
from fracas.core.data_traits.definition import Among, Clause, Definition, Ranked, Requirements
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.data_traits.vocabulary import Test
from fracas.core.names import name_key
from fracas.core.traits import Status
from fracas.games.besm.modifiers import ATTACK_MODIFIERS
from fracas.games.besm.traits.hooks import CharacterTrait
from fracas.games.besm.traits.vocabulary import TARGET_WIELDS, VOCABULARY, WEAPON_IS

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet

ITS_DETAIL = name_key("its detail")
"""In a test of a data trait, this word stands for the detail that the sheet gives the trait."""

_WEAPON_TESTS = WEAPON_IS, TARGET_WIELDS
EVERY_KIND = frozenset(["all", "any"])
_SEPARATOR = re.compile(r"[,;/]| or | and ", re.IGNORECASE)
_FILLER = re.compile(r"(?<=\S)[ -](?:weapons?|attacks?|damage|combat|only|based)\b", re.IGNORECASE)


def kinds_in(detail: str) -> frozenset[str]:
    """The keys of what a detail lists. "Silver weapons or fire" gives silver and fire."""
    return frozenset(filter(None, (name_key(_FILLER.sub("", part)) for part in _SEPARATOR.split(detail))))


def one_of(words: Iterable[str]) -> Among:
    return Among(frozenset(words), frozenset())


def clause(when: Requirements, **modifiers: int) -> Clause:
    return Clause(when, {name: Formula(amount) for name, amount in modifiers.items()})


def character_data_traits(traits: Iterable[CharacterTrait]) -> TraitSet:
    found = [ranked for ranked in map(_as_data, traits) if ranked]
    return TraitSet(found) if found else NO_TRAITS


def why_never_applies(trait: CharacterTrait, sheet: BesmSheet) -> str | None:
    """Why a trait can never apply on this sheet, if its detail is missing or fits none of the weapons."""
    ranked = _as_data(trait)
    for when, modifiers in ranked.definition.clauses if ranked else ():
        for test, wanted in when.items():
            if isinstance(wanted, Among) and ITS_DETAIL in wanted.wanted:
                return f'It does not say against whom. Name a tag, as in "{trait.name} 1: demon".'
            is_own = test is TARGET_WIELDS or (test is WEAPON_IS and set(modifiers) <= set(ATTACK_MODIFIERS))
            weapons = (*sheet.weapons, sheet.unarmed)
            if trait.detail and is_own and not any(wanted.holds(each.kinds) for each in weapons):
                return (
                    f'No weapon of {sheet.name} is "{trait.detail}". '
                    f'Put that in the name of a weapon, or add "Tag: {trait.detail}" to its enhancements.'
                )
    return None


def tests_its_detail(trait: CharacterTrait) -> bool:
    clauses = trait.definition.clauses if trait.definition else ()
    tested = (words for each in clauses for words in each.when.values())
    return any(isinstance(words, Among) and ITS_DETAIL in words.wanted for words in tested)


def _as_data(trait: CharacterTrait) -> Ranked | None:
    if trait.status not in (Status.APPLIED, Status.PARTIAL):
        return None
    if definition := trait.definition:
        clauses = tuple(_with_detail(each, kinds_in(trait.detail)) for each in definition.clauses)
        narrowed = definition if clauses == definition.clauses else replace(definition, clauses=clauses)
        return Ranked(narrowed, trait.ranks)
    clauses = tuple(trait.clauses())
    return Ranked(_definition(trait.name, clauses), 1) if clauses else None


def _with_detail(written: Clause, kinds: frozenset[str]) -> Clause:
    when = dict(written.when)
    for test, words in written.when.items():
        if isinstance(words, Among) and ITS_DETAIL in words.wanted:
            if _covers_everything(test, kinds):
                del when[test]
            elif kinds:
                when[test] = words._replace(wanted=words.wanted - {ITS_DETAIL} | kinds)
    return Clause(when, written.modifiers)


def _covers_everything(test: Test, kinds: frozenset[str]) -> bool:
    return not kinds.isdisjoint(EVERY_KIND) or (not kinds and test in _WEAPON_TESTS)


def _definition(name: str, clauses: tuple[Clause, ...]) -> Definition:
    return Definition(
        name,
        VOCABULARY,
        clauses,
        price=None,
        inflicts=None,
        use=None,
        cost={},
        per=None,
        times=Formula(1),
        any_rank=False,
        planned=True,
        harm={},
        each_turn={},
    )

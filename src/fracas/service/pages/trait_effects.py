"""What each trait does to a weapon's odds, found by fitting it or taking it off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from fracas.analysis.variants import adapted
from fracas.core.actions import refusal
from fracas.core.errors import FracasError
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.traits import Trait, TraitUse
from fracas.service.odds import OddsResult, page_odds
from fracas.service.pages.drafts import Draft
from fracas.service.pages.homebrew import read_weapon, refit_weapon
from fracas.service.pages.odds_view import headline
from fracas.service.statuses import CheckedTrait
from fracas.service.text import heading

Figure = Fraction | float | int
"""A chance, a mean, or a figure of the weapon's own such as its cost."""

_MOST_OPTIONS = 4


class FigureChange(NamedTuple):
    label: str
    before: Figure
    after: Figure


class OddsImpact(NamedTuple):
    """What a change to a setup, such as a new trait, does to its attack."""

    changes: tuple[FigureChange, ...] = ()
    best_attack: bool = False
    """Whether the odds change only if the attack is made in another way, as with automatic fire."""
    mistake: str = ""
    """Why the changed setup is illegal, or cannot make the attack."""


class WeaponSummary(NamedTuple):
    summary: str = ""
    mistake: str = ""
    dropped: tuple[str, ...] = ()
    """The fields of the attack that this weapon cannot follow."""
    not_applied: tuple[CheckedTrait, ...] = ()


def first_use(trait: type[Trait]) -> TraitUse:
    return TraitUse(trait.name, trait.legal_ranks[0] if trait.legal_ranks else None)


def weapon_summary(data: Data) -> WeaponSummary:
    """The attacker's weapon, in as much of the draft's attack as it allows."""
    try:
        baseline = Baseline(Draft(data))
        odds = baseline.as_set_up
        return WeaponSummary(odds.summary, dropped=baseline.adapted[1], not_applied=odds.not_applied)
    except FracasError as error:
        return WeaponSummary(mistake=error.cause)


def effects(data: Data, refits: Sequence[Sequence[TraitUse]]) -> list[OddsImpact]:
    """Of giving the attacker's weapon each of these sets of traits in place of its own."""
    own = Baseline(Draft(data))
    return [_effect(own, traits) for traits in refits]


class Baseline:
    """The odds of a draft's attack, kept to set several changed drafts beside."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @cached_property
    def figures(self) -> dict[str, Figure]:
        try:
            fields = read_weapon(self.draft.game, self.draft.weapon or "").fields
        except FracasError:  # The attacker may be unarmed.
            return {}
        return {heading(key): value for key, value in fields.items() if type(value) is int}

    @cached_property
    def plain(self) -> Scenario:
        draft = self.draft.copy()
        draft.simplify_attack()
        return draft.scenario()

    @cached_property
    def adapted(self) -> tuple[Scenario, tuple[str, ...]]:
        return adapted(replace(self.plain, attack_fields=self.draft.attack), None, {})

    @cached_property
    def as_set_up(self) -> OddsResult:
        scenario = self.adapted[0]
        return page_odds(scenario.at_single_attack(), scenario.attack)

    @cached_property
    def best_attack(self) -> OddsResult:
        return max(_attack_options(self.plain), key=_harm_to_foes)

    def impact_of(self, changed: Draft) -> OddsImpact:
        other = Baseline(changed)
        try:
            after = _odds(other.as_set_up)
        except FracasError as error:
            return OddsImpact(mistake=error.cause)
        shared = [label for label in self.figures if label in other.figures]
        figures = _changes(*({label: each.figures[label] for label in shared} for each in (self, other)))
        try:
            before = _odds(self.as_set_up)
        except FracasError:  # Only the changed setup can make the attack, so all its odds are a gain.
            return OddsImpact(figures + _changes({}, after))
        if odds := _changes(before, after):
            return OddsImpact(figures + odds)
        try:
            odds = odds_changes(self.best_attack, other.best_attack)
        except FracasError as error:
            return OddsImpact(mistake=error.cause)
        return OddsImpact(figures + odds, best_attack=bool(odds))


def _effect(own: Baseline, traits: Sequence[TraitUse]) -> OddsImpact:
    draft = own.draft.copy()
    try:
        draft.set_weapon(refit_weapon(draft.game, draft.weapon or "", traits))
    except FracasError as error:
        return OddsImpact(mistake=error.cause)
    return own.impact_of(draft)


def odds_changes(before: OddsResult, after: OddsResult) -> tuple[FigureChange, ...]:
    return _changes(_odds(before), _odds(after))


def _odds(result: OddsResult) -> dict[str, Figure]:
    figures: dict[str, Figure] = dict(headline(result))
    for target in islice(result.combatants.values(), 1):
        figures |= {heading(name): chance for name, chance in target.conditions.items()}
    return figures


def _changes(before: dict[str, Figure], after: dict[str, Figure]) -> tuple[FigureChange, ...]:
    every = (
        FigureChange(label, before.get(label, 0 * amount), after.get(label, 0 * amount))
        for label, amount in (before | after).items()
    )
    return tuple(change for change in every if change.before != change.after)


def _attack_options(scenario: Scenario) -> Iterator[OddsResult]:
    """The plain attack, and the first few that the game offers with the same weapon."""
    game, plain, fight = scenario.game, scenario.attack, scenario.at_single_attack()
    yield page_odds(fight, plain)
    attacker = fight.combatants[plain.attacker]
    for target in plain.targets[:1]:
        options = game.attack_options(fight, plain.attacker, target)
        own = (each for each in options if attacker.weapon(each.weapon) is attacker.weapon(plain.weapon))
        for option in islice(own, _MOST_OPTIONS):
            at_single_attack = game.prepare_single_attack(scenario.opening, option)
            if not refusal(at_single_attack, option):
                yield page_odds(at_single_attack, option)


def _harm_to_foes(result: OddsResult) -> Fraction:
    tracks = result.fight.game.tracks
    foes = (each for name, each in result.combatants.items() if not result.is_friend(name))
    return sum((each.mean(track.id) for each in foes for track in tracks), Fraction(0))

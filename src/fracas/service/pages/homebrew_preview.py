"""What a homebrew trait would do to a draft's attack, for each of those who could have it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fracas.core.combatant import Condition
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.errors import FracasError
from fracas.core.homebrew import row_value
from fracas.core.names import name_key
from fracas.core.spec import Data
from fracas.core.traits import Trait
from fracas.service.odds import page_odds
from fracas.service.pages.drafts import Draft
from fracas.service.pages.homebrew import read_weapon, refit_weapon, sheet_field, trait_of
from fracas.service.pages.trait_effects import Baseline, OddsImpact, first_use, odds_changes


class TraitPreview(NamedTuple):
    holder: str
    """A combatant or a weapon that does not have the trait yet. It is empty for the setup as it stands."""
    impact: OddsImpact
    setup: Data | None = None
    """The setup with the trait on that holder. A condition cannot be given in a setup."""


def previews(before: Data, rows: Sequence[Data], index: int) -> list[TraitPreview]:
    """`before` is the setup before the edit, `rows` is its homebrew after, and `index` is the edited row."""
    baseline, draft = Baseline(Draft(before)), Draft(before)
    draft.set_homebrew(rows)
    # This refuses a setup that has no odds, with the reason.
    draft.scenario()
    trait = trait_of(draft.game, rows[index])
    assert trait, "the scenario has read every row"
    found = []
    if (own := baseline.impact_of(draft)).changes or own.mistake:
        found.append(TraitPreview("", own))
    if issubclass(trait, ConditionTrait):
        return [*found, *_as_a_condition(draft, trait)]
    current = Baseline(draft)
    for holder, changed in _holders(draft, trait, sheet_field(draft.game, row_value(rows[index], "kind"))):
        if isinstance(changed, FracasError):
            found.append(TraitPreview(holder, OddsImpact(mistake=changed.cause)))
        else:
            found.append(TraitPreview(holder, current.impact_of(changed), changed.to_dict()))
    return found or [TraitPreview("", own)]


def _participants(draft: Draft) -> list[int]:
    return [index for index in dict.fromkeys((draft.attacker, draft.target)) if index is not None]


def _as_a_condition(draft: Draft, trait: type[Trait]) -> Iterator[TraitPreview]:
    scenario = draft.scenario()
    fight, attack = scenario.at_single_attack(), scenario.attack
    without = page_odds(fight, attack)
    for index in _participants(draft):
        name = list(fight.combatants)[index]
        given = fight.apply(name, GiveCondition(Condition(trait.name), fight.game.next_turn(fight, name)))
        yield TraitPreview(name, OddsImpact(odds_changes(without, page_odds(given.unmarked(), attack))))


def _holders(
    draft: Draft, trait: type[Trait], field: str | None
) -> Iterator[tuple[str, Draft | FracasError]]:
    """Each holder that lacks the trait, and the draft once it has it at its lowest rank."""
    use = first_use(trait)
    if field:
        for index in _participants(draft):
            changed, listed = draft.copy(), draft.combatants[index].get(field) or []
            if any(_is_use_of(trait, str(each)) for each in listed):
                continue
            if isinstance(listed, Mapping):
                changed.combatants[index][field] = {**listed, use.name: use.rank or 1}
            else:
                changed.combatants[index][field] = [*listed, f"{use.name} {use.rank or ''}".strip()]
            yield draft.names[index], changed
    elif trait.fits_weapon and draft.weapon:
        changed, card = draft.copy(), read_weapon(draft.game, draft.weapon)
        if all(each.name != trait.name for each in card.traits):
            try:
                changed.set_weapon(refit_weapon(draft.game, draft.weapon, [*card.traits, use]))
                yield card.name, changed
            except FracasError as error:
                yield card.name, error


def _is_use_of(trait: type[Trait], written: str) -> bool:
    names = map(name_key, (trait.name, *trait.spellings))
    return name_key(re.sub(r"\s\d+$", "", written)) in names

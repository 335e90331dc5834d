"""What each trait does to a weapon's odds, found by fitting it or taking it off."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from fracas.core.actions import refusal
from fracas.core.errors import FracasError, IllegalAction
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.traits import Trait, TraitUse
from fracas.service.drafts import Draft
from fracas.service.odds import OddsResult, action_odds
from fracas.service.odds_view import headline
from fracas.service.text import heading

_WAYS_WEIGHED = 4


class Appraisal(NamedTuple):
    """A weapon's figures by label: its own, such as its cost, and its odds. A `Fraction` is a chance."""

    figures: Mapping[str, Fraction | float | int] = {}
    summary: str = ""
    mistake: str = ""
    """Why the weapon is illegal, or cannot make the attack."""


def first_use(trait: type[Trait]) -> TraitUse:
    return TraitUse(trait.name, trait.legal_ranks[0] if trait.legal_ranks else None)


def appraise(data: Data) -> Appraisal:
    """The attacker's weapon, used in the best of the game's first few ways to use it."""
    draft = Draft(data)
    draft.simplify_attack()
    figures: dict[str, Fraction | float | int] = {}
    try:
        fields = draft.game.weapon_card(draft.weapon or "").fields
        figures |= {heading(key): value for key, value in fields.items() if type(value) is int}
        result = max(_ways(draft.scenario()), key=_merit)
    except FracasError as error:
        return Appraisal(figures, mistake=error.cause)
    figures |= headline(result)
    for target in islice(result.combatants.values(), 1):
        figures |= {heading(name): chance for name, chance in target.conditions.items()}
    return Appraisal(figures, result.summary)


def appraise_refits(data: Data, refits: Sequence[Sequence[TraitUse]]) -> list[Appraisal]:
    """The same weapon with each of these sets of traits in place of its own."""
    appraisals = []
    for traits in refits:
        draft = Draft(data)
        try:
            draft.rearm(draft.game.refit(draft.weapon or "", traits))
        except FracasError as error:
            appraisals.append(Appraisal(mistake=error.cause))
        else:
            appraisals.append(appraise(draft.to_dict()))
    return appraisals


def _ways(scenario: Scenario) -> Iterator[OddsResult]:
    """A trait such as automatic fire does nothing until an attack makes use of it."""
    game, plain, fight = scenario.game, scenario.attack, scenario.poised()
    if reason := refusal(fight, plain):
        raise IllegalAction(reason)
    yield action_odds(fight, plain)
    held = fight.combatants[plain.attacker].weapon(plain.weapon)
    for target in plain.targets[:1]:
        options = game.attack_options(fight, plain.attacker, target)
        own = (each for each in options if fight.combatants[plain.attacker].weapon(each.weapon) is held)
        for option in islice(own, 1, _WAYS_WEIGHED):
            poised = game.poise(scenario.opening, option)
            if not refusal(poised, option):
                yield action_odds(poised, option)


def _merit(result: OddsResult) -> Fraction:
    tracks = result.fight.game.tracks
    foes = (each for name, each in result.combatants.items() if not result.is_friend(name))
    return sum((each.mean(track.id) for each in foes for track in tracks), Fraction(0))

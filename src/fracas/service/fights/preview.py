"""What an action would do, before it is taken."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from fracas.analysis.odds.answered import odds_with_answers
from fracas.core.actions import Action, Attack, PricedOption, Readied, perform, refusal
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, LANDED, Shape
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.explained_chance import ExplainedChance
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.names import look_up
from fracas.core.spec import Data
from fracas.core.steps import Question
from fracas.service.fights.menu import actions_in_fight, as_immediate, available_action
from fracas.service.fights.optional_traits import offered_summary
from fracas.service.fights.request import ActionRequest
from fracas.service.fights.viewer import GAME_MASTER, Viewer
from fracas.service.odds import OddsResult, until_first_roll
from fracas.service.pages.odds_view import OddsView
from fracas.store.database import File

_MOST_EARLY_OPTIONS = 7
"""A decision with more options than this is left to come up as a question."""
_NO_ANSWERS: Mapping[str, str] = FrozenMap()


class EarlyChoice(NamedTuple):
    """A decision that the actor makes before the first roll, so that a form can ask it."""

    question: Question
    answer: str
    """This is the answer that was given, or else the plan's."""
    summary: str
    """This says what the trait does, if the decision offers one."""


@dataclass(frozen=True)
class Preview:
    """It holds none of a foe's numbers, and is quick to make."""

    fields: Data
    """The fields that the viewer may set, with the defaults that this fight gives."""
    refusal: str | None
    rolls: bool
    """Whether it calls for dice."""
    shape: Shape | None
    first_step: tuple[str, Data] | None
    """An action to take first, and its fields: a reload before a refused attack, or a held shot."""
    warning: str | None
    """What a legal action would throw away."""
    proposed_targets: tuple[str, ...] = ()
    """Who else is inside the area of an attack, and could be added to its targets."""
    irrelevant_fields: tuple[str, ...] = ()
    options: tuple[PricedOption, ...] = ()
    choices: tuple[EarlyChoice, ...] = ()
    several_targets: bool = True
    first_roll: str = ""
    """The prompt of its first roll. Only the game master gets it, since a foe's traits may add dice."""


@dataclass(frozen=True)
class Forecast:
    """An action's odds, for the game master only. It is small enough to send between processes."""

    odds: OddsView
    caught: Mapping[str, Fraction]
    """Each one's chance of being inside its shape."""
    scatter: tuple[Shape, ...]
    """Where it may land."""


def preview(
    path: Path, viewer: Viewer, action: str, fields: Data, answers: Mapping[str, str] = _NO_ANSWERS
) -> Preview:
    """`answers` are to the early choices of an earlier preview."""
    fight, planned = _planned_action(path, viewer, action, fields)
    if foe := _better_default_target(fight, planned, fields):
        fight, planned = _planned_action(path, viewer, action, {**fields, "targets": [foe]})
    reason, attack = refusal(fight, planned), isinstance(planned, Attack)
    first = fight.game.approach(fight, as_immediate(fight.game, planned)) if reason and attack else None
    is_step = first and first.id != planned.id and first.actor == planned.actor
    first_step = (first.id, _fields(first, viewer)) if first and is_step else None
    given_up = None if reason else _would_give_up(fight, planned)
    try:
        roll, chance = until_first_roll(fight, planned, answers)
    except IllegalAction as error:  # Not even an overruled attack can be made with no weapon.
        return Preview(_fields(planned, viewer), reason or error.cause, False, None, first_step, None)
    except InvalidInput:  # An answer may have stopped being one of the options.
        roll, chance = until_first_roll(fight, planned, answers := _NO_ANSWERS)
    allowed, relevance = available_action(type(planned), viewer).fields, planned.field_relevance(fight)
    return Preview(
        fields=_fields(planned, viewer),
        refusal=reason,
        rolls=roll is not None,
        shape=fight.game.shape(fight, planned, None) if attack else None,
        first_step=(given_up.action, {}) if given_up else first_step,
        warning=f"{planned.actor} {given_up.text}, and this gives it up." if given_up else None,
        proposed_targets=tuple(planned.proposed_targets(fight)) if isinstance(planned, Attack) else (),
        irrelevant_fields=tuple(key for key, matters in relevance.items() if key in allowed and not matters),
        options=tuple(each for each in planned.priced_options(fight) if each.field in allowed),
        choices=tuple(_early_choices(fight, planned, chance.decisions, answers)) if roll else (),
        several_targets=isinstance(planned, Attack) and planned.takes_several_targets(fight),
        first_roll=roll.prompt if roll and viewer.is_gm else "",
    )


def _better_default_target(fight: Fight, action: Action, given: Data) -> str | None:
    """Return the nearest foe, if the default target is further away and cannot be attacked."""
    if not isinstance(action, Attack) or given.keys() & set(action.aiming_fields) or not action.targets:
        return None
    default, foes = action.targets[0], (each.name for each in fight.foes(action.attacker))
    nearest = min((default, *foes), key=partial(fight.game.distance, fight, action.attacker))
    return nearest if nearest != default and refusal(fight, action) else None


def _early_choices(
    fight: Fight, action: Action, decisions: Iterable[Question], answers: Mapping[str, str]
) -> Iterator[EarlyChoice]:
    for each in decisions:
        if each.by == action.actor and each.planned and len(each.options) <= _MOST_EARLY_OPTIONS:
            yield EarlyChoice(each, answers.get(each.name, each.planned), offered_summary(fight.game, each))


def forecast(
    path: Path, action: str, fields: Data, answers: Mapping[str, str] = _NO_ANSWERS
) -> Forecast | None:
    """The odds of an action that can hit."""
    fight, planned = _planned_action(path, GAME_MASTER, action, fields)
    if planned.actor is None:
        return None
    immediate = as_immediate(fight.game, planned)
    result = OddsResult(fight, immediate, odds_with_answers(fight, immediate, answers))
    if result.hit is None and not isinstance(planned, Attack):
        return None
    everyone = result.combatants.items()
    caught = {name: each.conditions[CAUGHT] for name, each in everyone if CAUGHT in each.conditions}
    landings = (cast(Point, spot) for spot in result.odds.facts.get(LANDED, ()) if spot is not None)
    odds = OddsView.of(result)
    if answers:
        odds = replace(odds, steps=tuple(until_first_roll(fight, immediate, answers)[1].steps))
    return Forecast(odds, caught, tuple(Shape(spot, ()) for spot in landings))


def _planned_action(path: Path, viewer: Viewer, action: str, fields: Data) -> tuple[Fight, Action]:
    with File(path).reading() as store:
        fight, usual = store.fight(), store.origin.usual
    kind = look_up("action", action, actions_in_fight(fight))
    return fight, ActionRequest(kind.id, viewer.own_fields(fight, kind, fields)).to_action(fight, usual)


def _fields(action: Action, viewer: Viewer) -> Data:
    allowed = action.model_fields_set.intersection(available_action(type(action), viewer).fields)
    return action.model_dump(mode="json", include=allowed, exclude_none=True, warnings=False)


def _would_give_up(fight: Fight, action: Action) -> Readied | None:
    """What the actor has ready, if the action would lose it unused."""
    who = action.actor
    readied = fight.game.readied(fight, fight.combatants[who]) if who else None
    if not who or not readied or readied.action == action.id or action.gm_only:
        return None
    after = perform(fight, action, ExplainedChance("")).fight
    return None if fight.game.readied(after, after.combatants[who]) else readied

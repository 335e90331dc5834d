"""What an action would do, before it is taken."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import cast

from fracas.core.actions import Action, Attack, Readied, perform, refusal
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, LANDED, Shape
from fracas.core.explained_chance import Ask, ExplainedChance, Waiting
from fracas.core.fight import Fight
from fracas.core.names import look_up
from fracas.core.spec import Data
from fracas.service.fights.menu import actions_in_fight, as_immediate, available_action
from fracas.service.fights.request import ActionRequest
from fracas.service.fights.viewer import GAME_MASTER, Viewer
from fracas.service.odds import action_odds
from fracas.service.pages.odds_view import OddsView
from fracas.store.database import File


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


@dataclass(frozen=True)
class Forecast:
    """An action's odds, for the game master only. It is small enough to send between processes."""

    odds: OddsView
    caught: Mapping[str, Fraction]
    """Each one's chance of being inside its shape."""
    scatter: tuple[Shape, ...]
    """Where it may land."""


def preview(path: Path, viewer: Viewer, action: str, fields: Data) -> Preview:
    fight, planned = _planned_action(path, viewer, action, fields)
    reason, attack = refusal(fight, planned), isinstance(planned, Attack)
    first = fight.game.approach(fight, as_immediate(fight.game, planned)) if reason and attack else None
    first_step = (first.id, _fields(first, viewer)) if first and first.id != planned.id else None
    given_up = None if reason else _would_give_up(fight, planned)
    return Preview(
        _fields(planned, viewer),
        reason,
        _calls_for_dice(fight, planned),
        fight.game.shape(fight, planned, None) if attack else None,
        (given_up.action, {}) if given_up else first_step,
        f"{planned.actor} {given_up.text}, and this gives it up." if given_up else None,
        tuple(planned.proposed_targets(fight)) if isinstance(planned, Attack) else (),
    )


def forecast(path: Path, action: str, fields: Data) -> Forecast | None:
    """The odds of an action that can hit."""
    fight, planned = _planned_action(path, GAME_MASTER, action, fields)
    if planned.actor is None:
        return None
    result = action_odds(fight, as_immediate(fight.game, planned))
    if result.hit is None and not isinstance(planned, Attack):
        return None
    everyone = result.combatants.items()
    caught = {name: each.conditions[CAUGHT] for name, each in everyone if CAUGHT in each.conditions}
    landings = (cast(Point, spot) for spot in result.odds.facts.get(LANDED, ()) if spot is not None)
    return Forecast(OddsView.of(result), caught, tuple(Shape(spot, ()) for spot in landings))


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


def _calls_for_dice(fight: Fight, action: Action) -> bool:
    try:
        perform(fight, action, ExplainedChance("", ask=Ask(rolls=True)))
    except Waiting:
        return True
    return False

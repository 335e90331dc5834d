"""What an action would come to, before it is taken."""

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
from fracas.service.fights.menu import at_once, kinds_for, offer
from fracas.service.fights.request import Request
from fracas.service.fights.viewer import GAME_MASTER, Viewer
from fracas.service.odds import action_odds
from fracas.service.pages.odds_view import OddsView
from fracas.store.database import File


@dataclass(frozen=True)
class Preview:
    """It holds none of a foe's numbers, and is quick to make."""

    fields: Data
    """Those that the viewer may set, with the defaults that this fight gives."""
    refusal: str | None
    rolls: bool
    """Whether it calls for dice."""
    shape: Shape | None
    first_step: tuple[str, Data] | None
    """An action to take first, and its fields: a reload before a refused attack, or a held shot."""
    warning: str | None
    """What a legal action would throw away."""

    @property
    def detour(self) -> tuple[str, Data] | None:  # ALIAS
        return self.first_step


@dataclass(frozen=True)
class Forecast:
    """The game master's alone, and small enough to come back from another process."""

    odds: OddsView
    caught: Mapping[str, Fraction]
    """Each one's chance of being inside its shape."""
    scatter: tuple[Shape, ...]
    """Where it may land."""


def preview(path: Path, viewer: Viewer, action: str, fields: Data) -> Preview:
    fight, intended = _intended(path, viewer, action, fields)
    reason, attack = refusal(fight, intended), isinstance(intended, Attack)
    first = fight.game.approach(fight, at_once(fight.game, intended)) if reason and attack else None
    first_step = (first.id, _fields(first, viewer)) if first and first.id != intended.id else None
    wasted = None if reason else _wasted(fight, intended)
    return Preview(
        _fields(intended, viewer),
        reason,
        _calls_for_dice(fight, intended),
        fight.game.shape(fight, intended, None) if attack else None,
        (wasted.action, {}) if wasted else first_step,
        f"{intended.actor} {wasted.text}, and this gives it up." if wasted else None,
    )


def forecast(path: Path, action: str, fields: Data) -> Forecast | None:
    """The odds of an action that can hit."""
    fight, intended = _intended(path, GAME_MASTER, action, fields)
    if intended.actor is None:
        return None
    result = action_odds(fight, at_once(fight.game, intended))
    if result.hit is None and not isinstance(intended, Attack):
        return None
    everyone = result.combatants.items()
    caught = {name: each.conditions[CAUGHT] for name, each in everyone if CAUGHT in each.conditions}
    landings = (cast(Point, spot) for spot in result.odds.facts.get(LANDED, ()) if spot is not None)
    return Forecast(OddsView.of(result), caught, tuple(Shape(spot, ()) for spot in landings))


def _intended(path: Path, viewer: Viewer, action: str, fields: Data) -> tuple[Fight, Action]:
    with File(path).reading() as store:
        fight, usual = store.fight(), store.origin.usual
    kind = look_up("action", action, kinds_for(fight))
    return fight, Request(kind.id, viewer.own_fields(fight, kind, fields)).ordered(fight, usual)


def _fields(action: Action, viewer: Viewer) -> Data:
    allowed = action.model_fields_set.intersection(offer(type(action), viewer).fields)
    return action.model_dump(mode="json", include=allowed, exclude_none=True, warnings=False)


def _wasted(fight: Fight, action: Action) -> Readied | None:
    """What the actor has ready, if the action would lose it unused."""
    who = action.actor
    readied = fight.game.readied(fight, fight.combatants[who]) if who else None
    if not who or not readied or readied.action == action.id or action.referee_only:
        return None
    after = perform(fight, action, ExplainedChance("")).fight
    return None if fight.game.readied(after, after.combatants[who]) else readied


def _calls_for_dice(fight: Fight, action: Action) -> bool:
    try:
        perform(fight, action, ExplainedChance("", ask=Ask(rolls=True)))
    except Waiting:
        return True
    return False

"""The actions that a fight offers."""

import inspect
from dataclasses import dataclass
from typing import Any

from fracas.core import gm_actions, gm_setters
from fracas.core.actions import Action
from fracas.core.fight import Fight
from fracas.core.fight_actions import Next
from fracas.core.game import Game
from fracas.core.gm_homebrew import AddHomebrew
from fracas.core.roll_action import RollDice
from fracas.core.rounds import RoundsGame
from fracas.service.fights.viewer import GAME_MASTER, Viewer

COMMON_ACTIONS: tuple[type[Action], ...] = (
    Next,
    RollDice,
    gm_setters.SetHarm,
    gm_setters.SetCounter,
    gm_setters.SetField,
    gm_setters.SetDistance,
    gm_setters.SetPlace,
    gm_setters.SetOrder,
    gm_setters.SetScene,
    gm_actions.AddCondition,
    AddHomebrew,
    gm_actions.EndCondition,
    gm_actions.CancelDue,
    gm_actions.AddCombatant,
    gm_actions.RemoveCombatant,
    gm_actions.Note,
)
"""Every game has these actions."""


@dataclass(frozen=True)
class AvailableAction:
    """An action that a viewer may ask for."""

    id: str
    help: str
    model: type[Action]
    """The Pydantic class of its fields."""
    gm_only: bool
    fields: tuple[str, ...]
    """The fields that this viewer may set."""

    def to_dict(self) -> dict[str, Any]:
        schema = self.model.model_json_schema()
        schema["properties"] = {name: schema["properties"][name] for name in self.fields}
        optional = self.model.actor_field
        schema["required"] = [name for name in schema.get("required", ()) if name != optional]
        return {"id": self.id, "help": self.help, "referee_only": self.gm_only, "schema": schema}


def available_action(kind: type[Action], viewer: Viewer = GAME_MASTER) -> AvailableAction:
    barred = () if viewer.is_gm else (*kind.gm_fields, kind.actor_field)
    fields = tuple(name for name in kind.model_fields if name not in barred)
    return AvailableAction(
        kind.id, (inspect.getdoc(kind) or "").partition("\n")[0], kind, kind.gm_only, fields
    )


def actions_in_game(game: Game) -> dict[str, type[Action]]:
    own = {kind.id: kind for kind in game.actions}
    return own | {kind.id: kind for kind in COMMON_ACTIONS if kind.id not in own}


def actions_in_fight(fight: Fight) -> dict[str, type[Action]]:
    """The game's actions by id, without those that would mean nothing in this fight."""
    game = fight.game
    useless: list[type[Action]] = [gm_setters.SetDistance if game.sketch(fight) else gm_setters.SetPlace]
    if not game.registry.vocabulary:
        useless.append(AddHomebrew)
    if type(game).plain_roll is Game.plain_roll:
        useless.append(RollDice)
    if not isinstance(game, RoundsGame):
        useless.append(gm_setters.SetOrder)
    return {name: kind for name, kind in actions_in_game(game).items() if kind not in useless}


def as_immediate(game: Game, action: Action) -> Action:
    """Make an attack land now. On a clock it is only declared, and a declaration has no odds."""
    if action.id != game.attack.id or type(action) is game.attack:
        return action
    return game.attack.model_construct(action.model_fields_set, **dict(action))

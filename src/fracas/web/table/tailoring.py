"""Forms for the game master's actions, fitted to a game: a list to choose from in place of a word."""

from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, create_model

from fracas.core.actions import Action
from fracas.core.field_help import field_help
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.referee import AddCombatant, AddCondition, CancelDue, EndCondition
from fracas.core.referee_values import SetCounter, SetDistance, SetField, SetHarm, SetScene
from fracas.core.spec import Data, Spec

Words = tuple[str, ...]


def tailored(kind: type[Action], fight: Fight, values: Data) -> type[Action]:
    """A model for the form alone. What it gives is read by the action's own."""
    game, who = fight.game, fight.combatants.get(values.get("who", ""))
    everyone = [who] if who else list(fight.combatants.values())
    if kind in (SetField, SetScene):
        return _setter(kind, game, values.get("key"))
    if kind is AddCombatant:
        return _newcomer(game)
    if kind is SetHarm:
        return _retyped(kind, "track", "enum", tuple(track.id for track in game.tracks))
    suggestions: dict[type[Action], tuple[str, list[str]]] = {
        AddCondition: ("condition", list(game.condition_words)),
        EndCondition: ("condition", [condition.name for each in everyone for condition in each.conditions]),
        CancelDue: ("what", [entry.text for each in everyone for entry in each.due]),
        SetCounter: ("key", [key for each in everyone for key in (*game.counters(each), *each.values)]),
        SetDistance: ("to", list(game.bands)),
    }
    field, words = suggestions.get(kind, ("", []))
    return _retyped(kind, field, "examples", tuple(sorted(set(words), key=words.index))) if words else kind


def present_value(kind: type[Action], fight: Fight, values: Data) -> dict[str, Any]:
    """For an action that sets something, what that is now."""
    key, who = values.get("key", ""), fight.combatants.get(values.get("who", ""))
    if kind is SetField and who:
        return {"to": who.sheet.source.get(key)}
    if kind is SetScene:
        source = fight.setting.source
        return {"to": {**source, **fight.setting.rules.respell(source.get("rules", {}))}.get(key)}
    return {}


@lru_cache(maxsize=64)
def _retyped(kind: type[Action], field: str, keyword: str, words: Words) -> type[Action]:
    return _with(kind, {field: _among(keyword, words)})


@lru_cache(maxsize=64)
def _setter(kind: type[Action], game: Game, key: str | None) -> type[Action]:
    """Its `to` has the type of the field that `key` names."""
    known = _fields_of(game.sheet)
    if kind is SetScene:
        rules: Any = game.setting.model_fields["rules"].annotation
        known = _fields_of(rules) | _fields_of(game.setting)
    keys = tuple(each for each in known if each not in ("name", "rules"))
    model = _with(kind, {"key": _among("enum", keys)})
    if key not in known:
        return model
    return create_model(kind.__name__, __base__=model, to=known[key])


@lru_cache(maxsize=16)
def _newcomer(game: Game) -> type[Action]:
    rest = {key: each for key, each in _fields_of(game.sheet).items() if key not in ("name", "side")}
    return _with(AddCombatant, {"sheet": create_model("Newcomer", __base__=Spec, **rest)})


def _fields_of(model: type[Spec]) -> dict[str, Any]:
    """Each with its help, ready to go into another model."""
    helps = field_help(model)
    return {
        key: Annotated[each.annotation, each, Field(description=helps.get(key))]
        for key, each in model.model_fields.items()
    }


def _among(keyword: str, words: Words) -> Any:
    return Annotated[str, Field(json_schema_extra={keyword: list(words)})]


def _with(kind: type[Action], types: dict[str, Any]) -> type[Action]:
    fields: dict[str, Any] = {name: (type, ...) for name, type in types.items()}
    return create_model(kind.__name__, __base__=kind, **fields)

"""Forms for the game master's actions, fitted to a game: a sheet's own fields in place of a bare value."""

from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, create_model

from fracas.core.actions import Action
from fracas.core.field_help import field_help
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.gm_actions import AddCombatant, AddCondition
from fracas.core.gm_setters import SetField, SetHarm, SetScene
from fracas.core.spec import Data, Spec
from fracas.service.fights.view import FightView
from fracas.service.text import heading

TAILORED_BY: dict[type[Action], tuple[str, ...]] = {
    SetField: ("who", "key"),
    SetScene: ("key",),
    SetHarm: ("who", "track"),
}
"""The fields whose change calls for another form, or another present value."""


def tailored(kind: type[Action], game: Game, values: Data) -> type[Action]:
    """A model for the form alone. What it gives is read by the action's own."""
    if kind in (SetField, SetScene):
        return _setter(kind, game, values.get("key"))
    return _newcomer(game) if kind is AddCombatant else kind


def labels(kind: type[Action], view: FightView) -> dict[str, str]:
    """Those that a tailored model would lose, or that depend on the game."""
    if kind is AddCondition:
        return {"lasts": f"{heading(view.tick) if view.clock else 'Turn'}s it lasts"}
    fields = kind.model_fields.items() if kind in TAILORED_BY else ()
    return {key: each.title for key, each in fields if each.title}


def present_value(kind: type[Action], fight: Fight, values: Data) -> dict[str, Any]:
    """For an action that sets something, what that is now."""
    key, who = values.get("key", ""), fight.combatants.get(values.get("who", ""))
    if kind is SetHarm and who:
        track = fight.game.track_for(who, values.get("track") or fight.game.tracks[0].id)
        return {"track": track, "to": who.harm[track]}
    if kind is SetField and who:
        return {"to": who.sheet.source.get(key)}
    if kind is SetScene:
        source = fight.setting.source
        return {"to": {**source, **fight.setting.rules.respell(source.get("rules", {}))}.get(key)}
    return {}


@lru_cache(maxsize=64)
def _setter(kind: type[Action], game: Game, key: str | None) -> type[Action]:
    """Its `to` has the type of the field that `key` names."""
    known = _fields_of(game.sheet)
    if kind is SetScene:
        rules: Any = game.setting.model_fields["rules"].annotation
        known = _fields_of(rules) | _fields_of(game.setting)
    keys: list[Any] = [each for each in known if each not in ("name", "rules")]
    model = _with(kind, {"key": Annotated[str, Field(json_schema_extra={"enum": keys})]})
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


def _with(kind: type[Action], types: dict[str, Any]) -> type[Action]:
    fields: dict[str, Any] = {name: (type, ...) for name, type in types.items()}
    return create_model(kind.__name__, __base__=kind, **fields)

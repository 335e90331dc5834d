"""Form models for the game master's actions, which use the types of the game's own fields."""

from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import Field, create_model

from fracas.core.actions import Action
from fracas.core.combatant import Sheet
from fracas.core.field_help import field_help
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.gm_actions import AddCombatant, AddCondition
from fracas.core.gm_setters import SetField, SetHarm, SetScene
from fracas.core.spec import Data, Name, Spec
from fracas.service.fights.view import FightView
from fracas.service.text import heading

FORM_DEPENDS_ON: dict[type[Action], tuple[str, ...]] = {
    SetField: ("who", "key"),
    SetScene: ("key",),
    SetHarm: ("who", "track"),
}
"""A change to one of these fields needs a new form, or a new current value."""


def form_model(kind: type[Action], game: Game, values: Data) -> type[Action]:
    """Return the model that the form is drawn from. The action's own model still reads the values."""
    if kind in (SetField, SetScene):
        return _setter_model(kind, game, values.get("key"))
    if kind is SetHarm:
        return _set_harm_model()
    return _add_combatant_model(game) if kind is AddCombatant else kind


def labels(kind: type[Action], view: FightView) -> dict[str, str]:
    """Return the labels that `form_model` would lose, and those that depend on the game."""
    if kind is AddCondition:
        return {"lasts": f"{heading(view.tick) if view.clock else 'Turn'}s it lasts"}
    fields = kind.model_fields.items() if kind in FORM_DEPENDS_ON else ()
    return {key: each.title for key, each in fields if each.title}


def current_value(kind: type[Action], fight: Fight, values: Data) -> dict[str, Any]:
    """For an action that sets a value, return the value as it is now."""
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
def _setter_model(kind: type[Action], game: Game, key: str | None) -> type[Action]:
    """Its `to` has the type of the field that `key` names."""
    known = _fields_of(game.sheet)
    if kind is SetScene:
        rules: Any = game.setting.model_fields["rules"].annotation
        known = _fields_of(rules) | _fields_of(game.setting)
    keys: list[Any] = [each for each in known if each not in ("name", "rules")]
    model = _with_required(kind, {"key": Annotated[str, Field(json_schema_extra={"enum": keys})]})
    if key not in known:
        return model
    return create_model(kind.__name__, __base__=model, to=known[key])


@cache
def _set_harm_model() -> type[Action]:
    """The form always names a track, so it offers no default one."""
    return _with_required(SetHarm, {"track": Annotated[Name, Field(description="Which kind of harm.")]})


@lru_cache(maxsize=16)
def _add_combatant_model(game: Game) -> type[Action]:
    fields = _fields_of(game.sheet)
    # The form shows its first few fields, so the game's own figures go ahead of notes and descriptions.
    keys = sorted(fields, key=lambda key: key != "weapons" and key in Sheet.model_fields)
    rest = {key: fields[key] for key in keys if key not in ("name", "side")}
    model = _with_required(AddCombatant, {"sheet": create_model("NewCombatant", __base__=Spec, **rest)})
    like: Any = Annotated[_fields_of(AddCombatant)["like"], Field(json_schema_extra={"x-unnamed": "Nobody"})]
    return create_model(model.__name__, __base__=model, like=like)


def _fields_of(model: type[Spec]) -> dict[str, Any]:
    """Return the model's fields with their help, in the form that `create_model` takes."""
    helps = field_help(model)
    return {
        key: Annotated[each.annotation, each, Field(description=helps.get(key))]
        for key, each in model.model_fields.items()
    }


def _with_required(kind: type[Action], types: dict[str, Any]) -> type[Action]:
    fields: dict[str, Any] = {name: (type, ...) for name, type in types.items()}
    return create_model(kind.__name__, __base__=kind, **fields)

"""Makes blank and odd values for every field of every action."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from fracas.core.actions import Action, naming_fields
from fracas.core.errors import FracasError
from fracas.core.fight import Fight
from fracas.core.spec import Data

ODD_VALUES: tuple[object, ...] = (
    *("", " ", ",", "\x00", "{who}", "☃", "nan", "-", "1e999", "x" * 5000),
    *(0, -1, 0.5, 1000, 10**30, float("inf"), True, False, None),
    *([], [""], [" ", ""], [None], [[]], [0, 0], [[0, 0], [0, 0]], {}, {"": ""}),
)


def odd_fields(fight: Fight, kind: type[Action]) -> Iterator[Data]:
    """Yield the action's fields with one odd value each time. The other required fields are valid."""
    required = [name for name, field in kind.model_fields.items() if field.is_required()]
    sensible = {name: _sensible(fight, kind, name) for name in required}
    names = list(fight.combatants)
    for field in kind.model_fields:
        # Everyone's name is tried too, since an action may not expect its own actor or a friend there.
        for value in (*ODD_VALUES, *(names if field in naming_fields(kind, "combatant") else ())):
            yield sensible | {field: value}


def _sensible(fight: Fight, kind: type[Action], field: str) -> object:
    actor = next(iter(fight.game.actors(fight) or fight.combatants))
    if field in naming_fields(kind, "combatant"):
        return actor if field in ("who", kind.actor_field) else fight.foes(actor)[0].name
    if field in naming_fields(kind, "weapon"):
        return next(iter(fight.game.weapon_names(fight.combatants[actor])), None)
    if (choices := kind.choices(fight, field, {})) and choices.options:
        return choices.options[0]
    adapter = TypeAdapter[object](kind.model_fields[field].rebuild_annotation())
    for value in (*adapter.json_schema().get("enum", ()), 1, "word", [1, 1], True):
        with suppress(ValidationError, FracasError):
            adapter.validate_python(value)
            return value
    return None

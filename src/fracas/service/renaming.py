"""Keeping the names in a sheet or an attack in step with who is in the fight."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fracas.core.actions import naming_fields
from fracas.core.names import name_key
from fracas.core.spec import Data, Spec


def renamed(model: type[Spec], table: Data, old: str, new: str | None) -> dict[str, Any]:
    """The table with `new` wherever it names the combatant `old`. None takes the name out."""
    return _mapped(model, table, lambda name: new if _key(name) == _key(old) else name)


def naming_only(model: type[Spec], table: Data, present: Iterable[str]) -> dict[str, Any]:
    """The table without the names of combatants who are not present."""
    keys = set(map(_key, present))
    return _mapped(model, table, lambda name: name if _key(name) in keys else None)


def _mapped(model: type[Spec], table: Data, change: Callable[[str], str | None]) -> dict[str, Any]:
    result = dict(table)
    for field in result.keys() & naming_fields(model, "combatant"):
        old = result[field]
        if not old:
            continue
        if isinstance(old, Mapping):
            result[field] = {new: value for name, value in old.items() if (new := change(name))}
        elif isinstance(old, list | tuple):
            result[field] = [new for name in old if (new := change(name))]
        else:
            result[field] = change(old)
        if not result[field]:
            del result[field]
    return result


def _key(name: object) -> str:
    """A table that is still being edited may hold anything."""
    return name_key(str(name)[:200])

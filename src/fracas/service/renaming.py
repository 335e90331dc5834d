"""Keeping the names in a sheet or an attack in step with who is in the fight."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fracas.core.actions import naming_fields
from fracas.core.names import unchecked_name_key
from fracas.core.spec import Data, Spec


def renamed(model: type[Spec], table: Data, old: str, new: str | None) -> dict[str, Any]:
    """The table with `new` wherever it names the combatant `old`. None takes the name out."""
    key = unchecked_name_key(old)
    return _mapped(model, table, lambda name: new if unchecked_name_key(name) == key else name)


def naming_only(model: type[Spec], table: Data, present: Iterable[str]) -> dict[str, Any]:
    """The table without the names of combatants who are not present."""
    keys = set(map(unchecked_name_key, present))
    return _mapped(model, table, lambda name: name if unchecked_name_key(name) in keys else None)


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

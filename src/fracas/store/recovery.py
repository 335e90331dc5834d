"""Recovers a saved sheet or setting that is damaged, or that this version refuses in part."""

from collections.abc import Iterable
from typing import NamedTuple

from fracas.core.errors import InvalidInput, Message
from fracas.core.spec import Data, Record
from fracas.core.wording import listed, possessive


class Recovered(NamedTuple):
    record: Record
    warning: str = ""
    """This says what had to be left out, and why."""


def read_accepted(kind: type[Record], saved: Data) -> Recovered:
    """Read as much of the table as is accepted, so that one refused weapon does not lose the fight."""
    try:
        return Recovered(kind.read(saved))
    except InvalidInput as refusal:
        kept = _accepted_fields(kind, saved)
        lost = listed([key for key in saved if kept.get(key) != saved[key]])
        owner, command = (saved["name"], "set-field") if "name" in saved else ("The scene", "set-scene")
        return Recovered(
            kind.read(kept),
            f"{owner}: this Fracas refuses what was saved under {lost}, so that part is left out. "
            f"Give it again with {command}. The cause: {refusal}",
        )


def read_damaged(kind: type[Record], readable: Data, owner: Data | None) -> Recovered:
    """`owner` is the saved state of the combatant whose sheet it is, or None for the setting."""
    known = {key: owner[key] for key in ("name", "side")} if owner else {}
    kept = _accepted_fields(kind, {**readable, **known})
    what, command = (
        (f"{possessive(owner['name'])} sheet", "set-field") if owner else ("The scene", "set-scene")
    )
    cost = (
        "any of its fields may be wrong or lost" if kept != known else "all its fields are at their defaults"
    )
    problem = f"{what} is damaged in the fight's file, so {cost}."
    fix = Message(problem, typed=f"Give them again with {command}.", on_page="Set them again.")
    return Recovered(kind.read(kept), fix)


def accepts_all(kind: type[Record], tables: Iterable[Data]) -> bool:
    try:
        for table in tables:
            kind.read(table)
    except InvalidInput:
        return False
    return True


def _accepted_fields(kind: type[Record], saved: Data) -> Data:
    kept = {
        key: saved[key] for key, field in kind.model_fields.items() if field.is_required() and key in saved
    }

    def accepts(key: str, value: object) -> bool:
        return accepts_all(kind, [kept | {key: value}])

    # The fields are tried twice, because one may be legal only together with a later one.
    for key, value in [*saved.items()] * 2:
        if accepts(key, value):
            kept[key] = value
        elif isinstance(value, list):
            kept[key] = [item for item in value if accepts(key, [item])]
        elif isinstance(value, dict):
            kept[key] = {name: item for name, item in value.items() if accepts(key, {name: item})}
        if key in kept and not accepts(key, kept[key]):
            del kept[key]
    return kept

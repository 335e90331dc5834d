"""What is left of a saved sheet or setting that is damaged, or that today's rules refuse in part."""

from collections.abc import Iterable
from typing import NamedTuple

from fracas.core.errors import InvalidInput, Message
from fracas.core.spec import Data, Record
from fracas.core.wording import listed, possessive


class Salvaged(NamedTuple):
    record: Record
    warning: str = ""
    """What had to be left out, and why."""


def salvaged(kind: type[Record], saved: Data) -> Salvaged:
    """As much of the table as is still accepted, so that one refused weapon does not cost the fight."""
    try:
        return Salvaged(kind.read(saved))
    except InvalidInput as refusal:
        kept = _accepted(kind, saved)
        lost = listed([key for key in saved if kept.get(key) != saved[key]])
        owner, mend = (saved["name"], "set-field") if "name" in saved else ("The scene", "set-scene")
        return Salvaged(
            kind.read(kept),
            f"{owner}: this Fracas refuses what was saved under {lost}, so that part is left out. "
            f"Give it again with {mend}. The cause: {refusal}",
        )


def from_damaged(kind: type[Record], readable: Data, owner: Data | None) -> Salvaged:
    """`owner` is the saved state of the combatant whose sheet it is, or None for the setting."""
    known = {key: owner[key] for key in ("name", "side")} if owner else {}
    kept = _accepted(kind, {**readable, **known})
    what, mend = (f"{possessive(owner['name'])} sheet", "set-field") if owner else ("The scene", "set-scene")
    cost = (
        "any of its fields may be wrong or lost" if kept != known else "all its fields are at their defaults"
    )
    problem = f"{what} is damaged in the fight's file, so {cost}."
    fix = Message(problem, typed=f"Give them again with {mend}.", on_page="Set them again.")
    return Salvaged(kind.read(kept), fix)


def accepts_all(kind: type[Record], tables: Iterable[Data]) -> bool:
    try:
        for table in tables:
            kind.read(table)
    except InvalidInput:
        return False
    return True


def _accepted(kind: type[Record], saved: Data) -> Data:
    kept = {
        key: saved[key] for key, field in kind.model_fields.items() if field.is_required() and key in saved
    }

    def accepts(key: str, value: object) -> bool:
        return accepts_all(kind, [kept | {key: value}])

    # Twice, since a field may be legal only beside a later one.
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

"""A saved sheet or setting is read by today's rules, which may refuse what an earlier Fracas took."""

from typing import NamedTuple

from fracas.core.errors import InvalidInput
from fracas.core.spec import Data, Record
from fracas.core.wording import listed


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


def _accepted(kind: type[Record], saved: Data) -> Data:
    kept = {
        key: saved[key] for key, field in kind.model_fields.items() if field.is_required() and key in saved
    }

    def accepts(key: str, value: object) -> bool:
        try:
            kind.read(kept | {key: value})
        except InvalidInput:
            return False
        return True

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

"""What a saved fight is called."""

import re

from fracas.store.fight_store import FightName

_GENERATED_ID = re.compile(r"([a-z0-9-]+)-[0-9a-f]{6}")


def fight_name(stem: str, saved: FightName | None) -> str:
    """`stem` is its file's name without the suffix. A fight that has no name is called after that."""
    # A copy holds its original's name, so the rest of its file's name has to tell them apart.
    if saved and saved.id in stem:
        return stem.replace(saved.id, saved.name, 1)
    generated = _GENERATED_ID.fullmatch(stem)
    return generated[1].replace("-", " ").capitalize() if generated else stem

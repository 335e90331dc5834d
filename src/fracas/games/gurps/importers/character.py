"""What every reader does for a character, besides its traits and weapons."""

import math
import re
from collections.abc import Iterable, Mapping

from fracas.formats.entries import Entry

_DB_BY_SIZE = {"light": 1, "small": 1, "medium": 2, "large": 3}
_INFERRED = frozenset(("cone", "area", "emanation", "ignores_dr", "effect"))
"""The fields of a weapon that no tool holds, and that are read from its words."""
_LONGEST_NAME = 190
_HIGHEST_LEVEL = 100


def keep_assumptions(entry: Entry) -> None:
    """A warning is seen once, so each that bears on a figure also stays on the sheet."""
    entry.assumptions[:0] = [each for each in entry.remarks if set(each.about) - {"name", "injury"}]
    for weapon in entry.carried:
        weapon.assumptions += (each for each in weapon.remarks if not _INFERRED.isdisjoint(each.about))


def read_scores(entry: Entry, scores: Mapping[str, float | None]) -> None:
    """`scores` are by the sheet's field. Only Basic Speed may have a fraction, and only SM be negative."""
    for field, score in scores.items():
        if score is not None:
            whole = score if field == "basic_speed" else math.floor(score)
            entry.set(**{field: (whole or None) if field == "sm" else max(whole, 0)})
    require_hit_points(entry)
    entry.require("st", "dx", "ht", "hp", "basic_speed", "dodge")


def require_hit_points(entry: Entry) -> None:
    if entry.values.get("hp") == 0:
        entry.values["hp"] = 1
        entry.ask_for("has no hit points, so it is given 1.", "hp = …", "hp")


def read_losses(entry: Entry, hp: int, fp: int) -> None:
    """`hp` and `fp` are what it had lost when it was saved."""
    if hp > 0:
        entry.set(injury=hp)
        entry.warn(f"was saved with {hp} HP lost, and starts so.", "injury")
    if fp > 0:
        entry.warn(f"was saved with {fp} FP spent, but starts with all its FP.", "fp")


def encumbered(field: str, score: int, level: int) -> int:
    """Each level of encumbrance costs a point of Dodge and a fifth of Move."""
    return max(score - level if field == "dodge" else score * (5 - level) // 5, min(score, 1))


def read_skills(entry: Entry, levels: Iterable[tuple[str, int | None]]) -> dict[str, int]:
    """A skill with no level is a heading or is unusable. A tech level is no part of a skill's name."""
    skills: dict[str, int] = {}
    for written, level in levels:
        name = re.sub(r"/TL[0-9^+]*", "", written)[:_LONGEST_NAME].strip()
        if name and level and 0 < level <= _HIGHEST_LEVEL:
            skills[name] = max(level, skills.get(name, 0))
    entry.set(skills=skills)
    return skills


def usual_db(name: str) -> int | None:
    """The book's figure for a shield of that name."""
    words = re.findall(r"[a-z]+", name.lower())
    if "shield" not in words and "buckler" not in words:
        return None
    return next((_DB_BY_SIZE[word] for word in words if word in _DB_BY_SIZE), None)

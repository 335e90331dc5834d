"""Reads healing supplies from a sheet's gear: "3 stimpacks", "Emergency repair patch x2", "Medpac"."""

import re
from collections.abc import Iterable

_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
STIMPACK, REPAIR_PATCH = r"stim ?pac?ks?", r"(?:emergency )?repair patch(?:es)?"
_MEDICAL_KIT = re.compile(r"med ?pac|med ?kit|medical (?:kit|backpack)|physician.s kit", re.I)
_TOOL_KIT = re.compile(r"tool ?kit|repair kit", re.I)


def count_in_gear(pattern: str, gear: Iterable[str]) -> int:
    """An entry with no number counts as one."""
    before, after = (
        rf"(?:([0-9]{{1,3}}|{'|'.join(_NUMBERS)}) ?[x\u00d7]? )?",
        r"(?: ?\(?[x\u00d7]? ?([0-9]{1,3})\)?)?",
    )
    matches = (re.fullmatch(rf"{before}{pattern}{after}\.?", entry.strip().lower()) for entry in gear)
    counts = (found[1] or found[2] or "1" for found in matches if found)
    return sum(_NUMBERS.get(count) or int(count) for count in counts)


def has_kit(gear: Iterable[str], for_droid: bool) -> bool:
    return any(map((_TOOL_KIT if for_droid else _MEDICAL_KIT).search, gear))

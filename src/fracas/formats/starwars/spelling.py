"""Skills, qualities and ranges as files misspell them. A near miss is mended, and the mending is said."""

import re
from collections.abc import Iterable

from fracas.core.errors import FracasError
from fracas.core.names import brief, nearest
from fracas.formats.entries import Entry
from fracas.formats.fields import says_nothing
from fracas.games.starwars.qualities import QUALITIES, find_quality, read_quality, split_rating
from fracas.games.starwars.skills import SKILLS, find_skill, letters
from fracas.games.starwars.terms import Characteristic, Range

_LIKENESS = 80
_SKILLS = {letters(name): name for name in SKILLS} | {
    letters(name := f"Lightsaber ({each.title()})"): name for each in Characteristic
}
_QUALITIES = {letters(each.name): each.name for each in QUALITIES}
_RANGES = {band.value: band.value for band in Range}


def skill_named(entry: Entry, text: str) -> str | None:
    if says_nothing(text):
        return None
    if skill := find_skill(text):
        return str(skill)
    return _mended(entry, "skill", text, _SKILLS)


def range_named(entry: Entry, text: str) -> str | None:
    band = letters(text).removeprefix("range").removesuffix("range")
    if says_nothing(text) or band == "no":
        return None
    return _RANGES.get(band) or _mended(entry, "range", text, _RANGES)


def add_qualities(item: Entry, texts: Iterable[str]) -> None:
    """Each replaces one of its name that the item already has. What is no quality becomes a note."""
    found = {split_rating(text)[0]: text for text in item.values.get("qualities", ())}
    for text in texts:
        for part in re.split(r"[,;](?![^()]{0,80}\))", text):
            if not says_nothing(part) and (quality := _quality(item, part.strip(" ."))):
                found[split_rating(quality)[0]] = quality
    item.set(qualities=list(found.values()))


def _quality(item: Entry, text: str) -> str | None:
    try:
        name, rating = split_rating(text)
        if not find_quality(name):
            name = _mended(item, "quality", name, _QUALITIES, written=text) or ""
        if not name:
            return None
        quality, warning = read_quality(f"{name} {rating or ''}")
    except FracasError as error:
        item.notes.append(text)
        item.warn(f'"{brief(text)}" is kept only as a note: {error}', "qualities")
        return None
    if warning:
        item.warn(warning, "qualities")
    return str(quality)


def _mended(entry: Entry, what: str, name: str, known: dict[str, str], written: str = "") -> str | None:
    written, fields = (
        written or name,
        {"skill": ("skill", "skills"), "quality": ("qualities",)}.get(what, (what,)),
    )
    if meant := nearest(letters(name), known, likeness=_LIKENESS):
        entry.warn(f'the {what} "{brief(written)}" is read as {known[meant]}.', *fields)
        return known[meant]
    entry.notes.append(written)
    entry.warn(f'"{brief(written)}" is no {what} that Fracas knows, and is kept as a note.', *fields)
    return None

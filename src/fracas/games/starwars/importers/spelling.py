"""Skills, qualities, ranges and damage as files spell them. A near miss is mended, with a warning."""

import re
from collections.abc import Iterable

from fracas.core.errors import FracasError
from fracas.core.names import clean_text, nearest, truncate
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, says_nothing
from fracas.formats.prices import read_figures
from fracas.games.starwars.importers import abbreviations
from fracas.games.starwars.skills import SKILLS, find_skill, letters
from fracas.games.starwars.terms import Characteristic, Range
from fracas.games.starwars.traits.attachments import BookAttachment
from fracas.games.starwars.traits.reading import find_quality, known_qualities, read_quality, split_rating

_LIKENESS = 80
_LONGEST_NAME = 200
_SKILLS = {letters(name): name for name in SKILLS} | {
    letters(name := f"Lightsaber ({each.title()})"): name for each in Characteristic
}
_RANGES = {band.value: band.value for band in Range}
_ADDED_TO_BRAWN = re.compile(r"(?:brawn|br|b)?([+-][0-9]{1,6})|brawn|br|\+?([0-9]{1,6})\+(?:brawn|br)")


def damage_given(record: Fields, *keys: str) -> int | str | None:
    """A flat figure, or text with a sign where the file writes `+2`, `Brawn` or `Br + 2`."""
    if added := _ADDED_TO_BRAWN.fullmatch(clean_text(record.text(*keys)).lower().replace(" ", "")):
        return f"{int(added[1] or added[2] or 0):+}"
    return record.whole(*keys)


def add_price(item: Entry, record: Fields) -> None:
    """Its price, and the other figures by which a catalogue is filtered."""
    price, rarity, encumbrance = (
        record.text("price", "cost"),
        record.text("rarity"),
        record.text("encumbrance"),
    )
    read_figures(item, price=price, rarity=rarity, encumbrance=encumbrance)


def skill_named(entry: Entry, text: str) -> str | None:
    if says_nothing(text):
        return None
    if skill := find_skill(abbreviations.SKILLS.get(letters(text), text)):
        return str(skill)
    return _mended(entry, "skill", text, _SKILLS)


def range_named(entry: Entry, text: str) -> str | None:
    band = letters(text).removeprefix("range").removesuffix("range")
    if says_nothing(text) or band == "no":
        return None
    return _RANGES.get(band) or abbreviations.RANGES.get(band) or _mended(entry, "range", text, _RANGES)


def add_qualities(item: Entry, texts: Iterable[str]) -> None:
    """Each replaces one of its name that the item already has. What is no quality becomes a note."""
    added: dict[str, str] = {}
    for part in (part for text in texts for part in split_list(text)):
        if quality := _quality(item, part.strip(" .")):
            name = split_rating(quality)[0]
            if (earlier := added.setdefault(name, quality)) != quality:
                added[name] = max(earlier, quality, key=lambda each: split_rating(each)[1] or 0)
                item.warn(f"{name} is given twice, and counts once as {added[name]}.", "qualities")
    had = {split_rating(text)[0]: text for text in item.values.get("qualities", ())}
    item.set(qualities=list((had | added).values()))


def split_list(text: str) -> list[str]:
    """The items of a list that is written as one text. A comma in brackets separates nothing."""
    parts = re.split(r"[,;](?![^()]{0,80}\))", text)
    return [part.strip() for part in parts if not says_nothing(part)]


def _quality(item: Entry, text: str) -> str | None:
    try:
        name, rating = split_rating(text)
        name = abbreviations.QUALITIES.get(letters(name), name)
        if not find_quality(name):
            # The known qualities include the homebrew of this import, so they cannot be listed once for all.
            known = {letters(each.name): each.name for each in known_qualities()}
            name = _mended(item, "quality", name, known, written=text) or ""
        if not name:
            # Homebrew may give it a meaning, and until then it is a reminder.
            item.values.setdefault("other_qualities", []).append(text[:_LONGEST_NAME].strip())
            return None
        quality, warning = read_quality(f"{name} {rating or ''}")
    except FracasError as error:
        item.notes.append(text)
        item.warn(f'"{truncate(text)}" is kept only as a note: {error}', "qualities")
        return None
    if warning:
        item.warn(warning, "qualities")
    if isinstance(quality, BookAttachment):
        item.values.setdefault("attachments", []).append({"name": quality.name, "included": True})
        item.warn(f"its printed figures are taken to have {quality.name} already.", "attachments")
        return None
    return str(quality)


def _mended(entry: Entry, what: str, name: str, known: dict[str, str], written: str = "") -> str | None:
    written, fields = (
        written or name,
        {"skill": ("skill", "skills"), "quality": ("qualities",)}.get(what, (what,)),
    )
    if meant := nearest(letters(name), known, likeness=_LIKENESS):
        entry.warn(f'the {what} "{truncate(written)}" is read as {known[meant]}.', *fields)
        return known[meant]
    entry.notes.append(written)
    entry.warn(f'"{truncate(written)}" is no {what} that Fracas knows, and is kept as a note.', *fields)
    return None


def with_assumptions(combatant: Entry) -> Entry:
    """Puts what its record lacked on its sheet. An unknown quality is a reminder already."""
    combatant.assumptions += combatant.remarks
    for weapon in combatant.carried:
        is_reminder = "other_qualities" in weapon.values
        weapon.assumptions += (
            each for each in weapon.remarks if not (is_reminder and "qualities" in each.about)
        )
    return combatant

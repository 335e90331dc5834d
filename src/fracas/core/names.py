"""Matches what people type to the names that Fracas knows."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from fracas.core import limits
from fracas.core.errors import InvalidInput

T = TypeVar("T")

LONGEST_NAME = 200

_AMERICAN = {
    "armour": "armor",
    "centre": "center",
    "colour": "color",
    "defence": "defense",
    "homogenous": "homogeneous",
    "ised": "ized",
    "lysed": "lyzed",
    "manoeuvre": "maneuver",
    "metre": "meter",
    "offence": "offense",
    "sabre": "saber",
    "targetted": "targeted",
}
_BRITISH = re.compile("|".join(_AMERICAN))
# A hyphen is a sign, and stays, where it ends a word (pi-) or starts a number (-2).
_SEPARATOR = re.compile(r"[\s_]|(?<=\w)-(?=\w)|-(?=[^\W\d])")
_BULLET = re.compile(r"^(?:[•◦▪▫■□●○‣⁃∙·►▶➢➤\uf0a7\uf0b7]|[-*+>] |\d{1,2}[.)] ) ?")
_MARKS_REVERSED = re.compile(r"(?:[ .,;*†‡]|\]\d{1,2}(?: ?,\d{1,2})*\[)+")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
    | dict.fromkeys("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
    | {"×": "x"}
)


def clean_text(text: str) -> str:
    """Turn text that was pasted from a PDF into what would have been typed on one line."""
    if not isinstance(text, str):
        raise InvalidInput(f'expected text, not "{truncate(text)}".')
    limits.LINE_LENGTH.check(len(text))
    text = unicodedata.normalize("NFKC", re.sub(r"\u00ad\s+", "", text)).translate(_TYPOGRAPHY)
    # A word broken across lines is joined. Before a capital it keeps its hyphen, and "pi-" is a damage type.
    text = re.sub(r"(?<=[^\W\d]{2})(?<!\bpi)-[ \t]*[\r\n]\s*(?=[a-z])", "", text)
    return " ".join(re.sub(r"(?<=[^\W\d]{3}-)[ \t]*[\r\n]\s*(?=[^\W\d])", "", text).split())


def stat_line(text: str) -> str:
    """Clean a pasted stat line, and remove its bullet and any punctuation or footnote mark at its end."""
    line = _BULLET.sub("", clean_text(text))
    # The line is reversed, so that a long run of marks inside it is not scanned again from each one.
    marks = _MARKS_REVERSED.match(line[::-1])
    return line[: len(line) - marks.end()] if marks else line


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return a key that is equal for all spellings of a name."""
    joined = _SEPARATOR.sub("", clean_text(name).casefold())
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], joined)


def unchecked_name_key(name: object) -> str:
    """Return the key of a name that has not been checked yet, and so may be anything, of any length."""
    return name_key(str(name)[:LONGEST_NAME])


def value_at(table: object, key: str) -> Any:
    """Return the value under any spelling of that key, or None if there is none or this is no table."""
    items = table.items() if isinstance(table, Mapping) else ()
    return next((value for each, value in items if name_key(str(each)) == key), None)


def nearest(name: str, known: Iterable[str], *, likeness: int = 60) -> str | None:
    """Return the known name that `name` most likely meant, if any scores `likeness` out of 100."""
    from rapidfuzz import fuzz, process

    spellings = {name_key(each): each for each in known}
    found = process.extractOne(name_key(name), list(spellings), scorer=fuzz.ratio, score_cutoff=likeness)
    return spellings[found[0]] if found else None


def unknown(what: str, name: str, known: Iterable[str]) -> InvalidInput:
    """Return the error for a name that matches nothing, with the likely fix."""
    known = list(known)
    if meant := nearest(name, known):
        fix = f'Did you mean "{meant}"?'
    elif known:
        fix = f"Choose from: {', '.join(known[:12])}{', …' if len(known) > 12 else '.'}"
    else:
        fix = "There is none to choose from."
    return InvalidInput(f'unknown {what} "{truncate(name)}". {fix}')


def known_spelling(name: str, known: Iterable[str]) -> str:
    """Return the known spelling of a name, or the name itself if there is none."""
    return next((each for each in known if name_key(each) == name_key(name)), name)


def match(what: str, name: str, known: Iterable[str]) -> str:
    """Return the known name that `name` spells."""
    known = list(known)
    if name in known:
        return name
    if (spelling := known_spelling(name, known)) in known:
        return spelling
    raise unknown(what, name, known)


def look_up(what: str, name: str, table: Mapping[str, T]) -> T:
    return table[match(what, name, table)]


def truncate(text: object) -> str:
    """Shorten a user's text, so that a message can quote it."""
    text = str(text)
    return text if len(text) <= 80 else f"{text[:79]}…"

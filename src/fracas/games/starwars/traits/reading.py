"""The item qualities, and how to find one by any spelling."""

import re
from collections.abc import Iterable, Iterator

from fracas.core import limits
from fracas.core.errors import AmbiguousInput, InvalidInput, Message
from fracas.core.names import clean_text, nearest, truncate
from fracas.games.starwars.skills import letters
from fracas.games.starwars.traits import active, passive
from fracas.games.starwars.traits.hooks import ActiveQuality, Quality

__all__ = [
    "QUALITIES",
    "ActiveQuality",
    "Quality",
    "find_quality",
    "read_qualities",
    "read_quality",
    "split_rating",
]

_DEFINED = [each for module in (active, passive) for each in vars(module).values() if isinstance(each, type)]
QUALITIES: tuple[type[Quality], ...] = tuple(
    sorted(
        (each for each in _DEFINED if issubclass(each, Quality) and "name" in vars(each)),
        key=lambda q: q.name,
    )
)
_SPELLINGS = {
    letters(name): each for each in QUALITIES for name in (each.name, *vars(each).get("spellings", ()))
}


def find_quality(name: str) -> type[Quality] | None:
    """The quality that a name without its rating spells: "Autofire", "SLOWFIRING", "Stun (Droid only)"."""
    return _SPELLINGS.get(letters(name))


def split_rating(text: str) -> tuple[str, int | None]:
    """A name and its rating, from "Pierce 2", "Tractor (4)" or "Stun 3 (Droid only)"."""
    text = clean_text(text)
    found = re.search(r"[(\[]?\+?([0-9]+)[)\]]?", text)
    if not found or text[: found.start()].endswith(" -"):
        return text, None
    limits.RANK.check(float(found[1]))
    return " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()), int(found[1])


def read_quality(text: str) -> tuple[Quality, str | None]:
    """A quality as a book prints it, and a warning if its rating was odd."""
    name, rating = split_rating(text)
    quality = find_quality(name)
    if quality is None:
        meant = nearest(name, [each.name for each in QUALITIES])
        rated = f"{meant} {rating}" if rating else meant
        problem = f'unknown quality "{truncate(clean_text(text))}".'
        raise InvalidInput(
            f'{problem} Did you mean "{rated}"?'
            if meant
            else Message(
                problem,
                typed='See "fracas rules starwars", or keep it under notes.',
                on_page="The Rules page lists them all. Keep anything else in the notes.",
            )
        )
    if not quality.legal_ranks:
        return quality(), f"{quality.name} takes no rating, so {rating} is ignored." if rating else None
    if rating:
        return quality(rating), None
    if quality is active.Stun:
        raise AmbiguousInput('a bare "Stun" is ambiguous. Write "Stun 2", "Stun Damage" or "Stun Setting".')
    return quality(1), f"{quality.name} has no rating, so it counts as {quality.name} 1."


def read_qualities(entries: Iterable[str]) -> tuple[tuple[Quality, ...], tuple[str, ...]]:
    """The qualities in printed order, and the warnings. An entry may hold several, with commas between."""
    found: dict[str, Quality] = {}
    warnings = []
    for text in _separated(entries):
        quality, warning = read_quality(text)
        if warning:
            warnings.append(warning)
        key = quality.purchase if isinstance(quality, ActiveQuality) else quality.name
        if earlier := found.get(key):
            quality = max(earlier, quality, key=lambda each: (each.rating, each.forces_mode))
            warnings.append(f"{earlier.name} is given twice, and counts once as {quality}.")
        found[key] = quality
    return tuple(found.values()), tuple(warnings)


def _separated(entries: Iterable[str]) -> Iterator[str]:
    for entry in entries:
        for text in re.split(r"[,;]", clean_text(entry)):
            if text.strip(" .-") and letters(text) != "none":
                yield text.strip(" .")

"""Finds qualities and talents by any spelling. Homebrew is found too, while its scenario is being read."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from pydantic import GetJsonSchemaHandler
from pydantic_core import CoreSchema

from fracas.core import limits
from fracas.core.errors import AmbiguousInput, InvalidInput, Message
from fracas.core.names import clean_text, nearest, truncate
from fracas.core.traits import ANY_RANK, Trait
from fracas.games.starwars.skills import letters
from fracas.games.starwars.traits.hooks import REGISTRY, ActiveQuality, Quality, StarWarsTrait, Talent

_GRADES = {"imp": "Improved", "sup": "Supreme"}
_GRADE = "(?:improved|supreme|imp|sup|and)"
_GRADED = re.compile(f"({_GRADE}{{0,3}})(.+?)({_GRADE}{{0,3}})")


@dataclass(frozen=True)
class Suggesting:
    """Lists the game's qualities or talents as a field's examples, once its schema is asked for.

    To list them at import would load every trait's file too early for it to import the sheet or the attack.
    """

    base: type[Quality | Talent]

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(core) | {"examples": [str(each(1)) for each in REGISTRY.of(self.base).values()]}


def known_qualities() -> Collection[type[Quality]]:
    return REGISTRY.in_force().of(Quality).values()


def known_talents() -> Collection[type[Talent]]:
    return REGISTRY.in_force().of(Talent).values()


def find_quality(name: str) -> type[Quality] | None:
    """The quality that a name without its rating spells: "Autofire", "SLOWFIRING", "Stun (Droid only)"."""
    return REGISTRY.in_force().find(Quality, name, letters)


def split_rating(text: str) -> tuple[str, int | None]:
    """A name and its rating, from "Pierce 2", "Tractor (4)" or "Stun 3 (Droid only)"."""
    text = clean_text(text)
    # A homebrew name may have digits of its own, as "R2 Uplink" does.
    for pattern in (r"(.*)()", r"(.*) ([0-9]{1,3})") if REGISTRY.in_force().homebrew else ():
        if (whole := re.fullmatch(pattern, text)) and REGISTRY.in_force().find(
            StarWarsTrait, whole[1], letters
        ):
            return whole[1], int(whole[2]) if whole[2] else None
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
        meant = nearest(name, [each.name for each in known_qualities()])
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
        _check_rank(quality, rating)
        return quality(rating), None
    if fix := quality.ambiguous_without_rating:
        raise AmbiguousInput(f'a bare "{quality.name}" is ambiguous. Write {fix}.')
    return quality(1), f"{quality.name} has no rating, so it counts as {quality.name} 1."


def read_qualities(entries: Iterable[str]) -> tuple[tuple[Quality, ...], tuple[str, ...]]:
    """The qualities in printed order, and the warnings. An entry may hold several, with commas between."""
    found: dict[str, Quality] = {}
    warnings = []
    for text in separated(entries):
        quality, warning = read_quality(text)
        if warning:
            warnings.append(warning)
        key = quality.purchase if isinstance(quality, ActiveQuality) else quality.name
        if earlier := found.get(key):
            quality = max(earlier, quality, key=lambda each: (each.rating, each.forces_mode))
            warnings.append(f"{earlier.name} is given twice, and counts once as {quality}.")
        found[key] = quality
    return tuple(found.values()), tuple(warnings)


def separated(entries: Iterable[str]) -> Iterator[str]:
    for entry in entries:
        for text in re.split(r"[,;]", clean_text(entry)):
            if text.strip(" .-") and letters(text) != "none":
                yield text.strip(" .")


def _check_rank(trait: type[Trait], rank: int) -> None:
    if trait.legal_ranks and trait.legal_ranks != ANY_RANK and rank > trait.legal_ranks[-1]:
        raise InvalidInput(f"{trait.name} goes up to {trait.legal_ranks[-1]}, not {rank}. Lower it.")


class TalentEntry(NamedTuple):
    """One entry of a sheet's `talents`."""

    text: str
    name: str
    ranks: int
    talent: type[Talent] | None
    includes: tuple[type[Talent], ...] = ()
    """For a higher form, such as Parry (Improved): the plain talent, and each known form that it names."""

    @property
    def not_applied(self) -> str:
        if self.talent:
            return ""
        return f"what {self.name} adds to {self.includes[0].name}" if self.includes else self.text


def read_talent(text: str) -> TalentEntry:
    find = partial(REGISTRY.in_force().find, Talent, key=letters)
    name, rating = split_rating(text)
    spelling = letters(re.sub(r"(?i)\b(?:x|ranks?)\b", "", name))
    # A talent that shares its name with a quality has "(talent)" after it.
    talent = find(name) or find(spelling) or find(f"{spelling} (talent)")
    entry = TalentEntry(text, name, 1 if rating is None else rating, talent)
    graded = _GRADED.fullmatch(spelling)
    plain = graded and find(graded[2])
    if not (graded and plain) or (talent and not letters(talent.name).startswith(graded[2])):
        return entry
    grades = (grade for short, grade in _GRADES.items() if short in graded[1] + graded[3])
    forms = [find(f"{plain.name} ({grade})") for grade in grades]
    if not forms:
        return entry
    highest = forms[-1] if all(forms) else None
    return entry._replace(talent=talent or highest, includes=(plain, *filter(None, forms)))


def applied_talents(
    entries: Iterable[TalentEntry],
    at_least: Iterable[TalentEntry] = (),
    added: Iterable[tuple[type[Talent], int]] = (),
) -> tuple[Talent, ...]:
    """The talents that Fracas applies. The ranks of repeats add up, but those of `at_least` do not.

    A stat block prints all its ranks of Parry once, on the highest form: "Parry (Improved) 5". So that form
    gives Parry 5, and is never added to a Parry that is listed as well. The ranks of `added` come on top.
    """
    ranks: dict[type[Talent], int] = {}
    floors = [(each.talent, each.ranks) for each in at_least]
    for entry in entries:
        floors += [(each, entry.ranks) for each in entry.includes]
        if entry.talent:
            ranks[entry.talent] = ranks.get(entry.talent, 0) + entry.ranks
    for talent, count in floors:
        if talent:
            ranks[talent] = max(ranks.get(talent, 0), count)
    for talent, count in added:
        ranks[talent] = ranks.get(talent, 0) + count if talent.legal_ranks else 1
    for talent, count in ranks.items():
        _check_rank(talent, count)
    return tuple(talent(count) for talent, count in ranks.items() if count)

"""Reads a weapon from a name in the chapter's table, a stat line, or a table of fields."""

import re
from collections import Counter
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from fracas.core.errors import AmbiguousInput, InvalidInput
from fracas.core.names import clean_text, name_key, stat_line, truncate, unknown
from fracas.core.spec import Name, Spec
from fracas.games.counts.traits.hooks import Property
from fracas.games.counts.weapons.model import EFFORT_RANGES, EXAMPLES, Effort, Scale, Weapon, WeaponType
from fracas.games.counts.weapons.properties import (
    REACH,
    find_property,
    is_reach,
    property_names,
    read_property,
)

_HAVE_REACH = ("spear", "polearm")
_SPELLINGS = {name_key(name + plural): name for name in EXAMPLES for plural in ("", "s")} | {
    "grapple": "grappling",
    "grappling/throw": "grappling",
    "thrown": "thrown weapon",
}


def _span(given: object) -> object:
    """`4` and `"2-4"` do as well as `[2, 4]`."""
    if isinstance(given, list | tuple) and len(given) == 1:
        given = given[0]
    if isinstance(given, str):
        ends = re.split(r"-|\bto\b", clean_text(given))
        given = [end.strip() for end in ends] if len(ends) > 1 else ends[0]
    if isinstance(given, list | tuple) and len(given) != 2:
        raise InvalidInput("give the lowest and highest Effort, such as 2-5.")
    return given if isinstance(given, list | tuple) else (given, given)


_Lowest = Annotated[Effort, Field(title="lowest")]
_Highest = Annotated[Effort, Field(title="highest")]


class WeaponTable(Spec):
    """A weapon. If its name is one of the table's examples, that example gives whatever is left out."""

    name: Name | None = None
    """Left out, it is called by its scale and type."""
    type: WeaponType | None = None
    """Left out, the scale tells."""
    scale: Scale | None = None
    """Small, medium or large for melee. Quick, typical, lengthy or extended (also complex) for ranged."""
    reach: bool | None = None
    """Whether it also strikes at Spear's Reach. Left out, only a spear or polearm does."""
    properties: tuple[Name, ...] = ()
    """Homebrew properties, each with any rank: "Keen 2". One that Fracas does not know is a reminder."""
    effort: Annotated[tuple[_Lowest, _Highest], BeforeValidator(_span)] | None = None
    """The lowest and highest Effort of an exceptional weapon. Left out, the scale's."""
    notes: tuple[str, ...] = ()
    """Anything else, such as what its mere touch does. It is shown on every hit."""

    def weapon(self) -> Weapon:
        example = _SPELLINGS.get(name_key(self.name or ""), "")
        scale = self.scale or EXAMPLES.get(example)
        if scale and not self.scale and self.type not in (None, scale.type):
            scale = None
        kind = self.type or (scale.type if scale else None)
        span = self.effort or (EFFORT_RANGES[scale] if scale else None)
        if kind is None or span is None:
            if self.name and not example:
                raise InvalidInput(f"{unknown('weapon', self.name, EXAMPLES)} {_OWN_WEAPON_HINT}")
            raise InvalidInput("its Effort is unknown. Give it a scale, or a type and an Effort range.")
        if scale and scale.type is not kind:
            fitting = ", ".join(each for each in Scale if each.type is kind)
            raise InvalidInput(f"a {kind} weapon's scale cannot be {scale}. Choose from: {fitting}.")
        if span[0] > span[1]:
            raise InvalidInput(f"the Effort range runs backwards. Make it {span[1]}-{span[0]}.")
        written = self._properties(usual_reach=example in _HAVE_REACH and kind is WeaponType.MELEE)
        properties = tuple(known for _, known in written if known)
        if kind is WeaponType.RANGED and any(map(is_reach, properties)):
            raise InvalidInput("only a melee weapon can have Reach. Take it off.")
        name = self.name or " ".join(filter(None, (scale, kind, "weapon")))
        return Weapon(name, kind, scale, range(span[0], span[1] + 1), properties, self.notes, written)

    def _properties(self, usual_reach: bool) -> tuple[tuple[str, Property | None], ...]:
        written = [(text, read_property(text)) for text in self.properties]
        for name, times in Counter(known.name for _, known in written if known).items():
            if times > 1:
                raise AmbiguousInput(f"{name} is listed twice. Keep one.")
        if any(is_reach(known) for _, known in written):
            if self.reach is False:
                raise AmbiguousInput("it both has Reach and has no Reach. Keep one.")
        elif usual_reach if self.reach is None else self.reach:
            written.insert(0, (REACH, read_property(REACH)))
        return tuple(written)


_OWN_WEAPON_HINT = 'A weapon of your own needs a scale, as in "Boar spear: medium, Reach".'
_PARTS = re.compile(r"(?:effort(?: range)?[ :]*)?(\d+(?: ?(?:-|to) ?\d+)?)|(no reach|[^\s,;:().]+)")
_WORDS: dict[str, tuple[str, object]] = {
    **{kind.value: ("type", kind) for kind in WeaponType},
    **{scale.value: ("scale", scale) for scale in Scale},
    "complex": ("scale", Scale.EXTENDED),
    "reach": ("reach", True),
    "no reach": ("reach", False),
}


def table_of_line(line: str) -> dict[str, Any]:
    """The keys that `spear` or `Boar spear: melee, medium, Reach, Effort 2-5` gives."""
    name, *rest = re.split(r"[:(,;]", stat_line(line), maxsplit=1)
    table: dict[str, Any] = {"name": name.strip()}
    parts = [part.strip() for part in re.split(r"[,;()]", "".join(rest))]
    if properties := [part for part in parts if _is_property(part)]:
        table["properties"] = properties
    for span, word in _PARTS.findall(", ".join(part for part in parts if part not in properties).lower()):
        if word == "effort":
            raise InvalidInput('Effort needs its numbers, as in "Effort 2-5".')
        if word and word not in _WORDS:
            if find_property(word)[0]:
                raise InvalidInput(f'"{word}" runs into the words beside it. Put commas round each property.')
            raise unknown("word", word, [*_WORDS, *(each for each in property_names() if each != REACH)])
        key, value = _WORDS[word] if word else ("effort", span.replace("to", "-"))
        if table.setdefault(key, value) != value:
            raise AmbiguousInput(f'"{truncate(line)}" gives its {key} twice. Keep one.')
    return table


def _is_property(part: str) -> bool:
    """The line's own words come first, so "Reach 2-5" and "quick 3" give an Effort."""
    kind, rank = find_property(part)
    if kind is None:
        return False
    return kind.name.lower() not in _WORDS or (kind.name == REACH and bool(rank and kind.legal_ranks))


def read_weapon(given: object) -> Weapon:
    return WeaponTable.read(table_of_line(given) if isinstance(given, str) else given).weapon()

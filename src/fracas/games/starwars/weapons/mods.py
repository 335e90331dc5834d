"""Reads a mod, such as "Damage +1" or "Boost +1 on Stealth", and works out an item's figures with it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fracas.core import limits
from fracas.core.data_traits.reader import read_traits
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, nearest
from fracas.core.traits import Status
from fracas.games.starwars.skills import find_skill, letters
from fracas.games.starwars.terms import BANDS, EXTREME, SHORT, Characteristic, Range
from fracas.games.starwars.traits.hooks import OWN, Quality, Talent
from fracas.games.starwars.traits.reading import find_quality, known_qualities, read_quality, read_talent
from fracas.games.starwars.traits.vocabulary import VOCABULARY

_NUMBERS = ("damage", "critical", "soak", "defense", "encumbrance")
_DICE = ("boost", "setback", "difficulty", "upgrade", "upgrade difficulty", "advantage", "threat")
_SPELLINGS = {"crit": "critical", "critical rating": "critical", "defence": "defense", "dam": "damage"}
_MOD = re.compile(r"(?P<what>.+?) ?(?P<amount>[+-] ?[0-9]+|[0-9]+)(?: on (?P<on>.+?))?(?: at (?P<at>.+))?")
_AMOUNT_FIRST = re.compile(r"([+-] ?[0-9]+) (.+?)( (?:on|at) .+)?")


class FigureMod(NamedTuple):
    figure: str
    value: int | str
    adds: bool = False
    """Whether the value is added to the figure. Otherwise it replaces it."""


class QualityMod(NamedTuple):
    quality: type[Quality]
    rating: int
    adds: bool = False
    removes: bool = False


class DiceMod(NamedTuple):
    modifier: str
    amount: int
    when: tuple[tuple[str, object], ...]
    """The tests of a data trait."""


class TalentMod(NamedTuple):
    talent: type[Talent]
    ranks: int

    @property
    def only_changes_checks(self) -> bool:
        """Such a talent can be tied to the checks that are made with one weapon."""
        row = self.talent.definition
        return bool(
            row and not row.use and all(name in OWN for each in row.clauses for name in each.modifiers)
        )


Mod = FigureMod | QualityMod | DiceMod | TalentMod


class Figures(NamedTuple):
    """What mods can change. An item has only those of its kind."""

    qualities: tuple[Quality, ...]
    damage: int | str = 0
    critical: int | None = None
    range: Range | None = None
    skill: str | None = None
    soak: int = 0
    defense: int = 0
    encumbrance: int | None = None


def read_mod(text: str) -> Mod | None:
    """None is for prose, which is left to the game master."""
    text = clean_text(text).lower().strip(" .")
    if turned := _AMOUNT_FIRST.fullmatch(text):
        text = f"{turned[2]} {turned[1]}{turned[3] or ''}"
    first, _, rest = text.partition(" ")
    if first == "no" and (quality := find_quality(rest)):
        return QualityMod(quality, 0, removes=True)
    if first == "range" and letters(rest) in tuple(Range):
        return FigureMod("range", Range(letters(rest)))
    if first == "skill" and (skill := find_skill(rest)):
        return FigureMod("skill", str(skill))
    if not any(map(str.isdigit, text)) and (quality := find_quality(text)):
        return QualityMod(quality, read_quality(text)[0].rating, adds=True)
    found = _MOD.fullmatch(text)
    return (found and _numbered_mod(found)) or _talent_mod(text)


def _talent_mod(text: str) -> TalentMod | None:
    entry = read_talent(text) if re.fullmatch(r"[^0-9+]+(?:\+?[1-9])?", text) else None
    if entry and entry.talent and entry.talent.status is Status.APPLIED:
        return TalentMod(entry.talent, entry.ranks)
    return None


def _numbered_mod(found: re.Match[str]) -> Mod | None:
    what, written = _SPELLINGS.get(found["what"], found["what"]), found["amount"].replace(" ", "")
    adds, quality = written[0] in "+-", find_quality(what)
    if not (quality or what in (*_DICE, *_NUMBERS, "range")):
        return None
    limits.RANK.check(abs(float(written)))
    amount = int(written)
    if what in _DICE:
        return _dice_mod(what, amount, found["on"], found["at"])
    if found["on"] or found["at"] or (what == "range" and not adds):
        return None
    return QualityMod(quality, amount, adds) if quality else FigureMod(what, amount, adds)


def _dice_mod(what: str, amount: int, on: str | None, at: str | None) -> DiceMod | None:
    when: dict[str, object] = {} if on else {"attack": True}
    if on in tuple(Characteristic):
        when["characteristic"] = on
    elif skill := on and find_skill(on):
        when |= {"skill": skill.name} | ({"characteristic": skill[1]} if skill.characteristic else {})
    elif on:
        return None
    if at:
        when["range"] = bands = tuple(at.removesuffix(" range").split(" or "))
        if not set(bands) <= set(Range):
            return None
    modifier, sign = ("advantage", -1) if what == "threat" else (what.replace(" ", "_"), 1)
    return DiceMod(modifier, sign * amount, tuple(when.items()))


def check_spelling(text: str) -> None:
    """Refuses what looks like a misspelt mod, so that it is not taken for prose."""
    if not read_mod(text) and (found := re.fullmatch(r"([a-z -]{4,20}?) ?([+-]?[0-9]+)", text.lower())):
        names = [*map(str.title, (*_NUMBERS, *_DICE)), *(each.name for each in known_qualities())]
        if meant := nearest(found[1], names, likeness=80):
            raise InvalidInput(f'"{text}" is not a mod. Did you mean "{meant} {found[2]}"?')


@lru_cache(maxsize=1024)
def dice_trait(name: str, mod: DiceMod) -> Quality:
    """A data trait that adds those dice, under the name of what gives them."""
    row = {"name": name, "kind": "attachment", "when": dict(mod.when)}
    (trait,) = read_traits([row | {"modifiers": {mod.modifier: mod.amount}}], VOCABULARY, ())
    assert issubclass(trait, Quality)
    return trait()


def with_mods(figures: Figures, mods: Iterable[Mod]) -> Figures:
    """What sets a figure comes first, so that a crystal does not undo what another attachment adds."""
    changes = [each for each in mods if isinstance(each, FigureMod | QualityMod)]
    for mod in sorted(changes, key=_order):
        if isinstance(mod, QualityMod):
            figures = figures._replace(qualities=_with_quality(figures.qualities, mod))
        else:
            figures = figures._replace(**{mod.figure: _changed(getattr(figures, mod.figure), mod)})  # type: ignore[arg-type]
    return figures


def _order(mod: FigureMod | QualityMod) -> tuple[bool, bool, bool]:
    """What adds comes before what takes away, so that a lower limit is met only at the end."""
    if isinstance(mod, QualityMod):
        return mod.removes, mod.adds, mod.rating < 0
    return False, mod.adds, isinstance(mod.value, int) and mod.value < 0


def _changed(old: int | str | None, mod: FigureMod) -> int | str | None:
    if not mod.adds:
        return mod.value
    amount = int(mod.value)
    if mod.figure == "range":
        # A shot never shrinks to engaged, and a blade never grows to short.
        if old in (None, Range.ENGAGED):
            return old
        band = BANDS.index(Range(old)) if old in BANDS else 0
        return BANDS[max(SHORT, min(EXTREME, band + amount))] if band or amount > 0 else old
    if mod.figure == "critical":
        return max(1, int(old) + amount) if old else old
    return f"{int(old) + amount:+}" if isinstance(old, str) else max(0, (old or 0) + amount)


def _with_quality(qualities: tuple[Quality, ...], mod: QualityMod) -> tuple[Quality, ...]:
    # Auto-fire and Auto-fire (Only) are one quality, whose die must not count twice.
    by_kind = {each.mode or type(each): each for each in qualities}
    kind = mod.quality.mode or mod.quality
    old = by_kind.get(kind)
    rating = mod.rating + (old.rating if old and mod.adds else 0)
    if mod.removes or (mod.quality.legal_ranks and rating <= 0):
        by_kind.pop(kind, None)
    elif not (old and old.forces_mode):
        ranks = mod.quality.legal_ranks
        by_kind[kind] = mod.quality(min(rating, ranks[-1]) if ranks else 0)
    return tuple(by_kind.values())

"""What a combatant wears or carries besides weapons and armor: "Buckler (Deflection 2)", "Comlink"."""

import re
from typing import NamedTuple

from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, nearest
from fracas.games.starwars.traits.reading import find_quality, known_qualities, read_qualities
from fracas.games.starwars.weapons.model import Item

_BRACKETED = re.compile(r"(.+?) ?[(\[](.+)[)\]]\.?")
_ARMOR_FIGURE = re.compile(r"\b(soak|defen[cs]e)\b", re.I)


class Gear(NamedTuple):
    item: Item
    """Its name is the whole entry, since a fight keeps its damage under that name."""
    short_name: str
    """Without the brackets."""
    warnings: tuple[str, ...] = ()
    armor_figures: tuple[str, ...] = ()
    """What the brackets say of soak or defense, which only armor or the sheet's own figures give."""


def read_gear(entry: str) -> Gear:
    """Real sheets put all kinds of prose in the brackets, so nothing there is refused."""
    found = _BRACKETED.fullmatch(clean_text(entry))
    name, inside = found.groups() if found else (entry, "")
    qualities, warnings, figures = [], [], []
    for part in filter(None, map(str.strip, re.split(r"[,;]|\band\b", inside))):
        words = re.sub(r"[0-9]", "", part)
        if quality := find_quality(words):
            if not quality.fits_gear:
                warnings.append(f"{part} does nothing on gear.")
            elif problem := _problem(part):
                warnings.append(f"{part} does not count: {problem}")
            else:
                qualities.append(part)
        elif _ARMOR_FIGURE.search(part):
            figures.append(part)
        elif meant := nearest(
            words, [each.name for each in known_qualities() if each.fits_gear], likeness=75
        ):
            warnings.append(f'"{part}" is not a quality, and does nothing. Did you mean "{meant}"?')
    item = Item.read({"name": entry, "qualities": qualities})
    return Gear(item, name, (*item.warnings(), *warnings), tuple(figures))


def _problem(quality: str) -> str | None:
    try:
        read_qualities([quality])
    except InvalidInput as error:
        return error.cause
    return None

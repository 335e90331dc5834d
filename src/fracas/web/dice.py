"""Pictures of dice and of what they show. A game gives the shapes, and each picture has its name."""

import re
from collections.abc import Iterator, Mapping
from html import escape

from nicegui import ui

from fracas.core.display import Icon

_MOST_DRAWN = 8
"""More of one kind than this are drawn as one, with their number."""
_MOST_FACES = 24
_COUNTED = re.compile(r"(?:\b([0-9]{1,3}) )?([A-Za-z]+)")
PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
"""These are the places of each face's pips, in a grid of three by three."""


def pool_picture(icons: Mapping[str, Icon], words: str) -> None:
    """Draw the dice that `words` count, as in "Hero rolls 2 ability, 1 boost"."""
    _picture("".join(_group(icons[name], name, int(count)) for count, name in _named(icons, words) if count))


def roll_picture(icons: Mapping[str, Icon], dice: str, result: str) -> bool:
    """Draw a roll's dice, if its label is given, and what they showed. Return whether that has a picture."""
    pool_picture(icons, dice)
    _picture(shown := _symbols(icons, result) or _faces(dice, result))
    return bool(shown)


def _picture(markup: str) -> None:
    # One element for the whole row keeps a long log small. All text in it is escaped.
    if markup:
        ui.html(markup, sanitize=False).classes("dice")


def _named(icons: Mapping[str, Icon], words: str) -> Iterator[tuple[str, str]]:
    return ((count, name) for count, name in _COUNTED.findall(words) if name in icons)


def _symbols(icons: Mapping[str, Icon], result: str) -> str:
    """A result that was typed in another spelling is left as text, so that no picture leaves a part out."""
    named = list(_named(icons, result))
    if len(named) < len(_COUNTED.findall(result)) or re.search("[0-9]", _COUNTED.sub("", result)):
        return ""
    return "".join(_group(icons[name], name, int(count or 1)) for count, name in named)


def _group(icon: Icon, name: str, count: int) -> str:
    shape = f'<path d="{escape(icon.path)}" fill="{escape(icon.colour)}"/>'
    drawn = f'<svg class="die" viewBox="0 0 24 24">{shape}</svg>' * (count if count <= _MOST_DRAWN else 1)
    words = escape(f"{count} {name}")
    caption = f'<span class="dice-name{" needed" * (count > _MOST_DRAWN)}">{words}</span>'
    return _named_group(words, drawn, caption)


def _named_group(words: str, drawn: str, caption: str = "") -> str:
    named = f'role="img" aria-label="{words}" title="{words}"'
    return f'<span class="dice-group" {named}><span aria-hidden="true">{drawn}</span>{caption}</span>'


def _faces(dice: str, result: str) -> str:
    """A lone number may be a total, so it has pips only if one six-sided die is known to have been rolled."""
    numbers = result.split()
    if not 0 < len(numbers) <= _MOST_FACES or not all(
        re.fullmatch("[+-]?[0-9]{1,6}", each) for each in numbers
    ):
        return ""
    has_pips = (len(numbers) > 1 or dice == "1d6") and all(int(each) in PIPS for each in numbers)
    drawn = "".join(
        _face(int(each)) if has_pips else f'<span class="die-number">{each}</span>' for each in numbers
    )
    return _named_group(", ".join(numbers), drawn)


def _face(number: int) -> str:
    pips = (divmod(place, 3) for place in PIPS[number])
    dots = "".join(f'<circle cx="{6.5 + 5.5 * x}" cy="{6.5 + 5.5 * y}" r="2.1"/>' for y, x in pips)
    cube = '<rect x="1" y="1" width="22" height="22" rx="4"/>'
    return f'<svg class="die face" viewBox="0 0 24 24">{cube}{dots}</svg>'

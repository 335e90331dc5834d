"""Reads the figures of a listed weapon that only a ranking of weapons uses, such as its price."""

import re

from fracas.core import limits
from fracas.formats.entries import Entry
from fracas.formats.fields import plainest, says_nothing

_FIGURE = re.compile(
    r"(?:\$|TL|\(R\))? ?([0-9][0-9,]{0,13}(?:\.[0-9]{1,4})?) ?"
    r"(?:\(R\)|cr|credits|lbs?\.?|[\^\u2020\u2021RBM]+)?",
    re.IGNORECASE,
)
"""The books put a unit or a footnote's mark beside the number."""
_HIGHEST = {"price": 10**12, "weight": limits.AMOUNT.most}


def read_figures(weapon: Entry, fractions: tuple[str, ...] = (), **texts: str) -> None:
    """One that is no plain figure is kept as a note. Only the fields in `fractions` may have decimals."""
    for field, text in texts.items():
        found = _FIGURE.fullmatch(text)
        amount = plainest(float(found[1].replace(",", ""))) if found else None
        fits = amount is not None and amount <= _HIGHEST.get(field, limits.RANK.most)
        if fits and (isinstance(amount, int) or field in fractions):
            weapon.set(**{field: amount})
        elif not says_nothing(text):
            weapon.notes.append(f"{field.replace('_', ' ').capitalize()}: {text}")

"""The game's only roll is Cast Lots, on a table of weights that the players choose."""

import re

from fracas.core.distribution import Distribution
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate
from fracas.core.plain_roll import PlainRoll
from fracas.games.counts.lots import Lot, Lots, lot_text, read_lot

ROLL_EXAMPLE = "miss=1, -2=2, 0=6, +2=2, hit=1"
_ENTRY = re.compile(r"([^=\s]+)(?:=([0-9]{1,6}))?")


def plain_roll(text: str) -> PlainRoll[Lot]:
    """Read results with their weights. A result with no weight has 1."""
    weights: list[tuple[Lot, int]] = []
    for entry in re.sub(" ?= ?", "=", clean_text(text)).replace(",", " ").split():
        if not (found := _ENTRY.fullmatch(entry)):
            raise InvalidInput(
                f'"{truncate(entry)}" is not a result and its weight. Write, say, "{ROLL_EXAMPLE}".'
            )
        weights.append((read_lot(found[1]), int(found[2] or 1)))
    weights = [(lot, weight) for lot, weight in weights if weight]
    if len(dict(weights)) < 2:
        raise InvalidInput(f'the rules give no dice for Cast Lots. List your own results: "{ROLL_EXAMPLE}".')
    lots = Lots(tuple(Distribution.of(weights).weights.items()))
    return PlainRoll(lots, "Cast Lots, by house rule", _figures, _sentence)


def _figures(lot: Lot) -> dict[str, int | bool]:
    return {"shift": lot if isinstance(lot, int) else 0, "hit": lot == "hit", "miss": lot == "miss"}


def _sentence(lot: Lot) -> str:
    if not isinstance(lot, int):
        return f"Fate makes it a {lot} outright."
    return f"Fate shifts the Check by {lot_text(lot)}." if lot else "Fate does not step in."

"""Turns initiative scores into an order of play."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from fracas.core.chance import Chance
from fracas.core.dice import Die


def highest_first(scores: Mapping[str, Any], tie_roll: str, chance: Chance) -> list[str]:
    """Sort the names by score. A die breaks ties, never the order in which the names were written."""
    score = scores.__getitem__
    order = []
    for _, equals in groupby(sorted(sorted(scores), key=score, reverse=True), key=score):
        tied = list(equals)
        while len(tied) > 1:
            order.append(tied.pop(chance.roll(tie_roll, Die(len(tied)), by=None) - 1))
        order += tied
    return order

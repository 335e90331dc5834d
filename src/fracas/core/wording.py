"""Writes numbers and lists as a person would say them."""

import re
from collections.abc import Iterable
from fractions import Fraction

Term = tuple[int, str]
"""An amount in a sum, and the reason for it."""


def counted(number: float, one: str, many: str = "") -> str:
    # The usual format would round a million or more, and write it with an exponent.
    figure = f"{number:g}" if abs(number) < 100_000 else f"{number:.0f}"
    return f"{figure} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def added_up(first: Term, *rest: Term) -> str:
    """Write a sum such as `16 skill - 4 range`. After the first, a term of 0 is left out."""
    others = (f" {'-' if amount < 0 else '+'} {abs(amount)} {why}" for amount, why in rest if amount)
    return f"{first[0]} {first[1]}{''.join(others)}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def possessive(name: str) -> str:
    """Most names that end in s are a group's: "Troopers' turn"."""
    return f"{name}'" if name.endswith("s") and not name.endswith("ss") else f"{name}'s"


def as_words(identifier: str) -> str:
    return identifier.replace("_", " ")


def rule_id(name: str) -> str:
    """A rule's stable id, by which a step points to its trait: `slow-firing`."""
    return re.sub(r"\W+", "-", name.lower()).strip("-")


def percent(chance: Fraction | float) -> str:
    """Only certainty is 100%, and only the impossible is 0%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.999:
        return ">99.9%"
    return f"{float(chance):.1%}"

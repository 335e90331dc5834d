"""A quicker way to run a rule, for odds and simulation. It must give the same answers.

A game keeps its shortcuts in its `shortcuts.py`, so that its rules hold no cache and no key. An attack that
is explained never takes one, and the contract suite compares results with them on and off.
"""

from collections.abc import Callable
from typing import Any, TypeVar

Rule = TypeVar("Rule", bound=Callable[..., Any])

SHORTCUTS: dict[Callable[..., Any], Callable[..., Any]] = {}
"""This maps each rule to its shortcut."""


def shortcut_for(rule: Rule) -> Callable[[Rule], Rule]:
    """The decorated function runs wherever `Chance.call` or `Chance.stage` is given `rule`."""

    def register(shortcut: Rule) -> Rule:
        SHORTCUTS[rule] = shortcut
        return shortcut

    return register

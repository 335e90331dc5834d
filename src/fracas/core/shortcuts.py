"""A quicker way to run a rule, for odds and simulation. It must give the same answers.

A game keeps its shortcuts in its `shortcuts`, so that its rules hold no cache and no key. An attack that
is explained never takes one, and the contract suite compares results with them on and off.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from fracas.core.distribution import Distribution

Rule = TypeVar("Rule", bound=Callable[..., Any])
FindOdds = Callable[..., Distribution[Any] | None]

SHORTCUTS: dict[Callable[..., Any], Callable[..., Any]] = {}
"""This maps each rule to its shortcut."""
ODDS_SHORTCUTS: dict[Callable[..., Any], FindOdds] = {}
"""This maps each rule to a function that finds all of its exact odds at once."""
DISTRIBUTION_SHORTCUTS: dict[Callable[..., Any], FindOdds] = {}
"""These functions do the same for a whole distribution of the rule's first argument."""


def shortcut_for(rule: Rule) -> Callable[[Rule], Rule]:
    """The decorated function runs wherever `Chance.call` or `Chance.stage` is given `rule`."""

    def register(shortcut: Rule) -> Rule:
        SHORTCUTS[rule] = shortcut
        return shortcut

    return register


def odds_shortcut_for(rule: Callable[..., Any]) -> Callable[[FindOdds], FindOdds]:
    """The decorated function gives the distribution of a stage, which saves a run for each of its results.

    It takes the rule's arguments, with the enumerator as the `Chance`. If it gives None, the rule is run.
    """

    def register(find_odds: FindOdds) -> FindOdds:
        ODDS_SHORTCUTS[rule] = find_odds
        return find_odds

    return register


def distribution_shortcut_for(rule: Callable[..., Any]) -> Callable[[FindOdds], FindOdds]:
    """This is `odds_shortcut_for`, but the function's first argument is a distribution of the rule's.

    Repeated attacks then hand it all of a victim's states at once.
    """

    def register(find_odds: FindOdds) -> FindOdds:
        DISTRIBUTION_SHORTCUTS[rule] = find_odds
        ODDS_SHORTCUTS[rule] = lambda first, *rest: find_odds(Distribution.certain(first), *rest)
        return find_odds

    return register

"""One victim's chances of each state, and the sums that repeated attacks do with them."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from math import gcd, prod
from typing import Any, NamedTuple

from fracas.core.combatant import Combatant
from fracas.core.distribution import Distribution
from fracas.core.enumerator import Enumerator
from fracas.core.game import Game
from fracas.core.outcome import VictimPart, VictimResult
from fracas.core.work import UNIFORM

Spread = Distribution[Combatant]
Ways = dict[tuple[Spread, ...], Fraction]
"""The chance of each of several ways that the victims may stand, independently within each."""

_WORTH_MERGING = 8
"""Multiplying out is dear, and its new spreads find nothing in the caches."""


class Piece(NamedTuple):
    answer: Any
    spread: Spread
    """Given that answer."""
    chance: Fraction


class Spreads:
    """Equal spreads are one object, so that each sum is done once and strands can be compared cheaply."""

    def __init__(self, game: Game, enumerator: Enumerator) -> None:
        self._game, self._enumerator = game, enumerator
        self._known: dict[Hashable, Spread] = {}
        self._certain: dict[Combatant, Spread] = {}
        self._after: dict[VictimPart, dict[Spread | Combatant, Spread]] = defaultdict(dict)
        self._borne: dict[VictimResult, Spread] = {}
        self._pieces: dict[Hashable, list[Piece]] = {}

    def certain(self, combatant: Combatant) -> Spread:
        if combatant not in self._certain:
            self._certain[combatant] = self._unique({combatant: 1})
        return self._certain[combatant]

    def whole(self, combatant: Combatant, part: VictimPart | None) -> Spread:
        """After its part, with nothing forgotten."""
        if part is None:
            return self.certain(combatant)
        return self._enumerator.mixed(self._enumerator.outcomes(part.rule, combatant, part.blow), self._paid)

    def after(self, spread: Spread, part: VictimPart | None) -> Spread:
        if part is None:
            return spread
        known = self._after[part]
        if spread not in known:

            def of(victim: Combatant) -> Spread:
                if victim not in known:
                    whole = self.whole(victim, part)
                    self._enumerator.spend(len(whole) / 2)
                    known[victim] = whole.map(self._game.reduce_victim)
                return known[victim]

            known[spread] = self._unique(self._enumerator.mixed(spread, of).weights)
        return known[spread]

    def split(self, spread: Spread, read: Callable[[Combatant], Hashable]) -> list[Piece]:
        if (spread, read) not in self._pieces:
            groups: dict[Hashable, dict[Combatant, int]] = defaultdict(dict)
            for victim, weight in spread.weights.items():
                groups[read(victim)][victim] = weight
            self._enumerator.spend(1 + len(spread) / 12)
            self._pieces[spread, read] = [
                Piece(answer, self._unique(weights), Fraction(sum(weights.values()), spread.total))
                for answer, weights in groups.items()
            ]
        return self._pieces[spread, read]

    def fewest(self, ways: Ways) -> Ways:
        """The same chances, multiplied out but for the most varied victim, if that makes far fewer ways.

        So however many turns go by, the ways never outgrow a small multiple of the victims' joint states.
        """
        if len(ways) == 1:
            return ways
        sizes = [len(set().union(*(each.weights for each in set(one)))) for one in zip(*ways, strict=True)]
        kept = sizes.index(max(sizes))
        if _WORTH_MERGING * (prod(sizes) // sizes[kept] - 1) >= len(ways):
            return ways
        shares: dict[tuple[Combatant, ...], dict[Spread, Fraction]] = defaultdict(
            lambda: defaultdict(Fraction)
        )
        for victims, chance in self._enumerator.tracked(ways.items(), UNIFORM):
            others = victims[:kept] + victims[kept + 1 :]
            unit = chance / prod(each.total for each in others)
            self._enumerator.spend(prod(map(len, others)) * (1 + len(victims[kept]) // 16))
            for chosen in product(*(each.weights.items() for each in others)):
                states = tuple(state for state, _ in chosen)
                shares[states][victims[kept]] += unit * prod(weight for _, weight in chosen)
        fewer = {}
        for states, spreads in shares.items():
            certain = list(map(self.certain, states))
            certain.insert(kept, self._unique(Distribution.mixed(spreads).weights))
            fewer[tuple(certain)] = sum(spreads.values(), Fraction(0))
        return fewer

    def _paid(self, fate: VictimResult) -> Spread:
        if fate.returns:
            raise NotImplementedError("a game whose victims act on the attacker cannot give a glimpse")
        if fate.deferred is None:
            return Distribution.certain(fate.victim)
        if fate not in self._borne:
            outcomes, (so_far, rule, given, add, bear) = self._enumerator.outcomes, fate.deferred
            self._borne[fate] = self._enumerator.mixed(
                outcomes(rule, *given), lambda rest: outcomes(bear, fate.victim, add(so_far, rest))
            )
        return self._borne[fate]

    def _unique(self, weights: dict[Combatant, int]) -> Spread:
        self._enumerator.spend_on_sums(2 * len(weights), max(weights.values()))
        if (divisor := gcd(*weights.values())) > 1:
            weights = {victim: weight // divisor for victim, weight in weights.items()}
        return self._known.setdefault(frozenset(weights.items()), Distribution(weights))

"""Holds one victim's chances of each state, and updates them from attack to attack."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from math import gcd, prod
from operator import attrgetter
from typing import Any, NamedTuple

from fracas.core.combatant import Combatant, Point
from fracas.core.distribution import Distribution
from fracas.core.enumerator import Enumerator
from fracas.core.game import Game
from fracas.core.outcome import VictimPart, VictimResult
from fracas.core.work import UNIFORM

VictimStates = Distribution[Combatant]
Combinations = dict[tuple[VictimStates, ...], Fraction]
"""Each key holds a distribution for every victim, independent of the others. Its value is its chance."""
_Shares = dict[tuple[VictimStates, ...], dict[VictimStates, Fraction]]
"""Each key holds all the victims but one. Its value has the chance of each distribution of that one."""

_WORTH_MERGING = 8
"""Merging must cut the number by this factor, because it is slow and its results are not in the caches."""


class Group(NamedTuple):
    answer: Any
    states: VictimStates
    """These are the victim's states that give that answer."""
    chance: Fraction


class VictimStateCache:
    """Equal distributions become one object, so each is worked on once and they compare quickly."""

    def __init__(self, game: Game, enumerator: Enumerator, attacker: str) -> None:
        self._game, self._enumerator, self._attacker = game, enumerator, attacker
        self._known: dict[Hashable, VictimStates] = {}
        self._certain: dict[Combatant, VictimStates] = {}
        self._after: dict[VictimPart, dict[VictimStates | Combatant, VictimStates]] = defaultdict(dict)
        self._with_deferred: dict[VictimResult, VictimStates] = {}
        self._groups: dict[Hashable, list[Group]] = {}

    def certain(self, combatant: Combatant) -> VictimStates:
        if combatant not in self._certain:
            self._certain[combatant] = self._unique({combatant: 1})
        return self._certain[combatant]

    def after(self, states: VictimStates, part: VictimPart | None) -> VictimStates:
        if part is None:
            return states
        known = self._after[part]
        if states not in known:

            def of(victim: Combatant) -> VictimStates:
                if victim not in known:
                    results = self._enumerator.outcomes(part.rule, victim, part.blow)
                    known[victim] = self._victims(results, part.who)
                return known[victim]

            results = self._enumerator.outcomes_at_once(part.rule, states, part.blow)
            after = self._victims(results, part.who) if results else self._enumerator.mixed(states, of)
            known[states] = self._unique(after.weights)
        return known[states]

    def placed(self, states: VictimStates, at: Point) -> VictimStates:
        if all(victim.at == at for victim in states.weights):
            return states
        self._enumerator.spend(len(states) / 12)
        return self._unique(states.map(lambda victim: victim.placed(at)).weights)

    def split(self, states: VictimStates, read: Callable[[Combatant], Hashable]) -> list[Group]:
        if (states, read) not in self._groups:
            groups: dict[Hashable, dict[Combatant, int]] = defaultdict(dict)
            for victim, weight in states.weights.items():
                groups[read(victim)][victim] = weight
            self._enumerator.spend(1 + len(states) / 12)
            self._groups[states, read] = [
                Group(
                    answer,
                    self._unique(weights) if len(groups) > 1 else states,
                    Fraction(sum(weights.values()), states.total),
                )
                for answer, weights in groups.items()
            ]
        return self._groups[states, read]

    def pool(self, combinations: Combinations) -> Combinations:
        """Where only one victim is in doubt, add up the combinations in which the others are the same."""
        in_doubt = {index for victims in combinations for index, each in enumerate(victims) if len(each) > 1}
        if len(combinations) == 1 or len(in_doubt) != 1:
            return combinations
        kept = in_doubt.pop()
        shares: _Shares = defaultdict(dict)
        for victims, chance in combinations.items():
            shares[victims[:kept] + victims[kept + 1 :]][victims[kept]] = chance
        return self._added_up(shares, kept)

    def merge(self, combinations: Combinations) -> Combinations:
        """Return the same chances as far fewer combinations, if that is possible.

        The victim with most states keeps a distribution, and every other victim gets a single state. The
        number of combinations then stays near the number of the victims' joint states, however many turns
        pass.
        """
        if len(combinations) == 1:
            return combinations
        sizes = [
            len(set().union(*(each.weights for each in set(one)))) for one in zip(*combinations, strict=True)
        ]
        kept = sizes.index(max(sizes))
        if _WORTH_MERGING * (prod(sizes) // sizes[kept] - 1) >= len(combinations):
            return combinations
        shares: _Shares = defaultdict(lambda: defaultdict(Fraction))
        for victims, chance in self._enumerator.tracked(combinations.items(), UNIFORM):
            others = victims[:kept] + victims[kept + 1 :]
            unit = chance / prod(each.total for each in others)
            self._enumerator.spend(prod(map(len, others)) * (1 + len(victims[kept]) // 16))
            for chosen in product(*(each.weights.items() for each in others)):
                states = tuple(self.certain(state) for state, _ in chosen)
                shares[states][victims[kept]] += unit * prod(weight for _, weight in chosen)
        return self._added_up(shares, kept)

    def _added_up(self, shares: _Shares, kept: int) -> Combinations:
        fewer = {}
        for others, parts in shares.items():
            if len(parts) == 1:
                (states,) = parts
            else:
                self._enumerator.spend_on_sums(2 * sum(map(len, parts)), max(each.total for each in parts))
                states = self._unique(Distribution.mixed(parts).weights)
            fewer[*others[:kept], states, *others[kept:]] = sum(parts.values(), Fraction(0))
        return fewer

    def _victims(self, results: Distribution[VictimResult], who: str) -> VictimStates:
        if any(result.deferred or result.returns for result in results.weights):
            whole = self._enumerator.mixed(results, self._apply_deferred)
        else:
            whole = results.map(attrgetter("victim"))
        self._enumerator.spend(len(whole) / 2)
        return whole if who == self._attacker else whole.map(self._game.reduce_victim)

    def _apply_deferred(self, result: VictimResult) -> VictimStates:
        if result.returns:
            raise NotImplementedError(
                "a game whose victims act on the attacker cannot give a victim_projection"
            )
        if result.deferred is None:
            return Distribution.certain(result.victim)
        if result not in self._with_deferred:
            outcomes, (so_far, rule, given, add, bear) = self._enumerator.outcomes, result.deferred
            self._with_deferred[result] = self._enumerator.mixed(
                outcomes(rule, *given), lambda rest: outcomes(bear, result.victim, add(so_far, rest))
            )
        return self._with_deferred[result]

    def _unique(self, weights: dict[Combatant, int]) -> VictimStates:
        self._enumerator.spend_on_sums(2 * len(weights), max(weights.values()))
        if (divisor := gcd(*weights.values())) > 1:
            weights = {victim: weight // divisor for victim, weight in weights.items()}
        return self._known.setdefault(frozenset(weights.items()), Distribution(weights))

"""Searches the series of changes for a few that give the target chance, in as few fights as it can.

Every candidate plays the same dice, and is dropped as soon as it is clearly off. One that is left is
confirmed on fresh dice, because the best of many on one set of dice is partly luck.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from math import ceil, hypot, log, sqrt
from typing import NamedTuple

from fracas.analysis.balance.adjustments import Adjustments, size_of
from fracas.analysis.balance.series import SWAP, Series
from fracas.analysis.simulation.totals import fights_for_margin

TOLERANCE = 0.04
"""A share fits if it is this near the target."""
MARGIN = 0.0275
"""A suggestion is confirmed to this margin."""
USUAL_FIGHTS = 8_000
"""No new candidate is tried after this many. With another allowance, every count here grows in step."""
MOST_SUGGESTIONS = 3

_MOST_COST = 1.25
"""A harder encounter has longer fights, so the attacks are limited too: to those of this many allowances."""
_SEARCH_FIGHTS = (50, 100, 200, 400)
_FEWEST_FIGHTS = 30
_SEARCH_TOLERANCE = 0.03
_FIRST_SIZE = 4
_SECOND_LOOKS = 6
_CLEAR = 1.5
"""A difference is taken as real at this many standard errors."""
_LEAST_GAIN = 0.1


class Score(NamedTuple):
    wins: Fraction
    fights: int
    exact: bool = False
    attacks: int = 0
    """The number of attacks in those fights measures their cost, and does not depend on the machine."""

    @property
    def error(self) -> float:
        return 0 if self.exact else sqrt(self._smoothed * (1 - self._smoothed) / self.fights)

    @property
    def log_odds(self) -> float:
        """Changes add up on this scale better than shares do."""
        return _log_odds(self._smoothed)

    @property
    def _smoothed(self) -> float:
        return (float(self.wins) * self.fights + 0.5) / (self.fights + 1)


Play = Callable[[Adjustments, int, bool], Score | None]
"""It plays up to that many fights, on fresh dice or not. None means that the scenario is not legal."""
Candidate = Mapping[str, Adjustments]
"""It has at most one step of each kind."""


class Stopped(Exception):
    """The user has cancelled the search."""


class _OutOfFights(Exception):
    pass


class _Place(Enum):
    SHORT = auto()
    ON_TARGET = auto()
    PAST = auto()


class BalanceSearch:
    def __init__(self, target: float, play: Play, most_fights: int = USUAL_FIGHTS) -> None:
        self._target, self._play, self._most_fights = target, play, most_fights
        self._scores: dict[tuple[Adjustments, bool], Score] = {}
        self._tested: dict[Adjustments, _Place] = {}
        self._sign = 1
        """This is 1 if the side's chance must rise, and -1 if it must fall."""
        self.start: Score | None = None
        """This is the score of the encounter as it stands."""
        self.fits_already = False
        self._ran_out = False
        self._found: list[Adjustments] = []
        self._kinds_found: list[set[str]] = []
        """No two suggestions are made of the same kinds of change."""

    @property
    def suggestions(self) -> list[Adjustments]:
        """These were confirmed on fresh dice. If none fits, it holds the one that came nearest."""
        # One that only adds to another is not a different suggestion.
        plain = (one for one in self._found if not any(set(other) < set(one) for other in self._found))
        return sorted(plain, key=size_of)

    @property
    def fights(self) -> int:
        return sum(score.fights for score in self._scores.values())

    @property
    def tried(self) -> int:
        return len({adjustments for adjustments, _ in self._scores if adjustments})

    @property
    def had_too_few_fights(self) -> bool:
        """This is true if the fights ran out, or were so few that a good change may have looked bad."""
        with_dice = self.start is not None and not self.start.exact
        return self._ran_out or (with_dice and self._most_fights < USUAL_FIGHTS / 2)

    def fits(self, wins: Fraction, spare: float = 0) -> bool:
        return round(abs(wins - self._target) + spare, 9) <= TOLERANCE

    def run(self, series_for: Callable[[bool], Sequence[Series]]) -> None:
        """`series_for` is told whether the encounter must become harder."""
        with suppress(Stopped):
            self.start = start = self._score((), _SEARCH_FIGHTS[-1])
            if abs(start.wins - self._target) <= TOLERANCE + _CLEAR * start.error:
                self.start = start = self._score((), self._fights_to_confirm, fresh=True)
            # Near the edge of the tolerance the dice may have flattered it, so changes are still looked for.
            if self.fits(start.wins, spare=min(start.error, TOLERANCE / 2)):
                self.fits_already = True
                return
            self._sign = 1 if start.wins < self._target else -1
            every = series_for(self._sign < 0)
            try:
                self._suggest(self._ranked(every, start))
                if len(self._found) < MOST_SUGGESTIONS and not any(
                    SWAP in each for each in self._kinds_found
                ):
                    self._suggest_changed_newcomer(every)
            except _OutOfFights:
                self._ran_out = True
            self.fits_already = not self._found and self.fits(start.wins)
            if not (self._found or self.fits_already):
                self._keep_nearest(start)

    # Choosing the series

    def _ranked(self, every: Sequence[Series], start: Score) -> list[Series]:
        """Return the series that help, those that promise the smallest change first.

        One whose smallest step goes clearly too far is left out, so that another of its kind is followed.
        """
        needed = abs(_log_odds(self._target) - start.log_odds)

        def likely_size(series: Series) -> tuple[float, float]:
            step, largest = _first_step(series), size_of(series.steps[-1])
            gain = self._sign * (self._scores[step, False].log_odds - start.log_odds)
            size = needed * size_of(step) / gain if gain > _LEAST_GAIN else needed * _FIRST_SIZE / _LEAST_GAIN
            # One that runs out needs the help of another. If nothing shows a gain, the longest comes first.
            return max(size, size_of(series.steps[0])) + 2 * (size > largest), -largest

        def helps(series: Series) -> bool:
            score = self._scores[_first_step(series), False]
            return self._sign * (score.wins - start.wins) > _CLEAR * hypot(score.error, start.error)

        def goes_too_far(series: Series) -> bool:
            score = self._scores.get((series.steps[0], False))
            return bool(score and self._sign * (score.wins - self._target) > TOLERANCE + 2 * score.error)

        legal = [each for each in every if self._try(_first_step(each), _SEARCH_FIGHTS[0])]
        legal = [each for each in legal if not goes_too_far(each)]
        for series in sorted(legal, key=likely_size)[:_SECOND_LOOKS]:
            self._try(_first_step(series), _SEARCH_FIGHTS[1])
        # Of many changes that do nothing, one will look good by luck, so it must do so twice.
        for series in legal:
            if not series.sure and helps(series):
                self._try(_first_step(series), _SEARCH_FIGHTS[2])
        return sorted((each for each in legal if each.sure or helps(each)), key=likely_size)

    def _suggest(self, ranked: Sequence[Series]) -> None:
        sure = [each for each in ranked if each.sure]
        longest = sorted(sure, key=lambda each: -size_of(each.steps[-1]))
        used_kinds: set[str] = set()
        # A user who gave a bestiary wants to see a swap, so those come early.
        swaps = [each for each in ranked if each.kind == SWAP]
        for first in dict.fromkeys([*ranked[:1], *swaps, *_one_of_each_kind(ranked), *ranked]):
            if first.kind in used_kinds:
                continue
            others = [each for each in _one_of_each_kind(sure) if each.kind != first.kind]
            found = self._follow(first, [*others, *_one_of_each_kind(longest)])
            if found:
                self._found.append(_joined(found))
                self._kinds_found.append(set(found))
                used_kinds.add(first.kind)
            if len(self._found) == MOST_SUGGESTIONS:
                return

    def _suggest_changed_newcomer(self, every: Sequence[Series]) -> None:
        """A swap alone seldom meets the target, so take the nearest and change its newcomer's sheet."""
        swaps = [each for each in every if each.kind == SWAP and (each.steps[0], False) in self._scores]
        if not swaps:
            return
        wanted = _log_odds(self._target)
        swap = min(swaps, key=lambda each: abs(self._scores[each.steps[0], False].log_odds - wanted))
        harder = self._score(swap.steps[0], _SEARCH_FIGHTS[2]).wins > self._target
        self._sign = -1 if harder else 1
        candidate: Candidate = {SWAP: swap.steps[0]}
        for series in swap.stronger_newcomer if harder else swap.weaker_newcomer:
            candidate = self._furthest(candidate, series)
            if self._tested.get(_joined(candidate)) is _Place.ON_TARGET:
                self._found.append(_joined(candidate))
                return

    def _follow(self, first: Series, others: Sequence[Series]) -> Candidate | None:
        """Go as far along the first series as the target allows, and make up the rest with the others."""
        candidate: Candidate = {}
        for series in dict.fromkeys([first, *others]):
            if {*candidate, series.kind} in self._kinds_found:
                continue
            candidate = self._furthest(candidate, series)
            if not candidate:
                return None
            if self._tested[_joined(candidate)] is _Place.ON_TARGET:
                return candidate if _joined(candidate) not in self._found else None
            if series is first and self._found and self._does_little(_joined(candidate)):
                return None
        return None

    def _does_little(self, adjustments: Adjustments) -> bool:
        """A change that goes under a third of the way would only clutter another suggestion."""
        start, score = self._scores[(), False], self._score(adjustments, _SEARCH_FIGHTS[2])
        return 3 * self._sign * (score.log_odds - start.log_odds) < abs(
            _log_odds(self._target) - start.log_odds
        )

    # Going along one series

    def _furthest(self, base: Candidate, series: Series) -> Candidate:
        """Return the base with a step that is on target, or else with the last step that falls short."""
        least = size_of(base.get(series.kind, ()))
        candidates = [base, *({**base, series.kind: step} for step in series.steps if size_of(step) > least)]
        joined = list(map(_joined, candidates))
        short, past, on_target = 0, len(candidates), 0
        while past - short > 1:
            index = self._guess(joined, short, past)
            place = self._test(joined[index])
            if place is _Place.ON_TARGET:
                on_target = index
                # Every larger step gives the same certainty, so a smaller one may too.
                if self._scores[joined[index], False].wins not in (0, 1):
                    break
            short, past = (index, past) if place is _Place.SHORT else (short, index)
        return candidates[on_target or short]

    def _guess(self, steps: Sequence[Adjustments], short: int, past: int) -> int:
        """Return the step between those two at which a line through the scores so far meets the target."""
        sizes, between = list(map(size_of, steps)), range(short + 1, past)
        played = [index for index, step in enumerate(steps) if (step, False) in self._scores]
        low, high = (short, past) if past in played else (0, played[-1])
        if low == high:
            wanted = sizes[0] + _FIRST_SIZE
        else:
            one, other = (self._scores[steps[index], False].log_odds for index in (low, high))
            gain = max(_LEAST_GAIN, self._sign * (other - one))
            wanted = (
                sizes[low] + (sizes[high] - sizes[low]) * self._sign * (_log_odds(self._target) - one) / gain
            )
        # A line is a poor guide where the chance is flat, so each guess rules out some of the steps.
        edge = len(between) // 5 if past in played else 0
        return min(between[edge : len(between) - edge], key=lambda index: abs(sizes[index] - wanted))

    def _test(self, adjustments: Adjustments) -> _Place:
        if adjustments not in self._tested:
            place = self._place(adjustments, _SEARCH_FIGHTS, _SEARCH_TOLERANCE, fresh=False)
            if place is _Place.ON_TARGET:
                most = self._fights_to_confirm
                if self._found and not self._can_afford(adjustments, self._scaled(most)):
                    raise _OutOfFights
                place = self._place(adjustments, (most // 2, most), TOLERANCE, fresh=True)
            self._tested[adjustments] = place
        return self._tested[adjustments]

    def _place(
        self, adjustments: Adjustments, rounds: Sequence[int], tolerance: float, fresh: bool
    ) -> _Place:
        for fights in rounds:
            score = self._score(adjustments, fights, fresh) if fresh else self._try(adjustments, fights)
            if score is None:
                return _Place.PAST
            beyond = self._sign * (score.wins - self._target)
            doubt = 0 if fights == rounds[-1] else _CLEAR * score.error
            if round(abs(beyond), 9) > tolerance + doubt:
                return _Place.PAST if beyond > 0 else _Place.SHORT
        return _Place.ON_TARGET

    def _keep_nearest(self, start: Score) -> None:
        def distance(score: Score) -> float:
            return abs(float(score.wins) - self._target)

        # The error is added, so that a lucky score from a few fights does not win.
        nearest = min(
            (adjustments for adjustments, fresh in self._scores if not fresh),
            key=lambda each: (distance(score := self._scores[each, False]) + score.error, size_of(each)),
        )
        if nearest and distance(self._score(nearest, self._fights_to_confirm, fresh=True)) < distance(start):
            self._found.append(nearest)

    # Playing

    @property
    def _fights_to_confirm(self) -> int:
        return max(_SEARCH_FIGHTS[-1], fights_for_margin(self._target, MARGIN))

    def _scaled(self, fights: int) -> int:
        return ceil(fights * self._most_fights / USUAL_FIGHTS)

    def _can_afford(self, adjustments: Adjustments, fights: int) -> bool:
        start = self._scores[(), False]
        like = self._scores.get((adjustments, False), start)
        attacks = sum(each.attacks for each in self._scores.values()) + fights * like.attacks / like.fights
        most_attacks = _MOST_COST * self._most_fights * start.attacks / start.fights
        # With nothing found yet, an answer matters more than its cost.
        return self.fights + fights <= self._most_fights and (attacks <= most_attacks or not self._found)

    def _try(self, adjustments: Adjustments, fights: int) -> Score | None:
        if not self._can_afford(adjustments, 1):
            raise _OutOfFights
        if score := self._play(adjustments, self._scaled(fights), False):
            self._scores[adjustments, False] = score
        return score

    def _score(self, adjustments: Adjustments, fights: int, fresh: bool = False) -> Score:
        """Play a scenario that is known to be legal. The user may see the score, so it needs a few fights."""
        score = self._play(adjustments, max(_FEWEST_FIGHTS, self._scaled(fights)), fresh)
        assert score is not None
        self._scores[adjustments, fresh] = score
        return score


def _log_odds(share: float) -> float:
    return log(share / (1 - share))


def _first_step(series: Series) -> Adjustments:
    return min(series.steps, key=lambda step: abs(size_of(step) - _FIRST_SIZE))


def _one_of_each_kind(series: Sequence[Series]) -> Iterator[Series]:
    return (
        next(each for each in series if each.kind == kind) for kind in dict.fromkeys(s.kind for s in series)
    )


def _joined(candidate: Candidate) -> Adjustments:
    """Return its adjustments, without those that concern a foe who an earlier one has removed.

    Copies come last, because each is of the foe as the others have changed it.
    """
    every = sorted((each for step in candidate.values() for each in step), key=lambda each: bool(each.copied))
    removals = {each.removed: each for each in reversed(every) if each.removed}
    return tuple(
        each
        for each in every
        if removals.get(each.removed, each) is each
        and each.copied not in removals
        and not (each.fields and removals.keys() >= each.fields.keys())
    )

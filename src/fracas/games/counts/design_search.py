"""The Count game: the Effort, shift and aim that land first or hurt most."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from fracas.analysis.design.goal import NOTHING_YET, Goal, Search
from fracas.analysis.variants import attacker_of
from fracas.analysis.workers import Workers
from fracas.core import limits
from fracas.core.display import Listing
from fracas.core.errors import IllegalAction
from fracas.core.scenario import Scenario
from fracas.core.spec import Amount, LenientEnum
from fracas.core.wording import counted, possessive
from fracas.games.counts.attacking import Strike
from fracas.games.counts.choices import Choice, weigh
from fracas.games.counts.setting import rules_of
from fracas.games.counts.sheet import wielded
from fracas.games.counts.timing import legal_timings


class Aim(LenientEnum):
    PAIN = "pain"
    FIRST = "first"
    RATE = "rate"


class _Way(NamedTuple):
    weapon: str
    choice: Choice

    @property
    def fields(self) -> dict[str, str | int]:
        effort, shift, aim, *_ = self.choice
        return {"weapon": self.weapon, "effort": effort, "shift": shift, "aim": aim}

    def __str__(self) -> str:
        effort, shift, aim, *_ = self.choice
        parts = f"{self.weapon} at Effort {effort}", shift and f"shift {shift:+}", aim and f"aim {aim}"
        return ", ".join(part for part in parts if part)

    @property
    def result(self) -> str:
        return f"{self}, for {self.choice.pain:g} Pain in {counted(self.choice.counts, 'Count')}"


class _Ranking(NamedTuple):
    words: str
    column: str
    key: Callable[[Choice], tuple[float, ...]]


_RANKINGS = {
    Aim.PAIN: _Ranking("hurts most", "pain", lambda way: (-way.pain, way.counts)),
    Aim.FIRST: _Ranking("hurts first", "counts", lambda way: (not way.pain, way.counts, -way.pain)),
    Aim.RATE: _Ranking(
        "hurts most for its time", "pain_per_count", lambda way: (-way.pain_per_count, way.counts)
    ),
}


class BestTiming(Goal):
    """Find the Effort, shift and aim that land first or hurt most."""

    by: Aim = Aim.PAIN
    """What to rank by: pain (the most), first (the soonest to cause any), or rate (Pain a Count)."""
    within: Amount | None = None
    """Consider only attacks that land within this many Counts."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        strikes = _strikes(scenario)
        weighed = workers.map(partial(_weigh, scenario), strikes)
        ways = [way for way in weighed if self.within is None or way.choice.counts <= self.within]
        if not ways:
            if workers.stopped:
                return NOTHING_YET
            quickest = min(way.choice.counts for way in weighed)
            raise IllegalAction(
                f"no attack lands that soon: the quickest takes {counted(quickest, 'Count')}."
            )
        ranked = {aim: sorted(ways, key=lambda way: by.key(way.choice)) for aim, by in _RANKINGS.items()}
        target = scenario.opening.combatants[scenario.attack.targets[0]]
        theirs = wielded(target).efforts[-1]
        rows = tuple((str(way), *way.choice[3:], way.choice.counts < theirs) for way in ranked[self.by])
        mean = " on average" if rules_of(scenario.opening).lots else ""
        winners = tuple((_RANKINGS[aim].words, ways[0].result + mean) for aim, ways in ranked.items())
        best, ranking = ranked[self.by][0], _RANKINGS[self.by]
        hurts = any(way.choice.pain for way in ways)
        soon = "" if self.within is None else f" within {counted(self.within, 'Count')}"
        return Search(
            f"Against {target.name}, what {ranking.words}{soon} is the {best.result}{mean}."
            if hurts
            else f"No attack by {scenario.attack.attacker} from here causes {target.name} any Pain{soon}.",
            Listing("ranking", f"What {ranking.words}", ("attack", *Choice._fields[3:], "first"), rows),
            ranking.column,
            {"attack": best.fields},
            len(weighed),
            exhaustive=True,
            method="It covers every legal Effort, shift and aim of each weapon that reaches. "
            f"First means before {possessive(target.name)} own attack at full Effort, "
            f"which takes {theirs}.",
            more=(Listing("winners", "The best for each purpose", ("purpose", "attack"), winners),) * hurts,
        )


def _strikes(scenario: Scenario) -> list[Strike]:
    fight, sheet, written = scenario.at_single_attack(), attacker_of(scenario).sheet, scenario.attack
    assert isinstance(written, Strike)
    every = (
        written.model_copy(update={"weapon": weapon.name, **timing._asdict()})
        for weapon in sheet.weapons or [wielded(attacker_of(scenario))]
        for timing in legal_timings(weapon, sheet.prowess)
    )
    strikes = list(islice(every, limits.COMPARISONS.most + 1))
    limits.COMPARISONS.check(len(strikes))
    if legal := [strike for strike in strikes if not strike.refusal(fight)]:
        return legal
    raise IllegalAction(strikes[0].refusal(fight) or "")


def _weigh(scenario: Scenario, strikes: Sequence[Strike]) -> list[_Way]:
    fight = scenario.at_single_attack()
    strokes = (strike.stroke(fight) for strike in strikes)
    return [_Way(stroke.weapon, weigh(fight, scenario.attack.attacker, stroke)) for stroke in strokes]


GOAL = BestTiming

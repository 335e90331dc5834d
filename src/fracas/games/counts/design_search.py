"""Finds the Effort, shift and aim that land first or hurt most."""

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
from fracas.core.wording import counted, listed, possessive
from fracas.games.counts.attack.action import CountsAttack
from fracas.games.counts.attack.choices import TimingChoice, timing_choice
from fracas.games.counts.setting import rules_of
from fracas.games.counts.sheet import wielded
from fracas.games.counts.traits.timing import legal_timings


class RankBy(LenientEnum):
    PAIN = "pain"
    FIRST = "first"
    RATE = "rate"


class _Candidate(NamedTuple):
    weapon: str
    choice: TimingChoice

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
    key: Callable[[TimingChoice], tuple[float, ...]]


_RANKINGS = {
    RankBy.PAIN: _Ranking("hurts most", "pain", lambda candidate: (-candidate.pain, candidate.counts)),
    RankBy.FIRST: _Ranking(
        "hurts first", "counts", lambda candidate: (not candidate.pain, candidate.counts, -candidate.pain)
    ),
    RankBy.RATE: _Ranking(
        "hurts most for its time",
        "pain_per_count",
        lambda candidate: (-candidate.pain_per_count, candidate.counts),
    ),
}


class BestTiming(Goal):
    """Find the Effort, shift and aim that land first or hurt most."""

    by: RankBy = RankBy.PAIN
    """What to rank by: pain (the most), first (the soonest to cause any), or rate (Pain a Count)."""
    within: Amount | None = None
    """Consider only attacks that land within this many Counts."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        attacks = _legal_attacks(scenario)
        tried = workers.map(partial(_candidates, scenario), attacks)
        candidates = [
            candidate for candidate in tried if self.within is None or candidate.choice.counts <= self.within
        ]
        if not candidates:
            if workers.stopped:
                return NOTHING_YET
            quickest = min(candidate.choice.counts for candidate in tried)
            raise IllegalAction(
                f"no attack lands that soon: the quickest takes {counted(quickest, 'Count')}."
            )
        ranked = {
            by: sorted(candidates, key=lambda candidate: ranking.key(candidate.choice))
            for by, ranking in _RANKINGS.items()
        }
        target = scenario.opening.combatants[scenario.attack.targets[0]]
        theirs = wielded(target).efforts[-1]
        rows = tuple(
            (str(candidate), *candidate.choice[3:], candidate.choice.counts < theirs)
            for candidate in ranked[self.by]
        )
        mean = " on average" if rules_of(scenario.opening).lots else ""
        winners = tuple((_RANKINGS[by].words, in_order[0].result + mean) for by, in_order in ranked.items())
        best, ranking = ranked[self.by][0], _RANKINGS[self.by]
        hurts = any(candidate.choice.pain for candidate in candidates)
        soon = "" if self.within is None else f" within {counted(self.within, 'Count')}"
        return Search(
            f"Against {target.name}, what {ranking.words}{soon} is the {best.result}{mean}."
            if hurts
            else f"No attack by {scenario.attack.attacker} from here causes {target.name} any Pain{soon}.",
            Listing("ranking", f"What {ranking.words}", ("attack", *TimingChoice._fields[3:], "first"), rows),
            ranking.column,
            {"attack": best.fields},
            len(tried),
            exhaustive=True,
            method="It covers every legal Effort, shift and aim of each weapon that reaches. "
            f"First means before {possessive(target.name)} own attack at full Effort, "
            f"which takes {theirs}.{_left_out(scenario)}",
            more=(Listing("winners", "The best for each purpose", ("purpose", "attack"), winners),) * hurts,
        )


def _left_out(scenario: Scenario) -> str:
    """The game has no lingering effect, but a homebrew property may."""
    names = [weapon.name for weapon in attacker_of(scenario).sheet.weapons if not weapon.only_modifies]
    return f" What a hit with the {listed(names, 'or')} does besides Pain is not counted." if names else ""


def _legal_attacks(scenario: Scenario) -> list[CountsAttack]:
    fight, sheet, written = scenario.at_single_attack(), attacker_of(scenario).sheet, scenario.attack
    assert isinstance(written, CountsAttack)
    every = (
        written.model_copy(update={"weapon": weapon.name, **timing._asdict()})
        for weapon in sheet.weapons or [wielded(attacker_of(scenario))]
        for timing in legal_timings(weapon, sheet.prowess)
    )
    attacks = list(islice(every, limits.COMPARISONS.most + 1))
    limits.COMPARISONS.check(len(attacks))
    if legal := [attack for attack in attacks if not attack.refusal(fight)]:
        return legal
    raise IllegalAction(attacks[0].refusal(fight) or "")


def _candidates(scenario: Scenario, attacks: Sequence[CountsAttack]) -> list[_Candidate]:
    fight = scenario.at_single_attack()
    declared = (attack.details(fight) for attack in attacks)
    return [
        _Candidate(details.weapon, timing_choice(fight, scenario.attack.attacker, details))
        for details in declared
    ]


GOAL = BestTiming

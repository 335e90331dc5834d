"""An action's exact odds, once or on several turns running."""

from fractions import Fraction

from fracas.analysis.garbage import uncollected
from fracas.analysis.odds.prospects import End, Prospects, Surveyor
from fracas.analysis.odds.repeats import Branch, Marked, before_last_turn, foresee_rest, take_turn
from fracas.analysis.odds.results import Odds, as_odds, mark_chances
from fracas.analysis.odds.strands import Repeater
from fracas.core.actions import Action, Attack, attempt
from fracas.core.distribution import Mixture
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight


@uncollected()
def exact_odds(fight: Fight, action: Action, repeat: int = 1, enumerator: Enumerator | None = None) -> Odds:
    """Only an attack repeats. Pass one `enumerator` to share its cache between like questions."""
    enumerator = enumerator or Enumerator()
    surveyor = Surveyor(enumerator)
    fight = fight.unmarked()
    first = surveyor.survey(enumerator.outcomes(attempt, fight, action))
    if repeat == 1 or not isinstance(action, Attack):
        return as_odds(fight, first, mark_chances(first))
    if fight.game.glimpse(fight, action):
        last = Prospects(first.hit, first.facts, *Repeater(fight, action, surveyor, enumerator).ends(repeat))
        return as_odds(fight, last, mark_chances(last))
    belief = before_last_turn(fight, action, repeat, enumerator)
    lasts = []
    spent = enumerator.work
    for state, branch in belief.branches.items():
        lasts.append((surveyor.survey(enumerator.outcomes(take_turn, state, action)), branch))
        foresee_rest(enumerator, spent, len(lasts), len(belief.branches))
    return as_odds(fight, *_blended(first, lasts))


def _blended(
    first: Prospects, lasts: list[tuple[Prospects, Branch]]
) -> tuple[Prospects, dict[Marked, Fraction]]:
    """The first attack's roll, with where things stand after the last from any state before it."""
    ends = {name: Mixture[End]() for name in first.ends}
    defeated = Mixture[int]()
    ever: dict[Marked, Fraction] = {}
    for last, (weight, already) in lasts:
        defeated.blend(last.defeated, weight, 1)
        for name, mixture in ends.items():
            mixture.blend(last.ends[name], weight, 1)
        now = mark_chances(last)
        for mark in now.keys() | already.keys():
            before = already.get(mark, 0)
            ever[mark] = ever.get(mark, 0) + before + (weight - before) * now.get(mark, Fraction(0))
    total = sum(branch.weight for _, branch in lasts)
    final = {name: mixture.distribution() for name, mixture in ends.items()}
    marks = {mark: weight / total for mark, weight in ever.items()}
    return Prospects(first.hit, first.facts, final, defeated.distribution()), marks

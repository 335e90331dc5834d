"""The choice that a player faces: every legal way to time an attack on one target."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from fracas.core.display import Listing
from fracas.core.distribution import Distribution
from fracas.games.counts.blow import blow_of, reckon
from fracas.games.counts.clock import Stroke
from fracas.games.counts.defense import planned_maneuver
from fracas.games.counts.lots import Lot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.timing import legal_timings

_MOST_ROWS = 300


class Choice(NamedTuple):
    effort: int
    shift: int
    aim: int
    counts: int
    accuracy: int
    """Before fate."""
    lands: Fraction
    pain: float
    """The mean, where lots are cast."""
    pain_per_count: float


def weigh(fight: CountsFight, attacker: str, stroke: Stroke) -> Choice:
    blow, victim = blow_of(fight, attacker, stroke), fight.combatants[stroke.target]
    maneuver, house = planned_maneuver(victim, stroke.defense), blow.rules.house_lots
    lots: Distribution[Lot] = house.distribution() if house else Distribution.certain(0)
    sums = lots.map(lambda lot: reckon(blow, victim.sheet, maneuver, lot))
    pain, counts = sums.mean(lambda each: each.pain), stroke.timing.counts
    accuracy, lands = reckon(blow, victim.sheet, maneuver, 0).accuracy, sums.chance(lambda each: each.lands)
    return Choice(*stroke.timing, counts, accuracy, lands, _figure(pain), _figure(pain / max(counts, 1)))


def choices(fight: CountsFight, attacker: str, stroke: Stroke) -> Iterator[Choice]:
    sheet = fight.combatants[attacker].sheet
    for effort, shift, aim in legal_timings(sheet.arms[stroke.weapon], sheet.prowess):
        yield weigh(fight, attacker, stroke._replace(effort=effort, shift=shift, aim=aim))


def choices_listing(fight: CountsFight, attacker: str, stroke: Stroke) -> Listing:
    rows = [tuple(choice) for choice in islice(choices(fight, attacker, stroke), _MOST_ROWS + 1)]
    which = f"The first {_MOST_ROWS} ways" if len(rows) > _MOST_ROWS else "Every way"
    title = f"{which} to time the {stroke.weapon} against {stroke.target}"
    return Listing("choices", title, Choice._fields, tuple(rows[:_MOST_ROWS]))


def _figure(mean: Fraction) -> float:
    return int(mean) if mean.denominator == 1 else round(float(mean), 3)

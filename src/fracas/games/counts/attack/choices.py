"""The choice that a player faces: every legal way to time an attack on one target."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from fracas.core.chance import RandomChance
from fracas.core.display import Listing
from fracas.core.distribution import Distribution
from fracas.games.counts.attack.damage import AttackFigures, attack_figures, incoming_attack
from fracas.games.counts.attack.defense import planned_maneuver
from fracas.games.counts.attack.modifiers import ask_traits
from fracas.games.counts.lots import Lot
from fracas.games.counts.setting import CountsFight, rules_of
from fracas.games.counts.state import AttackDetails
from fracas.games.counts.traits.timing import legal_timings

_MOST_ROWS = 300


class TimingChoice(NamedTuple):
    effort: int
    shift: int
    aim: int
    counts: int
    accuracy: int
    """The Accuracy before lots are cast."""
    lands: Fraction
    pain: float
    """The average Pain, over the results of Cast Lots."""
    pain_per_count: float


_AS_PLANNED = RandomChance(Random(0))
"""This takes each decision as planned. Nothing is rolled with it."""


def planned_figures(
    fight: CountsFight, attacker: str, details: AttackDetails, lots: Iterable[Lot]
) -> list[AttackFigures]:
    """The attack's figures for each of those lots, if both sides choose as their plans say."""
    attack = incoming_attack(fight, attacker, details)
    maneuver = planned_maneuver(attack.target, details.defense)
    _, traits = ask_traits(fight, attack, maneuver, _AS_PLANNED)
    return [attack_figures(attack, maneuver, traits.modifiers, lot) for lot in lots]


def timing_choice(fight: CountsFight, attacker: str, details: AttackDetails) -> TimingChoice:
    house = rules_of(fight).house_lots
    lots: Distribution[Lot] = house.distribution() if house else Distribution.certain(0)
    without_lots, *by_lot = planned_figures(fight, attacker, details, [0, *lots.weights])
    figures = Distribution.of(zip(by_lot, lots.weights.values(), strict=True))
    pain, counts = figures.mean(lambda each: each.pain), details.timing.counts
    lands, rate = figures.chance(lambda each: each.lands), pain / max(counts, 1)
    return TimingChoice(*details.timing, counts, without_lots.accuracy, lands, _rounded(pain), _rounded(rate))


def _choices(fight: CountsFight, attacker: str, details: AttackDetails) -> Iterator[TimingChoice]:
    sheet = fight.combatants[attacker].sheet
    for effort, shift, aim in legal_timings(sheet.weapons_by_name[details.weapon], sheet.prowess):
        yield timing_choice(fight, attacker, details._replace(effort=effort, shift=shift, aim=aim))


def choices_listing(fight: CountsFight, attacker: str, details: AttackDetails) -> Listing:
    rows = [tuple(choice) for choice in islice(_choices(fight, attacker, details), _MOST_ROWS + 1)]
    which = f"The first {_MOST_ROWS} ways" if len(rows) > _MOST_ROWS else "Every way"
    title = f"{which} to time the {details.weapon} against {details.target}"
    return Listing("choices", title, TimingChoice._fields, tuple(rows[:_MOST_ROWS]))


def _rounded(mean: Fraction) -> float:
    return int(mean) if mean.denominator == 1 else round(float(mean), 3)

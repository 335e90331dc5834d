"""A simulation's verdict in words: how the party fares, and how tactics or a swept field change that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from math import hypot
from typing import TYPE_CHECKING

from fracas.analysis.simulation.tactics import TACTICS
from fracas.core.display import Listing
from fracas.core.errors import Message
from fracas.core.wording import listed, percent
from fracas.service.studies.charts import Chart, ChartSeries
from fracas.service.studies.results import KeyFigure
from fracas.service.studies.simulation_text import who_wins
from fracas.service.text import cell

if TYPE_CHECKING:
    from fracas.service.studies.simulation import SimulationResult, Variation

_COLUMNS = ("verdict", "wins", "margin", "someone_down", "fights")


def summary(result: SimulationResult) -> str:
    if not result.verdict:
        return "Stopped before any fight was over."
    stopped = "Stopped early. " if result.partial else ""
    return (
        f"{stopped}{result.verdict.capitalize()} for {result.side}. {who_wins(result)}{_across_sweep(result)}"
    )


def _across_sweep(result: SimulationResult) -> str:
    if not (result._sweep and result.by_value):
        return ""
    stretches = []
    for word, group in groupby(result.by_value, lambda value: result.by_value[value].verdict):
        first, *rest = map(cell, group)
        stretches.append(f"{word} from {first} to {rest[-1]}" if rest else f"{word} at {first}")
    return f" Across {result._sweep.label}: {'; '.join(stretches)}."


def key_figures(result: SimulationResult) -> Iterator[KeyFigure]:
    def chance(label: str, share: Fraction) -> KeyFigure:
        margin = result.margin(share)
        return KeyFigure(label, percent(share), f"± {percent(margin)}" if margin else "")

    yield chance("Wins", result.wins[result.side])
    yield _across_tactics(result)
    yield chance("Someone goes down", result.someone_down)
    if result.someone_dies is not None:
        yield chance("Someone dies", result.someone_dies)
    yield _cost(result)
    yield from (chance(f"{side} flees", share) for side, share in result.fled.items())


def _across_tactics(result: SimulationResult) -> KeyFigure:
    label, tried = "Across tactics", result.by_tactic
    if not tried:
        return KeyFigure(label, "Not tried")
    worst, *_, best = sorted(tried, key=lambda name: tried[name].wins)
    low, high = tried[worst], tried[best]
    if low.wins == high.wins:
        return KeyFigure(label, percent(low.wins), "with every tactic that was tried")
    margin = max(low.margin, high.margin)
    aside = (f"± {percent(margin)}, " if margin else "") + f'lowest with "{worst}" and highest with "{best}"'
    if high.wins - low.wins <= hypot(low.margin, high.margin):
        aside += ", though chance alone could explain the gap"
    return KeyFigure(label, f"{percent(low.wins)} to {percent(high.wins)}", aside)


def _cost(result: SimulationResult) -> KeyFigure:
    opening = result.scenario.opening
    party = [each for each in opening.standing() if each.side == result.side]
    room: Counter[str] = Counter()
    unlimited = set()
    for track, taken, limit in (gauge for each in party for gauge in opening.game.gauges(each)):
        room[track] += 0 if limit is None else max(0, limit - taken)
        unlimited |= {track} if limit is None else set()
    words = {track.id: track.many for track in opening.game.tracks}
    harm = [
        f"{mean:.1f} of {room[track]:,} {words[track]}"
        if room[track] and track not in unlimited
        else f"{mean:.1f} {words[track]}"
        for track, mean in result.cost.items()
    ]
    down = float(sum(result.down[each.name] for each in party))
    return KeyFigure("Average cost", f"{down:.1f} of {len(party)} down", f"with {listed(harm) or 'no harm'}")


def morale_rules(morale: Mapping[str, float]) -> Iterator[str]:
    if morale:
        sides = listed(f"{side} after losing {share * 100:g}%" for side, share in morale.items())
        yield f"Morale is a rule of Fracas's own. A side flees and so loses the fight: {sides}."


def listings(result: SimulationResult) -> Iterator[Listing]:
    def row(each: Variation) -> tuple[object, ...]:
        return each.verdict, each.wins, Fraction(each.margin), each.someone_down, each.fights

    if result._sweep and result.by_value:
        rows = tuple((value, *row(each)) for value, each in result.by_value.items())
        yield Listing("by_value", f"For {result.side}, by {result._sweep.label}", ("value", *_COLUMNS), rows)
    if result.by_tactic:
        rows = tuple((name, *row(each)) for name, each in result.by_tactic.items())
        yield Listing("by_tactic", f"For {result.side}, by everybody's tactic", ("tactic", *_COLUMNS), rows)


def charts(result: SimulationResult) -> Iterator[Chart]:
    if result._sweep and result.by_value:
        found, label = result.by_value.values(), result._sweep.label
        series = (
            ChartSeries("Wins", tuple(float(each.wins) for each in found)),
            ChartSeries("Someone goes down", tuple(float(each.someone_down) for each in found)),
        )
        values = tuple(map(cell, result.by_value))
        yield Chart("lines", f"How {result.side} fares", label, "Chance", values, series, percent=True)


def notes(result: SimulationResult) -> Iterator[str]:
    if not result.fights:
        return
    widest = max(map(result.margin, result.wins.values()))
    if result._within and widest > result._within and not result.partial:
        yield f"The margin is still above {percent(result._within)}, because no more fights were allowed."
    if not result.by_tactic and not result.partial:
        yield Message(
            "The other tactics were not tried.",
            typed="They are from 1,000 fights up, or with --tactic-fights N.",
        )
    elif result.by_tactic and (skipped := [name for name in TACTICS if name not in result.by_tactic]):
        yield f"The range leaves out the tactic {listed(skipped)}, which is slow on a map or in a crowd."

"""A simulation in words, tables and charts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from fracas.analysis.simulation.simulated_fight import Ending
from fracas.analysis.simulation.tactics import TACTICS
from fracas.core.display import Listing
from fracas.core.wording import counted, listed, percent
from fracas.service.studies.charts import Chart, ChartSeries

if TYPE_CHECKING:
    from fracas.service.studies.simulation import SimulationResult

_MOST_COLUMNS = 30
_MOST_BARS = 24


def who_wins(result: SimulationResult) -> str:
    """The side that the verdict is about comes first."""
    tick, length = result.scenario.game.tick, result.length.value
    if result.diceless:
        winner = next((side for side, share in result.wins.items() if share), None)
        ending = outcome(Ending(winner, bool(result.timed_out), round(length)), tick)
        return f"No dice are involved, so the fight was played once: {ending}."
    ranked = sorted(result.wins.items(), key=lambda each: (each[0] != result.side, -each[1]))
    (leader, lead), *others = ranked[:4]
    first = f"{percent(lead)} ± {percent(result.margin(lead))} go to {leader}"
    shares = [f"{percent(share)} to {side}" for side, share in others]
    if rest := sum(share for _, share in ranked[4:]):
        shares.append(f"{percent(rest)} to other sides")
    if result.draws:
        shares.append(f"{percent(result.draws)} are drawn")
    opening = f"Of {result.fights:,} fight{'s' * (result.fights > 1)}"
    return f"{opening}, {listed([first, *shares])}, in {counted(round(length, 1), tick)} on average."


def outcome(ending: Ending, tick: str) -> str:
    span = counted(ending.length, tick)
    if ending.winner is not None:
        return f"it goes to {ending.winner} in {span}"
    return f"it is a draw at the limit of {span}" if ending.timed_out else f"nobody is standing after {span}"


def examples(first: Mapping[Ending, int]) -> dict[str, int]:
    found: dict[str, int] = {}
    in_order = sorted(first, key=first.__getitem__)
    for ending in in_order:
        found.setdefault("a draw" if ending.winner is None else f"a win for {ending.winner}", first[ending])
    if len(first) > 1:
        found["the longest"] = first[max(in_order, key=lambda ending: ending.length)]
    return found


def listings(result: SimulationResult) -> tuple[Listing, ...]:
    def with_margin(share: Fraction) -> tuple[Fraction, Fraction]:
        return share, Fraction(result.margin(share))

    combatants = result.scenario.opening.combatants
    tracks = {track.id: track.many for track in result.scenario.game.tracks}
    sides = tuple((side, *with_margin(share)) for side, share in result.wins.items())
    people = tuple(
        (name, combatants[name].side, result.tactics[name], *with_margin(share))
        for name, share in result.down.items()
    )
    weapons = tuple(
        (weapon, who, "friends" if friendly else "foes", tracks[track], *harm)
        for (who, weapon, track, friendly), harm in result.harm.items()
    )
    return (
        Listing("sides", "Sides", ("side", "wins", "margin"), sides),
        Listing("combatants", "Combatants", ("name", "side", "tactic", "down", "margin"), people),
        Listing(
            "weapons", "Mean harm in a fight", ("weapon", "wielder", "to", "harm", "mean", "margin"), weapons
        ),
    )


def notes(result: SimulationResult) -> Iterator[str]:
    tick = result.scenario.game.tick
    for name in dict.fromkeys(result.tactics.values()):
        yield f"Tactic {name}: {TACTICS[name].__doc__}" if name in TACTICS else f"Tactic: {name}."
    if result.diceless and len(result.down) > 2:
        yield "Where a tactic finds two foes alike, it takes the first by name."
    if not result.fights or result.diceless:
        return
    short, long = (_length_at(result, Fraction(tenths, 10)) for tenths in (1, 9))
    mean, margin = result.length
    if margin is not None:
        usual = f"{short} to {long}" if short < long else short
        yield f"A fight lasts {mean:.2f} ± {margin:.2f} {tick}s. At least four in five take {usual}."
    reached = f" {percent(result.timed_out)} came to that." if result.timed_out else ""
    yield f"It is a draw after {counted(result.limit, tick)}.{reached} Margins are for 95% confidence."
    worth = ", ".join(f"{number} ({what})" for what, number in list(result.examples.items())[:6])
    yield f"Fights to replay with seed {result.seed}: {worth}."


def charts(result: SimulationResult) -> tuple[Chart, ...]:
    wins = [*result.wins.items(), *([("(draw)", result.draws)] if result.draws else [])]
    most = max((each.value for each in result.harm.values()), default=0)
    harm = [(harm_source, each) for harm_source, each in result.harm.items() if each.value >= most / 100][
        :_MOST_BARS
    ]
    weapons = Chart(
        "bars",
        "Harm by weapon",
        value_label="Mean harm in a fight",
        categories=tuple(
            f"{who}: {weapon} ({track}{' to friends' * friendly})"
            for (who, weapon, track, friendly), _ in harm
        ),
        series=(
            ChartSeries(
                "Harm", tuple(each.value for _, each in harm), tuple(each.margin or 0 for _, each in harm)
            ),
        ),
    )
    return (
        _shares(result, "Who wins", "Share of fights", wins),
        _lengths(result),
        _shares(result, "Who goes down", "Chance of being down at the end", list(result.down.items())),
        *([weapons] if harm else []),
    )


def _shares(result: SimulationResult, title: str, label: str, shares: list[tuple[str, Fraction]]) -> Chart:
    names, values = zip(*shares[:_MOST_BARS], strict=True)
    series = ChartSeries(label, tuple(map(float, values)), tuple(map(result.margin, values)))
    return Chart("bars", title, "", label, names, (series,), percent=True)


def _lengths(result: SimulationResult) -> Chart:
    """The longest 1% of fights share one column, so that it does not squash the rest."""
    shortest, last = min(result.lengths), _length_at(result, Fraction(99, 100))
    step = ceil((last - shortest + 1) / _MOST_COLUMNS)
    starts = range(shortest, last + 1, step)
    shares: Counter[int] = Counter()
    for length, share in result.lengths.items():
        shares[min((length - shortest) // step, len(starts) - 1)] += int(share * result.fights)
    labels = [str(start) if step == 1 else f"{start}-{start + step - 1}" for start in starts]
    if max(result.lengths) >= starts[-1] + step:
        labels[-1] = f"{starts[-1]}+"
    series = ChartSeries(
        "Share of fights", tuple(shares[index] / result.fights for index in range(len(starts)))
    )
    unit = f"{result.scenario.game.tick.capitalize()}s"
    return Chart("columns", "How long it takes", unit, series.name, tuple(labels), (series,), percent=True)


def _length_at(result: SimulationResult, share: Fraction) -> int:
    for length, more in result.lengths.items():
        share -= more
        if share <= 0:
            return length
    return result.limit

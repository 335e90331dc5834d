"""A fight on one screen."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from fracas.core.combatant import Point
from fracas.core.display import Gauge
from fracas.core.wording import counted, listed, possessive
from fracas.service import text
from fracas.service.statuses import explained

if TYPE_CHECKING:
    from fracas.service.fights.view import CombatantView, FightView

_MOST_COMING = 12
_CLOCK_TICKS = 16


def summary(view: FightView) -> str:
    return f"{text.heading(view.tick)} {view.round}. {view.ending or _whose_turn(view)}"


def _whose_turn(view: FightView) -> str:
    if view.waiting:
        return f"Waiting for {view.waiting.question.by or 'the game master'}."
    if not view.actors:
        return "Nobody is to act: go on with next."
    if view.clock:
        return f"{listed(view.actors)} {'is' if len(view.actors) == 1 else 'are'} to act."
    return f"It is {possessive(view.actors[0])} turn{', and its action is taken' if view.acted else ''}."


def in_full(view: FightView) -> str:
    order = [("Order", ", ".join(view.order)), ("Yet to act", ", ".join(view.yet_to_act))]
    return text.paragraphs(
        view.summary,
        shared_points(view),
        _roster(view),
        text.labelled(pair for each in view.combatants.values() for pair in _remarks(view, each)),
        _clock(view) if view.clock else text.labelled(pair for pair in order if pair[1]),
        _coming(view),
        *(_reminders(each) for each in view.combatants.values() if each.reminders),
        str(view.waiting or ""),
        "\n".join(view.house_rules),
    )


def shared_points(view: FightView) -> str:
    return "; ".join(
        f"{text.heading(name)}: {', '.join(f'{count} {kind}' for kind, count in kinds.items())}"
        for name, kinds in view.shared_points.items()
    )


def counters(view: FightView) -> str:
    rows = [
        (each.name, key, number, each.counter_meanings.get(key, ""))
        for each in view.combatants.values()
        for key, number in each.counters
    ]
    return f"Counters\n{text.table(('Who', 'Key', 'Number', 'Counts'), rows)}" if rows else "No counters."


def _roster(view: FightView) -> str:
    everyone = view.combatants.values()
    tracks = list(dict.fromkeys(gauge.track for each in everyone for gauge in each.gauges))
    origin = next((name for name in (*view.actors, *view.distances) if name in view.distances), "")
    rows = []
    for each in everyone:
        gauges = {gauge.track: _gauge(gauge) for gauge in each.gauges}
        name = f"{'>' if each.name in view.actors else ' '} {each.name}"
        distance = view.distances.get(origin, {}).get(each.name)
        rows.append((name, each.side, *map(gauges.get, tracks), distance, "down" if each.defeated else ""))
    return text.table(
        (
            "  Who",
            "Side",
            *(f"{text.heading(view.tracks.get(track, track))} taken" for track in tracks),
            f"From {origin}" if origin else "",
            "",
        ),
        rows,
    )


def _gauge(gauge: Gauge) -> str:
    return str(gauge.taken) if gauge.limit is None else f"{gauge.taken}/{gauge.limit}"


def _remarks(view: FightView, combatant: CombatantView) -> Iterator[tuple[str, str]]:
    remarks = [each.text for each in combatant.conditions]
    if view.sketch and combatant.at is not None:
        remarks.append(_place_text(combatant.at, view.sketch.unit))
    if remarks := [*remarks, *(combatant.status or combatant.public_status)]:
        yield combatant.name, "; ".join(remarks)


def _place_text(at: Point, unit: str) -> str:
    """A terminal has no map, so it gives each place in words."""
    ways = ((round(at[0], 1), "east", "west"), (round(at[1], 1), "north", "south"))
    parts = [
        f"{counted(abs(distance), unit.removesuffix('s'), unit)} {plus if distance > 0 else minus}"
        for distance, plus, minus in ways
        if distance
    ]
    return f"is {listed(parts)} of the map's origin" if parts else "is at the map's origin"


def _reminders(combatant: CombatantView) -> str:
    return f"Not counted for {combatant.name}\n{text.labelled(explained(combatant.reminders))}"


def _clock(view: FightView) -> str:
    """A line for each combatant, running from now to the ticks at which something falls due."""
    ticks = range(view.round, view.round + _CLOCK_TICKS)
    rows = []
    for each in view.combatants.values():
        if not each.defeated:
            due = {coming.time for coming in view.coming if coming.who == each.name}
            line = ["*" if tick in due else "-" if tick < max(due, default=0) else "." for tick in ticks]
            rows.append((each.name, "?" if each.name in view.actors else line[0], *line[1:]))
    return text.table((text.heading(view.tick), *map(str, ticks)), rows)


def _coming(view: FightView) -> str:
    if not view.coming:
        return ""
    lines = [
        f"  {text.heading(when)}: {'; '.join(f'{each.what} ({each.who})' for each in batch)}"
        for when, batch in groupby(view.coming[:_MOST_COMING], key=lambda each: each.when)
    ]
    if len(view.coming) > _MOST_COMING:
        lines.append(f"  … and {len(view.coming) - _MOST_COMING} more")
    return "\n".join(["Coming", *lines])

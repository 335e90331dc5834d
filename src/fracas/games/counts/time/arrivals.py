"""Moves that end on one Count, applied together."""

from collections import defaultdict
from collections.abc import Iterable

from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.core.wording import listed
from fracas.games.counts.distance import band_between, band_name
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.state import move_details


def finish_moves(fight: CountsFight, group: Iterable[Due], chance: Chance) -> CountsFight:
    """Two who move against each other both count: a chase cancels out, and neither overshoots."""
    goals: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    moves = [(who, move) for who, entry in group if (move := move_details(entry))]
    for who, move in moves:
        for other, start in move.starts:
            if other in fight.combatants and start != move.to:
                # The other may have moved since. One who was closing in does not back off, nor the reverse.
                keep_going = min if move.to < start else max
                goals[tuple(sorted((who, other)))].append(
                    keep_going(move.to, band_between(fight, who, other))
                )
    for (one, other), bands in goals.items():
        now = band_between(fight, one, other)
        net = now + sum(band - now for band in bands)
        fight = fight.spaced(one, [other], min(max(net, min(now, *bands)), max(now, *bands)))
    if chance.explaining:
        for who, move in moves:
            others = [other for other, _ in move.starts if other in fight.combatants]
            chance.say("{who} moves{where}.", who=who, where=_distances_text(fight, who, others))
    return fight


def _distances_text(fight: CountsFight, who: str, others: list[str]) -> str:
    by_band: defaultdict[int, list[str]] = defaultdict(list)
    for other in others:
        by_band[band_between(fight, who, other)].append(other)
    places = [f"at {band_name(band)} from {listed(names)}" for band, names in sorted(by_band.items())]
    return f", and is {', '.join(places)}" if places else ""

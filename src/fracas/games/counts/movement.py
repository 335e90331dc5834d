"""Moves that end on one Count, applied together."""

from collections import defaultdict
from collections.abc import Iterable

from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.core.wording import listed
from fracas.games.counts.clock import course_of
from fracas.games.counts.distance import band_between, band_name
from fracas.games.counts.setting import CountsFight


def finish_moves(fight: CountsFight, wave: Iterable[Due], chance: Chance) -> CountsFight:
    """Two who move against each other both count: a chase cancels out, and neither overshoots."""
    goals: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    moves = [(who, course) for who, entry in wave if (course := course_of(entry))]
    for who, course in moves:
        for other, start in course.starts:
            if other in fight.combatants and start != course.to:
                # The other may have moved since. One who was closing in does not back off, nor the reverse.
                keep_going = min if course.to < start else max
                goals[tuple(sorted((who, other)))].append(
                    keep_going(course.to, band_between(fight, who, other))
                )
    for (one, other), bands in goals.items():
        now = band_between(fight, one, other)
        net = now + sum(band - now for band in bands)
        fight = fight.spaced(one, [other], min(max(net, min(now, *bands)), max(now, *bands)))
    if chance.explaining:
        for who, course in moves:
            others = [other for other, _ in course.starts if other in fight.combatants]
            chance.say("{who} moves{where}.", who=who, where=_whereabouts(fight, who, others))
    return fight


def _whereabouts(fight: CountsFight, who: str, others: list[str]) -> str:
    by_band: defaultdict[int, list[str]] = defaultdict(list)
    for other in others:
        by_band[band_between(fight, who, other)].append(other)
    places = [f"at {band_name(band)} from {listed(names)}" for band, names in sorted(by_band.items())]
    return f", and is {', '.join(places)}" if places else ""

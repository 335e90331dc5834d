"""Spans of time, counted in rounds."""

from fracas.core.combatant import Phase, When
from fracas.core.wording import counted, listed

MINUTE = 20
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY


def later(time: int, rounds: int) -> When:
    return When(time + rounds, Phase.ROUND_START)


def span_text(rounds: int) -> str:
    parts = []
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("round", 1)):
        count, rounds = divmod(rounds, length)
        if count:
            parts.append(counted(count, unit))
    return listed(parts) or "no time"

"""Morale is an optional rule of Fracas's own: a side flees once it has lost a given share of its strength."""

from collections import Counter
from collections.abc import Mapping
from math import inf

_ROUNDING = 1e-9


class Losses:
    """It keeps each side's losses in one fight. All who stand at the start count equally."""

    def __init__(
        self, morale: Mapping[str, float], sides: Mapping[str, str], left: Mapping[str, float]
    ) -> None:
        """`left` is what each standing combatant's main track can take at the start."""
        self._sides, self._left_at_start = sides, left
        members = Counter(sides[name] for name in left)
        self._most = {side: share * members[side] for side, share in morale.items() if members[side]}
        self._by_combatant = dict.fromkeys(left, 0.0)
        self._by_side = dict.fromkeys(members, 0.0)

    def record(self, name: str, left: float, *, down: bool) -> None:
        """One who is down is lost whole. Any other is lost by the share of its main track that has gone."""
        if (start := self._left_at_start.get(name)) is None:
            return
        gone = 1 - left / start if 0 < start < inf else 0
        lost = 1 if down else min(1, max(0, gone))
        self._by_side[self._sides[name]] += lost - self._by_combatant[name]
        self._by_combatant[name] = lost

    def fleeing(self) -> list[str]:
        return [side for side, most in self._most.items() if self._by_side[side] >= most - _ROUNDING]

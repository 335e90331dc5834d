"""Where those who were given no place stand."""

from itertools import count
from math import dist

from fracas.core.combatant import Point
from fracas.core.effects import MoveTo
from fracas.games.gurps.state import GurpsFight

_BETWEEN_SIDES, _BETWEEN_FRIENDS = 10, 2


def placed(fight: GurpsFight) -> GurpsFight:
    """With everyone on the ground's own spots. Those who have no place line up with their side."""
    for who in fight.combatants.values():
        at = who.at or _free_place(fight, who.side)
        fight = fight.apply(who.name, MoveTo(fight.setting.ground.snap(at)))
    return fight


def _free_place(fight: GurpsFight, side: str) -> Point:
    friends = [each.at for each in fight.combatants.values() if each.at and each.side == side]
    foes = [each.at for each in fight.combatants.values() if each.at and each.side != side]
    if not friends:
        return _first_of_side(fight, side, foes)

    def clearance(at: Point, others: list[Point]) -> float:
        return min((dist(at, other) for other in others), default=_BETWEEN_SIDES)

    # North comes first, so that a side with no places at all stands in a line.
    near_friends = (
        (x + east * yards, y + north * yards)
        for yards in count(_BETWEEN_FRIENDS, _BETWEEN_FRIENDS)
        for east, north in ((0, 1), (0, -1), (-1, 0), (1, 0))
        for x, y in reversed(friends)
    )
    return next(
        at for at in near_friends if clearance(at, friends) >= 1 and clearance(at, foes) > _BETWEEN_FRIENDS
    )


def _first_of_side(fight: GurpsFight, side: str, foes: list[Point]) -> Point:
    """Sides line up from west to east in the order that they are written, clear of everyone else."""
    sides = list(dict.fromkeys(each.side for each in fight.combatants.values()))
    x = _BETWEEN_SIDES * sides.index(side)
    away = -1 if side == sides[0] else 1
    while any(dist((x, 0), foe) < _BETWEEN_SIDES / 2 for foe in foes):
        x += away * _BETWEEN_SIDES
    return x, 0

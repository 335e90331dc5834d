"""Where everyone is: range bands between pairs, who is engaged, and how a move changes both."""

from functools import lru_cache, partial

from fracas.core.distances import pair_of
from fracas.core.errors import InvalidInput, located
from fracas.core.fight import Distances, Fight
from fracas.core.frozen import FrozenMap
from fracas.core.names import match
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.terms import ENGAGED, EXTREME, FARTHEST, MEDIUM, SHORT, Range, Scale
from fracas.games.starwars.weapons.model import Weapon


def scale_of(weapon: Weapon, wielder: Sheet) -> Scale:
    return weapon.own_scale or wielder.scale


@lru_cache(maxsize=1024)
def reach(weapon: Weapon, wielder: Sheet, stun: bool) -> int:
    """Return the greatest distance at which it can attack."""
    scale, band = scale_of(weapon, wielder), weapon.modded.range
    if band is None:
        farthest = ENGAGED if weapon.close_combat else FARTHEST
    elif scale is Scale.PLANETARY and (band is Range.CLOSE or weapon.shoots_engaged):
        farthest = EXTREME
    else:
        farthest = band.distance(scale)
    return min(farthest, Range.SHORT.distance(scale)) if stun and "stun" in weapon.modes else farthest


def engaged_with(fight: Fight[Sheet], who: str) -> list[str]:
    names = _engaged_with(fight.distances, who)
    return [name for name in names if name in fight.combatants] if names else []


@lru_cache(maxsize=4096)
def _engaged_with(distances: Distances, who: str) -> list[str]:
    return distances.stated_within(who, ENGAGED)


def arranged(fight: Fight[Sheet], between_sides: int) -> Fight[Sheet]:
    """The opening distances. Engagement is always between two who are named, never whole sides."""
    pairs: dict[tuple[str, str], float] = {}
    for who, combatant in fight.combatants.items():
        sheet = combatant.sheet
        for name, band in (sheet.ranges | dict.fromkeys(sheet.engaged_with, Range.ENGAGED)).items():
            with located(who):
                other = name if name in fight.combatants else match("combatant", name, fight.combatants)
                if other == who:
                    raise InvalidInput("names itself in `engaged_with` or `ranges`. Name another.")
            pairs[pair_of(who, other)] = band.distance(sheet.scale)
    return fight._replace(distances=Distances(max(SHORT, between_sides), SHORT, FrozenMap(pairs)))


def next_band(distance: int, direction: int, mover: Sheet) -> int:
    """One band nearer (-1) or farther (+1). A vehicle crosses all the personal bands at once."""
    if mover.vehicle and direction > 0 and distance <= EXTREME:
        return EXTREME + 1
    if mover.vehicle and direction < 0 and distance == EXTREME + 1:
        return SHORT
    return max(ENGAGED, min(FARTHEST, distance + direction))


def maneuvers_between(one: int, other: int) -> int:
    """Between neighbouring bands: one as far out as medium, and two beyond it."""
    farther = max(one, other)
    return 1 if (farther - EXTREME if farther > EXTREME else farther) <= MEDIUM else 2


def moved(fight: Fight[Sheet], who: str, other: str, distance: int) -> Fight[Sheet]:
    """With `who` at that distance from `other`, and up to a band nearer or farther from everyone else."""
    mover = fight.combatants[who].sheet
    return fight.with_distances(
        _after_move(fight.distances, fight.names(), fight.sides(), mover, who, other, distance)
    )


@lru_cache(maxsize=1024)
def _after_move(
    before: Distances,
    names: tuple[str, ...],
    sides: tuple[str, ...],
    mover: Sheet,
    who: str,
    other: str,
    distance: int,
) -> Distances:
    return before.after_move(who, other, distance, names, sides, partial(_band_after, mover, distance))


@lru_cache(maxsize=4096)
def _band_after(mover: Sheet, distance: int, old: float, to_other: float, is_friend: bool) -> int:
    """How far the mover ends from a bystander, who was `old` from it and is `to_other` from the other one."""
    if to_other != distance:
        likely = max(distance, to_other)
    else:
        likely = min(distance, SHORT if is_friend else max(old, SHORT))
    return int(max(next_band(int(old), -1, mover), min(likely, next_band(int(old), +1, mover))))

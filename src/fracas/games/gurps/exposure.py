"""How an attack that has landed bears on each place on the map."""

from functools import lru_cache
from typing import NamedTuple

from fracas.core.combatant import Point
from fracas.core.display import Shape
from fracas.games.gurps.cover import wall_cover
from fracas.games.gurps.ground import hex_border, hexes_round
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import range_penalty
from fracas.games.gurps.setting import Wall
from fracas.games.gurps.shapes import Footprint, Shot, ring
from fracas.games.gurps.traits import Force


class Exposure(NamedTuple):
    force: Force | None
    """None where only fragments reach."""
    cover: int
    fragment_penalty: int | None
    """The range penalty of the fragments, where they reach."""
    screens: tuple[tuple[str, int], ...] = ()
    """The name and the DR of each body in the way. `cover` is that of walls alone."""


class Stand(NamedTuple):
    """A place where the attack may find someone."""

    at: Point
    exposure: Exposure | None
    """None outside the attack."""


class Zone(NamedTuple):
    profile: Profile
    footprint: Footprint
    shot: Shot
    walls: tuple[Wall, ...]

    @property
    def origin(self) -> Point:
        return self.footprint.origin(self.shot)

    def reaches(self, at: Point) -> bool:
        return self.footprint.covers(self.shot, at) or self._fragments_reach(at)

    def stand(self, at: Point) -> Stand:
        profile, footprint, shot, walls = self
        inside, fragments = footprint.covers(shot, at), self._fragments_reach(at)
        if not inside and not fragments:
            return Stand(at, None)
        origin = footprint.origin(shot)
        yards = shot.ground.yards(origin, at)
        force = profile.force(footprint.carried(shot, at), yards) if inside else None
        cover = wall_cover(walls, origin, at)
        return Stand(at, Exposure(force, cover, range_penalty(yards) if fragments else None))

    def _fragments_reach(self, at: Point) -> bool:
        fragmentation, shot = self.profile.fragmentation, self.shot
        return fragmentation is not None and shot.ground.within(shot.landing, fragmentation.reach, at)


@lru_cache(maxsize=4)
def shape_of(zone: Zone) -> Shape:
    """What to draw. It is cached because each victim's question carries it."""
    profile, footprint, shot, _ = zone
    outer = ring(shot, profile.fragmentation.reach) if profile.fragmentation else ()
    outline = footprint.outline(shot)
    covered = (at for at in hexes_round(shot.ground, outline, 1) if footprint.covers(shot, at))
    return Shape(shot.landing, hex_border(covered) or outline, outer)

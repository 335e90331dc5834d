"""How strong an attack that has landed is at each place on the map."""

from functools import lru_cache
from typing import NamedTuple

from fracas.core.combatant import Point
from fracas.core.display import Shape
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import hex_border, hexes_round
from fracas.games.gurps.setting import Wall
from fracas.games.gurps.success_rolls import range_penalty
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.profile import WeaponProfile
from fracas.games.gurps.weapons.shapes import AreaShape, Trajectory, ring


class Exposure(NamedTuple):
    intensity: Intensity | None
    """None where only fragments reach."""
    cover: int
    fragment_penalty: int | None
    """The range penalty of the fragments, where they reach."""
    screens: tuple[tuple[str, int], ...] = ()
    """The name and the DR of each body in the way. `cover` is that of walls alone."""


class PlaceInArea(NamedTuple):
    """A place where the attack may find someone."""

    at: Point
    exposure: Exposure | None
    """None outside the attack."""


class LandedArea(NamedTuple):
    profile: WeaponProfile
    shape: AreaShape
    trajectory: Trajectory
    walls: tuple[Wall, ...]

    @property
    def origin(self) -> Point:
        return self.shape.origin(self.trajectory)

    @property
    def radius(self) -> float:
        """It reaches nothing further than this from its origin. A yard is added for hexes and corners."""
        fragmentation = self.profile.fragmentation
        return max(self.shape.reach, fragmentation.reach if fragmentation else 0) + 1

    def covers(self, at: Point) -> bool:
        """Whether the place is inside. A solid wall keeps gas out."""
        profile, shape, trajectory, walls = self
        return shape.covers(trajectory, at) and not (
            walls
            and profile.stops_at_solid_walls
            and trajectory.ground.separated(shape.origin(trajectory), at)
        )

    def reaches(self, at: Point) -> bool:
        return self.covers(at) or self._fragments_reach(at)

    def place_at(self, at: Point) -> PlaceInArea:
        profile, shape, trajectory, walls = self
        inside, fragments = self.covers(at), self._fragments_reach(at)
        if not inside and not fragments:
            return PlaceInArea(at, None)
        origin = shape.origin(trajectory)
        yards = trajectory.ground.yards(origin, at)
        intensity = profile.intensity(shape.yards_travelled(trajectory, at), yards) if inside else None
        cover = wall_cover(walls, origin, at)
        return PlaceInArea(at, Exposure(intensity, cover, range_penalty(yards) if fragments else None))

    def _fragments_reach(self, at: Point) -> bool:
        fragmentation, trajectory = self.profile.fragmentation, self.trajectory
        return fragmentation is not None and trajectory.ground.within(
            trajectory.landing, fragmentation.reach, at
        )


@lru_cache(maxsize=4)
def shape_of(area: LandedArea) -> Shape:
    """What to draw. It is cached because each victim's question carries it."""
    profile, shape, trajectory, _ = area
    outer = ring(trajectory, profile.fragmentation.reach) if profile.fragmentation else ()
    outline = shape.outline(trajectory)
    covered = filter(area.covers, hexes_round(trajectory.ground, outline, 1))
    if profile.stops_at_solid_walls:
        outline = tuple(trajectory.ground.stopped(area.origin, at) for at in outline)
    return Shape(trajectory.landing, hex_border(covered) or outline, outer)

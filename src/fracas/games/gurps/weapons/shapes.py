"""The traits that spread an attack over the map: areas, explosions and cones."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import asin, atan, cos, degrees, dist
from typing import ClassVar, NamedTuple

from fracas.core.combatant import Point
from fracas.core.traits import ANY_RANK, TraitUse
from fracas.games.gurps.map.ground import (
    EAST,
    EPSILON,
    Ground,
    HexGround,
    ahead_and_left,
    heading,
    offset,
    turned,
)
from fracas.games.gurps.traits.hooks import WeaponTrait
from fracas.games.gurps.weapons.enhancements import Intensity


class Trajectory(NamedTuple):
    """An attack that has landed."""

    ground: Ground
    start: Point
    landing: Point
    line: Point
    """The direction from the one to the other."""


def shot_at(ground: Ground, start: Point, landing: Point, otherwise: Point = EAST) -> Trajectory:
    return Trajectory(ground, start, landing, heading(start, landing) or otherwise)


class AreaShape(WeaponTrait, ABC):
    spot_bonus: ClassVar[int] = 0
    """What it gains for being aimed at the ground."""
    bodies_screen: ClassVar[bool] = False
    aimed: ClassVar[bool] = True
    """One that is not aimed lands on the attacker, with no roll."""
    spares_attacker: ClassVar[bool] = False
    allows_retreat: ClassVar[bool] = False

    @property
    @abstractmethod
    def reach(self) -> float:
        """How far it goes from its origin."""

    @abstractmethod
    def origin(self, trajectory: Trajectory) -> Point:
        """The centre or the apex."""

    @abstractmethod
    def covers(self, trajectory: Trajectory, at: Point) -> bool: ...

    @abstractmethod
    def width_at(self, trajectory: Trajectory, at: Point) -> float:
        """The yards across it, for a victim there."""

    @abstractmethod
    def yards_travelled(self, trajectory: Trajectory, at: Point) -> int:
        """The yards that count toward 1/2D for a victim there."""

    @abstractmethod
    def spread(self, yards: int) -> float:
        """What Dissipation divides by, that far from the origin."""

    @abstractmethod
    def way_out(self, trajectory: Trajectory, at: Point) -> Point:
        """The direction of a dive."""

    @abstractmethod
    def outline(self, trajectory: Trajectory) -> tuple[Point, ...]: ...


@dataclass(frozen=True)
class AreaEffect(AreaShape):
    """Aimed at a spot, for +4. It catches everyone within its radius of where it lands, the attacker too."""

    name = "Area Effect"
    legal_ranks = ANY_RANK
    conflicts: ClassVar[tuple[str, ...]] = ("Cone", "Emanation")
    spot_bonus = 4
    allows_retreat = True

    radius: float

    @property
    def reach(self) -> float:
        return self.radius

    def origin(self, trajectory: Trajectory) -> Point:
        return trajectory.landing

    def covers(self, trajectory: Trajectory, at: Point) -> bool:
        return trajectory.ground.within(trajectory.landing, self.radius, at)

    def width_at(self, trajectory: Trajectory, at: Point) -> float:
        return trajectory.ground.diameter(self.radius)

    def yards_travelled(self, trajectory: Trajectory, at: Point) -> int:
        return trajectory.ground.yards(trajectory.start, trajectory.landing)

    def spread(self, yards: int) -> int:
        return yards

    def way_out(self, trajectory: Trajectory, at: Point) -> Point:
        return heading(trajectory.landing, at) or trajectory.line

    def outline(self, trajectory: Trajectory) -> tuple[Point, ...]:
        return ring(trajectory, self.radius)

    def use(self) -> TraitUse:
        return TraitUse(self.name, max(1, round(self.radius)))


class Emanation(AreaEffect):
    """An area that spreads from the attacker, who makes no roll and is spared."""

    name = "Emanation"
    kind = "limitation"
    conflicts = ("Cone", "Area Effect")
    aimed = False
    spares_attacker = True


class WallArea(AreaEffect):
    """A strip a yard thick, whose middle is where it lands. It stands square to the line from its maker."""

    def ends(self, trajectory: Trajectory) -> tuple[Point, Point]:
        along, half = turned(trajectory.line, 90), self.reach
        return offset(trajectory.landing, along, -half), offset(trajectory.landing, along, half)

    @property
    def reach(self) -> float:
        return 1.5 * self.radius

    def covers(self, trajectory: Trajectory, at: Point) -> bool:
        ahead, aside = ahead_and_left(trajectory.landing, trajectory.line, at)
        return abs(ahead) <= 0.5 + EPSILON and abs(aside) <= self.reach + EPSILON

    def width_at(self, trajectory: Trajectory, at: Point) -> float:
        return 1

    def way_out(self, trajectory: Trajectory, at: Point) -> Point:
        behind = ahead_and_left(trajectory.landing, trajectory.line, at)[0] < -EPSILON
        return turned(trajectory.line, 180) if behind else trajectory.line

    def outline(self, trajectory: Trajectory) -> tuple[Point, ...]:
        left, right = self.ends(trajectory)
        corners = (left, -0.5), (left, 0.5), (right, 0.5), (right, -0.5)
        return tuple(offset(end, trajectory.line, yards) for end, yards in corners)


class Explosion(WeaponTrait):
    """An area of 2 yards for each die. Damage is divided by 3 times the yards from the centre, and the
    armor divisor counts only at the centre.
    """

    name = "Explosion"
    conflicts = ("Cone",)

    @staticmethod
    def radius(dice: int) -> int:
        return 2 * max(dice, 1)

    def weaken(self, intensity: Intensity, yards: int, spread: float) -> Intensity:
        return intensity._replace(divisor=intensity.divisor * 3 * yards, direct=False) if yards else intensity


@dataclass(frozen=True)
class Cone(AreaShape):
    """Spreads along the line to where it lands, from 1 yard wide to its full width at maximum range.

    Bodies in the way are cover. Its rank is that width.
    """

    name = "Cone"
    legal_ranks = ANY_RANK
    conflicts = ("Area Effect", "Emanation", "Explosion", "Fragmentation")
    bodies_screen = True
    spares_attacker = True

    range: float
    width: float

    @property
    def reach(self) -> float:
        return self.range

    def origin(self, trajectory: Trajectory) -> Point:
        return trajectory.start

    def covers(self, trajectory: Trajectory, at: Point) -> bool:
        ahead, aside = ahead_and_left(trajectory.start, trajectory.line, at)
        return (
            ahead > EPSILON
            and abs(aside) <= self.spread(ahead) / 2 + EPSILON
            and dist(trajectory.start, at) <= self.range + EPSILON
        )

    def width_at(self, trajectory: Trajectory, at: Point) -> float:
        return self.spread(ahead_and_left(trajectory.start, trajectory.line, at)[0])

    def yards_travelled(self, trajectory: Trajectory, at: Point) -> int:
        return trajectory.ground.yards(trajectory.start, at)

    def spread(self, yards: float) -> float:
        return max(yards * self.width / self.range, 1)

    def way_out(self, trajectory: Trajectory, at: Point) -> Point:
        x, y = trajectory.line
        return (-y, x) if ahead_and_left(trajectory.start, trajectory.line, at)[1] > EPSILON else (y, -x)

    def outline(self, trajectory: Trajectory) -> tuple[Point, ...]:
        """Two straight sides, a yard apart until they spread, and the arc at maximum range."""
        half_yard, slope = min(0.5, self.range), self.width / self.range / 2
        corner = max(asin(half_yard / self.range), atan(slope))
        side = [0.0, 0.5 / slope] if 0.5 / slope < self.range * cos(corner) else [0.0]

        def edge(ahead: float, way: int) -> Point:
            return offset(
                offset(trajectory.start, trajectory.line, ahead), turned(trajectory.line, 90 * way), half_yard
            )

        angles = (degrees(corner) * step / 16 for step in range(-16, 17))
        arc = (offset(trajectory.start, turned(trajectory.line, angle), self.range) for angle in angles)
        return *(edge(each, -1) for each in side), *arc, *(edge(each, 1) for each in reversed(side))

    def use(self) -> TraitUse:
        return TraitUse(self.name, max(1, round(self.width)))


def ring(trajectory: Trajectory, radius: float) -> tuple[Point, ...]:
    """The edge of a radius round where it landed: a circle, or on the grid a hexagon."""
    if isinstance(trajectory.ground, HexGround):
        corner = trajectory.ground.covered(radius) + 0.5
        return tuple(offset(trajectory.landing, turned(EAST, angle), corner) for angle in range(0, 360, 60))
    return tuple(offset(trajectory.landing, turned(EAST, angle), radius) for angle in range(0, 360, 6))

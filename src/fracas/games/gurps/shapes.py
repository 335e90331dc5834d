"""The traits that spread an attack over the map: areas, explosions and cones."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import asin, atan, cos, degrees, dist
from typing import ClassVar, NamedTuple

from fracas.core.combatant import Point
from fracas.core.traits import ANY_RANK, TraitUse
from fracas.games.gurps.ground import EAST, SLACK, Ground, HexGround, ahead_and_left, heading, offset, turned
from fracas.games.gurps.traits import Force, WeaponTrait


class Shot(NamedTuple):
    """An attack that has landed."""

    ground: Ground
    start: Point
    landing: Point
    line: Point
    """The direction from the one to the other."""


def shot_at(ground: Ground, start: Point, landing: Point, otherwise: Point = EAST) -> Shot:
    return Shot(ground, start, landing, heading(start, landing) or otherwise)


class Footprint(WeaponTrait, ABC):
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
    def origin(self, shot: Shot) -> Point:
        """The centre or the apex."""

    @abstractmethod
    def covers(self, shot: Shot, at: Point) -> bool: ...

    @abstractmethod
    def width_at(self, shot: Shot, at: Point) -> float:
        """The yards across it, for a victim there."""

    @abstractmethod
    def carried(self, shot: Shot, at: Point) -> int:
        """The yards that count toward 1/2D for a victim there."""

    @abstractmethod
    def spread(self, yards: int) -> float:
        """What Dissipation divides by, that far from the origin."""

    @abstractmethod
    def way_out(self, shot: Shot, at: Point) -> Point:
        """The direction of a dive."""

    @abstractmethod
    def outline(self, shot: Shot) -> tuple[Point, ...]: ...


@dataclass(frozen=True)
class AreaEffect(Footprint):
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

    def origin(self, shot: Shot) -> Point:
        return shot.landing

    def covers(self, shot: Shot, at: Point) -> bool:
        return shot.ground.within(shot.landing, self.radius, at)

    def width_at(self, shot: Shot, at: Point) -> float:
        return shot.ground.diameter(self.radius)

    def carried(self, shot: Shot, at: Point) -> int:
        return shot.ground.yards(shot.start, shot.landing)

    def spread(self, yards: int) -> int:
        return yards

    def way_out(self, shot: Shot, at: Point) -> Point:
        return heading(shot.landing, at) or shot.line

    def outline(self, shot: Shot) -> tuple[Point, ...]:
        return ring(shot, self.radius)

    def use(self) -> TraitUse:
        return TraitUse(self.name, max(1, round(self.radius)))


class Emanation(AreaEffect):
    """An area that spreads from the attacker, who makes no roll and is spared."""

    name = "Emanation"
    kind = "limitation"
    conflicts = ("Cone", "Area Effect")
    aimed = False
    spares_attacker = True


class Explosion(WeaponTrait):
    """An area of 2 yards for each die. Damage is divided by 3 times the yards from the centre, and the
    armor divisor counts only at the centre.
    """

    name = "Explosion"
    conflicts = ("Cone",)

    @staticmethod
    def radius(dice: int) -> int:
        return 2 * max(dice, 1)

    def weaken(self, force: Force, yards: int, spread: float) -> Force:
        return force._replace(divisor=force.divisor * 3 * yards, direct=False) if yards else force


@dataclass(frozen=True)
class Cone(Footprint):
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

    def origin(self, shot: Shot) -> Point:
        return shot.start

    def covers(self, shot: Shot, at: Point) -> bool:
        ahead, aside = ahead_and_left(shot.start, shot.line, at)
        return (
            ahead > SLACK
            and abs(aside) <= self.spread(ahead) / 2 + SLACK
            and dist(shot.start, at) <= self.range + SLACK
        )

    def width_at(self, shot: Shot, at: Point) -> float:
        return self.spread(ahead_and_left(shot.start, shot.line, at)[0])

    def carried(self, shot: Shot, at: Point) -> int:
        return shot.ground.yards(shot.start, at)

    def spread(self, yards: float) -> float:
        return max(yards * self.width / self.range, 1)

    def way_out(self, shot: Shot, at: Point) -> Point:
        x, y = shot.line
        return (-y, x) if ahead_and_left(shot.start, shot.line, at)[1] > SLACK else (y, -x)

    def outline(self, shot: Shot) -> tuple[Point, ...]:
        """Two straight sides, a yard apart until they spread, and the arc at maximum range."""
        half_yard, slope = min(0.5, self.range), self.width / self.range / 2
        corner = max(asin(half_yard / self.range), atan(slope))
        side = [0.0, 0.5 / slope] if 0.5 / slope < self.range * cos(corner) else [0.0]

        def edge(ahead: float, way: int) -> Point:
            return offset(offset(shot.start, shot.line, ahead), turned(shot.line, 90 * way), half_yard)

        angles = (degrees(corner) * step / 16 for step in range(-16, 17))
        arc = (offset(shot.start, turned(shot.line, angle), self.range) for angle in angles)
        return *(edge(each, -1) for each in side), *arc, *(edge(each, 1) for each in reversed(side))

    def use(self) -> TraitUse:
        return TraitUse(self.name, max(1, round(self.width)))


def ring(shot: Shot, radius: float) -> tuple[Point, ...]:
    """The edge of a radius round where it landed: a circle, or on the grid a hexagon."""
    if isinstance(shot.ground, HexGround):
        corner = shot.ground.covered(radius) + 0.5
        return tuple(offset(shot.landing, turned(EAST, angle), corner) for angle in range(0, 360, 60))
    return tuple(offset(shot.landing, turned(EAST, angle), radius) for angle in range(0, 360, 6))

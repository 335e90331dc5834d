"""The map, and the switches under `[rules]`."""

from collections.abc import Iterable
from functools import cached_property
from math import dist
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from fracas.core import fight, limits
from fracas.core.errors import InvalidInput
from fracas.core.spec import Amount, LenientEnum, Spec
from fracas.games.gurps.map.ground import EPSILON, Ground, HexGround
from fracas.games.gurps.sheet import Place

MOST_WALLS = limits.COMBATANTS.most
MOST_SOLID_WALLS = 100
"""The time to find a way round them grows with the cube of their number."""


class Grid(LenientEnum):
    OPEN = "open"
    HEX = "hex"


def _size(penalty: object) -> object:
    """The book writes a penalty with its minus sign."""
    if isinstance(penalty, str):
        return penalty.strip().removeprefix("-")
    return abs(penalty) if type(penalty) is int else penalty


Darkness = Annotated[int, Field(ge=0, le=10), BeforeValidator(_size)]


class Rules(Spec):
    grid: Grid = Grid.OPEN
    """Open ground measured in yards, or one-yard hexes."""
    eyes_count: bool = True
    """Whether the eyes can be the least protected location in large-area DR."""
    critical_tables: bool = True
    """Whether a critical hit or miss on one target is rolled on its table."""
    repeated_blocks: bool = False
    """Whether a shield may block more than once in a turn, at -5 for each further block."""
    darkness: Darkness = 0
    """The penalty to hit for darkness, from 0 to 10."""


class Wall(Spec):
    ends: tuple[Annotated[Place, Field(title="from")], Annotated[Place, Field(title="to")]]
    """Its two ends, each in yards east and north."""
    dr: Amount
    """What it adds to the DR of those behind it."""
    solid: bool = False
    """Whether it also stops movement, dives, throws and gas."""

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if dist(*self.ends) <= EPSILON:
            raise InvalidInput("a wall's two ends are the same place. Move one.")
        return self


class Setting(fight.Setting):
    rules: Rules = Field(default_factory=Rules)
    """Switches for contested readings and house rules."""
    walls: Annotated[tuple[Wall, ...], Field(max_length=MOST_WALLS)] = ()
    """Straight stretches of cover."""
    wind: Place = (0, 0)
    """The yards east and north that a drifting area moves in each second."""

    @model_validator(mode="after")
    def _few_solid_walls(self) -> Self:
        if sum(wall.solid for wall in self.walls) > MOST_SOLID_WALLS:
            raise InvalidInput(f"at most {MOST_SOLID_WALLS} walls can be solid. Join some.", field="walls")
        return self

    @cached_property
    def ground(self) -> Ground:
        solid = tuple(wall.ends for wall in self.walls if wall.solid)
        return HexGround(solid) if self.rules.grid is Grid.HEX else Ground(solid)

    def with_walls(self, walls: Iterable[Wall]) -> Self:
        plain = [
            wall.model_dump(mode="json", include={*Wall.model_fields}, exclude_defaults=True)
            for wall in walls
        ]
        return self.revised({"walls": plain})

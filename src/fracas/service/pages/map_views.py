"""What stands where, for drawing the map of a game that has one."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from fracas.core.actions import Attack
from fracas.core.combatant import Point
from fracas.core.display import Shape, Sketch
from fracas.core.fight import Fight


class Token(NamedTuple):
    name: str
    side: str
    at: Point
    down: bool = False
    current: bool = False
    caught: bool = False
    movable: bool = True


class MapView(NamedTuple):
    sketch: Sketch
    tokens: list[Token]
    shape: Shape | None = None
    """What an attack covers."""
    scatter: tuple[Shape, ...] = ()
    """Where else it may land."""


def tokens_of(fight: Fight, current: Collection[str] = (), caught: Collection[str] = ()) -> list[Token]:
    return [
        Token(name, each.side, each.at, fight.game.defeated(each), name in current, name in caught)
        for name, each in fight.combatants.items()
        if each.at is not None
    ]


def map_view(fight: Fight) -> MapView | None:
    sketch = fight.game.sketch(fight)
    return None if sketch is None else MapView(sketch, tokens_of(fight))


def attack_map_view(
    fight: Fight, attack: Attack, caught: Collection[str] = (), landings: Iterable[Point] = ()
) -> MapView | None:
    sketch = fight.game.sketch(fight)
    if sketch is None:
        return None
    scatter = tuple(Shape(landing, ()) for landing in landings)
    return MapView(
        sketch, tokens_of(fight, [attack.attacker], caught), fight.game.shape(fight, attack, None), scatter
    )

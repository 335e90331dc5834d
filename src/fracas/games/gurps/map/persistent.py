"""The areas that stay on the map. Each is an entry on its maker's agenda, and so is saved with the fight."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist
from operator import attrgetter
from typing import NamedTuple, Self

from fracas.core.combatant import AgendaEntry, Phase, Point, When
from fracas.core.effects import Schedule
from fracas.core.errors import InvalidInput
from fracas.core.wording import counted, listed
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.map.ground import heading, offset, place_text, rounded
from fracas.games.gurps.map.routes import Route
from fracas.games.gurps.state import AREA, GurpsFight
from fracas.games.gurps.weapons.shapes import Trajectory

_YARDS_BETWEEN_LOOKS = 0.25
_MOST_LOOKS = 4_000
_DUE = attrgetter("due")


class PersistentArea(NamedTuple):
    maker: str
    next_second: int
    """The round in which its next second begins, at the start of its maker's turn."""
    weapon: str
    energy: int
    """What a spell was cast with. It is 0 for any other weapon."""
    ends: int
    """The round in which it is gone."""
    start: Point
    """Where it came from. This moves with it, so that its distance for 1/2D stays the same."""
    centre: Point
    """It is not snapped to the grid, so that a slow wind adds up."""
    line: Point
    spared: tuple[str, ...] = ()

    @classmethod
    def read(cls, maker: str, entry: AgendaEntry) -> Self:
        weapon, energy, ends, start, centre, line, spared = entry.data
        return cls(
            maker, entry.when.time, weapon, energy, ends, start, centre, line, (*spared.split("\n")[1:],)
        )

    @property
    def entry(self) -> AgendaEntry:
        left = self.ends - self.next_second
        coming = f"has {counted(left, 'second')} more" if left > 0 else "ends"
        # The names are joined, because saved fights hold them so.
        spared = "\n".join(("", *self.spared))
        data = self.weapon, self.energy, self.ends, self.start, self.centre, self.line, spared
        return AgendaEntry(When(self.next_second, Phase.TURN_START), AREA, f"{self} {coming}", data)

    def __str__(self) -> str:
        return f"{self.weapon} at {place_text(self.centre)}"

    def moved_to(self, centre: Point) -> Self:
        (x, y), (east, north) = self.start, (centre[0] - self.centre[0], centre[1] - self.centre[1])
        return self._replace(start=rounded((x + east, y + north), 9), centre=rounded(centre, 9))

    def landed(self, fight: GurpsFight) -> LandedArea | None:
        """What it covers. It gives None if the game master has taken its weapon or its radius away."""
        profile = fight.combatants[self.maker].sheet.profiles_by_name.get(self.weapon)
        if profile and self.energy:
            profile = profile.with_energy(self.energy)
        if profile is None or profile.shape is None:
            return None
        ground = fight.setting.ground
        centre = ground.stopped(self.centre, ground.snap(self.centre))
        return LandedArea(
            profile, profile.shape, Trajectory(ground, self.start, centre, self.line), fight.setting.walls
        )


def areas_on_map(fight: GurpsFight) -> list[PersistentArea]:
    """Those that end soonest come first. People name them by their numbers in this list."""
    return sorted(_areas(fight), key=lambda area: (area.ends, area.maker))


def numbered_area(fight: GurpsFight, number: int | None, allowed: Sequence[PersistentArea]) -> PersistentArea:
    """The area with that number, or with none the only one that is allowed."""
    numbered = {n: area for n, area in enumerate(areas_on_map(fight), start=1) if area in allowed}
    if number in numbered:
        return numbered[number]
    if number is None and len(numbered) == 1:
        return allowed[0]
    options = listed((f"{n} for {area}" for n, area in numbered.items()), "or")
    raise InvalidInput(
        f"say which area. Give {options}." if options else "there is no such area.", field="number"
    )


def _areas(fight: GurpsFight) -> Iterator[PersistentArea]:
    for name in fight.names_where(_DUE):
        for entry in fight.combatants[name].due:
            if entry.kind == AREA:
                yield PersistentArea.read(name, entry)


def with_area(fight: GurpsFight, area: PersistentArea) -> GurpsFight:
    return fight.apply(area.maker, Schedule(area.entry))


def without_area(fight: GurpsFight, area: PersistentArea) -> GurpsFight:
    maker = fight.combatants[area.maker]
    index = [each.kind == AREA and PersistentArea.read(area.maker, each) for each in maker.due].index(area)
    return fight.put(maker._replace(due=maker.due[:index] + maker.due[index + 1 :]))


def point_of_entry(area: LandedArea, way: Route) -> tuple[int, Point] | None:
    """The place nearest the centre that a route passes inside the area, after being outside it.

    It comes with a number that grows along the route.
    """
    centre, snap = area.origin, area.trajectory.ground.snap
    passed = list(map(snap, _places_along(way)))
    inside = [area.covers(at) for at in passed]
    if all(inside):
        return None
    outside_first = inside.index(False)
    entered = [(number, passed[number]) for number in range(outside_first, len(passed)) if inside[number]]
    return min(entered, key=lambda each: dist(each[1], centre), default=None)


def _places_along(way: Route) -> Iterator[Point]:
    yield way[0]
    for start, end in pairwise(way):
        if direction := heading(start, end):
            looks = min(ceil(dist(start, end) / _YARDS_BETWEEN_LOOKS), _MOST_LOOKS)
            yield from (offset(start, direction, dist(start, end) * n / looks) for n in range(1, looks + 1))

"""How an attack that has landed bears on each place on the map, and who dives from it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.steps import Decision, Option
from fracas.games.gurps.cover import shelters, wall_cover
from fracas.games.gurps.ground import SLACK, place_text, turned
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import range_penalty
from fracas.games.gurps.setting import Wall
from fracas.games.gurps.shapes import Footprint, Shot
from fracas.games.gurps.state import Fighter, defeated, spot, step
from fracas.games.gurps.traits import Force


class Exposure(NamedTuple):
    force: Force | None
    """None where only fragments reach."""
    cover: int
    fragment_penalty: int | None
    """The range penalty of the fragments, where they reach."""


class Stand(NamedTuple):
    """A place where the attack may find someone."""

    at: Point
    exposure: Exposure | None
    """None outside the attack."""


class Zone(NamedTuple):
    profile: Profile
    footprint: Footprint
    shot: Shot
    walls: Sequence[Wall]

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


def choose_dive(zone: Zone, victim: Fighter, here: Stand, chance: Chance) -> Stand | None:
    """Where a successful Dodge and Drop would leave someone who is inside. None if they do not try."""
    if defeated(victim):
        return None
    plan = None
    if victim.sheet.dives is not False:
        _, plan = next(_dives(zone, victim, here))
        if victim.sheet.dives is None and not _helps(zone, here, plan):
            plan = None

    def ask() -> Decision[Stand | None]:
        options: list[Option[Stand | None]] = [
            Option(answer, _dive_label(answer, there), there) for answer, there in _dives(zone, victim, here)
        ]
        options.append(Option("stay", "Stay put", None))
        options.sort(key=lambda option: option.value != plan)
        return Decision(f"{victim.name} is in the way of {zone.profile.name}. Dodge and Drop?", options)

    return chance.decide(f"dive:{victim.name}", plan, ask, by=victim.name)


def _dives(zone: Zone, victim: Fighter, here: Stand) -> Iterator[tuple[str, Stand]]:
    """The step into cover if there is one, and the step straight away."""
    ground, at, yards = zone.shot.ground, spot(victim), step(victim)
    way_out = zone.footprint.way_out(zone.shot, at)
    away = zone.stand(ground.walk(at, way_out, yards))
    if zone.walls and _cover_counts(zone):
        around = (ground.walk(at, turned(way_out, angle), yards) for angle in range(60, 360, 60))
        near = (away.at, *map(ground.snap, shelters(zone.walls, zone.origin, at, yards)), *around)
        now = wall_cover(zone.walls, zone.origin, at)
        covered = [
            (not zone.reaches(place), cover, -order, place)
            for order, place in enumerate(near)
            if (cover := wall_cover(zone.walls, zone.origin, place)) > now
            and ground.distance(at, place) <= yards + SLACK
        ]
        if covered and (best := max(covered)[-1]) != away.at:
            yield "cover", zone.stand(best)
    yield "dive", away


def _cover_counts(zone: Zone) -> bool:
    return not zone.profile.weapon.ignores_dr or zone.profile.fragmentation is not None


def _helps(zone: Zone, here: Stand, there: Stand) -> bool:
    """Whether the step leaves the area, puts a wall between or raises the divisor."""
    before, after = here.exposure, there.exposure
    if before is None or after is None:
        return after is None
    if after.cover > before.cover and _cover_counts(zone):
        return True
    if before.force is None or after.force is None:
        return before.force is not None
    return after.force.divisor > before.force.divisor or after.force.fade > before.force.fade


def _dive_label(answer: str, there: Stand) -> str:
    where = "into cover at" if answer == "cover" else "to" if there.exposure else "clear, to"
    return f"Dive {where} {place_text(there.at)}, and end prone"

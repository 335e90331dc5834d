"""Dodge and Drop, or a retreat out of an area: who tries it, where the step leads, and the roll."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import MoveTo
from fracas.core.steps import Decision, Option
from fracas.games.gurps.cover import Screen, places_behind, screening, shelters, wall_cover
from fracas.games.gurps.exposure import Stand, Zone, shape_of
from fracas.games.gurps.ground import SLACK, turned, way_text
from fracas.games.gurps.rolls import Terms, succeeds, total, working
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    FALL,
    USE_RETREAT,
    Fighter,
    can_defend,
    can_retreat,
    defense_score,
    spot,
    step,
    without_aim,
)

DODGE_BONUS = 3
"""For dropping, or for retreating."""


class Dive(NamedTuple):
    to: Stand
    """Where a successful Dodge leaves the victim."""
    retreat: bool = False
    """Whether it is a retreat, which does not end prone."""


def choose_dives(
    zone: Zone,
    victims: Sequence[Fighter],
    stands: Mapping[str, Stand],
    screens: Sequence[Screen],
    chance: Chance,
) -> dict[str, Dive | None]:
    """What each one inside tries, if anything. `screens` are the bodies that stand before anyone dives."""
    dives: dict[str, Dive | None] = {}
    for victim in victims:

        def ask(victim: Fighter = victim) -> Decision[Dive | None]:
            standing = [each for each in screens if each.name != victim.name and not dives.get(each.name)]
            return _question(zone, victim, stands[victim.name], standing, stands.keys() - dives.keys())

        name = victim.name
        if can_defend(victim):
            dives[name] = chance.decide(f"dive:{name}", _plan(zone, victim, stands[name]), ask, by=name)
        else:
            dives[name] = None
    return dives


def try_dive(victim: Fighter, here: Stand, dive: Dive, chance: Chance) -> tuple[Fighter, Stand]:
    """The victim after its Dodge, and where the attack finds it."""
    tried, made = chance.stage(_dodge, victim, dive.retreat)
    if chance.explaining:
        who, terms = victim.name, working(_score(victim, dive.retreat))
        rule, verb = ("Retreat", "retreats") if dive.retreat else ("Dodge and Drop", "dives")
        failure = "is too slow" if dive.retreat else "drops on the spot"
        result = f"{verb} {way_text(here.at, dive.to.at)}" if made else failure
        chance.note(rule, "{who}: {working}, and {result}", who, who=who, working=terms, result=result)
        if made and dive.to.exposure is None:
            chance.say("{who} {verb} clear.", who=who, verb=verb)
    return (tried.after(MoveTo(dive.to.at)), dive.to) if made else (tried, here)


def _dodge(victim: Fighter, retreat: bool, chance: Chance) -> tuple[Fighter, bool]:
    name = f"dodge:{victim.name}"
    chance.purpose(name, "Dodge and retreat" if retreat else "Dodge and Drop")
    made = succeeds(name, total(_score(victim, retreat)), chance, by=victim.name)
    return without_aim(victim).after(USE_RETREAT if retreat else FALL), made


def _score(victim: Fighter, retreat: bool) -> Terms:
    reason = "for retreating" if retreat else "for dropping"
    return [*(defense_score(victim, Defense.DODGE) or ()), (DODGE_BONUS, reason)]


def _plan(zone: Zone, victim: Fighter, here: Stand) -> Dive | None:
    """What its sheet says to do. Bodies play no part in it."""
    sheet = victim.sheet
    if sheet.retreats and (retreat := _retreat(zone, victim)):
        return retreat
    if sheet.dives is False:
        return None
    away = _away(zone, victim)
    there = _behind_walls(zone, victim, away) or away
    return Dive(there) if sheet.dives or _helps(zone, here, there) else None


def _question(
    zone: Zone, victim: Fighter, here: Stand, screens: Sequence[Screen], undecided: set[str]
) -> Decision[Dive | None]:
    def option(answer: str, there: Stand, where: str) -> Option[Dive | None]:
        where = f", {where}" if there.exposure else ", clear of it"
        label = f"Dive {way_text(here.at, there.at)}{where}, and end prone"
        return Option(answer, label, Dive(there), there.at)

    away = _away(zone, victim)
    walled = _behind_walls(zone, victim, away)
    options = [option("cover", walled, "into cover")] if walled else []
    for name, there in _behind_bodies(zone, victim, screens):
        where = f"behind {name}" + (f" if {name} stays put" if name in undecided else "")
        options.append(option(f"behind {name}" if options else "cover", there, where))
    # The plan's dive comes before one behind a body that leads to the same place.
    options.insert(int(bool(walled)), option("dive", away, "still in its way"))
    if retreat := _retreat(zone, victim):
        label = f"Retreat {way_text(here.at, away.at)}, clear of it, without dropping"
        options.append(Option("retreat", label, retreat, away.at))
    options.append(Option("stay", "Stay put", None))
    plan = _plan(zone, victim, here)
    options.sort(key=lambda each: each.value != plan)
    what = "Dodge and Drop, or retreat?" if retreat else "Dodge and Drop?"
    return Decision(
        f"{victim.name} is in the way of {zone.profile.name}. {what}", options, shape=shape_of(zone)
    )


def _away(zone: Zone, victim: Fighter) -> Stand:
    at = spot(victim)
    return zone.stand(zone.shot.ground.walk(at, zone.footprint.way_out(zone.shot, at), step(victim)))


def _retreat(zone: Zone, victim: Fighter) -> Dive | None:
    """It is allowed only where one step clears an area, and any fragments."""
    if not (zone.footprint.allows_retreat and can_retreat(victim)):
        return None
    away = _away(zone, victim)
    return None if away.exposure else Dive(away, retreat=True)


def _steps_around(zone: Zone, victim: Fighter) -> Iterator[Point]:
    at = spot(victim)
    way_out = zone.footprint.way_out(zone.shot, at)
    for angle in range(60, 360, 60):
        yield zone.shot.ground.walk(at, turned(way_out, angle), step(victim))


def _behind_walls(zone: Zone, victim: Fighter, away: Stand) -> Stand | None:
    """The place within a step that has the most wall in the way, unless it is the step straight away."""
    if not (zone.walls and _cover_counts(zone)):
        return None
    ground, at, yards = zone.shot.ground, spot(victim), step(victim)
    sheltered = map(ground.snap, shelters(zone.walls, zone.origin, at, yards))
    now = wall_cover(zone.walls, zone.origin, at)
    covered = [
        (not zone.reaches(place), cover, -order, place)
        for order, place in enumerate((away.at, *sheltered, *_steps_around(zone, victim)))
        if (cover := wall_cover(zone.walls, zone.origin, place)) > now
        and ground.distance(at, place) <= yards + SLACK
    ]
    return zone.stand(best) if covered and (best := max(covered)[-1]) != away.at else None


def _behind_bodies(zone: Zone, victim: Fighter, screens: Sequence[Screen]) -> Iterator[tuple[str, Stand]]:
    """For each body that does not yet screen the victim, a place within a step where it would."""
    if not _cover_counts(zone):
        return
    ground, at, yards = zone.shot.ground, spot(victim), step(victim)
    around = [_away(zone, victim).at, *_steps_around(zone, victim)]

    def hides(screen: Screen, place: Point) -> bool:
        return any(screening([screen], zone.origin, place, victim.sheet.sm))

    for screen in screens:
        if screen.dr and not hides(screen, at):
            for place in (*map(ground.snap, places_behind(screen, zone.origin, at, yards)), *around):
                if ground.distance(at, place) <= yards + SLACK and hides(screen, place):
                    yield screen.name, zone.stand(place)
                    break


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

"""Dodge and Drop: who tries it, where the step leads, and the roll."""

from collections.abc import Iterator

from fracas.core.chance import Chance
from fracas.core.effects import MoveTo
from fracas.core.steps import Decision, Option
from fracas.games.gurps.cover import shelters, wall_cover
from fracas.games.gurps.exposure import Stand, Zone
from fracas.games.gurps.ground import SLACK, place_text, turned
from fracas.games.gurps.rolls import Terms, succeeds, total, working
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import FALL, Fighter, defeated, defense_score, spot, step, without_aim

DODGE_AND_DROP = 3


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


def dodge_and_drop(victim: Fighter, here: Stand, dive: Stand, chance: Chance) -> tuple[Fighter, Stand]:
    """The victim on the ground, and where the attack finds it."""
    dropped, made = chance.stage(_drop, victim)
    if chance.explaining:
        who, terms = victim.name, working(_dive_score(victim))
        result = f"reaches {place_text(dive.at)}" if made else "drops on the spot"
        chance.note(
            "Dodge and Drop", "{who}: {working}, and {result}", who, who=who, working=terms, result=result
        )
        if made and dive.exposure is None:
            chance.say("{who} dives clear.", who=who)
    return (dropped.after(MoveTo(dive.at)), dive) if made else (dropped, here)


def _drop(victim: Fighter, chance: Chance) -> tuple[Fighter, bool]:
    made = succeeds(f"dodge:{victim.name}", total(_dive_score(victim)), chance, by=victim.name)
    return without_aim(victim).after(FALL), made


def _dive_score(victim: Fighter) -> Terms:
    return [*(defense_score(victim, Defense.DODGE) or ()), (DODGE_AND_DROP, "for dropping")]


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

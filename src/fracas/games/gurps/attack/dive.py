"""Dodge and Drop, or a retreat out of an area: who tries it, where the step leads, and the roll."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.effects import MoveTo
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import Term
from fracas.games.gurps.attack.distraction import after_defending
from fracas.games.gurps.map.cover import ScreeningBody, places_behind, screening, shelters, wall_cover
from fracas.games.gurps.map.exposure import LandedArea, PlaceInArea, shape_of
from fracas.games.gurps.map.ground import EPSILON, turned, way_text
from fracas.games.gurps.postures import Posture
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    FALL,
    SIMULATED,
    USE_RETREAT,
    GurpsCombatant,
    can_defend,
    can_retreat,
    defense_score,
    held,
    position,
    step,
)
from fracas.games.gurps.success_rolls import succeeds, total, working
from fracas.games.gurps.traits.hooks import PRONE, Situation
from fracas.games.gurps.weapons.profile import WeaponProfile

DODGE_BONUS = 3
"""For dropping, or for retreating."""


class Dive(NamedTuple):
    to: PlaceInArea
    """Where a successful Dodge leaves the victim."""
    retreat: bool = False
    """Whether it is a retreat, which does not end prone."""


def choose_dives(
    area: LandedArea,
    victims: Sequence[GurpsCombatant],
    places: Mapping[str, PlaceInArea],
    screens: Sequence[ScreeningBody],
    chance: Chance,
) -> dict[str, Dive | None]:
    """What each one inside tries, if anything. `screens` are the bodies that stand before anyone dives."""
    dives: dict[str, Dive | None] = {}
    for victim in victims:

        def ask(victim: GurpsCombatant = victim) -> Decision[Dive | None]:
            standing = [each for each in screens if each.name != victim.name and not dives.get(each.name)]
            return _question(area, victim, places[victim.name], standing, places.keys() - dives.keys())

        name = victim.name
        if can_defend(victim):
            plan = chance.stage(_planned, area, victim, places[name])
            dives[name] = chance.decide(f"dive:{name}", plan, ask, by=name)
        else:
            dives[name] = None
    return dives


def try_dive(
    victim: GurpsCombatant, here: PlaceInArea, dive: Dive, dodge: tuple[Term, ...], chance: Chance
) -> tuple[GurpsCombatant, PlaceInArea]:
    """The victim after its Dodge, and where the attack finds it."""
    tried, made = chance.stage(_dodge, victim, dive.retreat, total(dodge))
    if chance.explaining:
        who, terms = victim.name, working(list(dodge))
        rule, verb = ("Retreat", "retreats") if dive.retreat else ("Dodge and Drop", "dives")
        failure = "is too slow" if dive.retreat else "drops on the spot"
        result = f"{verb} {way_text(here.at, dive.to.at)}" if made else failure
        chance.note(rule, "{who}: {working}, and {result}", who, who=who, working=terms, result=result)
        if made and dive.to.exposure is None:
            chance.say("{who} {verb} clear.", who=who, verb=verb)
    return (tried.after(MoveTo(dive.to.at)), dive.to) if made else (tried, here)


def _dodge(victim: GurpsCombatant, retreat: bool, score: int, chance: Chance) -> tuple[GurpsCombatant, bool]:
    name = f"dodge:{victim.name}"
    chance.purpose(name, "Dodge and retreat" if retreat else "Dodge and Drop")
    made = succeeds(name, score, chance, by=victim.name)
    return after_defending(victim, chance).after(USE_RETREAT if retreat else FALL), made


def dive_score(
    victim: GurpsCombatant, dive: Dive, situation: Situation, reactions: TraitSet
) -> tuple[Term, ...]:
    reason = "for retreating" if dive.retreat else "for dropping"
    terms = defense_score(victim, Defense.DODGE, situation, reactions) or []
    if victim.sheet.db_included:
        terms.append((-victim.sheet.db, "without the shield's DB"))
    return *terms, (DODGE_BONUS, reason)


def _planned(area: LandedArea, victim: GurpsCombatant, here: PlaceInArea, chance: Chance) -> Dive | None:
    # Geometry takes time too, so it counts against the limit on work.
    chance.spend(1 + 2 * len(area.walls))
    return _plan(area, victim, here)


def _plan(area: LandedArea, victim: GurpsCombatant, here: PlaceInArea) -> Dive | None:
    """What the victim does if nobody is asked. It never dives behind a body."""
    sheet = victim.sheet
    if sheet.retreats and (retreat := _retreat(area, victim)):
        return retreat
    if sheet.dives is False or (sheet.dives is None and _stays_up(victim, area.profile)):
        return None
    away = _away(area, victim)
    there = _behind_walls(area, victim, away) or away
    return Dive(there) if sheet.dives or _helps(area, here, there) else None


def _stays_up(victim: GurpsCombatant, weapon: WeaponProfile) -> bool:
    """To get up takes time, so a simulated melee fighter dives only from a likely major wound.

    One who is still getting up does not dive at all, or it might never strike back.
    """
    own, damage = held(victim), weapon.damage
    shoots = own and not own.melee and not (own.shape and own.shape.spares_attacker)
    if SIMULATED not in victim.values or shoots or victim.has(PRONE):
        return False
    if victim.has(Posture.KNEELING):
        return True
    if damage is None or (weapon.resistible and weapon.resistible.effect) or weapon.fragmentation:
        return False
    sheet = victim.sheet
    return 2 * (damage.basic(7 * damage.dice // 2) - sheet.dr_at(sheet.body.trunk, weapon)) <= sheet.hp


def _question(
    area: LandedArea,
    victim: GurpsCombatant,
    here: PlaceInArea,
    screens: Sequence[ScreeningBody],
    undecided: set[str],
) -> Decision[Dive | None]:
    def option(answer: str, there: PlaceInArea, where: str) -> DecisionOption[Dive | None]:
        where = f", {where}" if there.exposure else ", clear of it"
        label = f"Dive {way_text(here.at, there.at)}{where}, and end prone"
        return DecisionOption(answer, label, Dive(there), there.at)

    away = _away(area, victim)
    walled = _behind_walls(area, victim, away)
    options = [option("cover", walled, "into cover")] if walled else []
    for name, there in _behind_bodies(area, victim, screens):
        where = f"behind {name}" + (f" if {name} stays put" if name in undecided else "")
        options.append(option(f"behind {name}" if options else "cover", there, where))
    # If a dive behind a body leads to the same place as the plain one, the plan must match the plain one.
    options.insert(int(bool(walled)), option("dive", away, "still in its way"))
    if retreat := _retreat(area, victim):
        label = f"Retreat {way_text(here.at, away.at)}, clear of it, without dropping"
        options.append(DecisionOption("retreat", label, retreat, away.at))
    options.append(DecisionOption("stay", "Stay put", None))
    plan = _plan(area, victim, here)
    options.sort(key=lambda each: each.value != plan)
    what = "Dodge and Drop, or retreat?" if retreat else "Dodge and Drop?"
    return Decision(
        f"{victim.name} is in the way of {area.profile.name}. {what}", options, shape=shape_of(area)
    )


def _away(area: LandedArea, victim: GurpsCombatant) -> PlaceInArea:
    """The place one step straight away from an area's centre, or from a cone's line."""
    at = position(victim)
    return area.place_at(
        area.trajectory.ground.walk(at, area.shape.way_out(area.trajectory, at), step(victim))
    )


def _retreat(area: LandedArea, victim: GurpsCombatant) -> Dive | None:
    """A retreat is allowed only if one step takes the victim out of the area and of any fragments."""
    if not (area.shape.allows_retreat and can_retreat(victim)):
        return None
    away = _away(area, victim)
    return None if away.exposure else Dive(away, retreat=True)


def _steps_around(area: LandedArea, victim: GurpsCombatant) -> Iterator[Point]:
    at = position(victim)
    way_out = area.shape.way_out(area.trajectory, at)
    for angle in range(60, 360, 60):
        yield area.trajectory.ground.walk(at, turned(way_out, angle), step(victim))


def _behind_walls(area: LandedArea, victim: GurpsCombatant, away: PlaceInArea) -> PlaceInArea | None:
    """The place within a step that walls cover best. It is None if none is better than a plain dive."""
    if not (area.walls and _cover_counts(area)):
        return None
    ground, at, yards = area.trajectory.ground, position(victim), step(victim)
    sheltered = [ground.snap(place) for place in shelters(area.walls, area.origin, at, yards)]
    if not sheltered:
        return None
    now = wall_cover(area.walls, area.origin, at)
    covered = [
        # To be out of the attack is best, then to have more cover, then to come first in the list.
        (not area.reaches(place), cover, -order, place)
        for order, place in enumerate((away.at, *sheltered, *_steps_around(area, victim)))
        if (cover := wall_cover(area.walls, area.origin, place)) > now
        and ground.distance(at, place) <= yards + EPSILON
        and not ground.blocked(at, place)
    ]
    return area.place_at(best) if covered and (best := max(covered)[-1]) != away.at else None


def _behind_bodies(
    area: LandedArea, victim: GurpsCombatant, screens: Sequence[ScreeningBody]
) -> Iterator[tuple[str, PlaceInArea]]:
    """For each body that does not yet screen the victim, a place within a step where it would."""
    if not _cover_counts(area):
        return
    ground, at, yards = area.trajectory.ground, position(victim), step(victim)
    around = [_away(area, victim).at, *_steps_around(area, victim)]

    def hides(screen: ScreeningBody, place: Point) -> bool:
        return any(screening([screen], area.origin, place, victim.sheet.sm))

    for screen in screens:
        if screen.dr and not hides(screen, at):
            for place in (*map(ground.snap, places_behind(screen, area.origin, at, yards)), *around):
                near = ground.distance(at, place) <= yards + EPSILON
                if near and hides(screen, place) and not ground.blocked(at, place):
                    yield screen.name, area.place_at(place)
                    break


def _cover_counts(area: LandedArea) -> bool:
    return not area.profile.weapon.ignores_dr or area.profile.fragmentation is not None


def _helps(area: LandedArea, here: PlaceInArea, there: PlaceInArea) -> bool:
    """Whether the step leaves the area, puts a wall between or raises the divisor."""
    before, after = here.exposure, there.exposure
    if before is None or after is None:
        return after is None
    if after.cover > before.cover and _cover_counts(area):
        return True
    if before.intensity is None or after.intensity is None:
        return before.intensity is not None
    return (
        after.intensity.divisor > before.intensity.divisor
        or after.intensity.resistance_divisor > before.intensity.resistance_divisor
    )

"""An area, a cone or an explosion: where it lands, who dives, and what it does to each one inside."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, LANDED
from fracas.core.effects import Mark
from fracas.core.outcome import DeferredHarm, Outcome, VictimResult, each
from fracas.core.wording import counted, possessive
from fracas.games.gurps.aim import Attempt
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.cover import Screen, screening
from fracas.games.gurps.dive import Dive, choose_dives, try_dive
from fracas.games.gurps.exposure import Exposure, Stand, Zone
from fracas.games.gurps.ground import SLACK, Ground, heading, rounded
from fracas.games.gurps.injury import knock_back, suffer
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import body_width
from fracas.games.gurps.scatter import miss_distance, scatter
from fracas.games.gurps.shapes import Footprint, shot_at
from fracas.games.gurps.state import (
    DEAD,
    Battle,
    Fighter,
    defeated,
    spot,
    upright,
)
from fracas.games.gurps.traits import Force
from fracas.games.gurps.volley import fragments
from fracas.games.gurps.wounding import FRAGMENT, Hit, Wounds, land


class Blow(NamedTuple):
    """One victim's share of the attack."""

    attacker: str
    profile: Profile
    ground: Ground
    locations: tuple[str, ...]
    here: Stand
    dive: Dive | None
    push: Point | None
    """The direction of knockback, if the damage is of a type that causes any."""


def aimed_zone(fight: Battle, profile: Profile, footprint: Footprint, start: Point, point: Point) -> Zone:
    """What the attack covers if it lands there."""
    shot = shot_at(fight.setting.ground, start, point if footprint.aimed else start)
    return Zone(profile, footprint, shot, fight.setting.walls)


def inside(fight: Battle, zone: Zone, attacker: str) -> Iterator[tuple[str, Stand]]:
    """Whom it reaches, and how it bears on them."""
    spared = attacker if zone.footprint.spares_attacker else None
    for who in fight.combatants.values():
        if who.name != spared and (stand := zone.stand(spot(who))).exposure and not who.has(DEAD):
            yield who.name, stand


def spread_attack(fight: Battle, attempt: Attempt, footprint: Footprint, chance: Chance) -> Outcome:
    attacker, profile = attempt.attacker, attempt.profile
    zone = aimed_zone(fight, profile, footprint, spot(attacker), attempt.point)
    off = chance.stage(miss_distance, attempt) if footprint.aimed else 0
    if off:
        zone = zone._replace(shot=scatter(zone.shot, off, attacker.name, chance))
    stands = dict(inside(fight, zone, attacker.name))
    victims = [fight.combatants[name] for name in stands]
    if chance.explaining:
        _announce(attempt, zone, off, victims, chance)
    bodies = _bodies(fight, attempt) if footprint.bodies_screen and victims else []
    dives = choose_dives(zone, victims, stands, bodies, chance)
    screens = [each for each in bodies if not dives.get(each.name)]
    # Geometry takes time too, so it counts against the limit on work.
    chance.spend(len(fight.combatants) // 2 + len(victims) * (3 + 4 * len(zone.walls) + len(screens) // 10))
    knocks_back = profile.damage and profile.damage.knockback

    def blow(victim: Fighter) -> Blow:
        here, dive = _screened(zone, victim, stands[victim.name], screens), dives[victim.name]
        if dive and screens:
            dive = dive._replace(to=_screened(zone, victim, dive.to, screens))
        push = (heading(zone.origin, here.at) or zone.shot.line) if knocks_back else None
        return Blow(
            attacker.name, profile, zone.shot.ground, _locations(fight, attempt, victim), here, dive, push
        )

    parts = each(_catch, [(victim.name, blow(victim)) for victim in victims])
    return Outcome(fight, not off, parts, attempt.source, ((LANDED, rounded(zone.shot.landing)),))


def _announce(attempt: Attempt, zone: Zone, off: int, victims: list[Fighter], chance: Chance) -> None:
    result = f"goes {counted(off, 'yard')} astray" if off else "is on target"
    result = (result if zone.footprint.aimed else "spreads") + ("" if victims else ", and catches nobody")
    whose = possessive(attempt.attacker.name)
    chance.say("{whose} {weapon} {result}.", whose=whose, weapon=attempt.profile.name, result=result)
    if attempt.profile.fire.rate > 1:
        chance.ruling("Rapid Fire", "one shot is fired, since each of an area weapon's scatters alone", ())
    for victim in victims:
        yards = counted(zone.shot.ground.yards(zone.origin, spot(victim)), "yard")
        origin = "the centre" if zone.origin == zone.shot.landing else attempt.attacker.name
        chance.note("Inside", "{who}, {yards} from {origin}", (), who=victim.name, yards=yards, origin=origin)
        _say_if_wider(attempt, zone, victim, chance)


def _say_if_wider(attempt: Attempt, zone: Zone, victim: Fighter, chance: Chance) -> None:
    """Large-Area Injury does not hold for a victim so big that only one part of it is inside."""
    at, sheet = spot(victim), victim.sheet
    if _only_location(attempt, victim) or not zone.footprint.covers(zone.shot, at):
        return
    if sheet.sm > 0 and body_width(sheet.sm) > zone.footprint.width_at(zone.shot, at) + SLACK:
        text = (
            "{who} is wider than the area. If only one hit location is inside, "
            "the game master may name it, and it is then struck alone"
        )
        chance.ruling("Single location", text, (), who=victim.name)


def _bodies(fight: Battle, attempt: Attempt) -> list[Screen]:
    """Everyone who stands, as cover."""
    screens = []
    for who in fight.combatants.values():
        if who.name != attempt.attacker.name and upright(who):
            sheet = who.sheet
            dr = sheet.physique.as_cover(
                sheet.hp, sheet.body.dr(sheet.body.trunk, attempt.profile.damage_type)
            )
            screens.append(Screen(who.name, spot(who), sheet.sm, dr, body_width(sheet.sm) / 2))
    return screens


def _screened(zone: Zone, victim: Fighter, stand: Stand, screens: list[Screen]) -> Stand:
    """With the bodies in the way."""
    if stand.exposure is None or not screens:
        return stand
    in_the_way = screening(screens, zone.origin, stand.at, victim.sheet.sm)
    found = tuple((screen.name, screen.dr) for screen in in_the_way if screen.dr)
    return Stand(stand.at, stand.exposure._replace(screens=found)) if found else stand


def _only_location(attempt: Attempt, victim: Fighter) -> str | None:
    """The only part of the victim that is inside, if the attack or its sheet names one."""
    if attempt.location and attempt.target and attempt.target.name == victim.name:
        return attempt.location
    return victim.sheet.exposed[0] if len(victim.sheet.exposed) == 1 else None


def _locations(fight: Battle, attempt: Attempt, victim: Fighter) -> tuple[str, ...]:
    """Large-Area Injury: the torso and the least protected location, or the only one inside."""
    sheet = victim.sheet
    if only := _only_location(attempt, victim):
        return (only,)
    eyes_count = fight.setting.rules.eyes_count
    exposed = [each for each in sheet.exposed or sheet.body.armor if eyes_count or kind_of(each) != "eye"]
    trunk, against = sheet.body.trunk, attempt.profile.damage_type
    weakest = sheet.body.weakest(exposed, against)
    return (trunk,) if sheet.body.dr(weakest, against) == sheet.body.dr(trunk, against) else (trunk, weakest)


def _catch(victim: Fighter, blow: Blow, chance: Chance) -> VictimResult:
    victim, exposure = chance.stage(_found, victim, blow.here, blow.dive)
    if exposure is None:
        return VictimResult(victim)
    force, cover, fragment_penalty, screens = exposure
    blast = force and Hit(
        blow.attacker,
        victim.sheet,
        blow.profile,
        force,
        cover,
        blow.locations,
        large_area=True,
        screens=screens,
    )
    if blast and blow.push is None and fragment_penalty is None:
        # Nothing more depends on where the victim stands, so odds can share the rest between landings.
        return VictimResult(
            victim, hits=1, deferred=DeferredHarm(Wounds(), land, (blast,), Wounds.plus, _bear)
        )
    wounds = chance.stage(land, blast) if blast else Wounds()
    if wounds.knockback and blow.push:
        victim = knock_back(victim, blow.ground, blow.push, wounds.knockback, chance)
    if fragment_penalty is None:
        return VictimResult(_bear(victim, wounds, chance), hits=1)
    fragment = Hit(blow.attacker, victim.sheet, blow.profile.fragment, Force(), cover, (), roll=FRAGMENT)
    given = (fragment, fragment_penalty, upright(victim), not defeated(victim))
    return VictimResult(
        victim,
        hits=1,
        deferred=DeferredHarm(wounds._replace(knockback=0), fragments, given, Wounds.plus, _bear),
    )


def _found(
    victim: Fighter, here: Stand, dive: Dive | None, chance: Chance
) -> tuple[Fighter, Exposure | None]:
    """Where the attack finds the victim, after any Dodge and Drop or retreat."""
    if dive:
        victim, here = try_dive(victim, here, dive, chance)
    return victim.after(Mark(CAUGHT)) if here.exposure else victim, here.exposure


def _bear(victim: Fighter, wounds: Wounds, chance: Chance) -> Fighter:
    if wounds.harmless:
        chance.say("{who} is caught, but unharmed.", who=victim.name)
    return suffer(victim, wounds, chance)

"""An area, a cone or an explosion: where it lands, who dives, and what it does to each one inside."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, LANDED
from fracas.core.effects import Mark
from fracas.core.outcome import Fate, Outcome, Toll, each
from fracas.core.wording import counted, possessive
from fracas.games.gurps.aim import Attempt
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.cover import Screen, screening
from fracas.games.gurps.dive import choose_dive, dodge_and_drop
from fracas.games.gurps.exposure import Exposure, Stand, Zone
from fracas.games.gurps.ground import Ground, heading, place_text, rounded
from fracas.games.gurps.injury import knock_back, suffer
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.scatter import miss_distance, scatter
from fracas.games.gurps.shapes import Footprint, shot_at
from fracas.games.gurps.state import (
    DEAD,
    Battle,
    Fighter,
    spot,
    upright,
)
from fracas.games.gurps.traits import Force
from fracas.games.gurps.volley import fragments
from fracas.games.gurps.wounding import Hit, Wounds, land


class Blow(NamedTuple):
    """One victim's share of the attack."""

    attacker: str
    profile: Profile
    ground: Ground
    locations: tuple[str, ...]
    here: Stand
    dive: Stand | None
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
    dives = {victim.name: choose_dive(zone, victim, stands[victim.name], chance) for victim in victims}
    screens = _screens(fight, attempt, dives) if footprint.bodies_screen and victims else []
    knocks_back = profile.damage and profile.damage.knockback

    def blow(victim: Fighter) -> Blow:
        here, dive = stands[victim.name], dives[victim.name]
        here, dive = (
            _screened(zone, victim, here, screens, chance),
            dive and _screened(zone, victim, dive, screens, chance),
        )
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


def _screens(fight: Battle, attempt: Attempt, dives: dict[str, Stand | None]) -> list[Screen]:
    screens = []
    for who in fight.combatants.values():
        if who.name != attempt.attacker.name and not dives.get(who.name) and upright(who):
            sheet = who.sheet
            dr = sheet.physique.as_cover(
                sheet.hp, sheet.body.dr(sheet.body.trunk, attempt.profile.damage_type)
            )
            screens.append(Screen(who.name, spot(who), sheet.sm, dr))
    return screens


def _screened(zone: Zone, victim: Fighter, stand: Stand, screens: list[Screen], chance: Chance) -> Stand:
    """With the cover of the bodies in the way."""
    if stand.exposure is None or not screens:
        return stand
    cover = stand.exposure.cover
    for screen in screening(screens, zone.origin, stand.at, victim.sheet.sm):
        cover += screen.dr
        if chance.explaining:
            text = "{screen} screens {who} at {place}, for DR {dr}"
            name, place = screen.name, place_text(stand.at)
            chance.note("Cover", text, name, screen=name, who=victim.name, place=place, dr=screen.dr)
    return Stand(stand.at, stand.exposure._replace(cover=cover))


def _locations(fight: Battle, attempt: Attempt, victim: Fighter) -> tuple[str, ...]:
    """Large-Area Injury: the torso and the least protected location, or the only one inside."""
    sheet = victim.sheet
    if attempt.location and attempt.target and attempt.target.name == victim.name:
        return (attempt.location,)
    if len(sheet.exposed) == 1:
        return sheet.exposed
    eyes_count = fight.setting.rules.eyes_count
    exposed = [each for each in sheet.exposed or sheet.body.armor if eyes_count or kind_of(each) != "eye"]
    trunk, against = sheet.body.trunk, attempt.profile.damage_type
    weakest = sheet.body.weakest(exposed, against)
    return (trunk,) if sheet.body.dr(weakest, against) == sheet.body.dr(trunk, against) else (trunk, weakest)


def _catch(victim: Fighter, blow: Blow, chance: Chance) -> Fate:
    victim, exposure = chance.stage(_found, victim, blow.here, blow.dive)
    if exposure is None:
        return Fate(victim)
    force, cover, fragment_penalty = exposure
    blast = force and Hit(
        blow.attacker, victim.sheet, blow.profile, force, cover, blow.locations, large_area=True
    )
    if blast and blow.push is None and fragment_penalty is None:
        # Nothing more depends on where the victim stands, so odds can share the rest between landings.
        return Fate(victim, hits=1, toll=Toll(Wounds(), land, (blast,), Wounds.plus, _bear))
    wounds = chance.stage(land, blast) if blast else Wounds()
    if wounds.knockback and blow.push:
        victim = knock_back(victim, blow.ground, blow.push, wounds.knockback, chance)
    if fragment_penalty is None:
        return Fate(_bear(victim, wounds, chance), hits=1)
    fragment = Hit(blow.attacker, victim.sheet, blow.profile.fragment, Force(), cover, (), roll="fragment")
    given = (fragment, fragment_penalty, upright(victim))
    return Fate(victim, hits=1, toll=Toll(wounds._replace(knockback=0), fragments, given, Wounds.plus, _bear))


def _found(
    victim: Fighter, here: Stand, dive: Stand | None, chance: Chance
) -> tuple[Fighter, Exposure | None]:
    """Where the attack finds the victim, after any Dodge and Drop."""
    if dive:
        victim, here = dodge_and_drop(victim, here, dive, chance)
    return victim.after(Mark(CAUGHT)) if here.exposure else victim, here.exposure


def _bear(victim: Fighter, wounds: Wounds, chance: Chance) -> Fighter:
    if wounds.harmless:
        chance.say("{who} is caught, but unharmed.", who=victim.name)
    return suffer(victim, wounds, chance)

"""An area, a cone or an explosion: where it lands, who dives, and what it does to each one inside."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.dice import D6
from fracas.core.display import CAUGHT, LANDED
from fracas.core.effects import Mark, MoveTo
from fracas.core.outcome import Fate, Outcome, Toll, each
from fracas.core.wording import counted
from fracas.games.gurps.aim import Attempt, explain_roll
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.cover import Screen, screening
from fracas.games.gurps.damage import DamageType
from fracas.games.gurps.exposure import Exposure, Stand, Zone, choose_dive
from fracas.games.gurps.ground import Ground, heading, place_text, rounded, turned
from fracas.games.gurps.injury import knock_back, suffer
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import THREE_DICE, margin, succeeds, total, working
from fracas.games.gurps.shapes import Footprint, Shot, shot_at
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    DEAD,
    FALL,
    Battle,
    Fighter,
    defense_score,
    spot,
    upright,
    without_aim,
)
from fracas.games.gurps.traits import Force
from fracas.games.gurps.volley import fragments
from fracas.games.gurps.wounding import Hit, Wounds, land

DODGE_AND_DROP = 3
_ONE_DIE = D6(1)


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


def inside(fight: Battle, zone: Zone, attacker: str) -> Iterator[Fighter]:
    spared = attacker if zone.footprint.spares_attacker else None
    for who in fight.combatants.values():
        if who.name != spared and zone.reaches(spot(who)) and not who.has(DEAD):
            yield who


def spread_attack(fight: Battle, attempt: Attempt, footprint: Footprint, chance: Chance) -> Outcome:
    attacker, profile = attempt.attacker, attempt.profile
    zone = aimed_zone(fight, profile, footprint, spot(attacker), attempt.point)
    off = _miss_distance(attempt, chance) if footprint.aimed else 0
    if off:
        zone = zone._replace(shot=_scatter(zone.shot, off, attacker.name, chance))
    victims = list(inside(fight, zone, attacker.name))
    if chance.explaining:
        _announce(attempt, zone, off, victims, chance)
    stands = {victim.name: zone.stand(spot(victim)) for victim in victims}
    dives = {victim.name: choose_dive(zone, victim, stands[victim.name], chance) for victim in victims}
    screens = _screens(fight, attempt, dives) if footprint.bodies_screen and victims else []

    def blow(victim: Fighter) -> Blow:
        here, dive = stands[victim.name], dives[victim.name]
        here, dive = (
            _screened(zone, victim, here, screens, chance),
            dive and _screened(zone, victim, dive, screens, chance),
        )
        crushing = profile.damage_type is DamageType.CRUSHING
        push = (heading(zone.origin, here.at) or zone.shot.line) if crushing else None
        return Blow(
            attacker.name, profile, zone.shot.ground, _locations(fight, attempt, victim), here, dive, push
        )

    parts = each(_catch, [(victim.name, blow(victim)) for victim in victims])
    return Outcome(fight, not off, parts, attempt.source, ((LANDED, rounded(zone.shot.landing)),))


def _miss_distance(attempt: Attempt, chance: Chance) -> int:
    """The yards by which it goes astray: 0 on a hit."""
    skill, target = total(attempt.terms()), attempt.target
    power = 2 if target and (target.sheet.flying or target.sheet.underwater) else 1
    most = max(1, (attempt.yards + 1) // 2)

    def yards_off(roll: int) -> int:
        return min(max(0, -margin(roll, skill)) ** power, most)

    roll = chance.roll("attack", THREE_DICE, yards_off, by=attempt.attacker.name)
    explain_roll(attempt, roll, chance)
    return yards_off(roll)


def _scatter(aimed: Shot, yards: int, attacker: str, chance: Chance) -> Shot:
    angle = 60 * (chance.roll("scatter", _ONE_DIE, by=attacker) - 1)
    landing = aimed.ground.walk(aimed.landing, turned(aimed.line, angle), yards)
    if chance.explaining:
        way = {0: "straight on", 180: "short"}.get(angle, f"at {angle}° clockwise")
        text = "{yards} {way}, to {place}"
        chance.note("Scatter", text, (), yards=counted(yards, "yard"), way=way, place=place_text(landing))
    return shot_at(aimed.ground, aimed.start, landing, otherwise=aimed.line)


def _announce(attempt: Attempt, zone: Zone, off: int, victims: list[Fighter], chance: Chance) -> None:
    result = f"goes {counted(off, 'yard')} astray" if off else "is on target"
    result = (result if zone.footprint.aimed else "spreads") + ("" if victims else ", and catches nobody")
    chance.say(
        "{who}'s {weapon} {result}.", who=attempt.attacker.name, weapon=attempt.profile.name, result=result
    )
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
            values = {
                "screen": screen.name,
                "who": victim.name,
                "place": place_text(stand.at),
                "dr": screen.dr,
            }
            chance.note("Cover", text, screen.name, **values)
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
    weakest = sheet.body.weakest(exposed, attempt.profile.damage_type)
    return (weakest,) if weakest == sheet.body.trunk else (sheet.body.trunk, weakest)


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
    at, exposure = dive if dive and _dodges(victim, dive, chance) else here
    if dive:
        victim = without_aim(victim).after(FALL, MoveTo(at))
    return victim.after(Mark(CAUGHT)) if exposure else victim, exposure


def _bear(victim: Fighter, wounds: Wounds, chance: Chance) -> Fighter:
    if not (wounds.hp or wounds.fp or wounds.affliction):
        chance.say("{who} is caught, but unharmed.", who=victim.name)
    return suffer(victim, wounds, chance)


def _dodges(victim: Fighter, dive: Stand, chance: Chance) -> bool:
    who = victim.name
    terms = [*(defense_score(victim, Defense.DODGE) or ()), (DODGE_AND_DROP, "for dropping")]
    made = succeeds(f"dodge:{who}", total(terms), chance, by=who)
    if chance.explaining:
        result = f"reaches {place_text(dive.at)}" if made else "drops on the spot"
        text = "{who}: {working}, and {result}"
        chance.note("Dodge and Drop", text, who, who=who, working=working(terms), result=result)
        if made and dive.exposure is None:
            chance.say("{who} dives clear.", who=who)
    return made

"""An area, a cone or an explosion: where it lands, who dives, and what it does to each one inside."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, LANDED
from fracas.core.effects import Mark, MoveTo
from fracas.core.outcome import DeferredHarm, Outcome, VictimPart, VictimResult, each, resolve_victims
from fracas.core.wording import Term, listed
from fracas.games.gurps.attack.aim import DeclaredAttack, only_location
from fracas.games.gurps.attack.area_choices import AreaChoices, lies_on_it, spared_by
from fracas.games.gurps.attack.dive import Dive, choose_dives, dive_score, try_dive
from fracas.games.gurps.attack.effects import (
    IncomingAttack,
    has_acted,
    hit_modifiers,
    incoming_attack,
    inflict_on_own_side,
    inflicted_on_victim,
    react,
)
from fracas.games.gurps.attack.explain_area import explain_area
from fracas.games.gurps.attack.hit import FRAGMENT, CriticalDamage, Injury, LandedHit
from fracas.games.gurps.attack.injury import apply_injury, knock_back
from fracas.games.gurps.attack.multiple_hits import bombardment_hits, resolve_fragments, resolve_hit_anywhere
from fracas.games.gurps.attack.persistent import leave_on_map
from fracas.games.gurps.attack.scatter import miss_distance, scatter
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.map.cover import ScreeningBody, screening
from fracas.games.gurps.map.exposure import Exposure, LandedArea, PlaceInArea
from fracas.games.gurps.map.ground import heading, rounded
from fracas.games.gurps.map.nearby import near
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import DEAD, FALL, GurpsCombatant, GurpsFight, position, upright
from fracas.games.gurps.success_rolls import body_width, total
from fracas.games.gurps.traits.groups import modifiers
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.model import SpellKind, WallKind
from fracas.games.gurps.weapons.profile import WeaponProfile
from fracas.games.gurps.weapons.shapes import AreaShape, shot_at


class AreaOnVictim(NamedTuple):
    """All that one victim's own rolls need to know of the attack."""

    attack: IncomingAttack
    locations: tuple[str, ...]
    here: PlaceInArea
    dive: Dive | None
    away: Point | None
    """The direction of knockback, if the damage is of a type that causes any."""
    contact: bool = False
    """Whether the victim lies on the explosion."""


def aimed_area(
    fight: GurpsFight, profile: WeaponProfile, shape: AreaShape, start: Point, point: Point
) -> LandedArea:
    """What the attack covers if it is aimed there. What flies to its spot falls short at a solid wall."""
    ground = fight.setting.ground
    trajectory = shot_at(ground, start, point if shape.aimed else start)
    if ground.solid_walls and shape.spot_bonus and profile.weapon.spell is not SpellKind.AREA:
        trajectory = trajectory._replace(landing=ground.stopped(start, trajectory.landing))
    return LandedArea(profile, shape, trajectory, fight.setting.walls)


def can_be_caught(who: GurpsCombatant, shape: AreaShape, attacker: str) -> bool:
    """Anyone who lives can, except the attacker of a cone or an emanation."""
    return not (who.has(DEAD) or (who.name == attacker and shape.spares_attacker))


def inside(
    fight: GurpsFight, area: LandedArea, attacker: str, spared: Collection[str] = ()
) -> Iterator[tuple[str, PlaceInArea]]:
    """The name of each one whom the attack reaches, and how strong it is there."""
    for who in near(fight, area.origin, area.radius):
        if (
            area.reaches(position(who))
            and who.name not in spared
            and can_be_caught(who, area.shape, attacker)
        ):
            yield who.name, area.place_at(position(who))


def attack_area(
    fight: GurpsFight,
    declared: DeclaredAttack,
    shape: AreaShape,
    chance: Chance,
    choices: AreaChoices = AreaChoices(),  # noqa: B008
) -> Outcome:
    attacker, profile = declared.attacker, declared.profile
    area = aimed_area(fight, profile, shape, position(attacker), declared.point)
    rolled = shape.aimed and profile.weapon.spell is not SpellKind.AREA
    yards_off = chance.stage(miss_distance, declared) if rolled else 0
    if yards_off:
        area = area._replace(trajectory=scatter(area.trajectory, yards_off, attacker.name, chance))
    spared = spared_by(fight, attacker, profile, choices.spare)
    if chance.explaining:
        caught = [fight.combatants[name] for name in _caught(fight, area, attacker.name, spared)]
        explain_area(declared, area, yards_off, caught, spared, chance)
    parts = chance.call(victim_parts, fight, declared, area, spared, choices.contact)
    if not yards_off:
        fight = inflict_on_own_side(fight, declared, chance)
    if profile.weapon.duration:
        fight = leave_on_map(fight, attacker.name, area, spared, chance)
    return Outcome(
        fight, not yards_off, parts, declared.source, ((LANDED, rounded(area.trajectory.landing)),)
    )


def strike_again(
    fight: GurpsFight, maker: str, area: LandedArea, places: Mapping[str, PlaceInArea], chance: Chance
) -> GurpsFight:
    """A persistent area strikes those people. Nobody can dive from it, and it throws no more fragments."""
    declared = DeclaredAttack(
        fight.combatants[maker], area.profile, None, area.origin, 0, 0, 1, None, 0, False
    )
    blows = []
    for name, (at, exposure) in places.items():
        if exposure and exposure.intensity:
            here = PlaceInArea(at, exposure._replace(fragment_penalty=None))
            blows.append(
                (name, _on_victim(fight, declared, area, fight.combatants[name], here, None, chance))
            )
    if blows and chance.explaining:
        chance.say("{weapon} strikes {who}.", weapon=area.profile.name, who=listed(name for name, _ in blows))
    return resolve_victims(Outcome(fight, True, each(_resolve_victim, blows), declared.source), chance).fight


def _caught(
    fight: GurpsFight, area: LandedArea, attacker: str, spared: Collection[str]
) -> dict[str, PlaceInArea]:
    return {} if area.profile.weapon.wall is WallKind.RIGID else dict(inside(fight, area, attacker, spared))


def victim_parts(
    fight: GurpsFight,
    declared: DeclaredAttack,
    area: LandedArea,
    spared: tuple[str, ...],
    contact: str | None,
    chance: Chance,
) -> tuple[VictimPart, ...]:
    """Who is inside, who dives and who screens whom. It rolls no dice."""
    places, blows = _caught(fight, area, declared.attacker.name, spared), []
    under_body: tuple[tuple[str, int], ...] = ()
    if contact and lies_on_it(fight.combatants[contact], area, places, chance):
        lying, on_top = fight.combatants[contact], area.place_at(area.origin)
        places = {name: place for name, place in places.items() if name != contact}
        under_body = ((contact, lying.sheet.hp + _torso_dr(fight, declared, lying)),)
        blows.append(
            (contact, _on_victim(fight, declared, area, lying, on_top, None, chance)._replace(contact=True))
        )
    victims = [fight.combatants[name] for name in places]
    bodies = _bodies(fight, declared, area) if area.shape.bodies_screen and victims else []
    dives = choose_dives(area, victims, places, bodies, chance)
    screens = [each for each in bodies if not dives.get(each.name)]
    # Geometry takes time too, so it counts against the limit on work.
    chance.spend(len(fight.combatants) // 2 + len(victims) * (1 + len(area.walls) // 4 + len(screens) // 10))
    for victim in victims:
        here, dive = places[victim.name], dives[victim.name]
        if screens or under_body:
            here = _screened(area, victim, here, screens, under_body)
            dive = dive and dive._replace(to=_screened(area, victim, dive.to, screens, under_body))
        blows.append((victim.name, _on_victim(fight, declared, area, victim, here, dive, chance)))
    return each(_resolve_victim, blows)


def _on_victim(
    fight: GurpsFight,
    declared: DeclaredAttack,
    area: LandedArea,
    victim: GurpsCombatant,
    here: PlaceInArea,
    dive: Dive | None,
    chance: Chance,
) -> AreaOnVictim:
    profile = area.profile
    away = (heading(area.origin, here.at) or area.trajectory.line) if profile.knocks_back else None
    attack = chance.call(incoming_attack, fight, declared, victim.name)
    return AreaOnVictim(attack, _locations(fight, declared, victim), here, dive, away)


def _bodies(fight: GurpsFight, declared: DeclaredAttack, area: LandedArea) -> list[ScreeningBody]:
    """Everyone who is standing within its range, with the DR that each gives as cover."""
    screens = []
    for who in near(fight, area.origin, area.radius):
        if who.name != declared.attacker.name and upright(who):
            sheet, dr = who.sheet, _torso_dr(fight, declared, who)
            cover = sheet.hp + 2 * dr
            for trait in sheet.character_traits.classes:
                cover = trait.as_cover(cover, sheet.hp, dr)
            screens.append(ScreeningBody(who.name, position(who), sheet.sm, cover, body_width(sheet.sm) / 2))
    return screens


def _torso_dr(fight: GurpsFight, declared: DeclaredAttack, who: GurpsCombatant) -> int:
    attacker, profile, sheet = declared.attacker, declared.profile, who.sheet
    dr = sheet.dr_at(sheet.body.trunk, profile)
    if who.conditions or "dr" in sheet.character_traits.modifies:
        yards = fight.setting.ground.yards(position(attacker), position(who))
        situation = Situation(attacker, who, profile, yards, None, has_acted(fight, who.name))
        dr = max(0, dr + total(modifiers("dr", who, situation)))
    return dr


def _screened(
    area: LandedArea,
    victim: GurpsCombatant,
    place: PlaceInArea,
    screens: list[ScreeningBody],
    under_body: tuple[tuple[str, int], ...],
) -> PlaceInArea:
    """Add to the place the bodies that stand between it and the attack's origin, or that lie on that."""
    if place.exposure is None:
        return place
    in_the_way = screening(screens, area.origin, place.at, victim.sheet.sm)
    found = under_body + tuple((screen.name, screen.dr) for screen in in_the_way if screen.dr)
    return PlaceInArea(place.at, place.exposure._replace(screens=found)) if found else place


def _locations(fight: GurpsFight, declared: DeclaredAttack, victim: GurpsCombatant) -> tuple[str, ...]:
    """Large-Area Injury: the torso and the least protected location, or the only one inside.

    A bombardment has none, and so strikes at random.
    """
    if only := only_location(declared, victim):
        return (only,)
    if declared.profile.weapon.bombardment:
        return ()
    return _averaged_locations(victim.sheet, declared.profile, fight.setting.rules.eyes_count)


@lru_cache(maxsize=256)
def _averaged_locations(sheet: Sheet, weapon: WeaponProfile, eyes_count: bool) -> tuple[str, ...]:
    body, trunk = sheet.body, sheet.body.trunk
    exposed = {
        each: sheet.dr_at(each, weapon)
        for each in sheet.exposed or body.armor
        if each not in body.missing and (eyes_count or kind_of(each) != "eye")
    }
    weakest = min(exposed, key=exposed.__getitem__, default=trunk)
    return (trunk,) if sheet.dr_at(weakest, weapon) == sheet.dr_at(trunk, weapon) else (trunk, weakest)


def _resolve_victim(victim: GurpsCombatant, incoming: AreaOnVictim, chance: Chance) -> VictimResult:
    attack = incoming.attack
    victim, reactions = react(victim, attack, chance)
    # Traits see the victim as the attack found it, before any dive.
    situation = attack.against(victim)
    dodge = dive_score(victim, incoming.dive, situation, reactions) if incoming.dive else ()
    if incoming.contact:
        victim = victim.after(FALL, MoveTo(incoming.here.at))
    victim, exposure = chance.stage(_after_diving, victim, incoming.here, incoming.dive, dodge)
    if exposure is None:
        return VictimResult(victim)
    intensity, cover, fragment_penalty, screens = exposure
    attacker, next_turn = attack.attacker.name, attack.timing.next_turn
    injury = Injury()
    if intensity and (skill := attack.profile.weapon.bombardment):
        intensity = intensity if chance.stage(bombardment_hits, victim.sheet, skill, attacker) else None
    if not intensity and fragment_penalty is None:
        return VictimResult(victim)
    if intensity:
        changes = hit_modifiers(victim, situation, reactions, attack.used)
        blast = LandedHit(
            attacker,
            victim.sheet,
            attack.profile,
            intensity,
            cover,
            incoming.locations,
            changes,
            next_turn,
            large_area=True,
            screens=screens,
            critical=CriticalDamage(maximum=True) if incoming.contact else None,
        )
        injury = Injury(afflictions=inflicted_on_victim(victim, attack, situation, chance))
        if incoming.away is None and fragment_penalty is None:
            # The damage roll does not depend on the victim's place, so odds reuse it for every landing.
            return VictimResult(
                victim,
                hits=1,
                deferred=DeferredHarm(injury, resolve_hit_anywhere, (blast,), Injury.plus, apply_area_injury),
            )
        injury = chance.stage(resolve_hit_anywhere, blast).plus(injury)
    if injury.knockback and incoming.away:
        victim = knock_back(victim, attack.ground, incoming.away, injury.knockback, chance)
    if fragment_penalty is None:
        return VictimResult(apply_area_injury(victim, injury, chance), hits=1)
    profile = attack.profile.fragment
    changes = hit_modifiers(victim, situation._replace(weapon=profile), reactions, None)
    fragment = LandedHit(
        attacker,
        victim.sheet,
        profile,
        Intensity(),
        cover,
        (),
        changes,
        next_turn,
        roll=FRAGMENT,
        screens=screens,
    )
    given = (fragment, fragment_penalty, upright(victim))
    return VictimResult(
        victim,
        hits=1,
        deferred=DeferredHarm(
            injury._replace(knockback=0), resolve_fragments, given, Injury.plus, apply_area_injury
        ),
    )


def _after_diving(
    victim: GurpsCombatant, here: PlaceInArea, dive: Dive | None, dodge: tuple[Term, ...], chance: Chance
) -> tuple[GurpsCombatant, Exposure | None]:
    """Where the attack finds the victim, after any Dodge and Drop or retreat."""
    if dive:
        victim, here = try_dive(victim, here, dive, dodge, chance)
    return victim.after(Mark(CAUGHT)) if here.exposure else victim, here.exposure


def apply_area_injury(victim: GurpsCombatant, injury: Injury, chance: Chance) -> GurpsCombatant:
    if injury.harmless:
        chance.say("{who} is caught, but unharmed.", who=victim.name)
    return apply_injury(victim, injury, chance)

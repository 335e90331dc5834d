"""An area, a cone or an explosion: where it lands, who dives, and what it does to each one inside."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, LANDED
from fracas.core.effects import Mark
from fracas.core.outcome import DeferredHarm, Outcome, VictimResult, each
from fracas.core.wording import Term
from fracas.games.gurps.attack.aim import DeclaredAttack, only_location
from fracas.games.gurps.attack.damage import resolve_hit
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
from fracas.games.gurps.attack.explain import explain_area
from fracas.games.gurps.attack.hit import FRAGMENT, Injury, LandedHit
from fracas.games.gurps.attack.injury import apply_injury, knock_back
from fracas.games.gurps.attack.multiple_hits import resolve_fragments
from fracas.games.gurps.attack.scatter import miss_distance, scatter
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.map.cover import ScreeningBody, screening
from fracas.games.gurps.map.exposure import Exposure, LandedArea, PlaceInArea
from fracas.games.gurps.map.ground import heading, rounded
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import DEAD, GurpsCombatant, GurpsFight, position, upright
from fracas.games.gurps.success_rolls import body_width, total
from fracas.games.gurps.traits.groups import modifiers
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.enhancements import Intensity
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


def aimed_area(
    fight: GurpsFight, profile: WeaponProfile, shape: AreaShape, start: Point, point: Point
) -> LandedArea:
    """What the attack covers if it lands there."""
    trajectory = shot_at(fight.setting.ground, start, point if shape.aimed else start)
    return LandedArea(profile, shape, trajectory, fight.setting.walls)


def can_be_caught(fight: GurpsFight, shape: AreaShape, attacker: str) -> list[GurpsCombatant]:
    """Everyone who lives, except the attacker of a cone or an emanation."""
    spared = attacker if shape.spares_attacker else None
    return [who for who in fight.combatants.values() if who.name != spared and not who.has(DEAD)]


def inside(fight: GurpsFight, area: LandedArea, attacker: str) -> Iterator[tuple[str, PlaceInArea]]:
    """The name of each one whom the attack reaches, and how strong it is there."""
    for who in can_be_caught(fight, area.shape, attacker):
        if (place := area.place_at(position(who))).exposure:
            yield who.name, place


def attack_area(fight: GurpsFight, declared: DeclaredAttack, shape: AreaShape, chance: Chance) -> Outcome:
    attacker, profile = declared.attacker, declared.profile
    area = aimed_area(fight, profile, shape, position(attacker), declared.point)
    yards_off = chance.stage(miss_distance, declared) if shape.aimed else 0
    if yards_off:
        area = area._replace(trajectory=scatter(area.trajectory, yards_off, attacker.name, chance))
    places = dict(inside(fight, area, attacker.name))
    victims = [fight.combatants[name] for name in places]
    if chance.explaining:
        explain_area(declared, area, yards_off, victims, chance)
    bodies = _bodies(fight, declared) if shape.bodies_screen and victims else []
    dives = choose_dives(area, victims, places, bodies, chance)
    screens = [each for each in bodies if not dives.get(each.name)]
    # Geometry takes time too, so it counts against the limit on work.
    chance.spend(len(fight.combatants) // 2 + len(victims) * (3 + 4 * len(area.walls) + len(screens) // 10))
    knocks_back = profile.damage and profile.damage.knockback

    def on_victim(victim: GurpsCombatant) -> AreaOnVictim:
        here, dive = _screened(area, victim, places[victim.name], screens), dives[victim.name]
        if dive and screens:
            dive = dive._replace(to=_screened(area, victim, dive.to, screens))
        away = (heading(area.origin, here.at) or area.trajectory.line) if knocks_back else None
        return AreaOnVictim(
            chance.call(incoming_attack, fight, declared, victim.name),
            _locations(fight, declared, victim),
            here,
            dive,
            away,
        )

    parts = each(_resolve_victim, [(victim.name, on_victim(victim)) for victim in victims])
    if not yards_off:
        fight = inflict_on_own_side(fight, declared, chance)
    return Outcome(
        fight, not yards_off, parts, declared.source, ((LANDED, rounded(area.trajectory.landing)),)
    )


def _bodies(fight: GurpsFight, declared: DeclaredAttack) -> list[ScreeningBody]:
    """Everyone who is standing, with the DR that each gives as cover."""
    attacker, profile = declared.attacker, declared.profile
    screens = []
    for who in fight.combatants.values():
        if who.name != attacker.name and upright(who):
            sheet, at = who.sheet, position(who)
            dr = sheet.body.dr(sheet.body.trunk, profile.damage_type)
            if who.conditions or "dr" in sheet.character_traits.modifies:
                yards = fight.setting.ground.yards(position(attacker), at)
                situation = Situation(attacker, who, profile, yards, None, has_acted(fight, who.name))
                dr = max(0, dr + total(modifiers("dr", who, situation)))
            cover = sheet.hp + 2 * dr
            for trait in sheet.character_traits.classes:
                cover = trait.as_cover(cover, sheet.hp, dr)
            screens.append(ScreeningBody(who.name, at, sheet.sm, cover, body_width(sheet.sm) / 2))
    return screens


def _screened(
    area: LandedArea, victim: GurpsCombatant, place: PlaceInArea, screens: list[ScreeningBody]
) -> PlaceInArea:
    """Add to the place the bodies that stand between it and the attack's origin."""
    if place.exposure is None or not screens:
        return place
    in_the_way = screening(screens, area.origin, place.at, victim.sheet.sm)
    found = tuple((screen.name, screen.dr) for screen in in_the_way if screen.dr)
    return PlaceInArea(place.at, place.exposure._replace(screens=found)) if found else place


def _locations(fight: GurpsFight, declared: DeclaredAttack, victim: GurpsCombatant) -> tuple[str, ...]:
    """Large-Area Injury: the torso and the least protected location, or the only one inside."""
    if only := only_location(declared, victim):
        return (only,)
    return _averaged_locations(victim.sheet, declared.profile.damage_type, fight.setting.rules.eyes_count)


@lru_cache(maxsize=256)
def _averaged_locations(sheet: Sheet, against: DamageType | None, eyes_count: bool) -> tuple[str, ...]:
    exposed = [each for each in sheet.exposed or sheet.body.armor if eyes_count or kind_of(each) != "eye"]
    trunk, weakest = sheet.body.trunk, sheet.body.weakest(exposed, against)
    return (trunk,) if sheet.body.dr(weakest, against) == sheet.body.dr(trunk, against) else (trunk, weakest)


def _resolve_victim(victim: GurpsCombatant, incoming: AreaOnVictim, chance: Chance) -> VictimResult:
    attack = incoming.attack
    victim, reactions = react(victim, attack, chance)
    # Traits see the victim as the attack found it, before any dive.
    situation = attack.against(victim)
    dodge = dive_score(victim, incoming.dive, situation, reactions) if incoming.dive else ()
    victim, exposure = chance.stage(_after_diving, victim, incoming.here, incoming.dive, dodge)
    if exposure is None:
        return VictimResult(victim)
    intensity, cover, fragment_penalty, screens = exposure
    attacker, next_turn = attack.attacker.name, attack.timing.next_turn
    injury = Injury()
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
        )
        injury = Injury(afflictions=inflicted_on_victim(victim, attack, situation, chance))
        if incoming.away is None and fragment_penalty is None:
            # The damage roll does not depend on the victim's place, so odds reuse it for every landing.
            return VictimResult(
                victim,
                hits=1,
                deferred=DeferredHarm(injury, resolve_hit, (blast,), Injury.plus, _apply_injury),
            )
        injury = chance.stage(resolve_hit, blast).plus(injury)
    if injury.knockback and incoming.away:
        victim = knock_back(victim, attack.ground, incoming.away, injury.knockback, chance)
    if fragment_penalty is None:
        return VictimResult(_apply_injury(victim, injury, chance), hits=1)
    profile = attack.profile.fragment
    changes = hit_modifiers(victim, situation._replace(weapon=profile), reactions, None)
    fragment = LandedHit(
        attacker, victim.sheet, profile, Intensity(), cover, (), changes, next_turn, roll=FRAGMENT
    )
    given = (fragment, fragment_penalty, upright(victim))
    return VictimResult(
        victim,
        hits=1,
        deferred=DeferredHarm(
            injury._replace(knockback=0), resolve_fragments, given, Injury.plus, _apply_injury
        ),
    )


def _after_diving(
    victim: GurpsCombatant, here: PlaceInArea, dive: Dive | None, dodge: tuple[Term, ...], chance: Chance
) -> tuple[GurpsCombatant, Exposure | None]:
    """Where the attack finds the victim, after any Dodge and Drop or retreat."""
    if dive:
        victim, here = try_dive(victim, here, dive, dodge, chance)
    return victim.after(Mark(CAUGHT)) if here.exposure else victim, here.exposure


def _apply_injury(victim: GurpsCombatant, injury: Injury, chance: Chance) -> GurpsCombatant:
    if injury.harmless:
        chance.say("{who} is caught, but unharmed.", who=victim.name)
    return apply_injury(victim, injury, chance)

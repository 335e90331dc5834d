"""The map and each combatant's state, for people to look at."""

from collections.abc import Iterator

from fracas.core.combatant import Point
from fracas.core.display import Shape, Sketch
from fracas.core.wording import counted
from fracas.games.gurps import maneuvers
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.area import aimed_area
from fracas.games.gurps.attack.effort import rolls_to_stay_conscious
from fracas.games.gurps.attack.readiness import USES, recharged_at, uses_left
from fracas.games.gurps.attack.spells import MISSILE, energy_for
from fracas.games.gurps.maneuvers import AIM, SHOCK
from fracas.games.gurps.map.exposure import shape_of
from fracas.games.gurps.map.ground import hexes_round
from fracas.games.gurps.map.persistent import areas_on_map
from fracas.games.gurps.state import (
    BROKEN,
    FIRED,
    FLUNG,
    FRESH_INJURY,
    RELOADING,
    GurpsCombatant,
    GurpsFight,
    aiming,
    armed_with,
    coming_shock,
    defeated,
    held,
    position,
    reeling,
    shots_left,
    tired,
)

_MARGIN = 12
_COUNTERS = {
    maneuvers.RETREATED: (
        "has retreated since its last turn",
        "1 if it has used its one retreat since its last turn",
    ),
    maneuvers.NO_DEFENSE: (
        "has no defense, after an All-Out Attack",
        "1 if it has no defense until its turn",
    ),
    maneuvers.MOVED_AND_ATTACKED: ("cannot parry or retreat", "1 after a Move and Attack"),
    maneuvers.ALL_OUT_DEFENSE: ("All-Out Defense ({name})", "1 while that All-Out Defense lasts"),
    maneuvers.PARRIED: ("parries with {name} since its last turn: {number}", "parries since its last turn"),
    maneuvers.BLOCKED: ("has blocked since its last turn", "blocks since its last turn"),
    maneuvers.OFF_BALANCE: ("defends at -2 until its turn", "1 if it is off balance"),
    maneuvers.BACK_TURNED: ("has its back to {name}", "1 while its back is turned"),
    maneuvers.WAITING: ("waits to take: {name}", "1 while it waits"),
    maneuvers.ATTACKS_LEFT: ("Extra Attacks left: {number}", "Extra Attacks left in this turn"),
    maneuvers.LOSES_TURN: ("must Do Nothing for a turn", "1 if it must Do Nothing"),
    maneuvers.EVALUATE: ("+{number} for evaluating {name}", "the bonus for Evaluate"),
    maneuvers.FEINT: ("{name} defends against it at -{number}", "the penalty from its feint"),
    maneuvers.CONCENTRATE: ("seconds of concentration on {name}: {number}", "seconds of concentration"),
    maneuvers.RESTING: ("is doing nothing", "1 while it does nothing"),
    MISSILE: ("holds {name}, with {number} energy", "the energy of the missile that it holds"),
    BROKEN: ("{name} is broken", "1 if it is broken"),
    FLUNG: ("{name} lies out of reach", "1 if it must be fetched"),
}
"""For each kind of counter: its line in a status, and what it counts."""


def sketch(fight: GurpsFight) -> Sketch:
    walls = tuple((*wall.ends, "solid, " * wall.solid + f"DR {wall.dr}") for wall in fight.setting.walls)
    places = [*map(position, fight.combatants.values()), *(end for wall in walls for end in wall[:2])]
    return Sketch("yards", walls, hexes_round(fight.setting.ground, places, _MARGIN), tuple(_areas(fight)))


def _areas(fight: GurpsFight) -> Iterator[tuple[Shape, str]]:
    areas = areas_on_map(fight)
    for number, area in enumerate(areas, start=1):
        if landed := area.landed(fight):
            label = f"{number}: " * (len(areas) > 1) + f"{area.weapon}, {max(1, area.ends - fight.time)} s"
            yield shape_of(landed)._replace(outer=()), label


def attack_outline(fight: GurpsFight, attack: Attack, landing: Point | None) -> Shape | None:
    attacker = fight.combatants[attack.attacker]
    profile = armed_with(attacker, attack.weapon)
    if profile is None or (shape := profile.shape) is None:
        return None
    if profile.weapon.spell:
        profile = profile.with_energy(energy_for(attacker, profile, attack.energy))
        shape = profile.shape or shape
    point = fight.setting.ground.snap(landing) if landing else attack.declared(fight).point
    return shape_of(aimed_area(fight, profile, shape, position(attacker), point))


def status(who: GurpsCombatant) -> Iterator[str]:
    if defeated(who):
        return
    if len(who.sheet.weapons) > 1 and (in_hand := held(who)):
        yield f"{in_hand.name} in hand"
    for profile in who.sheet.profiles:
        if (left := shots_left(who, profile)) is not None:
            spent = who.values[RELOADING + profile.name]
            reloading = f", {counted(profile.weapon.reload - spent, 'second')} from reloaded" if spent else ""
            yield f"{profile.name}: {left} of {profile.weapon.shots} shots{reloading}"
        if (uses := uses_left(who, profile)) is not None:
            yield f"{profile.name}: {uses} of {profile.weapon.uses} uses"
        if when := recharged_at(who, profile):
            yield f"{profile.name} is recharging until round {when.time}"
    if aim := aiming(who):
        yield f"has aimed at {aim[0]} for {counted(aim[1], 'second')}"
    yield from (text.format(name=name, number=number) for _, name, number, (text, _) in _turn_counters(who))
    yield from _injury_status(who)


def counters(who: GurpsCombatant) -> Iterator[tuple[str, str]]:
    for weapon in who.sheet.weapons:
        if weapon.shots:
            yield FIRED + weapon.name, "shots fired since it was loaded"
            yield RELOADING + weapon.name, "seconds spent reloading it"
        if weapon.uses:
            yield USES + weapon.name, "uses made of it today"
    if aim := aiming(who):
        yield AIM + aim[0], "seconds spent aiming"
    yield from ((key, meaning) for key, _, _, (_, meaning) in _turn_counters(who))
    yield from dict.fromkeys(each.counter for each in who.sheet.character_traits.classes if each.counter)
    yield SHOCK, "the penalty to attack on this turn"
    yield FRESH_INJURY, "HP lost since its last turn, which become shock on its next"


def _turn_counters(who: GurpsCombatant) -> Iterator[tuple[str, str, int, tuple[str, str]]]:
    """The key of each, the name in that key, its number, and its row of `_COUNTERS`."""
    for key, number in who.values.items():
        kind, colon, name = key.partition(":")
        if kind + colon in _COUNTERS:
            yield key, name.replace(":", ", until "), number, _COUNTERS[kind + colon]


def _injury_status(who: GurpsCombatant) -> Iterator[str]:
    if now := who.values[SHOCK]:
        yield f"shock -{now}"
    if coming := coming_shock(who):
        yield f"shock -{coming} next turn"
    if reeling(who):
        yield "Move and Dodge halved"
    if tired(who):
        yield "Move, Dodge and ST halved by fatigue"
    if rolls_to_stay_conscious(who):
        yield "rolls HT each turn to stay conscious"

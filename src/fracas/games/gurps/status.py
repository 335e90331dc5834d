"""The map and each combatant's state, for people to look at."""

from collections.abc import Iterator

from fracas.core.combatant import Point
from fracas.core.display import Shape, Sketch
from fracas.core.wording import counted, listed
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.area import aimed_area
from fracas.games.gurps.attack.readiness import USES, recharged_at, uses_left
from fracas.games.gurps.map.exposure import shape_of
from fracas.games.gurps.map.ground import hexes_round, rounded
from fracas.games.gurps.map.persistent import areas_on_map
from fracas.games.gurps.state import (
    AIM,
    FIRED,
    FRESH_INJURY,
    RELOADING,
    RETREATED,
    SHOCK,
    GurpsCombatant,
    GurpsFight,
    aiming,
    armed_with,
    defeated,
    held,
    hp_left,
    position,
    reeling,
    shock,
    shots_left,
)

_MARGIN = 12


def sketch(fight: GurpsFight) -> Sketch:
    walls = tuple((*wall.ends, "solid, " * wall.solid + f"DR {wall.dr}") for wall in fight.setting.walls)
    places = [*map(position, fight.combatants.values()), *(end for wall in walls for end in wall[:2])]
    return Sketch("yards", walls, hexes_round(fight.setting.ground, places, _MARGIN), tuple(_areas(fight)))


def _areas(fight: GurpsFight) -> Iterator[tuple[Shape, str]]:
    areas = areas_on_map(fight)
    for number, area in enumerate(areas, start=1):
        if landed := area.landed(fight):
            label = f"{number}: " * (len(areas) > 1) + f"{area.weapon}, until round {area.ends}"
            yield shape_of(landed)._replace(outer=()), label


def attack_outline(fight: GurpsFight, attack: Attack, landing: Point | None) -> Shape | None:
    attacker = fight.combatants[attack.attacker]
    profile = armed_with(attacker, attack.weapon)
    if profile is None or (shape := profile.shape) is None:
        return None
    point = fight.setting.ground.snap(landing) if landing else attack.declared(fight).point
    return shape_of(aimed_area(fight, profile, shape, position(attacker), point))


def status(who: GurpsCombatant) -> Iterator[str]:
    yield _position_text(position(who))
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
    if who.values[RETREATED]:
        yield "has retreated since its last turn"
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
    if who.values[RETREATED]:
        yield RETREATED, "1 if it has used its one retreat since its last turn"
    yield SHOCK, "the penalty to attack on this turn"
    yield FRESH_INJURY, "HP lost since its last turn, which become shock on its next"


def _injury_status(who: GurpsCombatant) -> Iterator[str]:
    if now := who.values[SHOCK]:
        yield f"shock -{now}"
    if coming := shock(who, who.values[FRESH_INJURY]):
        yield f"shock -{coming} next turn"
    if reeling(who):
        yield "Move and Dodge halved"
    if hp_left(who) <= 0:
        yield "rolls HT each turn to stay conscious"


def _position_text(at: Point) -> str:
    east, north = rounded(at, 1)
    ways = ((east, "east", "west"), (north, "north", "south"))
    parts = [
        f"{counted(abs(yards), 'yard')} {plus if yards > 0 else minus}"
        for yards, plus, minus in ways
        if yards
    ]
    return f"is {listed(parts)} of the map's origin" if parts else "is at the map's origin"

"""Whom the known distances put inside an Area or a spread."""

from fracas.core.fight import Fight
from fracas.games.besm.distances import ABOARD, distance
from fracas.games.besm.state import BesmCombatant
from fracas.games.besm.weapons.model import Weapon

DENSE_FORMATION = 3
"""Metres from its target within which a spread catches others."""


def within(fight: Fight, centre: str, metres: float) -> list[BesmCombatant]:
    """Those who stand that near to `centre`, who is among them."""
    if fight.any_sheet(ABOARD):
        return [each for each in fight.standing() if distance(fight, centre, each.name) <= metres]
    near = {centre, *fight.distances.within(centre, metres, fight.names(), fight.sides())}
    return [each for each in fight.standing() if each.name in near]


def area_centre(weapon: Weapon, attacker: str, target: str) -> str:
    return target if weapon.gives_range else attacker


def also_inside(fight: Fight, weapon: Weapon, attacker: str, targets: tuple[str, ...]) -> list[str]:
    """Who is inside besides the attacker and those targets, as many as the weapon can catch."""
    if weapon.radius:
        near = within(fight, area_centre(weapon, attacker, targets[0]), weapon.radius)
    elif weapon.picks_targets:
        return []
    else:
        near = within(fight, targets[0], DENSE_FORMATION)
    # A spread points away from the attacker's side, and Selective leaves that side alone.
    spared = fight.combatants[attacker].side if "spare" in weapon.allows or not weapon.radius else None
    names = [each.name for each in near if each.side != spared and each.name not in (attacker, *targets)]
    return names[: int(max(0, min(len(names), weapon.most_targets - len(targets))))]

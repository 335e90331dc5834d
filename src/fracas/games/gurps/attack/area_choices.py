"""Whom a Selective Area spares, and who lies on an explosion."""

from collections.abc import Collection
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.map.ground import EPSILON
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, can_defend, position, step
from fracas.games.gurps.weapons.profile import WeaponProfile


class AreaChoices(NamedTuple):
    spare: tuple[str, ...] | None = None
    contact: str | None = None


def spared_by(
    fight: GurpsFight, attacker: GurpsCombatant, profile: WeaponProfile, chosen: tuple[str, ...] | None = None
) -> tuple[str, ...]:
    if not profile.weapon.selective:
        return ()
    if chosen is not None:
        return chosen
    return tuple(name for name, each in fight.combatants.items() if each.side == attacker.side)


def lies_on_it(who: GurpsCombatant, area: LandedArea, reached: Collection[str], chance: Chance) -> bool:
    """It can if the explosion lands within its step. One who is helpless must be where it lands."""
    if obstacle := _why_not_on_it(who, area, reached):
        chance.ignore("Contact explosion", obstacle, (), who=who.name)
        return False
    chance.say("{who} lies on top of it.", who=who.name)
    text = "{who} takes maximum damage, and gives everyone else its torso DR + HP as cover"
    chance.note("Contact explosion", text, (), who=who.name)
    return True


def _why_not_on_it(who: GurpsCombatant, area: LandedArea, reached: Collection[str]) -> str | None:
    ground, reach = area.trajectory.ground, step(who) if can_defend(who) else 0
    if ground.distance(position(who), area.origin) > reach + EPSILON:
        return "it lands too far from {who}"
    if ground.blocked(position(who), area.origin):
        return "a solid wall keeps {who} from it"
    return None if who.name in reached else "it does not strike {who}"

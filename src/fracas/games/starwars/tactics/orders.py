"""What a simulated leader's allies do with the attacks and maneuvers that it gives them."""

from collections.abc import Iterator

from fracas.core.actions import Action
from fracas.core.fight import Fight
from fracas.games.starwars.actions.movement import Aim, Move
from fracas.games.starwars.crew import platform_of
from fracas.games.starwars.ranges import reach
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import AIM, Fighter, defeated, harm_left
from fracas.games.starwars.tactics.weapons import attack_options
from fracas.games.starwars.traits.group_talents import ExtraAction, ExtraAttack, ExtraManeuver
from fracas.games.starwars.traits.vocabulary import strain_to_spare
from fracas.games.starwars.turn import granted_now
from fracas.games.starwars.weapons.readiness import weapon_of

_ORDERS = (ExtraAttack.name, ExtraAction.name, ExtraManeuver.name)


def ordered_actions(fight: Fight[Sheet], target: str) -> Iterator[Action]:
    """What the allies of the one whose turn it is would do at once. Some may be illegal."""
    for ally in map(fight.combatants.__getitem__, fight.names_where(_has_orders)):
        if granted_now(fight, ally, ExtraAttack.name) or granted_now(fight, ally, ExtraAction.name):
            yield from () if defeated(fight.combatants[target]) else attack_options(fight, ally.name, target)
        elif granted_now(fight, ally, ExtraManeuver.name) and (maneuver := maneuver_for_strain(fight, ally)):
            yield maneuver


def _has_orders(fighter: Fighter) -> bool:
    return any(each.name in _ORDERS for each in fighter.conditions)


def can_attack_at_once(fight: Fight[Sheet], ally: str, target: str) -> bool:
    """An ordered attack comes with no maneuver to draw a weapon or close the range."""
    return any(not each.refusal(fight) for each in attack_options(fight, ally, target))


def maneuver_for_strain(fight: Fight[Sheet], ally: Fighter) -> Move | Aim | None:
    """For 1 strain it closes on the nearest foe if that is out of reach. Otherwise it may aim."""
    who, sheet = ally.name, ally.sheet
    if platform_of(fight, who).sheet.vehicle or harm_left(ally, sheet.strain_track) <= 1:
        return None
    nearest = min((foe.name for foe in fight.foes(who)), key=lambda foe: fight.distance(who, foe), default="")
    if nearest and fight.distance(who, nearest) > reach(weapon_of(ally, None), sheet, False):
        return Move(who=who, toward=nearest)
    return Aim(who=who) if strain_to_spare(ally) > 0 and AIM not in ally.values else None

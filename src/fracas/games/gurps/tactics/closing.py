"""How a fighter gets into range."""

from collections.abc import Iterator
from math import floor

from fracas.core.actions import Action
from fracas.core.combatant import Point
from fracas.games.gurps.actions.movement import Move, Step
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import PLAIN, AllOut
from fracas.games.gurps.map.ground import EPSILON, whole_yards
from fracas.games.gurps.state import (
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    move_allowance,
    parries,
    position,
    step,
)
from fracas.games.gurps.traits.groups import conditions_of
from fracas.games.gurps.weapons.profile import WeaponProfile


def yards_short(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, goal: Point) -> float:
    """How much nearer it must get. A range counts whole yards, but a cone or an emanation ends exactly."""
    ground, shape = fight.setting.ground, profile.shape
    if shape and shape.spares_attacker:
        reach = shape.reach if shape.aimed else ground.covered(shape.reach)
        return max(0, ground.distance(position(who), goal) - reach - EPSILON)
    if profile.max_range is None:
        return 0
    return max(0, ground.yards(position(who), goal) - whole_yards(profile.max_range))


def closing(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack, short: float
) -> Iterator[Action]:
    target, within = attack.targets[0], _useful_range(fight, profile) or 1
    charges = SIMULATED in who.values and profile.melee and not profile.shape and attack.manner == PLAIN
    if charges and who.conditions and conditions_of(who).all_out_only:
        yield attack.model_copy(update={"all_out": AllOut.DETERMINED})
    if short <= step(who):
        yield Step(who=who.name, toward=target, within=within)
    elif (
        charges
        and short <= move_allowance(who)
        and all(score <= who.sheet.dodge for score, _ in parries(who))
    ):
        # Move and Attack costs only the parry, which this fighter can spare.
        yield attack.model_copy(update={"move_and_attack": True})
    if move_allowance(who):
        yield Move(who=who.name, toward=target, within=within)


def _useful_range(fight: GurpsFight, profile: WeaponProfile) -> float | None:
    shape = profile.shape
    if shape and not shape.aimed:
        return float(fight.setting.ground.covered(shape.reach))
    return None if profile.max_range is None else floor(profile.max_range) or profile.max_range

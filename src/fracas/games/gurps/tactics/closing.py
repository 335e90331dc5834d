"""How a fighter gets into range."""

from collections.abc import Iterator
from math import floor

from fracas.core.actions import Action
from fracas.core.combatant import Point
from fracas.games.gurps.actions.movement import Move, Step
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import PLAIN, AllOut
from fracas.games.gurps.attack.spells import spell_skill
from fracas.games.gurps.limbs import SHIELD_ARM, has_lost
from fracas.games.gurps.map.ground import EPSILON, whole_yards
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    defense_score,
    move_allowance,
    position,
    step,
)
from fracas.games.gurps.success_rolls import total
from fracas.games.gurps.traits.groups import conditions_of
from fracas.games.gurps.weapons.model import SpellKind
from fracas.games.gurps.weapons.profile import WeaponProfile

_LEAST_SPELL_SKILL = 10
_DEFENSES = Defense.DODGE, Defense.PARRY, Defense.BLOCK


def yards_short(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, goal: Point) -> float:
    """How much nearer it must get. A range counts whole yards, but a cone or an emanation ends exactly."""
    ground, shape = fight.setting.ground, profile.shape
    if shape and shape.spares_attacker:
        reach = shape.reach if shape.aimed else ground.covered(shape.reach)
        return max(0, ground.distance(position(who), goal) - reach - EPSILON)
    most = longest_range(who, profile)
    return 0 if most is None else max(0, ground.yards(position(who), goal) - whole_yards(most))


def longest_range(who: GurpsCombatant, profile: WeaponProfile) -> float | None:
    """An area spell has no limit, but a simulated caster goes near enough for a fair roll."""
    if profile.weapon.spell is SpellKind.AREA and SIMULATED in who.values and profile.shape:
        fair = floor(profile.shape.reach) + max(1, spell_skill(profile) - _LEAST_SPELL_SKILL)
        return min(fair, profile.max_range or fair)
    return profile.max_range


def closing(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack, short: float
) -> Iterator[Action]:
    target, within = attack.targets[0], _yards_to_stop_at(fight, who, profile) or 1
    charges = SIMULATED in who.values and profile.melee and not profile.shape and attack.manner == PLAIN
    if charges and who.conditions and conditions_of(who).all_out_only:
        yield attack.model_copy(update={"all_out": AllOut.DETERMINED})
    if short <= step(who):
        yield Step(who=who.name, toward=target, within=within)
    elif charges and short <= move_allowance(who) and _can_spare_parry(who):
        yield attack.model_copy(update={"move_and_attack": True})
    if move_allowance(who):
        yield Move(who=who.name, toward=target, within=within)


def _can_spare_parry(who: GurpsCombatant) -> bool:
    """Move and Attack leaves it only its Dodge and its Block."""
    dodge, parry, block = (total(defense_score(who, each) or []) for each in _DEFENSES)
    return parry <= dodge or (parry <= block and not has_lost(who, SHIELD_ARM))


def _yards_to_stop_at(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile) -> float | None:
    shape, most = profile.shape, longest_range(who, profile)
    if shape and not shape.aimed:
        return float(fight.setting.ground.covered(shape.reach))
    return None if most is None else floor(most) or most

"""An attack as a maneuver: the movement that it allows, and what it leaves of the attacker's turn."""

import re

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import AddValue, MoveTo, SetValue
from fracas.core.names import name_key
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.manner import PLAIN, AllOut, Manner
from fracas.games.gurps.limbs import SHIELD_ARM, WEAPON_ARM, has_lost
from fracas.games.gurps.maneuvers import (
    ALL_OUT,
    ATTACKED_WITH,
    ATTACKS_LEFT,
    LIMB_ATTACKED,
    MOVED_AND_ATTACKED,
    NO_DEFENSE,
    OFF_HAND_ATTACKED,
    RAPID_STRIKE,
    STEPPED,
    WAITED,
    named_counter,
)
from fracas.games.gurps.map.ground import EPSILON, Ground, heading, place_text
from fracas.games.gurps.state import (
    GurpsCombatant,
    GurpsFight,
    lacks_an_arm_for,
    move_allowance,
    position,
    without_aim,
)
from fracas.games.gurps.traits.groups import conditions_of
from fracas.games.gurps.weapons.model import SpellKind
from fracas.games.gurps.weapons.profile import WeaponProfile

_ONLY_ONE = re.compile(r"\b(?:bite|teeth|fangs?|beak|jaws?|horns?|tusks?|tail|sting(?:er)?)\b", re.IGNORECASE)


def yards_allowed(who: GurpsCombatant, manner: Manner) -> int:
    if STEPPED in who.values or not (manner.all_out or manner.move_and_attack):
        return 0
    return move_allowance(who) if manner.move_and_attack else (move_allowance(who) + 1) // 2


def advance(
    who: GurpsCombatant,
    ground: Ground,
    manner: Manner,
    profile: WeaponProfile,
    to: Point | None,
    target: Point,
) -> GurpsCombatant:
    """The attacker at the place from which it attacks."""
    start, goal = position(who), ground.snap(to) if to else target
    if to:
        yards = ground.distance(start, goal)
    elif profile.melee and ground.yards(start, goal) > (reach := profile.max_range or 1):
        yards = min(ground.distance(start, goal) - reach, yards_allowed(who, manner))
    else:
        return who
    direction = heading(start, goal)
    return who.after(MoveTo(ground.walk(start, direction, yards))) if direction and yards else who


def inherited(attacker: GurpsCombatant, manner: Manner, profile: WeaponProfile) -> Manner:
    """An Extra Attack has the bonus of the All-Out Attack that it is part of."""
    kind = named_counter(attacker, ALL_OUT)
    all_out = AllOut(kind[0]) if kind else None
    applies = all_out is AllOut.DETERMINED or (all_out is AllOut.STRONG and profile.handling.by_muscle)
    return manner._replace(all_out=all_out if applies else None)


def maneuver_refusal(
    fight: GurpsFight, asked: Manner, declared: DeclaredAttack, to: Point | None
) -> str | None:
    attacker, profile = fight.combatants[declared.attacker.name], declared.profile
    if asked != PLAIN and (reason := asked.refusal(profile)):
        return reason
    if _in_off_hand(declared) and has_lost(attacker, SHIELD_ARM) and not attacker.sheet.has_extra_arms:
        return f"{attacker.name} has lost the use of the off hand."
    if attacker.conditions and lacks_an_arm_for(attacker, profile):
        return f"{attacker.name} has lost the use of both arms."
    if profile.weapon.spell is SpellKind.AREA and (
        asked.all_out or asked.move_and_attack or ATTACKS_LEFT in attacker.values or WAITED in attacker.values
    ):
        return f"{profile.name} takes a Concentrate maneuver, and cannot be part of another."
    if ATTACKS_LEFT in attacker.values:
        return _extra_attack_refusal(attacker, asked, declared, to)
    if not asked.all_out and attacker.conditions and conditions_of(attacker).all_out_only:
        return f"{attacker.name} can make only All-Out Attacks. Choose one."
    if to is None:
        return None
    if not (asked.all_out or asked.move_and_attack):
        return "Only an All-Out Attack or a Move and Attack moves. Any other attack has a step."
    ground = fight.setting.ground
    distance, most = ground.distance(position(attacker), ground.snap(to)), yards_allowed(attacker, asked)
    if distance > most + EPSILON:
        return f"That is {distance:.3g} yards, and {attacker.name} can move {most} at most."
    return "A solid wall is in the way." if ground.blocked(position(attacker), ground.snap(to)) else None


def _extra_attack_refusal(
    attacker: GurpsCombatant, asked: Manner, declared: DeclaredAttack, to: Point | None
) -> str | None:
    values, sheet, profile = attacker.values, attacker.sheet, declared.profile
    if to or asked.move_and_attack or (asked.all_out and ALL_OUT + asked.all_out not in values):
        return "An Extra Attack is part of the turn's first maneuver, and cannot choose another."
    if asked.rapid_strike and RAPID_STRIKE in values:
        return "Only one attack in a turn can be a Rapid Strike."
    if sheet.character_traits.multi_strike:
        return None
    if _in_off_hand(declared):
        is_free = OFF_HAND_ATTACKED not in values or sheet.has_extra_arms
        return None if is_free else "The off hand has attacked. An Extra Attack needs another limb."
    if LIMB_ATTACKED + profile.handling.item in values and not _has_another(attacker, profile):
        return f"{profile.name} has attacked. An Extra Attack needs another limb, or the off hand."
    return None


def _in_off_hand(declared: DeclaredAttack) -> bool:
    return declared.manner.off_hand and declared.profile.weapon.needs_a_hand


def _has_another(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    """A body has several claws or fists, but one mouth and one tail, unless it has nothing else to use."""
    sheet = who.sheet
    if not profile.handling.unarmed:
        return False
    if who.conditions and profile.handling.uses_an_arm and not sheet.has_extra_arms:
        return not (has_lost(who, WEAPON_ARM) or has_lost(who, SHIELD_ARM))
    only_one = _ONLY_ONE.search(profile.name) and name_key("Extra Head") not in sheet.trait_keys
    return not only_one or sum(each.melee for each in sheet.profiles) == 1


def take_maneuver(declared: DeclaredAttack, start: Point, chance: Chance) -> GurpsCombatant:
    """The attacker once it has moved, and has given up what the maneuver costs."""
    attacker, manner, handling = without_aim(declared.attacker), declared.manner, declared.profile.handling
    if ATTACKS_LEFT in attacker.values:
        attacker = attacker.after(AddValue(ATTACKS_LEFT, -1))
    elif extra := attacker.sheet.character_traits.extra_attacks:
        has_none = manner.move_and_attack or declared.profile.weapon.spell is SpellKind.AREA
        attacker = attacker.after(SetValue(ATTACKS_LEFT, 0 if has_none else extra))
    if handling.unbalanced:
        attacker = attacker.after(SetValue(ATTACKED_WITH + handling.item, 1))
    if ATTACKS_LEFT in attacker.values:
        used = OFF_HAND_ATTACKED if _in_off_hand(declared) else LIMB_ATTACKED + handling.item
        attacker = attacker.after(SetValue(used, 1))
        attacker = attacker.after(SetValue(RAPID_STRIKE, 1)) if manner.rapid_strike else attacker
    if position(attacker) != start:
        chance.note(
            "Move", "{who} moves to {place}", (), who=attacker.name, place=place_text(position(attacker))
        )
        attacker = attacker.after(SetValue(STEPPED, 1))
    if manner.all_out:
        chance.note("All-Out Attack", "{who} has no defense until its next turn", (), who=attacker.name)
        return attacker.after(SetValue(NO_DEFENSE, 1), SetValue(ALL_OUT + manner.all_out, 1))
    if manner.move_and_attack:
        chance.note(
            "Move and Attack", "{who} cannot parry or retreat until its next turn", (), who=attacker.name
        )
        return attacker.after(SetValue(MOVED_AND_ATTACKED, 1))
    return attacker

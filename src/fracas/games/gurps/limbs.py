"""What a combatant can no longer do once a limb is useless."""

from fracas.core.combatant import EMPTY_HANDED, IN_HAND, Combatant, S
from fracas.core.effects import SetValue
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.postures import LYING, Posture, TakePosture, posture

CRIPPLED, DISABLED, SEVERED = "crippled", "disabled", "severed"
"""The detail of each of these conditions is a hit location."""

WEAPON_ARM, SHIELD_ARM, LEG, EYE = "weapon arm", "shield arm", "leg", "eye"


def role(location: str) -> str:
    """What the location is needed for. An arm is the weapon arm, unless it is the shield or left one."""
    kind = kind_of(location)
    if kind in ("arm", "hand"):
        return SHIELD_ARM if location.startswith(("shield ", "left ")) else WEAPON_ARM
    return LEG if kind == "foot" else kind


def has_lost(who: Combatant, needed: str) -> bool:
    """Whether a location with that role is useless."""
    for condition in who.conditions:
        if condition.name in (CRIPPLED, DISABLED, SEVERED) and role(condition.detail) == needed:
            return True
    return False


def has_no_hand(who: Combatant) -> bool:
    return has_lost(who, WEAPON_ARM) and has_lost(who, SHIELD_ARM)


def drop_weapon(who: Combatant[S]) -> Combatant[S]:
    weapon = who.weapon()
    return who.after(SetValue(IN_HAND, EMPTY_HANDED)) if weapon and weapon.needs_a_hand else who


def after_losing(who: Combatant[S], location: str) -> Combatant[S]:
    """An arm drops its weapon, and a leg means a fall."""
    needed = role(location)
    if needed == LEG and posture(who) not in (Posture.SITTING, *LYING):
        return who.after(TakePosture(Posture.PRONE))
    uses_it = needed == WEAPON_ARM or (needed == SHIELD_ARM and has_lost(who, WEAPON_ARM))
    return drop_weapon(who) if uses_it else who

"""When a weapon can be used again, and what a use costs."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.effects import AddValue, Schedule
from fracas.games.gurps.attack.injury import harm_without_attack
from fracas.games.gurps.state import FP, GurpsCombatant, GurpsFight
from fracas.games.gurps.traits.costs_fatigue import CostsFatigue
from fracas.games.gurps.weapons.profile import WeaponProfile

RECHARGE = "recharge"
"""The kind of agenda entry for a weapon that is recharging. Its data is the weapon's name."""
USES = "uses:"
"""Followed by the weapon's name. It counts the attacks made today."""


def uses_left(who: GurpsCombatant, profile: WeaponProfile) -> int | None:
    uses = profile.weapon.uses
    return uses and max(0, uses - who.values[USES + profile.name])


def recharged_at(who: GurpsCombatant, profile: WeaponProfile) -> When | None:
    return next(
        (each.when for each in who.due if each.kind == RECHARGE and each.data == (profile.name,)), None
    )


def spent(who: GurpsCombatant, profile: WeaponProfile) -> str | None:
    """Why the weapon cannot be used yet, if it cannot."""
    if uses_left(who, profile) == 0:
        return f"{profile.name} has no uses left today."
    if who.due and (when := recharged_at(who, profile)):
        return f"{profile.name} is recharging until round {when.time}."
    return None


def fatigue_cost(profile: WeaponProfile) -> int:
    found = profile.enhancements.classes
    return sum([each.rank for each in found if isinstance(each, CostsFatigue)]) if found else 0


def after_use(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, chance: Chance
) -> GurpsCombatant:
    weapon = profile.weapon
    if fp := fatigue_cost(profile):
        chance.note("Costs Fatigue", "{weapon} costs {fp} FP", who.name, weapon=profile.name, fp=fp)
        who = harm_without_attack(who, FP, fp, chance)
    if weapon.uses:
        who = who.after(AddValue(USES + profile.name))
    if weapon.recharge:
        next_turn = fight.game.next_turn(fight, who.name)
        when = next_turn._replace(time=next_turn.time + weapon.recharge)
        who = who.after(
            Schedule(AgendaEntry(when, RECHARGE, f"{profile.name} is recharged", (profile.name,)))
        )
    return who

"""How a simulated fighter casts spells, and uses weapons that recharge, run out or tire it."""

from fracas.core.actions import Action
from fracas.games.gurps.actions.cast import Cast
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.readiness import fatigue_cost, spent
from fracas.games.gurps.attack.spells import (
    MISSILE,
    cannot_cast,
    energy_for,
    fp_cost,
    is_missile,
    most_energy,
    seconds_to_go,
    spell_skill,
)
from fracas.games.gurps.maneuvers import CONCENTRATE
from fracas.games.gurps.state import GurpsCombatant, tired
from fracas.games.gurps.weapons.profile import WeaponProfile


def casting_turns(who: GurpsCombatant, profile: WeaponProfile, energy: int | None = None) -> int | None:
    """The turns of casting before it can attack, which are 0 for a weapon that is no spell.

    It gives None if the weapon is spent, or if the fighter would be left below a third of its FP.
    """
    cost, turns = fatigue_cost(profile), 0
    if profile.weapon.spell and not who.values[MISSILE + profile.name]:
        energy = energy_for(who, profile, energy)
        if cannot_cast(who, profile, energy):
            return None
        cost += fp_cost(spell_skill(profile), energy)
        turns = seconds_to_go(who, profile, energy)
    return None if (cost and tired(who, cost)) or spent(who, profile) else turns


def next_casting(who: GurpsCombatant, profile: WeaponProfile, attack: Attack) -> Action | None:
    if profile.weapon.spell and casting_turns(who, profile, attack.energy):
        return Cast(who=who.name, weapon=profile.name, energy=attack.energy)
    return None


def chosen_energy(who: GurpsCombatant, profile: WeaponProfile) -> int | None:
    """A new missile gets the most energy that the caster can spare. Anything else has its default."""
    if (
        not is_missile(profile)
        or who.values[MISSILE + profile.name]
        or who.values[CONCENTRATE + profile.name]
    ):
        return None
    amounts = range(most_energy(who.sheet, profile), 0, -int(profile.weapon.cost))
    return next((each for each in amounts if casting_turns(who, profile, each) is not None), None)

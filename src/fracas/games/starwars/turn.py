"""What a turn allows: one action and one free maneuver. A second maneuver costs strain or the action."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Condition, When
from fracas.core.data_traits.options import USED
from fracas.core.effects import AddValue, Cure, SetValue
from fracas.core.fight import Fight
from fracas.core.rounds import with_action_taken
from fracas.core.wording import as_words
from fracas.games.starwars.state import (
    AIM,
    FREE_MANEUVERS,
    MANEUVERS,
    Fighter,
    InflictUnreported,
    Strain,
    can_strain,
    condition_that,
    harm_left,
)
from fracas.games.starwars.traits.aiming import SteadyAim

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

MANEUVER_STRAIN = 2
EXTRA_ACTION, EXTRA_ATTACK = "extra_action", "extra_attack"
_MOST_MANEUVERS = 2
_COUNTED = AddValue(MANEUVERS)


def why_no_action(fighter: Fighter) -> str | None:
    rule = condition_that(fighter, "stops_actions")
    return f"{fighter.name} is {as_words(rule.name)}, and cannot take an action." if rule else None


def has_own_free_maneuver(fighter: Fighter) -> bool:
    if fighter.values[MANEUVERS] >= fighter.sheet.free_maneuvers:
        return False
    return not (fighter.conditions and condition_that(fighter, "stops_free_maneuver"))


def has_free_maneuver(fighter: Fighter) -> bool:
    return has_own_free_maneuver(fighter) or fighter.values[FREE_MANEUVERS] > 0


def _why_no_more_maneuvers(fighter: Fighter) -> str | None:
    who = fighter.name
    for condition in fighter.conditions:
        rule = fighter.sheet.known_conditions[condition.name]
        if rule.stops_maneuvers:
            return f"{who} is {as_words(rule.name)}, and cannot take a maneuver."
        if rule.stops_second_maneuver and fighter.values[MANEUVERS]:
            return f"{who} is {rule.title()}, and takes only one maneuver a turn."
    if fighter.values[MANEUVERS] >= _MOST_MANEUVERS:
        return f"{who} has taken two maneuvers, the most in one turn."
    return None


def can_maneuver_freely(fighter: Fighter) -> bool:
    if not (fighter.values or fighter.conditions):
        return True
    return has_free_maneuver(fighter) and not _why_no_more_maneuvers(fighter)


def can_pay_for_maneuver(fighter: Fighter) -> bool:
    """Whether it has a maneuver left that is free, or that it can pay for and still stand."""
    return not _why_no_more_maneuvers(fighter) and (
        has_free_maneuver(fighter)
        or (can_strain(fighter) and harm_left(fighter, fighter.sheet.strain_track) >= MANEUVER_STRAIN)
    )


def why_no_maneuver(fight: Fight[Sheet], who: str, use_action: bool = False) -> str | None:
    fighter = fight.combatants[who]
    if reason := _why_no_more_maneuvers(fighter):
        return reason
    if use_action and (fight.turn.acted or why_no_action(fighter)):
        return f"{who} has no action to give up."
    if not (use_action or has_free_maneuver(fighter) or can_strain(fighter)):
        return f"{who} has no free maneuver, and cannot choose to suffer strain."
    return None


def pay_for_maneuver(fight: Fight[Sheet], who: str, chance: Chance, use_action: bool = False) -> Fight[Sheet]:
    fighter = fight.combatants[who]
    if use_action:
        chance.note("Maneuver", "in place of the action", shows=())
        fight = with_action_taken(fight, who)
        if has_own_free_maneuver(fighter):
            fighter = fighter.after(AddValue(FREE_MANEUVERS))
        return fight.put(fighter.after(_COUNTED))
    if chance.explaining and not has_free_maneuver(fighter):
        chance.note("Maneuver", "not a free one: {strain} strain", shows=who, strain=MANEUVER_STRAIN)
    return fight.put(_SPEND_MANEUVER.apply(fighter))


class SpendManeuver:
    """Uses up a free maneuver, or else pays strain for one."""

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        if has_own_free_maneuver(combatant):
            return combatant.after(_COUNTED)
        price = AddValue(FREE_MANEUVERS, -1) if has_free_maneuver(combatant) else Strain(MANEUVER_STRAIN)
        return combatant.after(price, _COUNTED)


_SPEND_MANEUVER = SpendManeuver()


def granted_now(fight: Fight[Sheet], fighter: Fighter, condition: str) -> Condition | None:
    """Its condition of that name, if the ally whose turn it is gave it."""
    for each in fighter.conditions:
        if each.name == condition and each.detail == fight.turn.who:
            return each
    return None


def uses_this_round(fighter: Fighter, talent: str) -> int:
    return sum((each.name, each.detail) == (USED, talent) for each in fighter.conditions)


def count_use(talent: str, now: int) -> InflictUnreported:
    return InflictUnreported(Condition(USED, When(now), detail=talent), stacks=True)


def without_aim(fighter: Fighter, chance: Chance) -> Fighter:
    """One who has aimed, after any other maneuver or action."""
    if AIM not in fighter.values or fighter.sheet.ranks_in(SteadyAim):
        return fighter
    return lose_aim(fighter, chance)


def lose_aim(fighter: Fighter, chance: Chance) -> Fighter:
    chance.note("Aim", "{who} loses its aim", shows=fighter.name, who=fighter.name)
    return fighter.after(SetValue(AIM, 0))


def after_action(fighter: Fighter, chance: Chance) -> Fighter:
    """Without its aim or an action that an ally gave it, and with the strain that acting costs it."""
    if AIM in fighter.values:
        fighter = without_aim(fighter, chance)
    # A condition that it has twice counts once.
    for name in {each.name: None for each in fighter.conditions}:
        rule = fighter.sheet.known_conditions[name]
        if name in (EXTRA_ACTION, EXTRA_ATTACK):
            fighter = fighter.after(Cure(name))
        elif strain := rule.strain_per_action:
            template = "{who} suffers {strain} strain for acting"
            chance.note(rule.title(), template, shows=fighter.name, who=fighter.name, strain=strain)
            fighter = fighter.after(Strain(strain))
    return fighter

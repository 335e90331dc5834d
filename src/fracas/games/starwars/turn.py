"""What a turn allows: one action and one free maneuver. A second maneuver costs strain or the action."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.effects import AddValue
from fracas.core.fight import Fight
from fracas.core.wording import as_words
from fracas.games.starwars.state import (
    FREE_MANEUVERS,
    MANEUVERS,
    Fighter,
    Strain,
    can_strain,
    condition_rules,
)

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

MANEUVER_STRAIN = 2
_MOST_MANEUVERS = 2
_COUNTED = AddValue(MANEUVERS)


def why_no_action(fighter: Fighter) -> str | None:
    for rule in condition_rules(fighter) if fighter.conditions else ():
        if rule.stops_actions:
            return f"{fighter.name} is {as_words(rule.name)}, and cannot take an action."
    return None


def has_own_free_maneuver(fighter: Fighter) -> bool:
    if fighter.values[MANEUVERS]:
        return False
    return not (fighter.conditions and any(each.stops_free_maneuver for each in condition_rules(fighter)))


def has_free_maneuver(fighter: Fighter) -> bool:
    return has_own_free_maneuver(fighter) or fighter.values[FREE_MANEUVERS] > 0


def why_no_maneuver(fight: Fight[Sheet], who: str, use_action: bool = False) -> str | None:
    fighter = fight.combatants[who]
    for rule in condition_rules(fighter) if fighter.conditions else ():
        if rule.stops_maneuvers:
            return f"{who} is {as_words(rule.name)}, and cannot take a maneuver."
        if rule.stops_second_maneuver and fighter.values[MANEUVERS]:
            return f"{who} is {rule.title()}, and takes only one maneuver a turn."
    if fighter.values[MANEUVERS] >= _MOST_MANEUVERS:
        return f"{who} has taken two maneuvers, the most in one turn."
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
    elif not has_free_maneuver(fighter):
        chance.note("Maneuver", "not a free one: {strain} strain", shows=who, strain=MANEUVER_STRAIN)
        fighter = fighter.after(Strain(MANEUVER_STRAIN))
    elif not has_own_free_maneuver(fighter):
        fighter = fighter.after(AddValue(FREE_MANEUVERS, -1))
    return fight.put(fighter.after(_COUNTED))


def with_action_taken(fight: Fight[Sheet], who: str) -> Fight[Sheet]:
    return fight._replace(turn=fight.turn._replace(acted=True)) if fight.turn.who == who else fight


def after_action(fighter: Fighter, chance: Chance) -> Fighter:
    """With the strain that its conditions charge for acting."""
    for rule in dict.fromkeys(condition_rules(fighter)) if fighter.conditions else ():
        if strain := rule.strain_per_action:
            template = "{who} suffers {strain} strain for acting"
            chance.note(rule.title(), template, shows=fighter.name, who=fighter.name, strain=strain)
            fighter = fighter.after(Strain(strain))
    return fighter

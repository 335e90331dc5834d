"""Rolling Force dice for Force points, and the price of the other side's pips."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.effects import AddValue
from fracas.core.fight import Fight
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import counted
from fracas.games.starwars import destiny
from fracas.games.starwars.force_dice import ForceDice
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import CONFLICT, Fighter, Strain, can_strain, harm_left
from fracas.games.starwars.traits.force import Committed, DarkSider


class ForcePoints(NamedTuple):
    total: int
    from_dark: bool
    """Whether a dark pip gave any of them."""


def free_dice(fighter: Fighter) -> int:
    """Return how many of its Force dice are not committed."""
    return max(0, fighter.sheet.force_dice - sum(each.name == Committed.name for each in fighter.conditions))


def roll_points(
    fight: Fight[Sheet], who: str, least: int, most: int, opposite_pips: bool, chance: Chance, dice: int = 0
) -> tuple[Fight[Sheet], ForcePoints]:
    """Roll `dice`, or its free Force dice. Only from `least` to `most` points are of use.

    With `opposite_pips`, the plan pays for as many pips of the other color as it can use. Their Destiny point
    comes from its allowance, and is not yet flipped.
    """
    fighter = fight.combatants[who]
    if not (dice := dice or free_dice(fighter)):
        return fight, ForcePoints(0, False)
    pips, dark_sider = chance.roll("force", ForceDice(dice), by=who), bool(fighter.sheet.ranks_in(DarkSider))
    own, other = (pips.dark, pips.light) if dark_sider else pips
    useful = range(max(1, least - own), min(other, most - own, _affordable(fight, fighter)) + 1)
    color = destiny.LIGHT if dark_sider else destiny.DARK

    def price(count: int) -> str:
        conflict = "" if dark_sider else f" and {count} Conflict"
        return f"{counted(count, f'{color} pip')}, for a Destiny point, {count} strain{conflict}"

    def ask() -> Decision[int]:
        options = [DecisionOption(str(count), f"use {price(count)}", count) for count in useful]
        prompt = f"{who} has {counted(own, 'Force point')}. Use {color} pips too?"
        return Decision(prompt, [DecisionOption("no", "do not use them", 0), *options])

    used = chance.decide("pips", useful[-1] if opposite_pips else 0, ask, by=who) if useful else 0
    if used:
        chance.note("The Force", "{who} uses {price}", shows=who, who=who, price=price(used))
        fight = fight.apply(who, Strain(used), AddValue(CONFLICT, 0 if dark_sider else used))
        if fight.setting.destiny:
            fight = fight.apply(who, destiny.payment(1))
        else:
            chance.ruling("Destiny", "this fight has no Destiny pool, so flip the point by hand", shows=())
    chance.note("The Force", "{points}", shows=who, points=counted(own + used, "Force point"))
    return fight, ForcePoints(own + used, bool(own if dark_sider else used))


def _affordable(fight: Fight[Sheet], fighter: Fighter) -> int:
    """Return how many pips of the other color it can pay for and still stand."""
    if not can_strain(fighter) or (fight.setting.destiny and not destiny.allowance(fighter)):
        return 0
    return harm_left(fighter, fighter.sheet.strain_track)

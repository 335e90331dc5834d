"""Initiative: each result is a slot that anyone on that side may take."""

from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.core.initiative import highest_first
from fracas.games.starwars.checks import check_pool
from fracas.games.starwars.dice import PoolRoll, Symbols
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import Skill
from fracas.games.starwars.state import Fighter, condition_rules, defeated
from fracas.games.starwars.terms import CombatantType


def initiative(fight: Fight[Sheet], chance: Chance) -> list[str]:
    scores = {name: _score(fighter, chance) for name, fighter in sorted(fight.combatants.items())}
    order = highest_first(scores, "tie", chance)
    if chance.explaining:
        slots = ", ".join(fight.combatants[name].side for name in order)
        chance.note("Initiative", "slots for {slots}", shows=(), slots=slots)
    return order


def _score(fighter: Fighter, chance: Chance) -> tuple[int, int, bool]:
    check = chance.call(initiative_roll, fighter)
    result = chance.roll(f"initiative:{fighter.name}", check, _rank, by=fighter.name)
    return result.success, result.advantage, fighter.sheet.type is CombatantType.PC


def initiative_roll(fighter: Fighter, chance: Chance) -> PoolRoll:
    return PoolRoll(check_pool(fighter, Skill(fighter.sheet.initiative.title()), (), chance))


def _rank(result: Symbols) -> tuple[int, int]:
    return result.success, result.advantage


def claimants(fight: Fight[Sheet], slot: str) -> list[str]:
    """Those of the slot's side who have yet to act. One who is slowed waits for the last of them."""
    combatants = fight.combatants
    if slot not in combatants:
        return []
    side = combatants[slot].side
    able: list[str] = []
    slowed: list[str] = []
    for name in fight.turn.waiting:
        fighter = combatants[name]
        if fighter.side == side and not defeated(fighter):
            last = fighter.conditions and any(each.acts_last for each in condition_rules(fighter))
            (slowed if last else able).append(name)
    return able or slowed

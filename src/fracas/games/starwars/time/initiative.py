"""Initiative: each result is a slot that anyone on that side may take."""

from collections.abc import Iterable, Iterator, Mapping

from fracas.core.chance import Chance
from fracas.core.crowd import SMALLEST_CROWD
from fracas.core.data_traits.options import offer
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.initiative import highest_first
from fracas.games.starwars.checks import better_skill, check_pool
from fracas.games.starwars.crew import CREWED
from fracas.games.starwars.dice import DiceChange, PoolRoll, Symbols
from fracas.games.starwars.sheet import Initiative, Sheet
from fracas.games.starwars.skills import Skill
from fracas.games.starwars.state import Fighter, condition_that, defeated
from fracas.games.starwars.terms import CombatantType
from fracas.games.starwars.traits.hooks import Situation
from fracas.games.starwars.traits.talents import INITIATIVE, ConstantVigilance, CunningAmbusher

_NONE_BOUGHT: Mapping[str, int] = FrozenMap()


def buy_successes(fight: Fight[Sheet], chance: Chance) -> tuple[Fight[Sheet], dict[str, int]]:
    """Offers Rapid Reaction. It gives the fight once that is paid for, and the successes that each bought."""
    bought = {}
    for name, fighter in sorted(fight.combatants.items()):
        if INITIATIVE in fighter.sheet.uses and not defeated(fighter):
            talents = fighter.sheet.trait_group.data
            fighter, used = offer(INITIATIVE, fighter, Situation(fighter), fight.time, chance, talents)
            fight, bought[name] = fight.put(fighter), sum(each.rank for each in used.traits)
    return fight, bought


def initiative(fight: Fight[Sheet], chance: Chance, bought: Mapping[str, int] = _NONE_BOUGHT) -> list[str]:
    fighters = [each for _, each in sorted(fight.combatants.items()) if not each.has(CREWED)]
    ambushes = {
        (each.side, ranks)
        for each in fighters
        if (ranks := each.sheet.ranks_in(CunningAmbusher)) and not defeated(each)
    }
    scores = {}
    for each in fighters:
        ambush = max((ranks for side, ranks in ambushes if side != each.side), default=0) if ambushes else 0
        scores[each.name] = _score(each, bought.get(each.name, 0), ambush, chance)
    order = highest_first(scores, "tie", chance)
    if chance.explaining:
        slots = ", ".join(fight.combatants[name].side for name in order)
        chance.note("Initiative", "slots for {slots}", shows=(), slots=slots)
    return order


def _score(fighter: Fighter, bought: int, ambush: int, chance: Chance) -> tuple[int, int, bool]:
    check = chance.call(initiative_roll, fighter, ambush)
    result = chance.roll(f"initiative:{fighter.name}", check, _rank, by=fighter.name)
    return result.success + bought, result.advantage, fighter.sheet.type is CombatantType.PC


def initiative_roll(fighter: Fighter, ambush: int, chance: Chance) -> PoolRoll:
    """`ambush` is the most ranks that a foe has in Cunning Ambusher."""
    skill, vigilance = Skill(fighter.sheet.initiative.title()), Skill(Initiative.VIGILANCE.title())
    if fighter.sheet.ranks_in(ConstantVigilance):
        skill = better_skill(fighter, skill, vigilance)
    changes = [DiceChange("A foe's ambush", setback=ambush if skill == vigilance else 0)]
    return PoolRoll(check_pool(fighter, skill, changes, chance))


def _rank(result: Symbols) -> tuple[int, int]:
    return result.success, result.advantage


def claimants(fight: Fight[Sheet], slot: str) -> Iterator[str]:
    """Those of the slot's side who have yet to act. One who is slowed waits for the last of them."""
    combatants = fight.combatants
    if slot not in combatants:
        return
    side = combatants[slot].side
    any_able = False
    slowed: list[str] = []
    waiting: Iterable[str] = fight.turn.waiting
    if len(fight.turn.waiting) > SMALLEST_CROWD:
        # Those who are down stay at the head of the queue, and would be asked about at every slot.
        waiting = filter(frozenset(fight.names_where(_stands_for, side)).__contains__, waiting)
    for name in waiting:
        fighter = combatants[name]
        if fighter.side == side and not defeated(fighter):
            if fighter.conditions and condition_that(fighter, "acts_last"):
                slowed.append(name)
            else:
                any_able = True
                yield name
    if not any_able:
        yield from slowed


def _stands_for(fighter: Fighter, side: str) -> bool:
    return fighter.side == side and not defeated(fighter)

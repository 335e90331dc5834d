"""What one who has seen an attack or defence roll can do about it: a Mulligan, and spending Energy."""

from functools import partial

from fracas.core.chance import Chance
from fracas.core.dice import D6
from fracas.core.effects import AddValue, Harm
from fracas.core.steps import Decision, DecisionOption
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import ENERGY, REROLLS_USED, SOUL, BesmCombatant, left

MULLIGAN, SPEND_ENERGY = "mulligan", "energy"
"""These are the short names of the two decisions."""

ENERGY_FOR_ONE = 10
_AVERAGE_ROLL, _BEST_ROLL = 7, 12


def can_improve(roller: BesmCombatant, rules: Rules) -> bool:
    return rules.energy_on_rolls or roller.sheet.rerolls > 0


def roll_with_mulligans(
    roller: BesmCombatant, name: str, dice: D6, needed: int | None, chance: Chance
) -> tuple[BesmCombatant, int]:
    """The roller and its best roll. `needed` is the lowest that succeeds, if that is known yet."""
    who = roller.name
    best = chance.roll(name, dice, by=who)
    wanted = _AVERAGE_ROLL if needed is None else needed
    may_reroll = True
    while may_reroll and best < _BEST_ROLL and roller.values[REROLLS_USED] < roller.sheet.rerolls:
        if needed is not None and best >= needed:
            break
        planned = best < wanted <= _BEST_ROLL
        may_reroll = chance.decide(f"{MULLIGAN}:{who}", planned, partial(_ask_reroll, roller, best), by=who)
        if may_reroll:
            roller, best = roller.after(AddValue(REROLLS_USED)), max(best, chance.roll(name, dice, by=who))
            chance.note("Mulligan", "{who} rolls again, and keeps {best}", shows=who, who=who, best=best)
    return roller, best


def spend_energy(
    roller: BesmCombatant, natural: int, short_by: int, chance: Chance
) -> tuple[BesmCombatant, int]:
    """The roller once it has paid, and the bonus. The plan buys `short_by` if it can, and else nothing."""
    who, most = roller.name, min(left(roller, SOUL), left(roller, ENERGY) // ENERGY_FOR_ONE)
    if not most:
        return roller, 0
    ask = partial(_ask_energy, who, natural, most)
    bonus = chance.decide(f"{SPEND_ENERGY}:{who}", short_by if short_by <= most else 0, ask, by=who)
    if not bonus:
        return roller, 0
    cost = ENERGY_FOR_ONE * bonus
    template = "{who} spends {cost} Energy: {natural} + {bonus} = {raised}"
    chance.note(
        "Energy", template, who, who=who, cost=cost, natural=natural, bonus=bonus, raised=natural + bonus
    )
    return roller.after(Harm(ENERGY, cost)), bonus


def _ask_reroll(roller: BesmCombatant, best: int) -> Decision[bool]:
    spare = roller.sheet.rerolls - roller.values[REROLLS_USED]
    options = [
        DecisionOption("yes", f"roll again ({spare} left)", True),
        DecisionOption("no", "keep it", False),
    ]
    return Decision(f"{roller.name} has rolled {best}. Use a Mulligan?", options)


def _ask_energy(who: str, natural: int, most: int) -> Decision[int]:
    bonuses = (
        DecisionOption(f"plus {n}", f"+{n}, for {ENERGY_FOR_ONE * n} Energy", n) for n in range(1, most + 1)
    )
    return Decision(
        f"{who} has rolled {natural}. Spend Energy?", [DecisionOption("no", "spend none", 0), *bonuses]
    )

"""What the Force adds to an attack or a check: Sense on either side, and Force dice in the pool."""

from collections.abc import Iterator, Mapping
from itertools import product

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, When
from fracas.core.data_traits.options import USED
from fracas.core.fight import Fight
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import counted
from fracas.games.starwars.force.points import free_dice, roll_points
from fracas.games.starwars.force.upgrades import Commitment, Power
from fracas.games.starwars.force_dice import ForceDice
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import COMBAT, GUNNERY, LIGHTSABER
from fracas.games.starwars.state import Fighter, InflictUnreported, defeated, on_next_check
from fracas.games.starwars.traits.force import Committed, EssentialKill, MakashiFinish
from fracas.games.starwars.traits.modifiers import Addition

_PRICES = {"success": 1, "triumph": 3, "critical": 1, "advantage": 1}
"""What Force points can add to a check, in the order that the plan buys them."""
_CRITICAL_BONUS = 10


def is_committed(fighter: Fighter, to: Commitment) -> bool:
    return any((each.name, each.detail) == (Committed.name, to) for each in fighter.conditions)


def use_sense(fight: Fight[Sheet], attacker: str, target: str, chance: Chance) -> Fight[Sheet]:
    """Whatever either side uses is added to the attacker's next check, which is this attack."""
    fight = _sense(fight, attacker, Commitment.ATTACK, attacker, chance)
    return _sense(fight, target, Commitment.DEFENSE, attacker, chance)


def _sense(fight: Fight[Sheet], who: str, use: Commitment, attacker: str, chance: Chance) -> Fight[Sheet]:
    owner = fight.combatants[who]
    if not is_committed(owner, use) or defeated(owner):
        return fight
    upgrades = owner.sheet.upgrades_of(Power.SENSE)
    used = Condition(USED, When(fight.time), 0, f"Sense {use}")
    if owner.conditions.count(used) >= (2 if upgrades.duration else 1):
        return fight
    count = 2 if upgrades.strength else 1

    def ask() -> Decision[bool]:
        what = "the attack" if use is Commitment.ATTACK else "the difficulty"
        yes = DecisionOption("yes", f"{counted(count, 'upgrade')} of {what}", True)
        return Decision(
            f"Does {who} use Sense?", [yes, DecisionOption("no", "keep it for later in the round", False)]
        )

    if not chance.decide(f"use:{who}:Sense", True, ask, by=who):
        return fight
    fight = fight.apply(who, InflictUnreported(used, stacks=True))
    return fight.apply(attacker, *[on_next_check(f"sense_{use}")] * count)


def add_force_dice(
    fight: Fight[Sheet], who: str, skill: str, chance: Chance, dice: int | None = None
) -> tuple[Fight[Sheet], tuple[Addition, ...]]:
    """Roll the Force dice that a power or talent adds to that skill. `dice` is for a pool given whole."""
    fighter = fight.combatants[who]
    for_sale = dict(_for_sale(fighter.sheet, skill))
    dice = free_dice(fighter) if dice is None else dice
    if not for_sale or not dice:
        return fight, ()
    fight, (points, _) = roll_points(fight, who, 1, 2 * dice, False, chance, dice)
    bought = _choose(who, points, for_sale, chance)
    return fight, tuple(
        Addition(name, count * (_CRITICAL_BONUS if name == "critical" else 1), for_sale[name])
        for name, count in zip(for_sale, bought, strict=True)
        if count
    )


def roll_given_dice(
    fight: Fight[Sheet], who: str, skill: str, dice: int, chance: Chance
) -> tuple[Fight[Sheet], tuple[Addition, ...]]:
    """Roll the Force dice of a pool that is given whole."""
    if any(_for_sale(fight.combatants[who].sheet, skill)):
        return add_force_dice(fight, who, skill, chance, dice)
    pips = chance.roll("force", ForceDice(dice), _nothing, by=who)
    chance.ruling("The Force", "{pips} left for the table to spend", shows=who, pips=pips)
    return fight, ()


def _nothing(pips: object) -> None:
    return None


def _for_sale(sheet: Sheet, skill: str) -> Iterator[tuple[str, str]]:
    """Each thing that a Force point can add, and the power or talent that allows it."""
    enhance = "Enhance" if sheet.has_use(Power.ENHANCE, skill.lower()) else ""
    kill = (
        EssentialKill.name if sheet.ranks_in(EssentialKill) and skill in COMBAT and skill != GUNNERY else ""
    )
    finish = MakashiFinish.name if sheet.ranks_in(MakashiFinish) and skill == LIGHTSABER else ""
    sellers = {"success": enhance, "triumph": kill, "critical": finish, "advantage": enhance or kill}
    return ((name, sellers[name]) for name in _PRICES if sellers[name])


def _choose(who: str, points: int, for_sale: Mapping[str, str], chance: Chance) -> tuple[int, ...]:
    """How many of each thing it buys. The last of them costs 1, and takes all the points that are left."""
    *prices, _ = (_PRICES[name] for name in for_sale)
    ways = []
    for counts in product(*(range(points // price, -1, -1) for price in prices)):
        if (left := points - sum(n * price for n, price in zip(counts, prices, strict=True))) >= 0:
            ways.append((*counts, left))

    def ask() -> Decision[tuple[int, ...]]:
        texts = (", ".join(f"{n} {name}" for n, name in zip(way, for_sale, strict=True)) for way in ways)
        options = [DecisionOption(text, f"add {text}", way) for text, way in zip(texts, ways, strict=True)]
        return Decision("What do the Force points add?", options)

    return chance.decide("enhance", ways[0], ask, by=who) if len(ways) > 1 else ways[0]

"""The decisions after a roll: what its Advantage and Triumphs buy, and what its Threat and Despairs cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from fracas.core.chance import Chance
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.spec import reading_with
from fracas.core.steps import Decision, DecisionOption
from fracas.games.starwars.attack.shot import Shot
from fracas.games.starwars.dice import Symbols
from fracas.games.starwars.spending.plans import BEST, NOTHING, read_plan, read_threat_plan
from fracas.games.starwars.spending.price_list import THREAT_PRICES, Bought, Budget, PriceList, follow
from fracas.games.starwars.spending.ranking import Combatants, ranked_ways

_MOST_LISTED = 20
_GOOD_SYMBOLS, _BAD_SYMBOLS = ("advantage", "triumph"), ("threat", "despair")
Reader = Callable[[Iterable[str]], tuple[str, ...]]


def planned(
    shot: Shot, price_list: PriceList, result: Symbols, combatants: Combatants, chance: Chance
) -> Bought:
    if result.advantage <= 0 and not result.triumph:
        return ()
    plan, budget = shot.strike.plan, _budget(result.advantage, result.triumph)
    if plan and plan[0] == BEST:
        best = ranked_ways(shot, price_list, result.success, budget, combatants, chance)[0]
        return follow(plan[1:], price_list, budget, best)
    return follow(plan, price_list, budget)


@lru_cache(maxsize=1024)
def _budget(advantage: int, triumphs: int) -> Budget:
    return Budget(max(0, advantage), triumphs)


def planned_threat(shot: Shot, result: Symbols) -> Bought:
    if not shot.threat_plan:
        return ()
    return follow(shot.threat_plan, THREAT_PRICES, Budget(max(0, -result.advantage), result.despair))


def spend(
    shot: Shot, price_list: PriceList, result: Symbols, combatants: Combatants, chance: Chance
) -> Bought:
    """First on the weapon, then what is left on the general options."""
    if result.advantage <= 0 and not result.triumph:
        return ()
    budget, who = _budget(result.advantage, result.triumph), shot.strike.source.who
    plan = planned(shot, price_list, result, combatants, chance)

    def ask() -> Decision[Bought]:
        ways = ranked_ways(shot, price_list, result.success, budget, combatants, chance)[:_MOST_LISTED]
        # The plan's own order is kept for its way, so that the answer that it gives is among them.
        ways = [plan if sorted(way) == sorted(plan) else way for way in ways]
        if not any(price_list.allows(name, (), budget) for name in price_list.offers):
            ways = _general_ways(price_list, budget, ())
        damage = shot.strike.damage(result.success, shot.targets[0])
        options = [_option(price_list, way, damage=damage) for way in dict.fromkeys([*ways, plan, ()])]
        return Decision(
            f"Spend {_held(budget, _GOOD_SYMBOLS)} on",
            options,
            _reader(_plan_reader(shot), price_list, budget, ()),
        )

    bought = chance.decide("spend", plan, ask, by=who)
    if chance.explaining:
        if any(price_list.allows(name, (), budget) for name in price_list.offers):
            bought = _spend_rest(shot, price_list, budget, bought, chance)
        _explain(price_list, budget, bought, _GOOD_SYMBOLS, who, chance)
    return bought


def _spend_rest(shot: Shot, price_list: PriceList, budget: Budget, bought: Bought, chance: Chance) -> Bought:
    ways = _general_ways(price_list, budget, bought)
    if not ways:
        return bought

    def ask() -> Decision[Bought]:
        options = [_option(price_list, way, bought) for way in [*ways, ()]]
        left = _held(_left(price_list, budget, bought), _GOOD_SYMBOLS)
        return Decision(
            f"Spend the {left} that is left on",
            options,
            _reader(_plan_reader(shot), price_list, budget, bought),
        )

    return chance.decide("leftover", bought, ask, by=shot.strike.source.who)


def spend_threat(shot: Shot, result: Symbols, chance: Chance) -> Bought:
    if result.advantage >= 0 and not result.despair:
        return ()
    budget, plan = Budget(max(0, -result.advantage), result.despair), planned_threat(shot, result)

    def ask() -> Decision[Bought]:
        ways = dict.fromkeys([*_general_ways(THREAT_PRICES, budget, ()), plan, ()])
        options = [_option(THREAT_PRICES, way) for way in ways]
        reader = _reader(read_threat_plan, THREAT_PRICES, budget, ())
        return Decision(f"Spend {_held(budget, _BAD_SYMBOLS)} on", options, reader)

    bought = chance.decide("threat", plan, ask, by=None)
    if chance.explaining:
        _explain(THREAT_PRICES, budget, bought, _BAD_SYMBOLS, shot.strike.source.who, chance)
    return bought


def _general_ways(price_list: PriceList, budget: Budget, bought: Bought) -> list[Bought]:
    """Each general option that can be added, dearest first, and the cheapest as often as they fit."""
    ways: list[Bought] = []
    for name, offer in sorted(price_list.general.items(), key=lambda named: -named[1].price):
        if price_list.allows(name, bought, budget):
            ways += (
                [follow((f"{name}*",), price_list, budget, bought)[len(bought) :]] if offer.price == 1 else []
            )
            ways.append((name,))
    return list(dict.fromkeys(ways))


def _option(
    price_list: PriceList, way: Bought, already: Bought = (), damage: int = 0
) -> DecisionOption[Bought]:
    return DecisionOption(", ".join(way) or NOTHING, price_list.describe(way, damage), (*already, *way))


def _plan_reader(shot: Shot) -> Reader:
    """It knows the homebrew of the fight."""

    def read(entries: Iterable[str]) -> tuple[str, ...]:
        with reading_with(shot.targets[0].sheet.known_traits):
            return read_plan(entries)

    return read


def _reader(read: Reader, price_list: PriceList, budget: Budget, already: Bought) -> Callable[[str], Bought]:
    """Reads a list of purchases. Unlike a plan, it is refused if one of them cannot be had."""

    def reader(text: str) -> Bought:
        bought = already
        for entry in read([text]):
            if entry == BEST:
                raise InvalidInput("the best way is the first that is listed. Give its purchases.")
            more = follow((entry,), price_list, budget, bought)
            if more == bought and not entry.endswith("*"):
                allowed = bought.count(entry) < price_list.most(entry, bought)
                why = "there is not enough left to pay for it" if allowed else "this attack does not allow it"
                raise IllegalAction(f'"{entry}" cannot be bought: {why}.')
            bought = more
        return bought

    return reader


def _left(price_list: PriceList, budget: Budget, bought: Bought) -> Budget:
    """What remains if wilds are used only where the points run out."""
    prices = sorted(price_list.prices(bought), reverse=True)
    wilds = next(used for used in range(budget.wilds + 1) if sum(prices[used:]) <= budget.points)
    return Budget(budget.points - sum(prices[wilds:]), budget.wilds - wilds)


def _held(budget: Budget, symbols: tuple[str, str]) -> str:
    return " and ".join(f"{count} {symbol}" for count, symbol in zip(budget, symbols, strict=True) if count)


def _explain(
    price_list: PriceList, budget: Budget, bought: Bought, symbols: tuple[str, str], who: str, chance: Chance
) -> None:
    left = _left(price_list, budget, bought)
    by_price = sorted(zip(price_list.prices(bought), bought, strict=True), key=lambda priced: -priced[0])
    wilds = Counter(name for _, name in by_price[: budget.wilds - left.wilds])
    for name, count in Counter(bought).items():
        paid = _held(Budget((count - wilds[name]) * price_list.prices([name])[0], wilds[name]), symbols)
        rule = name.capitalize() if name in price_list.offers else "Spent"
        chance.note(
            rule, "{does}, for {paid}", shows=who, does=price_list.describe([name] * count), paid=paid
        )
    if any(left):
        chance.ruling("Unspent", "{left} left for the table to spend", shows=who, left=_held(left, symbols))

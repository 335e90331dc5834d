"""The decisions after a roll: what its Advantage and Triumphs buy, and what its Threat and Despairs cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from fracas.core.chance import Chance
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.steps import Decision, Option
from fracas.games.starwars.dice import Symbols
from fracas.games.starwars.market import TROUBLE_MARKET, Bought, Market, Purse, follow
from fracas.games.starwars.plans import BEST, NOTHING, read_plan, read_trouble_plan
from fracas.games.starwars.ranking import Stakes, ranked_ways
from fracas.games.starwars.shot import Shot

_MOST_LISTED = 20
_BOONS, _TROUBLES = ("advantage", "triumph"), ("threat", "despair")
Reader = Callable[[Iterable[str]], tuple[str, ...]]


def planned(shot: Shot, market: Market, result: Symbols, stakes: Stakes, chance: Chance) -> Bought:
    if result.advantage <= 0 and not result.triumph:
        return ()
    plan, purse = shot.strike.plan, _purse(result.advantage, result.triumph)
    if plan and plan[0] == BEST:
        best = ranked_ways(shot, market, result.success, purse, stakes, chance)[0]
        return follow(plan[1:], market, purse, best)
    return follow(plan, market, purse)


@lru_cache(maxsize=1024)
def _purse(advantage: int, triumphs: int) -> Purse:
    return Purse(max(0, advantage), triumphs)


def planned_trouble(shot: Shot, result: Symbols) -> Bought:
    if not shot.trouble_plan:
        return ()
    return follow(shot.trouble_plan, TROUBLE_MARKET, Purse(max(0, -result.advantage), result.despair))


def spend(shot: Shot, market: Market, result: Symbols, stakes: Stakes, chance: Chance) -> Bought:
    """First on the weapon, then what is left on the general options."""
    if result.advantage <= 0 and not result.triumph:
        return ()
    purse, who = _purse(result.advantage, result.triumph), shot.strike.source.who
    plan = planned(shot, market, result, stakes, chance)

    def ask() -> Decision[Bought]:
        ways = ranked_ways(shot, market, result.success, purse, stakes, chance)[:_MOST_LISTED]
        # The plan's own order is kept for its way, so that the answer that it gives is among them.
        ways = [plan if sorted(way) == sorted(plan) else way for way in ways]
        if not any(market.allows(name, (), purse) for name in market.offers):
            ways = _general_ways(market, purse, ())
        damage = shot.strike.damage(result.success)
        options = [_option(market, way, damage=damage) for way in dict.fromkeys([*ways, plan, ()])]
        return Decision(f"Spend {_held(purse, _BOONS)} on", options, _reader(read_plan, market, purse, ()))

    bought = chance.decide("spend", plan, ask, by=who)
    if chance.explaining:
        if any(market.allows(name, (), purse) for name in market.offers):
            bought = _spend_rest(market, purse, bought, who, chance)
        _explain(market, purse, bought, _BOONS, who, chance)
    return bought


def _spend_rest(market: Market, purse: Purse, bought: Bought, who: str, chance: Chance) -> Bought:
    ways = _general_ways(market, purse, bought)
    if not ways:
        return bought

    def ask() -> Decision[Bought]:
        options = [_option(market, way, bought) for way in [*ways, ()]]
        left = _held(_left(market, purse, bought), _BOONS)
        return Decision(
            f"Spend the {left} that is left on", options, _reader(read_plan, market, purse, bought)
        )

    return chance.decide("leftover", bought, ask, by=who)


def spend_trouble(shot: Shot, result: Symbols, chance: Chance) -> Bought:
    if result.advantage >= 0 and not result.despair:
        return ()
    purse, plan = Purse(max(0, -result.advantage), result.despair), planned_trouble(shot, result)

    def ask() -> Decision[Bought]:
        ways = dict.fromkeys([*_general_ways(TROUBLE_MARKET, purse, ()), plan, ()])
        options = [_option(TROUBLE_MARKET, way) for way in ways]
        reader = _reader(read_trouble_plan, TROUBLE_MARKET, purse, ())
        return Decision(f"Spend {_held(purse, _TROUBLES)} on", options, reader)

    bought = chance.decide("threat", plan, ask, by=None)
    if chance.explaining:
        _explain(TROUBLE_MARKET, purse, bought, _TROUBLES, shot.strike.source.who, chance)
    return bought


def _general_ways(market: Market, purse: Purse, bought: Bought) -> list[Bought]:
    """Each general option that can be added, dearest first, and the cheapest as often as they fit."""
    ways: list[Bought] = []
    for name, offer in sorted(market.general.items(), key=lambda named: -named[1].price):
        if market.allows(name, bought, purse):
            ways += [follow((f"{name}*",), market, purse, bought)[len(bought) :]] if offer.price == 1 else []
            ways.append((name,))
    return list(dict.fromkeys(ways))


def _option(market: Market, way: Bought, already: Bought = (), damage: int = 0) -> Option[Bought]:
    return Option(", ".join(way) or NOTHING, market.describe(way, damage), (*already, *way))


def _reader(read: Reader, market: Market, purse: Purse, already: Bought) -> Callable[[str], Bought]:
    """Reads a list of purchases. Unlike a plan, it is refused if one of them cannot be had."""

    def reader(text: str) -> Bought:
        bought = already
        for entry in read([text]):
            if entry == BEST:
                raise InvalidInput("the best way is the first that is listed. Give its purchases.")
            more = follow((entry,), market, purse, bought)
            if more == bought and not entry.endswith("*"):
                allowed = bought.count(entry) < market.most(entry, bought)
                why = "there is not enough left to pay for it" if allowed else "this attack does not allow it"
                raise IllegalAction(f'"{entry}" cannot be bought: {why}.')
            bought = more
        return bought

    return reader


def _left(market: Market, purse: Purse, bought: Bought) -> Purse:
    """What remains if wilds are used only where the points run out."""
    prices = sorted(market.prices(bought), reverse=True)
    wilds = next(used for used in range(purse.wilds + 1) if sum(prices[used:]) <= purse.points)
    return Purse(purse.points - sum(prices[wilds:]), purse.wilds - wilds)


def _held(purse: Purse, symbols: tuple[str, str]) -> str:
    return " and ".join(f"{count} {symbol}" for count, symbol in zip(purse, symbols, strict=True) if count)


def _explain(
    market: Market, purse: Purse, bought: Bought, symbols: tuple[str, str], who: str, chance: Chance
) -> None:
    left = _left(market, purse, bought)
    by_price = sorted(zip(market.prices(bought), bought, strict=True), key=lambda priced: -priced[0])
    wilds = Counter(name for _, name in by_price[: purse.wilds - left.wilds])
    for name, count in Counter(bought).items():
        paid = _held(Purse((count - wilds[name]) * market.prices([name])[0], wilds[name]), symbols)
        rule = name.capitalize() if name in market.offers else "Spent"
        chance.note(rule, "{does}, for {paid}", shows=who, does=market.describe([name] * count), paid=paid)
    if any(left):
        chance.ruling("Unspent", "{left} left for the table to spend", shows=who, left=_held(left, symbols))

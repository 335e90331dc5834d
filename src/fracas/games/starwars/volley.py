"""The roll of an attack, the spending of it, and who is struck."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.names import match
from fracas.core.outcome import Outcome, VictimPart
from fracas.core.steps import Decision, Option
from fracas.games.starwars.blows import allot, single_hit
from fracas.games.starwars.checks import UNHEARD
from fracas.games.starwars.critical import Moment
from fracas.games.starwars.damage import suffer
from fracas.games.starwars.dice import Pool, Symbols, check_of
from fracas.games.starwars.market import GENERAL_MARKET, Bought, Market, market_for
from fracas.games.starwars.options import Occasion, grant
from fracas.games.starwars.plans import BEST
from fracas.games.starwars.ranking import Stakes
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.shot import Blow, Shot
from fracas.games.starwars.spending import planned, planned_trouble, spend, spend_trouble

_NO_STAKES: Stakes = FrozenMap()


class Volley(NamedTuple):
    hit: bool
    blows: tuple[Blow, ...]
    general: Bought
    """The general options bought, with Advantage and with Threat."""


def loose(fight: Fight[Sheet], pool: Pool, shot: Shot, ally: str | None, chance: Chance) -> Outcome:
    """Roll an aimed shot. `ally` is who gains or suffers from options that go to any ally."""
    strike, now = shot.strike, fight.time
    # Only a ranking reads the victims' wounds. Without them, one enumeration serves every state of a fight.
    stakes = fight.combatants if chance.explaining or BEST in strike.plan else _NO_STAKES
    hit, blows, general = chance.stage(_fire, pool, shot, stakes)
    if general:
        occasion = Occasion(fight.combatants[strike.source.who], strike.weapon.name, now)
        fight = grant(fight, general, occasion, shot.targets[0].name, ally, chance)
    parts: tuple[VictimPart, ...] = ()
    for blow in blows:
        who = blow.target.name
        moment = Moment(now, now + (who not in fight.turn.waiting), strike.zone, strike.source, pool)
        parts += (VictimPart(suffer, who, (blow, moment)),)
    return Outcome(fight, hit, parts, strike.source)


def _fire(pool: Pool, shot: Shot, stakes: Stakes, chance: Chance) -> Volley:
    check = check_of(pool, bool(shot.ally or shot.trouble_plan))
    result = chance.roll("attack", check, partial(_matters, shot, stakes, chance), by=shot.strike.source.who)
    if stakes is not _NO_STAKES:
        return _volley(shot, result, stakes, chance)
    success, advantage, triumph, despair = result
    # Failure never tells, and Threat only where a plan spends it.
    advantage = advantage if advantage > 0 or shot.trouble_plan else 0
    return _as_planned(shot, success if success > 0 else 0, advantage, triumph, despair)


@lru_cache(maxsize=4096)
def _as_planned(shot: Shot, *result: int) -> Volley:
    return _volley(shot, Symbols(*result), _NO_STAKES, UNHEARD)


def _volley(shot: Shot, result: Symbols, stakes: Stakes, chance: Chance) -> Volley:
    strike = shot.strike
    hit = result.success > 0
    if chance.explaining:
        word = "hit" if hit else "miss"
        chance.note("Result", "{result}: a {word}", shows=strike.source.who, result=result, word=word)
    if shot.ally and hit and result.despair:
        names = {"who": strike.source.who, "ally": shot.ally.name, "target": shot.targets[0].name}
        chance.note("Despair", "the hit strikes {ally}, and sets off no quality", shows=(), **names)
        chance.say("{who} aims at {target} and hits {ally}.", **names)
        market, result = GENERAL_MARKET, result._replace(despair=result.despair - 1)
        bought = spend(shot, market, result, stakes, chance)
        blows: tuple[Blow, ...] = (single_hit(strike, shot.ally, result.success),)
    else:
        spends = result.advantage > 0 or result.triumph
        market = market_for(shot, result.success) if spends else GENERAL_MARKET
        bought = spend(shot, market, result, stakes, chance) if spends else ()
        if len(shot.targets) > 1:
            market = _placed(shot, market, bought, chance)
        blows = allot(shot, market, result.success, bought)
    general = tuple([name for name in bought if name not in market.offers]) if bought else ()
    if shot.trouble_plan or chance.explaining:
        general += spend_trouble(shot, result, chance)
    return Volley(hit, blows, general)


def _matters(shot: Shot, stakes: Stakes, chance: Chance, result: Symbols) -> Hashable:
    successes = max(0, result.success)
    if shot.ally and successes and result.despair:
        result = result._replace(despair=result.despair - 1)
        bought = planned(shot, GENERAL_MARKET, result, stakes, chance)
        return successes, bought, planned_trouble(shot, result), True
    return (
        successes,
        planned(shot, market_for(shot, successes), result, stakes, chance),
        planned_trouble(shot, result),
    )


def _placed(shot: Shot, market: Market, bought: Bought, chance: Chance) -> Market:
    """With the extra hits that may go to any target placed as the attacker chooses."""
    count = sum(bought.count(name) for name, spreads in market.extra_hits if spreads)
    if not count:
        return market
    names = [target.name for target in shot.targets]

    def read(text: str) -> tuple[int, ...]:
        placing = tuple(names.index(match("target", name.strip(), names)) for name in text.split(","))
        if len(placing) != count:
            raise InvalidInput(f"name a target for each extra hit, {count} in all, with commas between.")
        return placing

    def ask() -> Decision[tuple[int, ...]]:
        usual = Option("as planned", "as placed beforehand, or round the others and back", market.placing)
        all_on = (Option(name, f"all on {name}", (index,) * count) for index, name in enumerate(names))
        return Decision("Where do the extra hits go?", [usual, *all_on], read)

    return replace(market, placing=chance.decide("place", market.placing, ask, by=shot.strike.source.who))

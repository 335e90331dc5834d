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
from fracas.games.starwars.attack.damage import suffer
from fracas.games.starwars.attack.hits import share_out, single_hit
from fracas.games.starwars.attack.shot import Blow, Shot
from fracas.games.starwars.checks import SILENT
from fracas.games.starwars.criticals.model import Moment
from fracas.games.starwars.dice import Pool, Symbols, roll_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.spending.decisions import planned, planned_threat, spend, spend_threat
from fracas.games.starwars.spending.general import Spender, grant
from fracas.games.starwars.spending.plans import BEST
from fracas.games.starwars.spending.price_list import GENERAL_PRICES, Bought, PriceList, price_list_for
from fracas.games.starwars.spending.ranking import Combatants

_NOBODY: Combatants = FrozenMap()


class RollResult(NamedTuple):
    hit: bool
    blows: tuple[Blow, ...]
    general: Bought
    """The general options bought, with Advantage and with Threat."""


def roll_attack(fight: Fight[Sheet], pool: Pool, shot: Shot, ally: str | None, chance: Chance) -> Outcome:
    """Roll an aimed shot. `ally` is who gains or suffers from options that go to any ally."""
    strike, now = shot.strike, fight.time
    # Only a ranking reads the victims' wounds. Without them, one enumeration serves every state of a fight.
    combatants = fight.combatants if chance.explaining or BEST in strike.plan else _NOBODY
    hit, blows, general = chance.stage(_fire, pool, shot, combatants)
    if general:
        spender = Spender(fight.combatants[strike.source.who], strike.weapon.name, now)
        fight = grant(fight, general, spender, shot.targets[0].name, ally, chance)
    parts: tuple[VictimPart, ...] = ()
    for blow in blows:
        who = blow.target.name
        moment = Moment(now, now + (who not in fight.turn.waiting), strike.zone, strike.source, pool)
        parts += (VictimPart(suffer, who, (blow, moment)),)
    return Outcome(fight, hit, parts, strike.source)


def _fire(pool: Pool, shot: Shot, combatants: Combatants, chance: Chance) -> RollResult:
    check = roll_of(pool, bool(shot.ally or shot.threat_plan))
    result = chance.roll(
        "attack", check, partial(_matters, shot, combatants, chance), by=shot.strike.source.who
    )
    if combatants is not _NOBODY:
        return spend_roll(shot, result, combatants, chance)
    success, advantage, triumph, despair = result
    # Failure never tells, and Threat only where a plan spends it.
    advantage = advantage if advantage > 0 or shot.threat_plan else 0
    return _as_planned(shot, success if success > 0 else 0, advantage, triumph, despair)


@lru_cache(maxsize=4096)
def _as_planned(shot: Shot, *result: int) -> RollResult:
    return spend_roll(shot, Symbols(*result), _NOBODY, SILENT)


def spend_roll(shot: Shot, result: Symbols, combatants: Combatants, chance: Chance) -> RollResult:
    strike = shot.strike
    hit = result.success > 0
    if chance.explaining:
        word = "hit" if hit else "miss"
        chance.note("Result", "{result}: a {word}", shows=strike.source.who, result=result, word=word)
    if shot.ally and hit and result.despair:
        names = {"who": strike.source.who, "ally": shot.ally.name, "target": shot.targets[0].name}
        chance.note("Despair", "the hit strikes {ally}, and sets off no quality", shows=(), **names)
        chance.say("{who} aims at {target} and hits {ally}.", **names)
        price_list, result = GENERAL_PRICES, result._replace(despair=result.despair - 1)
        bought = spend(shot, price_list, result, combatants, chance)
        blows: tuple[Blow, ...] = (single_hit(strike, shot.ally, result.success),)
    else:
        spends = result.advantage > 0 or result.triumph
        price_list = price_list_for(shot, result.success) if spends else GENERAL_PRICES
        bought = spend(shot, price_list, result, combatants, chance) if spends else ()
        if len(shot.targets) > 1:
            price_list = _placed(shot, price_list, bought, chance)
        blows = share_out(shot, price_list, result.success, bought)
    general = tuple([name for name in bought if name not in price_list.offers]) if bought else ()
    if shot.threat_plan or chance.explaining:
        general += spend_threat(shot, result, chance)
    return RollResult(hit, blows, general)


def _matters(shot: Shot, combatants: Combatants, chance: Chance, result: Symbols) -> Hashable:
    successes = max(0, result.success)
    if shot.ally and successes and result.despair:
        result = result._replace(despair=result.despair - 1)
        bought = planned(shot, GENERAL_PRICES, result, combatants, chance)
        return successes, bought, planned_threat(shot, result), True
    return (
        successes,
        planned(shot, price_list_for(shot, successes), result, combatants, chance),
        planned_threat(shot, result),
    )


def _placed(shot: Shot, price_list: PriceList, bought: Bought, chance: Chance) -> PriceList:
    """With the extra hits that may go to any target placed as the attacker chooses."""
    count = sum(bought.count(name) for name, spreads in price_list.extra_hits if spreads)
    if not count:
        return price_list
    names = [target.name for target in shot.targets]

    def read(text: str) -> tuple[int, ...]:
        placing = tuple(names.index(match("target", name.strip(), names)) for name in text.split(","))
        if len(placing) != count:
            raise InvalidInput(f"name a target for each extra hit, {count} in all, with commas between.")
        return placing

    def ask() -> Decision[tuple[int, ...]]:
        usual = Option("as planned", "as placed beforehand, or round the others and back", price_list.placing)
        all_on = (Option(name, f"all on {name}", (index,) * count) for index, name in enumerate(names))
        return Decision("Where do the extra hits go?", [usual, *all_on], read)

    return replace(
        price_list, placing=chance.decide("place", price_list.placing, ask, by=shot.strike.source.who)
    )

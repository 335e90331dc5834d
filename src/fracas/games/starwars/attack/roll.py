"""The roll of an attack, the spending of it, and who is struck."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.data_traits.schema import Recipient
from fracas.core.data_traits.use import recipients
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.names import match
from fracas.core.outcome import Outcome, VictimPart
from fracas.core.steps import Decision, DecisionOption
from fracas.games.starwars.attack.damage import suffer
from fracas.games.starwars.attack.explain import explain_infliction
from fracas.games.starwars.attack.hit_back import (
    answer,
    hit_back,
    leaves_opening,
    parry_first,
    without_opening,
)
from fracas.games.starwars.attack.hits import share_out, single_hit
from fracas.games.starwars.attack.shot import Blow, Shot
from fracas.games.starwars.crew import next_turn_of
from fracas.games.starwars.dice import Pool, Symbols, roll_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.spending.decisions import planned, planned_threat, spend, spend_threat
from fracas.games.starwars.spending.general import Buyer, grant
from fracas.games.starwars.spending.plans import SUPPRESSING_FIRE
from fracas.games.starwars.spending.price_list import GENERAL_PRICES, Bought, PriceList, price_list_for
from fracas.games.starwars.spending.ranking import Combatants
from fracas.games.starwars.state import Moment
from fracas.games.starwars.traits.modifiers import OnHit
from fracas.games.starwars.traits.scene_talents import SuppressingFire
from fracas.games.starwars.turn import count_use


class RollResult(NamedTuple):
    hit: bool
    blows: tuple[Blow, ...]
    general: Bought
    """The general options bought, with Advantage and with Threat."""
    for_own_side: tuple[OnHit, ...]
    """The conditions that the attacker or its allies get."""
    opening: bool = False
    """Whether 3 Threat or a Despair was kept back for a foe's talent."""


def roll_attack(fight: Fight[Sheet], pool: Pool, shot: Shot, ally: str | None, chance: Chance) -> Outcome:
    """Roll an aimed shot. `ally` is who gains or suffers from options that go to any ally."""
    strike, now = shot.strike, fight.time
    hit, blows, general, for_own_side, opening = chance.call(roll_and_spend, pool, shot, fight.combatants)
    if general:
        buyer = Buyer(fight.combatants[strike.source.who], strike.weapon.name, fight)
        fight = grant(fight, general, buyer, shot.targets[0].name, ally, chance)
    for each in for_own_side:
        for who in recipients(fight, each.on, strike.source.who, shot.targets[0].name):
            explain_infliction(each, who, strike, chance)
            fight = fight.apply(who, each.effect(Moment(now, fight.start_of_turn(who).time)))
    if shot.may_be_hit_back:
        blows += hit_back(fight, blows, chance)
    if opening:
        fight, blows = answer(fight, strike.source.who, shot.targets[0].name, blows, chance)
    if strike.suppressing_fire and blows and SUPPRESSING_FIRE in blows[0].triggered:
        fight = fight.apply(strike.source.who, count_use(SuppressingFire.name, now))
    parts: tuple[VictimPart, ...] = ()
    for blow in blows:
        who = blow.target.name
        moment = Moment(
            now, next_turn_of(fight, fight.combatants[who]), strike.zone, blow.strike.source, pool
        )
        parts += (VictimPart(suffer, who, (blow, moment)),)
    return Outcome(fight, hit, parts, strike.source)


def roll_and_spend(pool: Pool, shot: Shot, combatants: Combatants, chance: Chance) -> RollResult:
    return spend_roll(shot, roll_pool(pool, shot, combatants, chance), combatants, chance)


def roll_pool(pool: Pool, shot: Shot, combatants: Combatants, chance: Chance) -> Symbols:
    dice = roll_of(pool, bool(shot.ally or shot.threat_plan or shot.may_be_hit_back))
    return chance.roll("attack", dice, partial(_matters, shot, combatants, chance), by=shot.strike.source.who)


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
        if shot.may_be_hit_back and hit and leaves_opening(result):
            blows, result = parry_first(blows, result, chance)
    if opening := shot.may_be_answered and leaves_opening(result):
        result = without_opening(result)
    general = tuple([name for name in bought if name not in price_list.offers]) if bought else ()
    if shot.threat_plan or chance.explaining:
        general += spend_threat(shot, result, chance)
    for_own_side = [
        each
        for each in strike.on_hit
        if each.on is not Recipient.TARGET and (hit if each.price is None else each.purchase in bought)
    ]
    return RollResult(hit, blows, general, tuple(for_own_side), opening)


def _matters(shot: Shot, combatants: Combatants, chance: Chance, result: Symbols) -> Hashable:
    successes = max(0, result.success)
    # What a foe's talent leaves for the plan depends on the symbols themselves.
    answered = shot.may_be_answered or (successes and shot.may_be_hit_back)
    opening = bool(answered and leaves_opening(result)) and (min(0, result.advantage), result.despair)
    if shot.ally and successes and result.despair:
        result = result._replace(despair=result.despair - 1)
        bought = planned(shot, GENERAL_PRICES, result, combatants, chance)
        return successes, bought, planned_threat(shot, result), opening, True
    return (
        successes,
        planned(shot, price_list_for(shot, successes), result, combatants, chance),
        planned_threat(shot, result),
        opening,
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
        usual = DecisionOption(
            "as planned", "as placed beforehand, or round the others and back", price_list.placing
        )
        all_on = (
            DecisionOption(name, f"all on {name}", (index,) * count) for index, name in enumerate(names)
        )
        return Decision("Where do the extra hits go?", [usual, *all_on], read)

    return replace(
        price_list, placing=chance.decide("place", price_list.placing, ask, by=shot.strike.source.who)
    )

"""Shares out a roll's hits, blast, criticals and qualities among the victims."""

from fracas.games.starwars.market import Bought, Market
from fracas.games.starwars.plans import CRITICAL
from fracas.games.starwars.shot import Blow, Shot, Strike, Target


def allot(shot: Shot, market: Market, successes: int, bought: Bought) -> tuple[Blow, ...]:
    """A blow for each who is touched, the first target's first."""
    strike = shot.strike
    successes = max(0, successes)
    if not bought:
        return (single_hit(strike, shot.targets[0], successes),) if successes else ()
    damage = strike.damage(successes)
    hits = market.hits(bought)
    carried, heightened = _criticals(market, bought)
    actives = strike.weapon.actives
    triggered = tuple(name for name in bought if name in actives and not actives[name].extra_hit)
    blows = {}
    for index, target in enumerate(shot.targets):
        own = [damage] * hits.count(index)
        if own and not index:
            own[0] += strike.first_hit_bonus
        if own or (triggered and not index):
            criticals = carried.count(index), heightened.count(index)
            blows[target.name] = Blow(
                strike, target, successes, tuple(own), (), *criticals, () if index else triggered
            )
    if splash := sum(actives[name].splash() for name in triggered):
        for target in (shot.targets[0], *shot.around):
            members = target.members if strike.rules.blast_hits_each_minion else min(1, target.members)
            spared = 1 if successes and target is shot.targets[0] else 0
            blow = blows.get(target.name) or Blow(strike, target, successes)
            blows[target.name] = blow._replace(blasts=(splash + successes,) * (members - spared))
    return tuple(blows.values())


def single_hit(strike: Strike, target: Target, successes: int) -> Blow:
    return Blow(strike, target, successes, (strike.damage(successes) + strike.first_hit_bonus,))


def _criticals(market: Market, bought: Bought) -> tuple[list[int], list[int]]:
    """The targets of the criticals that hits carry, one apiece, and of those that add to the first roll."""
    count = bought.count(CRITICAL)
    if not count:
        return [], []
    carried = market.wounding(bought)[:count]
    first_roll = [target for target in carried if market.openings[target].rolls][:1]
    return carried, first_roll * (count - len(carried))

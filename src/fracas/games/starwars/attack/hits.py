"""Shares out a roll's hits, blast, criticals and qualities among the victims."""

from fracas.games.starwars.attack.shot import Blow, Shot, Strike, Target
from fracas.games.starwars.spending.plans import CRITICAL, SECOND, SECOND_WEAPON, SUPPRESSING_FIRE
from fracas.games.starwars.spending.price_list import Bought, PriceList


def share_out(shot: Shot, price_list: PriceList, successes: int, bought: Bought) -> tuple[Blow, ...]:
    """A blow for each who is touched, the first target's first."""
    strike = shot.strike
    successes = max(0, successes)
    if not bought:
        return (single_hit(strike, shot.targets[0], successes),) if successes else ()
    hits = price_list.hits(bought)
    carried, extra_criticals = _criticals(price_list, bought)
    actives, triggered = strike.weapon.actives, _triggered(strike, bought)
    blows = {}
    for index, target in enumerate(shot.targets):
        own = [strike.damage(successes, target)] * hits.count(index)
        if own and not index:
            own[0] += strike.first_hit_bonus
        if own or (triggered and not index):
            criticals = carried.count(index), extra_criticals.count(index)
            blows[target.name] = Blow(
                strike, target, successes, tuple(own), (), *criticals, () if index else triggered
            )
    if shot.second_weapon and SECOND_WEAPON in bought:
        second = _second_blow(shot.second_weapon, successes, bought)
        blows[second.target.name] = blows[second.target.name]._replace(second_weapon=second)
    if blast_damage := sum(actives[name].blast_damage() for name in triggered if name in actives):
        blast_damage += strike.blast_bonus
        for target in (shot.targets[0], *shot.around):
            members = target.members if strike.rules.blast_hits_each_minion else min(1, target.members)
            spared = 1 if successes and target is shot.targets[0] else 0
            blow = blows.get(target.name) or Blow(strike, target, successes)
            blows[target.name] = blow._replace(blasts=(blast_damage + successes,) * (members - spared))
    return tuple(blows.values())


def _triggered(strike: Strike, bought: Bought) -> Bought:
    triggering = {name for name, quality in strike.weapon.actives.items() if not quality.extra_hit}
    triggering.update(each.purchase for each in strike.on_hit if each.price is not None)
    return tuple(name for name in bought if name in triggering or name == SUPPRESSING_FIRE)


def _second_blow(shot: Shot, successes: int, bought: Bought) -> Blow:
    strike, target = shot.strike, shot.targets[0]
    own = tuple(name.removeprefix(SECOND) for name in bought if name.startswith(SECOND))
    count = 1 + sum(own.count(name) for name, _ in strike.weapon.extra_hits)
    damage, criticals = strike.damage(successes, target), own.count(CRITICAL)
    hits, carried = (damage + strike.first_hit_bonus, *[damage] * (count - 1)), min(criticals, count)
    # A parry meets only the first hit of an attack.
    return Blow(strike, target, successes, hits, (), carried, criticals - carried, _triggered(strike, own), 0)


def single_hit(strike: Strike, target: Target, successes: int) -> Blow:
    return Blow(strike, target, successes, (strike.damage(successes, target) + strike.first_hit_bonus,))


def _criticals(price_list: PriceList, bought: Bought) -> tuple[list[int], list[int]]:
    """The targets of the criticals that hits carry, one apiece, and of those that add to the first roll."""
    count = bought.count(CRITICAL)
    if not count:
        return [], []
    carried = price_list.wounding(bought)[:count]
    first_roll = [target for target in carried if price_list.targets[target].rolls][:1]
    return carried, first_roll * (count - len(carried))

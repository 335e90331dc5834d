"""The legal ways to spend a roll, ranked by how far each goes toward defeating the target."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from heapq import nlargest

from fracas.core.chance import Chance
from fracas.games.starwars.attack.damage import critical_bonus, wounded
from fracas.games.starwars.attack.hits import share_out
from fracas.games.starwars.attack.shot import Blow, Shot
from fracas.games.starwars.checks import SILENT
from fracas.games.starwars.criticals.injuries import INJURIES
from fracas.games.starwars.criticals.roll import STEP, earlier_criticals_bonus
from fracas.games.starwars.criticals.vehicle_hits import VEHICLE_HITS
from fracas.games.starwars.spending.plans import CRITICAL
from fracas.games.starwars.spending.price_list import Bought, Budget, PriceList
from fracas.games.starwars.state import Fighter, Moment, defeated, threshold

Combatants = Mapping[str, Fighter]

# Worth is counted in whole targets: harm that fills a threshold is 1.
_DEFEAT = 2.0
_CRITICAL_ROLL = 0.05
_EXTRA_CRITICAL = 0.01
_HINDRANCE = 0.02
_BYSTANDER = 0.5
_ANY_MOMENT = Moment(0, 0)

_WORK_PER_VICTIM, _WORK_PER_PURCHASE = 1.5, 0.3
_WIDEST = 128
"""Past this many ways, only the best are carried on. Real weapons and rolls stay far below it."""


def ranked_ways(
    shot: Shot, price_list: PriceList, successes: int, budget: Budget, combatants: Combatants, chance: Chance
) -> list[Bought]:
    """Best first, and without those that one more affordable purchase would improve."""
    weigh, victims = _weigher(shot, price_list, successes, combatants), len(shot.targets) + len(shot.around)

    @cache
    def worth(way: Bought) -> float:
        # It counts as work even where an earlier roll has weighed it, so that no cache decides a refusal.
        chance.spend(round(_WORK_PER_VICTIM * victims + _WORK_PER_PURCHASE * len(way)))
        return weigh(way)

    ways = _ways(price_list, budget, worth)
    improvable = {less for way in ways for less in _one_less(way) if worth(less) < worth(way)}
    return sorted((way for way in ways if way not in improvable), key=lambda way: (-worth(way), len(way)))


@lru_cache(maxsize=32)
def _weigher(
    shot: Shot, price_list: PriceList, successes: int, combatants: Combatants
) -> Callable[[Bought], float]:
    """A way is worth the same whatever symbols pay for it, so many rolls share the weighing."""

    @lru_cache(maxsize=4096)
    def weigh(way: Bought) -> float:
        return round(
            sum(_worth(blow, shot, combatants) for blow in share_out(shot, price_list, successes, way)), 9
        )

    return weigh


def _ways(price_list: PriceList, budget: Budget, worth: Callable[[Bought], float]) -> list[Bought]:
    hitters = dict(price_list.extra_hits)
    ways: list[Bought] = [()]
    # Hits come first, since each can carry a critical.
    for name in sorted(price_list.offers, key=lambda name: (name not in hitters, name != CRITICAL)):
        for way in list(ways):
            while price_list.allows(name, way, budget):
                ways.append(way := (*way, name))
        if len(ways) > _WIDEST:
            ways = nlargest(_WIDEST, ways, key=worth)
    return ways


def _one_less(way: Bought) -> list[Bought]:
    return [way[: (index := way.index(name))] + way[index + 1 :] for name in set(way)]


def _worth(blow: Blow, shot: Shot, combatants: Combatants) -> float:
    victim = combatants[blow.target.name]
    gain = 0.0 if defeated(victim) else _progress_after(victim, blow) - _progress(victim, 0)
    if victim.name == shot.targets[0].name:
        return gain
    return -gain if victim.side == combatants[shot.strike.source.who].side else _BYSTANDER * gain


def _progress_after(victim: Fighter, blow: Blow) -> float:
    hurt, rolls = wounded(victim, blow, _ANY_MOMENT, SILENT)
    if defeated(hurt):
        return _DEFEAT
    triggered = [each for name in blow.triggered if (each := blow.strike.weapon.actives.get(name))]
    later = sum(quality.burn_rounds() for quality in triggered) * blow.strike.burn(blow.target)
    harmful = sum(bool(quality.blast_damage() or quality.burn_rounds()) for quality in triggered)
    hindrances = len(blow.triggered) - harmful
    if second := blow.second_weapon:
        hindrances += len(second.triggered)
        rolls += 0 if victim.sheet.minion else second.criticals
    lesser = _CRITICAL_ROLL * rolls + _EXTRA_CRITICAL * blow.extra_criticals + _HINDRANCE * hindrances
    survives = _survives(victim, blow, rolls)
    # Scaled by what is left, so that lesser gains never add up to a defeat.
    progress = _progress(hurt, later, blow.target.track)
    return (1 - survives) * _DEFEAT + survives * (progress + lesser / (1 + lesser))


def _progress(victim: Fighter, later: int, on: str | None = None) -> float:
    tracks = victim.sheet.thresholds
    return min(1, max((victim.harm[t] + later * (t == on)) / (threshold(victim, t) + 1) for t in tracks))


def _survives(victim: Fighter, blow: Blow, rolls: int) -> float:
    """The chance that none of the critical rolls reaches the table's last row."""
    highest_survived = (VEHICLE_HITS if victim.sheet.vehicle else INJURIES)[-2].top
    modifier = critical_bonus(blow) + earlier_criticals_bonus(victim) if rolls else 0
    chance = 1.0
    for earlier in range(rolls):
        chance *= (
            min(100, max(0, highest_survived - modifier - STEP * (earlier or blow.extra_criticals))) / 100
        )
    return chance

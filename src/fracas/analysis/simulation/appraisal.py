"""What an attack is worth in the middle of a fight, quickly enough to ask on every turn."""

from collections.abc import Mapping
from functools import lru_cache

from fracas.analysis.measures import time_taken
from fracas.analysis.odds import exact_odds, sampled_odds
from fracas.core.actions import Attack
from fracas.core.combatant import Point
from fracas.core.enumerator import Enumerator
from fracas.core.errors import TooMuchWork
from fracas.core.fight import Fight

_BUDGET = 20_000
_SAMPLES = 200


class Appraiser:
    """Weighs attacks between fresh combatants who stand where these do, so that answers can be kept."""

    def __init__(self, opening: Fight) -> None:
        self._opening = opening
        self._harm_to_each = lru_cache(maxsize=8192)(self._work_out)

    def expected_harm(self, fight: Fight, attack: Attack) -> float:
        combatants, who = fight.combatants, attack.attacker
        places = tuple(each.at for each in combatants.values()) if combatants[who].at else ()
        distances = () if places else tuple(fight.distance(who, target) for target in attack.targets)
        side = combatants[who].side
        return sum(
            -harm if combatants[name].side == side else harm
            for name, harm in self._harm_to_each(attack, places, distances).items()
            if not fight.game.defeated(combatants[name])
        )

    def _work_out(
        self, attack: Attack, places: tuple[Point | None, ...], distances: tuple[float, ...]
    ) -> Mapping[str, float]:
        fight = self._opening
        fight = fight.put(
            *(c._replace(at=at) for c, at in zip(fight.combatants.values(), places, strict=False))
        )
        for target, distance in zip(attack.targets, distances, strict=False):
            fight = fight.spaced(attack.attacker, [target], distance)
        fight = fight.game.poise(fight, attack)
        try:
            odds = exact_odds(fight, attack, enumerator=Enumerator(_BUDGET))
        except TooMuchWork:
            odds = sampled_odds(fight, attack, 1, _SAMPLES, seed=0)
        time = time_taken(fight, odds) or 1
        return {
            name: float(sum(map(each.mean, each.harm)) / time)
            for name, each in sorted(odds.combatants.items())
            if each.harm
        }

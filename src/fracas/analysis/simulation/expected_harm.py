"""Estimates an attack's harm in the middle of a fight, quickly enough for a tactic to ask on every turn."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from threading import Lock

from fracas.analysis.measures import time_taken
from fracas.analysis.odds.exact import OddsCache
from fracas.analysis.odds.results import Odds
from fracas.analysis.odds.sampled import evenly_sampled_odds, sampled_odds
from fracas.core.actions import Attack
from fracas.core.combatant import Point
from fracas.core.errors import TooMuchWork
from fracas.core.fight import Fight

_MOST_STEPS = 20_000
_SAMPLES, _SAMPLES_OF_AN_AREA = 40, 12


class HarmEstimator:
    """It works out each attack between unhurt combatants in their current places, and caches the answer."""

    def __init__(self, opening: Fight) -> None:
        self._opening = opening
        self._harm_to_each = lru_cache(maxsize=8192)(self._work_out)
        self._exact = OddsCache(_MOST_STEPS)
        self._exact_in_use = Lock()
        """Several threads may play one simulation's fights."""

    def expected_harm(self, fight: Fight, attack: Attack) -> float:
        combatants, who = fight.combatants, attack.attacker
        covers_area = fight.game.shape(fight, attack, None) is not None
        # A smaller cache key is found more often, so it holds only the places that matter.
        concerned = combatants if covers_area else (who, *attack.targets)
        places = tuple((name, at) for name in concerned if (at := combatants[name].at))
        distances = () if places else tuple(fight.distance(who, target) for target in attack.targets)
        side = combatants[who].side
        return sum(
            -harm if combatants[name].side == side else harm
            for name, harm in self._harm_to_each(attack, places, distances, covers_area).items()
            if not fight.game.defeated(combatants[name])
        )

    def _work_out(
        self,
        attack: Attack,
        places: tuple[tuple[str, Point], ...],
        distances: tuple[float, ...],
        covers_area: bool,
    ) -> Mapping[str, float]:
        fight = self._opening.put(*(self._opening.combatants[name]._replace(at=at) for name, at in places))
        for target, distance in zip(attack.targets, distances, strict=False):
            fight = fight.spaced(attack.attacker, [target], distance)
        # A series leaves out rare mishaps, which are slow to work out and do not change the choice.
        fight = attack.start_series(fight.game.prepare_single_attack(fight, attack))
        odds = self._odds(fight, attack, covers_area)
        time = time_taken(fight, odds) or 1
        return {
            name: float(sum(map(each.mean, each.harm)) / time)
            for name, each in sorted(odds.combatants.items())
            if each.harm
        }

    def _odds(self, fight: Fight, attack: Attack, covers_area: bool) -> Odds:
        # Area attacks are always sampled. Every move makes a new question, and scatter makes each one slow.
        if covers_area:
            return evenly_sampled_odds(fight, attack, _SAMPLES_OF_AN_AREA)
        with self._exact_in_use, suppress(TooMuchWork):
            return self._exact.odds(fight, attack)
        return sampled_odds(fight, attack, 1, _SAMPLES, seed=0)

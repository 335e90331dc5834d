"""What all the fights of one simulation share."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from math import inf
from typing import Any

from fracas.analysis.simulation.appraisal import Appraiser
from fracas.analysis.simulation.view import Tactic
from fracas.core.actions import Attack
from fracas.core.fight import Fight
from fracas.core.frozen import Tally
from fracas.core.scenario import Scenario


class Arena:
    def __init__(self, scenario: Scenario, tactics: Mapping[str, Tactic], seed: int, limit: int) -> None:
        self.scenario = scenario
        self.tactics = tactics
        self.seed = seed
        self.limit = limit
        """The last round or tick that is played."""
        self.sides = {name: each.side for name, each in sorted(scenario.opening.combatants.items())}
        """Each one's side, in order of name: the order in which they were written decides nothing."""
        self.points_left = lru_cache(maxsize=4096)(self._points_left)
        self._as_written = lru_cache(maxsize=1024)(self._lay_over)

    def __reduce__(self) -> tuple[Any, ...]:
        return Arena, (self.scenario, self.tactics, self.seed, self.limit)

    @cached_property
    def appraiser(self) -> Appraiser:
        return Appraiser(self.scenario.opening)

    def attacks(self, fight: Fight, who: str, target: str) -> Iterable[Attack]:
        """The game's options. The scenario's attacker first tries the attack as it was written."""
        options = fight.game.attack_options(fight, who, target)
        if not self._habits or who != self.scenario.attack.attacker:
            return options
        options, attacker = list(options), fight.combatants[who]
        plain = next((each for each in options if attacker.weapon(each.weapon) is self._weapon), None)
        return options if plain is None else [self._as_written(plain), *options]

    @cached_property
    def _weapon(self) -> object:
        attack = self.scenario.attack
        return self.scenario.opening.combatants[attack.attacker].weapon(attack.weapon)

    @cached_property
    def _habits(self) -> dict[str, Any]:
        attack = self.scenario.attack
        passing = {"attacker", *attack.opening_fields, *attack.aiming_fields}
        return {key: getattr(attack, key) for key in self.scenario.attack_fields if key not in passing}

    def _lay_over(self, option: Attack) -> Attack:
        # What was written of one target, such as its cover, is not true of another.
        same_foe = option.targets[:1] == self.scenario.attack.targets[:1]
        habits = {
            key: value for key, value in self._habits.items() if same_foe or key not in option.target_fields
        }
        return option.model_copy(update=habits)

    def _points_left(self, name: str, *harm: tuple[str, int]) -> float:
        """It takes a tally's items, which are quicker to hash than a new tally."""
        gauges = self.scenario.game.gauges(self.scenario.opening.combatants[name]._replace(harm=Tally(harm)))
        return next((gauge.limit - gauge.taken for gauge in gauges if gauge.limit is not None), inf)

"""Holds what all the fights of one simulation share."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from math import inf
from typing import Any

from fracas.analysis.simulation.expected_harm import HarmEstimator
from fracas.analysis.simulation.view import Tactic
from fracas.core.actions import Attack
from fracas.core.fight import Fight
from fracas.core.frozen import Tally
from fracas.core.scenario import Scenario


class SimulationSetup:
    def __init__(
        self,
        scenario: Scenario,
        tactics: Mapping[str, Tactic],
        seed: int,
        limit: int,
        party: str,
        morale: Mapping[str, float],
    ) -> None:
        self.scenario = scenario
        self.opening = scenario.game.prepare_simulation(scenario.opening)
        self.tactics = tactics
        self.seed = seed
        self.limit = limit
        """This is the last round or tick that is played."""
        self.party = party
        """The verdict is about this side."""
        self.morale = morale
        """Each of these sides flees once it has lost that share of its strength."""
        self.sides = {name: each.side for name, each in sorted(scenario.opening.combatants.items())}
        """This gives each combatant's side. It is sorted by name, so the scenario's order decides nothing."""
        self.points_left = lru_cache(maxsize=4096)(self._points_left)
        self._as_written = lru_cache(maxsize=1024)(self._with_written_fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return SimulationSetup, (self.scenario, self.tactics, self.seed, self.limit, self.party, self.morale)

    def with_tactic(self, tactic: Tactic) -> "SimulationSetup":
        tactics = dict.fromkeys(self.tactics, tactic)
        return SimulationSetup(self.scenario, tactics, self.seed, self.limit, self.party, self.morale)

    @cached_property
    def party_members(self) -> frozenset[str]:
        """These are the party's combatants who stand at the start."""
        return frozenset(each.name for each in self.opening.standing() if each.side == self.party)

    @cached_property
    def harm_estimator(self) -> HarmEstimator:
        return HarmEstimator(self.opening)

    def attacks(self, fight: Fight, who: str, target: str) -> Iterable[Attack]:
        """Return the game's options. The scenario's attacker first tries the attack as it was written."""
        options = fight.game.attack_options(fight, who, target)
        if not self._written_fields or who != self.scenario.attack.attacker:
            return options
        options, attacker = list(options), fight.combatants[who]
        plain = next((each for each in options if attacker.weapon(each.weapon) is self._weapon), None)
        return options if plain is None else [self._as_written(plain), *options]

    @cached_property
    def _weapon(self) -> object:
        attack = self.scenario.attack
        return self.scenario.opening.combatants[attack.attacker].weapon(attack.weapon)

    @cached_property
    def _written_fields(self) -> dict[str, Any]:
        attack = self.scenario.attack
        not_kept = {"attacker", *attack.opening_fields, *attack.aiming_fields}
        return {key: getattr(attack, key) for key in self.scenario.attack_fields if key not in not_kept}

    def _with_written_fields(self, option: Attack) -> Attack:
        # A field about the scenario's target, such as its cover, does not apply to another foe.
        same_foe = option.targets[:1] == self.scenario.attack.targets[:1]
        fields = {
            key: value
            for key, value in self._written_fields.items()
            if same_foe or key not in option.target_fields
        }
        return option.model_copy(update=fields)

    def _points_left(self, name: str, *harm: tuple[str, int]) -> float:
        """The harm comes as pairs, because those are quicker to hash than a new `Tally`."""
        gauges = self.scenario.game.gauges(self.scenario.opening.combatants[name]._replace(harm=Tally(harm)))
        return next((gauge.limit - gauge.taken for gauge in gauges if gauge.limit is not None), inf)

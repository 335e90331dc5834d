"""Each weapon or choice, tried in the scenario."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fracas.analysis.comparison.attrition import Attrition, attrition
from fracas.analysis.comparison.sweep import Sweep, Value
from fracas.analysis.measures import Measure, measure
from fracas.analysis.odds.exact import OddsCache
from fracas.analysis.variants import adapted, weapon_entry, wielding
from fracas.core.errors import FracasError, Message, TooMuchWork, page_text
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import as_words, listed

TOO_MUCH_WORK = "too much work to find exactly. Use fewer turns or targets."


class Trial(NamedTuple):
    name: str
    weapon: str | Data | None
    """None for one that the attacker already has."""
    choice: Data
    """Fields laid over `[attack]`."""
    value: Value | None = None
    """The sweep's setting."""


class Verdict(NamedTuple):
    trial: Trial
    measure: Measure | None
    """None for an attack that cannot be made."""
    note: str = ""
    attrition: Attrition | None = None


@dataclass(frozen=True)
class Bench:
    """Its methods are the work that goes to workers."""

    scenario: Scenario
    sweep: Sweep | None = None
    repeat: int = 1

    def weigh(self, trials: Sequence[Trial]) -> list[Verdict]:
        cache = OddsCache()
        return [self._weigh(trial, cache) for trial in trials]

    def wear_down(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """The same verdicts, with the attacks needed to defeat the target."""
        scenarios = (self.set_up(verdict.trial)[0] for verdict in verdicts)
        return [
            verdict._replace(
                attrition=attrition(each.at_single_attack(), each.attack) if each.attack.targets else None
            )
            for verdict, each in zip(verdicts, scenarios, strict=True)
        ]

    def set_up(self, trial: Trial) -> tuple[Scenario, tuple[str, ...]]:
        scenario, sweep, (_, weapon, choice, value) = self.scenario, self.sweep, trial
        if sweep and value is not None:
            scenario = sweep.scenario_at(scenario, value)
            choice = sweep.choice_at(choice, scenario.attack_fields, value)
            if sweep.part == "weapon":
                entry = weapon or weapon_entry(adapted(scenario, None, choice)[0])
                weapon = sweep.weapon_at(scenario.game, entry, value)
                choice = {key: each for key, each in choice.items() if key != "weapon"}
        return adapted(scenario, None if weapon is None else wielding(scenario, weapon), choice)

    def _weigh(self, trial: Trial, cache: OddsCache) -> Verdict:
        try:
            scenario, dropped = self.set_up(trial)
            fight = scenario.at_single_attack()
            odds = cache.odds(fight, scenario.attack, self.repeat)
        except TooMuchWork:
            return Verdict(trial, None, TOO_MUCH_WORK)
        except FracasError as error:
            return Verdict(trial, None, Message(typed=str(error), on_page=page_text(error.cause)))
        note = f"without {listed(map(as_words, dropped))}" if dropped else ""
        return Verdict(trial, measure(fight, scenario.attack, odds), note)

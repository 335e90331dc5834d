"""Tries each weapon or choice in the scenario."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fracas.analysis.comparison.attacks_to_defeat import AttacksToDefeat, attacks_to_defeat
from fracas.analysis.comparison.sweep import Sweep, Value
from fracas.analysis.measures import Measure, measure
from fracas.analysis.odds.simplified import SimplifyingOdds
from fracas.analysis.variants import adapted, weapon_entry, wielding
from fracas.core.errors import FracasError, Message, TooMuchWork, page_text
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import as_words, listed

TOO_MUCH_WORK = "too much work to find exactly. Use fewer turns or targets."


class Trial(NamedTuple):
    name: str
    weapon: str | Data | None
    """This is None for a weapon that the attacker already has."""
    choice: Data
    """These fields override those of `[attack]`."""
    value: Value | None = None
    """This is the value of the swept field."""
    price: float | None = None
    """This is the weapon's price, in a ranking of a catalogue."""


class TrialResult(NamedTuple):
    trial: Trial
    measure: Measure | None
    """This is None for an attack that cannot be made."""
    note: str = ""
    attacks: AttacksToDefeat | None = None
    left_out: tuple[str, ...] = ()
    """This has a sentence for each rule that was too much work to count. The note has them too."""


@dataclass(frozen=True)
class TrialRunner:
    """Workers call its methods, each with a share of the trials."""

    scenario: Scenario
    sweep: Sweep | None = None
    repeat: int = 1

    def run(self, trials: Sequence[Trial]) -> list[TrialResult]:
        cache = SimplifyingOdds()
        return [self._run_one(trial, cache) for trial in trials]

    def add_attacks_to_defeat(self, results: Sequence[TrialResult]) -> list[TrialResult]:
        """Return the same results, with the number of attacks that it takes to defeat the target."""
        scenarios = (self.set_up(result.trial)[0] for result in results)
        return [
            result._replace(
                attacks=attacks_to_defeat(each.at_single_attack(), each.attack)
                if each.attack.targets
                else None
            )
            for result, each in zip(results, scenarios, strict=True)
        ]

    def set_up(self, trial: Trial) -> tuple[Scenario, tuple[str, ...]]:
        scenario, sweep, (_, weapon, choice, value, _) = self.scenario, self.sweep, trial
        if sweep and value is not None:
            scenario = sweep.scenario_at(scenario, value)
            choice = sweep.choice_at(choice, scenario.attack_fields, value)
            if sweep.part == "weapon":
                entry = weapon or weapon_entry(adapted(scenario, None, choice)[0])
                weapon = sweep.weapon_at(scenario.game, entry, value)
                choice = {key: each for key, each in choice.items() if key != "weapon"}
        return adapted(scenario, None if weapon is None else wielding(scenario, weapon), choice)

    def _run_one(self, trial: Trial, cache: SimplifyingOdds) -> TrialResult:
        try:
            scenario, dropped = self.set_up(trial)
            fight = scenario.at_single_attack()
            odds = cache.odds(fight, scenario.attack, self.repeat)
        except TooMuchWork:
            return TrialResult(trial, None, TOO_MUCH_WORK)
        except FracasError as error:
            return TrialResult(trial, None, Message(typed=str(error), on_page=page_text(error.cause)))
        unused = [f"without {listed(map(as_words, dropped))}"] if dropped else []
        note = ". ".join([*unused, *odds.left_out])
        return TrialResult(trial, measure(fight, scenario.attack, odds), note, left_out=odds.left_out)
